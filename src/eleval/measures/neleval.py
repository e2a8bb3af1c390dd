"""neleval's measures: an aggregator over the items that a filter and a key make of mentions."""

from collections.abc import Sequence

import numpy as np

from eleval.measures import tagging
from eleval.measures.arrays import Floats
from eleval.measures.clustering import Clusters
from eleval.measures.mentions import Mentions
from eleval.measures.names import Neleval
from eleval.measures.tagging import Groups
from eleval.measures.type_weights import TypeWeights, check_letter_case
from eleval.settings import Grouping


class NelevalCounts:
    def __init__(self, mentions: Mentions, weights: TypeWeights) -> None:
        check_letter_case(weights, mentions.types)
        self._mentions, self._weights = mentions, weights
        self._clusters: dict[Sequence[object], Clusters] = {}

    def __call__(self, measure: Neleval, by: Grouping | None) -> Floats:
        """ptp, fp, rtp and fn for each document or type, or in one row for all."""
        mentions, (aggregator, filter, key) = self._mentions, measure
        rows = np.flatnonzero(getattr(mentions, filter)) if filter else np.arange(len(mentions))
        groups, weighted = self.groups(by), is_weighted(measure, self._weights)
        if by == "type" and "type" not in key:
            key = (*key, "type")
        if weighted:
            return tagging.weighted_sets(mentions, rows, key, groups, self._weights)
        if aggregator == "sets":
            return tagging.sets(mentions, rows, key, groups)
        if measure.additive:
            return tagging.overlap(mentions, rows, key, groups, aggregator.removeprefix("overlap-"))
        if (filter, key, by) not in self._clusters:
            self._clusters[filter, key, by] = Clusters.of(mentions, rows, key, groups)
        return self._clusters[filter, key, by].counts(aggregator)

    def groups(self, by: Grouping | None) -> Groups:
        mentions = self._mentions
        if by is None:
            return Groups(np.zeros(len(mentions), np.int64), 1)
        if by == "type":
            return Groups(mentions.type, len(mentions.types))
        return Groups(mentions.document, mentions.documents)


def is_weighted(measure: Neleval, weights: TypeWeights) -> bool:
    return bool(weights) and measure.aggregator == "sets" and "type" in measure.key
