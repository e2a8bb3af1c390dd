"""How often the right entity is among the candidates: the ceiling on in-KB accuracy."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

import polars as pl

from eleval.corpus.document import Mention, Span
from eleval.corpus.ids import NIL, NUMERIC_KINDS
from eleval.corpus.repair import repaired
from eleval.dictionaries.entries import Dictionary
from eleval.dictionaries.keys import Keys
from eleval.kb.spellings import Spellings
from eleval.linkers.questions import Question
from eleval.profiles.reading import Gold


def count_reachable(
    gold: Gold, questions: Sequence[Question], dictionary: Dictionary
) -> tuple[int, int]:
    """Of the spans that need a known entity: how many have it as a candidate, and all."""
    needs = list(_needs(gold, questions))
    spellings = Spellings(gold.corpus, gold.ids, gold.facts, gold=True)
    gold.census = spellings.census
    right = iter(spellings.keys([entity for entities, _ in needs for entity in entities]))
    offered = sorted({id for _, candidates in needs for id in candidates})
    keys = Keys(dictionary.source, offered, gold, dictionary.titles)
    if revised := gold.in_edition_of([keys.sampled]):
        return count_reachable(revised, questions, dictionary)
    key = dict(zip(offered, keys.of(pl.Series(offered, dtype=pl.String)), strict=True))
    reachable = known = 0
    for entities, candidates in needs:
        wanted = list(islice(right, len(entities)))
        if wanted[0] != NIL:
            known += 1
            reachable += any(key[id] in wanted for id in candidates)
    keys.check_space(any_agree=reachable > 0)
    return reachable, known


def _needs(gold: Gold, questions: Sequence[Question]) -> Iterator[tuple[list[str], list[str]]]:
    """For each required root: its entity, then its alternatives on that span; and the offer."""
    for document, question in zip(repaired(gold.corpus), questions, strict=True):
        offers = {given.span: given.candidates or [] for given in question.mentions}
        alternatives: defaultdict[Span, list[str]] = defaultdict(list)
        for label in document.mentions:
            if label.parent is not None:
                alternatives[label.span].append(label.entity or "")
        roots = (label for label in document.mentions if label.parent is None)
        for span, entity in {(root.span, root.entity) for root in roots if _is_required(root)}:
            yield [entity or "", *alternatives[span]], offers[span]


def _is_required(label: Mention) -> bool:
    kinds = {label.entity, *(label.type or "").split("|")}
    return not (label.optional or label.desc) and kinds.isdisjoint(NUMERIC_KINDS)
