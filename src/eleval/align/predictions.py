"""The predictions of a batch, as columns: one for each span, in span order."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from eleval.align.batch import Batch
from eleval.align.columns import Bools, Ints, Objects, first_of_each, marked, objects
from eleval.align.spans import Spans
from eleval.corpus.document import Mention
from eleval.corpus.ids import NIL
from eleval.kb.spellings import Spellings


@dataclass
class Predictions:
    mention: Objects
    document: Ints
    span: Spans
    written: Objects  # The id as the file spells it.
    entity: Objects
    unknown: Bools
    oddities: Counter[str]

    def __len__(self) -> int:
        return len(self.document)

    @property
    def unplaced(self) -> Bools:
        return _unplaced(self.mention, self.span)


def _unplaced(mentions: Objects | list[Mention], span: Spans) -> Bools:
    empty = np.flatnonzero(span.length == 0)
    return marked(empty[[not mentions[row].placed for row in empty.tolist()]], len(mentions))


def read_predictions(batch: Batch, spellings: Spellings) -> Predictions:
    # Where a benchmark stands in for a run, its alternatives are no predictions.
    answers = [
        [m for m in pair.predictions if m.entity and m.parent is None] for pair in batch.pairs
    ]
    mentions, document, span = batch.lay_out(answers)
    # What is not in the text is wrong, even outside the evaluated part, and each time it is named.
    unplaced = _unplaced(mentions, span)
    span.start[unplaced] = span.end[unplaced] = batch.evaluated.start[document[unplaced]]
    keys = span.key
    order = np.lexsort((unplaced, keys))
    mention = objects(mentions)[order]
    spelt = [mention.entity or "" for mention in mentions]
    written, entity = objects(spelt)[order], objects(spellings.keys(spelt))[order]

    oddities: Counter[str] = Counter()
    firsts = np.flatnonzero(first_of_each(keys[order]) | unplaced[order])
    sizes = np.diff(firsts, append=len(order))
    for first, size in zip(firsts[sizes > 1].tolist(), sizes[sizes > 1].tolist(), strict=True):
        rivals = slice(first, first + size)
        mention[first], entity[first] = _settle(mention[rivals], entity[rivals], oddities)
        written[first] = mention[first].entity

    rows = order[firsts]
    oddities["empty_spans"] = int(np.count_nonzero((span.length == 0)[rows] & ~unplaced[rows]))
    oddities["candidate_lists"] = sum([len(m.candidates) > 1 for m in mentions])
    unknown = entity[firsts] == NIL
    return Predictions(
        mention[firsts],
        document[rows],
        span[rows],
        written[firsts],
        entity[firsts],
        unknown,
        oddities,
    )


def _settle(mentions: Objects, entities: Objects, oddities: Counter[str]) -> tuple[Mention, str]:
    """One answer for a span that has several. Naming more entities never pays."""
    best: dict[str, Mention] = {}
    for mention, entity in zip(mentions, entities, strict=True):
        best[entity] = max(best.get(entity, mention), mention, key=_rank)
    oddities["repeated_predictions"] += len(mentions) - len(best)
    scores = {entity: _rank(mention)[0] for entity, mention in best.items()}
    if -math.inf not in scores.values():
        highest = max(scores.values())
        best = {entity: best[entity] for entity in best if scores[entity] == highest}
    if len(best) == 1:
        oddities["outscored_predictions"] += len(scores) - 1
        ((entity, mention),) = best.items()
        return mention, entity
    oddities["hedged_spans"] += 1
    hedge = " or ".join(sorted(best))
    return Mention(mentions[0].span, hedge), f"\0{hedge}"  # A key that equals no label's.


def _rank(mention: Mention) -> tuple[float, int, str]:
    """The score first; the rest only makes the choice the same in any order."""
    score = -math.inf if mention.score is None else mention.score
    return score, len(mention.candidates), repr((mention.candidates, mention.type, mention.entity))
