"""Counts at every threshold, without matching afresh at each.

Mentions affect each other only within a chain of overlaps. So each round lets in the next best
score of every chain at once, and there are as many rounds as the longest chain has scores.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from eleval.align.columns import Bools, Ints
from eleval.align.spans import Spans
from eleval.measures.arrays import Floats, one_of_each, places_in_runs, ranks, value_ranks
from eleval.problems import InputError

MAX_ROUNDS = 200


class Steps(NamedTuple):
    """What each score adds to the counts, once the threshold falls to it."""

    score: Floats
    change: Ints

    def totals(self) -> tuple[Floats, Ints]:
        """The distinct scores from the highest down, and the sum of the changes up to each."""
        scores, which = np.unique(-self.score, return_inverse=True)
        sums = np.zeros((len(scores), self.change.shape[1]), np.int64)
        np.add.at(sums, which, self.change)
        return -scores, sums.cumsum(axis=0)


def chains(spans: Spans) -> Ints:
    """A number for each span: equal if overlaps connect them."""
    order = np.argsort(spans.start, kind="stable")
    breaks = spans.start[order][1:] >= np.maximum.accumulate(spans.end[order])[:-1]
    chain = np.zeros(len(spans), np.int64)
    chain[order[1:]] = np.cumsum(breaks)
    return chain


def sweep(chain: Ints, score: Floats, count: Callable[[Bools], Ints]) -> tuple[Ints, Steps]:
    """The counts without any prediction, and the steps from there.

    `chain` and `score` are the predictions'. `count` gives a row for each chain, if only the
    marked predictions are kept.
    """
    step = ranks(chain, value_ranks(-score))
    member = one_of_each(step)
    level = places_in_runs(chain[member])
    if level.max(initial=0) >= MAX_ROUNDS:
        raise InputError(
            f"predictions with over {MAX_ROUNDS} distinct scores overlap in one chain, too many "
            "to try each threshold; round the scores to two decimals"
        )
    before = start = count(np.zeros(len(chain), np.bool_))
    change = np.zeros((len(member), start.shape[1]), np.int64)
    for round in range(level.max(initial=-1) + 1):
        after = count(level[step] <= round)
        change[level == round] = (after - before)[chain[member[level == round]]]
        before = after
    return start.sum(axis=0), Steps(score[member], change)
