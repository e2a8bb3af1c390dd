"""What all runs together say of the gold: how much of it they find, and where it may be wrong."""

import numpy as np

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


def suspects(panel: Panel, facts: Facts, limit: int) -> tuple[int, list[Suspect]]:
    """How many there are, and the first: by most votes, fewest for the gold, and labels first."""
    cases = panel.cases
    false = np.flatnonzero(((cases.link & P) != 0) & (cases.unplaced == 0))
    answer = ranks(panel.mention[false], cases.predicted.places[false])
    votes = np.bincount(answer)
    agreed = np.flatnonzero(votes > len(panel.systems) / 2)
    rows = false[one_of_each(answer)[agreed]]
    with_gold = np.count_nonzero(panel.link[:, panel.mention[rows]] & T, axis=0)
    order = np.lexsort((~cases.root[rows], with_gold, -votes[agreed]))[:limit]
    entities = [entity_at(cases.predicted, row) or "" for row in rows[order]]
    return len(rows), [
        Suspect(
            place=panel.place(panel.mention[rows[at]]),
            answer=entity,
            answer_name=name or None,
            systems=[panel.systems[run] for run in panel.run[false[answer == agreed[at]]]],
            with_gold=int(with_gold[at]),
        )
        for at, entity, name in zip(order, entities, facts.names(entities), strict=True)
    ]
