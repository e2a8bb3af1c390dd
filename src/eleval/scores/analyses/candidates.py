"""Recall at k: how often the gold entity is among a prediction's first k candidates."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from math import inf

import numpy as np
from msgspec import structs

from eleval.align.cases import Cases
from eleval.align.predictions import read_predictions
from eleval.corpus.document import Mention
from eleval.kb.spellings import Spellings
from eleval.scores.analyses.realigning import realigned
from eleval.scores.analyses.records import CandidateRecall


def read_ranks(cases: Cases, ids: Spellings) -> Counter[float]:
    """How many known labels have their entity at each rank; infinite if it is no candidate."""
    # A candidate generator names no entity, and would count as abstaining.
    batch = copy(cases.batch)
    batch.pairs = [
        structs.replace(pair, predictions=list(map(_answered, pair.predictions)))
        for pair in batch.pairs
    ]
    settings = replace(cases.settings, nil="ignore")
    if settings.protocol == "recipe":  # There a wrong link would leave the denominator.
        settings = replace(settings, protocol="strict")
    cases = realigned(cases, predictions=read_predictions(batch, ids), settings=settings)

    rows = np.flatnonzero(cases.tp | cases.fn)
    lists = [m.candidates or (m.entity,) if m else () for m in cases.mention[rows].tolist()]
    key = ids.changed({id for candidates in lists for id in candidates if id})
    ranks = Counter[float]()
    by_alternatives = (cases.tp & ~cases.active)[rows].tolist()
    for gold, candidates, found in zip(cases.gold[rows], lists, by_alternatives, strict=True):
        keys = list(dict.fromkeys(key.get(id, id) for id in candidates if id))
        ranks[1 if found else keys.index(gold) + 1 if gold in keys else inf] += 1
    return ranks


def candidate_recall(ranks: Counter[float], ks: Sequence[int], ranked: bool) -> CandidateRecall:
    gold = ranks.total()

    def share(limit: float) -> float | None:
        return sum(n for rank, n in ranks.items() if rank < limit) / gold if gold else None

    return CandidateRecall(gold, {str(k): share(k + 1) if ranked else None for k in ks}, share(inf))


def _answered(mention: Mention) -> Mention:
    if mention.entity or not mention.candidates:
        return mention
    return structs.replace(mention, entity=mention.candidates[0])
