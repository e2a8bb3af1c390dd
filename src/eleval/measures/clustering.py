"""neleval's clustering aggregators. A cluster is the items of one side with the same id."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from eleval.align.columns import NONE, Ints
from eleval.measures.arrays import Floats, best_of_each, heaviest, one_of_each, ranks
from eleval.measures.mentions import Mentions
from eleval.measures.tagging import Groups, four_counts

Ratio = tuple[Floats, Floats]  # The numerator and the denominator, for each group.


class _Side(NamedTuple):
    size: Ints  # Of each cluster.
    groups: Groups  # Of each cluster.
    cluster: Ints  # Of each cell.


class Clusters:
    """The gold and the predicted cluster of each item, and the cells in which they meet."""

    def __init__(self, gold: Ints, run: Ints, groups: Groups) -> None:
        self._gold, self._run, self._groups = gold, run, groups
        both = np.flatnonzero((gold != NONE) & (run != NONE))
        cell = ranks(gold[both], run[both])
        member = both[one_of_each(cell)]
        self._shared, self._cells = np.bincount(cell), Groups(groups.of[member], groups.size)
        self._sides = self._side(run, member), self._side(gold, member)

    @classmethod
    def of(cls, mentions: Mentions, rows: Ints, key: tuple[str, ...], groups: Groups) -> "Clusters":
        """An item with several ids takes that of the highest score, and then the first by name."""
        item, cluster = mentions.items(*key), groups.of * len(mentions.eids) + mentions.eid
        cluster = ranks(cluster) if groups.size > 1 else cluster
        member = one_of_each(item)
        gold, run = np.full((2, len(member)), NONE)
        for column, side in ((gold, mentions.gold[rows]), (run, ~mentions.gold[rows])):
            best = rows[side][best_of_each(item[rows[side]], mentions.score[rows[side]])]
            column[item[best]] = cluster[best]
        return cls(gold, run, Groups(groups.of[member], groups.size))

    def counts(self, aggregator: str) -> Floats:
        """ptp, fp, rtp and fn for each group."""
        plain = aggregator.replace("cs_", "")
        for_precision, for_recall = (self, self) if plain == aggregator else self._twinned()
        precision = getattr(for_precision, plain)(for_precision._sides[0])
        return four_counts(*precision, *getattr(for_recall, plain)(for_recall._sides[1]))

    def muc(self, side: _Side) -> Ratio:
        return _sum(self._cells, self._shared - 1), _sum(side.groups, np.maximum(side.size - 1, 0))

    def b_cubed(self, side: _Side) -> Ratio:
        credit = self._shared**2 / side.size[side.cluster]
        return _sum(self._cells, credit), _sum(side.groups, side.size)

    def mention_ceaf(self, side: _Side) -> Ratio:
        return self._aligned_mentions, _sum(side.groups, side.size)

    def entity_ceaf(self, side: _Side) -> Ratio:
        return self._aligned_entities, _sum(side.groups, side.size > 0)

    def pairwise(self, side: _Side) -> Ratio:
        return _sum(self._cells, _pairs(self._shared)), _sum(side.groups, _pairs(side.size))

    def pairwise_negative(self, side: _Side) -> Ratio:
        together, own_together = self.pairwise(side)
        apart = _pairs(_sum(self._cells, self._shared)) + together
        for size, groups, cluster in self._sides:
            apart -= _sum(groups, _pairs(np.bincount(cluster, self._shared, len(size))))
        return apart, _pairs(_sum(side.groups, side.size)) - own_together

    @cached_property
    def _aligned_mentions(self) -> Floats:
        return self._aligned(self._shared)

    @cached_property
    def _aligned_entities(self) -> Floats:
        return self._aligned(2 * self._shared / sum(s.size[s.cluster] for s in self._sides))

    def _aligned(self, similarity: NDArray[Any]) -> Floats:
        run, gold = self._sides
        return _sum(self._cells, similarity * heaviest(gold.cluster, run.cluster, similarity))

    def _side(self, cluster: Ints, member: Ints) -> _Side:
        present = cluster != NONE
        size = np.bincount(cluster[present])
        group = np.zeros(len(size), np.int64)
        group[cluster[present]] = self._groups.of[present]
        return _Side(size, Groups(group, self._groups.size), cluster[member])

    def _twinned(self) -> tuple["Clusters", "Clusters"]:
        """For precision and for recall, with items on one side only as in Cai and Strube (2010)."""
        gold, run = self._gold, self._run
        singleton = np.arange(len(gold)) + max(len(side.size) for side in self._sides)
        completed = np.where(run == NONE, singleton, run)
        in_company = np.append(self._sides[0].size, 0)[run] > 1
        kept = (gold != NONE) | in_company
        padded_gold = np.where((gold == NONE) & kept, singleton, gold)
        return (
            Clusters(padded_gold, np.where(kept, completed, NONE), self._groups),
            Clusters(gold, np.where(gold != NONE, completed, NONE), self._groups),
        )


def _sum(groups: Groups, values: NDArray[Any]) -> Floats:
    return groups.sums(slice(None), values)


def _pairs(size: NDArray[Any]) -> Floats:
    pairs: Floats = size * (size - 1) / 2
    return pairs
