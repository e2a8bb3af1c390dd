"""What all runs together say of the gold: how much of it they find, and where it may be wrong."""

from itertools import compress

import numpy as np

from eleval.align.columns import Bools, Ints
from eleval.align.verdicts import N, P, T
from eleval.comparison.panel import Panel, entity_at
from eleval.comparison.records import Suspect, Union
from eleval.kb.facts import Facts
from eleval.measures.arrays import one_of_each, ranks
from eleval.scores.ratios import prf


def union(panel: Panel) -> Union:
    found = int(np.count_nonzero((panel.link & T).any(axis=0)))
    # An optional label can be a miss in one run and count for nothing in another.
    missed = int(np.count_nonzero((panel.link & N).all(axis=0)))
    bound = prf(found, 0, missed)
    return Union(found, found + missed, bound.recall, bound.f1)


def suspected(panel: Panel) -> tuple[Ints, Bools, Ints]:
    """Wrong answers that most runs share, by most votes, fewest for the gold, and labels first.

    For each: one of its cases, which runs give it, and how many runs have the label right.
    """
    cases = panel.cases
    false = np.flatnonzero(((cases.link & P) != 0) & (cases.unplaced == 0))
    answer = ranks(panel.mention[false], cases.predicted.places[false])
    voters = np.zeros((answer.max(initial=-1) + 1, len(panel.systems)), np.bool_)
    voters[answer, panel.run[false]] = True
    agreed = voters.mean(axis=1) > 0.5
    rows, voters = false[one_of_each(answer)[agreed]], voters[agreed]
    with_gold = ((panel.link[:, panel.mention[rows]] & T) != 0).sum(axis=0)
    order = np.lexsort((~cases.root[rows], with_gold, -voters.sum(axis=1)))
    return rows[order], voters[order], with_gold[order]


def suspects(panel: Panel, facts: Facts, limit: int) -> tuple[int, list[Suspect]]:
    """How many there are, and the first of them."""
    rows, voters, with_gold = suspected(panel)
    entities = [entity_at(panel.cases.predicted, row) or "" for row in rows[:limit]]
    return len(rows), [
        Suspect(
            place=panel.place(panel.mention[rows[at]]),
            answer=entity,
            answer_name=name or None,
            systems=list(compress(panel.systems, voters[at])),
            with_gold=int(with_gold[at]),
        )
        for at, (entity, name) in enumerate(zip(entities, facts.names(entities), strict=True))
    ]
