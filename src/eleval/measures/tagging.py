"""neleval's aggregators whose counts add up. Each gives ptp, fp, rtp and fn for each group."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from eleval.align.columns import Ints, marked
from eleval.measures.arrays import Floats, equal_pairs, heaviest, one_of_each, ranks
from eleval.measures.mentions import Mentions
from eleval.measures.type_weights import TypeWeights


class Groups(NamedTuple):
    """The group of each row."""

    of: Ints
    size: int

    def sums(self, rows: NDArray[Any] | slice, values: NDArray[Any] | None = None) -> Floats:
        return np.bincount(self.of[rows], values, self.size).astype(np.float64)


def four_counts(ptp: Floats, predicted: Floats, rtp: Floats, gold: Floats) -> Floats:
    return np.column_stack([ptp, predicted - ptp, rtp, gold - rtp])


def sets(mentions: Mentions, rows: Ints, key: tuple[str, ...], groups: Groups) -> Floats:
    item, gold = mentions.items(*key), mentions.gold[rows]
    of_items = Groups(groups.of[one_of_each(item)], groups.size)
    in_gold, in_run = (marked(item[rows[side]], len(of_items.of)) for side in (gold, ~gold))
    shared = of_items.sums(in_gold & in_run)
    return four_counts(shared, of_items.sums(in_run), shared, of_items.sums(in_gold))


def weighted_sets(
    mentions: Mentions,
    rows: Ints,
    key: tuple[str, ...],
    groups: Groups,
    weights: TypeWeights,
) -> Floats:
    """Mentions pair up on the key without the type, one to one, for the largest weight."""

    def weight(labels: Ints, answers: Ints) -> Floats:
        names, size = mentions.types, len(mentions.types)
        kinds = mentions.type[labels] * size + mentions.type[answers]
        distinct, which = np.unique(kinds, return_inverse=True)
        pairs = [(names[kind // size], names[kind % size]) for kind in distinct.tolist()]
        return np.array([weights.get(pair, pair[0] == pair[1]) for pair in pairs], float)[which]

    rows = _distinct(mentions, rows, key)
    labels, answers = rows[mentions.gold[rows]], rows[~mentions.gold[rows]]
    untyped = ranks(mentions.items(*(field for field in key if field != "type")), groups.of)
    left, right = equal_pairs(untyped[labels], untyped[answers])
    credit = weight(labels[left], answers[right])
    shared = groups.sums(labels[left], credit * heaviest(left, right, credit))
    predicted, gold = (groups.sums(side, weight(side, side)) for side in (answers, labels))
    return four_counts(shared, predicted, shared, gold)


def overlap(
    mentions: Mentions, rows: Ints, key: tuple[str, ...], groups: Groups, modes: str
) -> Floats:
    """`modes` is `max` or `sum` for the labels, and then for the predictions."""
    rows = _distinct(mentions, rows, key)
    filled = rows[mentions.end[rows] > mentions.start[rows]]
    label, answer = mentions.overlaps(filled, *(field for field in key if field != "place"))
    ptp = groups.sums(slice(None), _covered(mentions, answer, label, modes[3:]))
    rtp = groups.sums(slice(None), _covered(mentions, label, answer, modes[:3]))
    gold = mentions.gold[rows]
    return four_counts(ptp, groups.sums(rows[~gold]), rtp, groups.sums(rows[gold]))


def _distinct(mentions: Mentions, rows: Ints, key: tuple[str, ...]) -> Ints:
    """One mention for each item of either side."""
    return np.sort(rows[one_of_each(ranks(mentions.items(*key)[rows], mentions.gold[rows]))])


def _covered(mentions: Mentions, owner: Ints, partner: Ints, mode: str) -> Floats:
    """The share of each mention that its best partner covers, or all its partners together."""
    order = np.argsort(ranks(owner, partner))
    owner, partner = owner[order], partner[order]
    # Each owner has its own stretch of the axis, so one running maximum serves all.
    start = np.maximum(mentions.start[owner], mentions.start[partner]) + (owner << 32)
    end = np.minimum(mentions.end[owner], mentions.end[partner]) + (owner << 32)
    covered = np.zeros(len(mentions), np.int64)
    if mode == "max":
        np.maximum.at(covered, owner, end - start)
    else:
        start[1:] = np.maximum(start[1:], np.maximum.accumulate(end)[:-1])
        np.add.at(covered, owner, np.maximum(end - start, 0))
    share: Floats = covered / np.maximum(mentions.end - mentions.start, 1)
    return share
