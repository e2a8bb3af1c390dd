"""Tags on cases. Each count of a report is the number of cases with one tag.

| Tag | On the cases that |
|---|---|
| `linking.tp`, `recognition.fn`, … | count so in a slice |
| `missed.other`, `missed.other.total` | are errors of a category, or make up its total |
| `mention.named` | have a mention type |
| `tp:Q5`, `fp:Q5`, `fn:Q5` | count so for an entity type |
| `verdict.right`, `.wrong`, `.missed`, `.false` | are drawn so in the text |
"""

from collections.abc import Collection, Iterator
from itertools import compress

import numpy as np

from eleval.align.cases import Cases
from eleval.align.columns import NONE, Bools, Ints, ints, numbered, pick
from eleval.align.mention_types import MentionType
from eleval.align.verdicts import P, T
from eleval.categories.category import Categories
from eleval.reports.numbering import Numbering
from eleval.reports.slices import slices
from eleval.scores.counts import NO_TYPE, OUTCOMES, UNDETERMINED, type_names


def tag_cases(
    cases: Cases,
    categories: Categories,
    reported: Collection[str],
    sets: Numbering[tuple[str, ...]],
) -> Ints:
    """The number of each case's set of tags. `reported` are the categories of the run's result."""
    masks = dict(_masks(cases, categories, reported))
    bits = np.packbits(np.column_stack(list(masks.values())), axis=1)
    entities, predicted_types = ~cases.coref, np.full(len(cases), None)
    predicted_types[cases.fp] = cases.predicted_types(cases.fp)
    columns = bits.view(f"V{bits.shape[1]}").ravel(), entities, cases.gold_types.column()
    rows = zip(*(column.tolist() for column in (*columns, predicted_types)), strict=True)
    distinct, places = numbered(list(rows))

    def spell(packed: bytes, typed: bool, gold: str | None, predicted: str | None) -> list[str]:
        tags = list(compress(masks, np.unpackbits(np.frombuffer(packed, np.uint8)).tolist()))
        gold = NO_TYPE if gold is None else gold
        types = gold, UNDETERMINED if predicted is None else predicted, gold
        for outcome, joined in zip(OUTCOMES, types, strict=True):
            if typed and f"linking.{outcome}" in tags:
                tags += [f"{outcome}:{name}" for name in sorted(type_names(joined))]
        return tags

    return ints(sets[tuple(spell(*row))] for row in distinct)[places]


def _masks(
    cases: Cases, categories: Categories, reported: Collection[str]
) -> Iterator[tuple[str, Bools]]:
    for name, masks in slices(cases, categories).items():
        if name not in MentionType.__members__:
            yield from zip((f"{name}.{outcome}" for outcome in OUTCOMES), masks, strict=True)
    for name in reported:
        yield name, categories[name].errors
        if categories[name].words is None:
            yield f"{name}.total", categories[name].total
    for kind in MentionType if cases.batch.text else ():
        yield f"mention.{kind.name}", cases.mention_type == kind

    # An alternative counts through the label above it, but a reader should see how it fared.
    alternative = ~cases.root & ~cases.spurious & ~cases.gold_unknown
    unanswered = (cases.prediction == NONE) | cases.predicted_unknown
    owed = alternative & unanswered & ~pick(cases.alignment.labels.optional, cases.label, True)
    false = cases.fp & (cases.recognition == P)
    wrong = (cases.fp & ~false) | (cases.fn & (cases.recognition == T))
    yield "verdict.right", cases.tp | (alternative & (cases.gold == cases.predicted))
    yield "verdict.wrong", wrong
    yield "verdict.missed", (cases.fn | owed) & ~cases.fp & ~wrong
    yield "verdict.false", false
    yield "by_alternatives", cases.root & ~cases.active
