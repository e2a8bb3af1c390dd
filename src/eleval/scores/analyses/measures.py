"""The scores of `--measure`, and the counts for each document behind them."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from zlib import crc32

import numpy as np
from msgspec.structs import replace

from eleval.align.columns import Ints, ints, marked
from eleval.measures.arrays import Floats, one_of_each, ranks
from eleval.measures.gerbil import GerbilCounts, gerbil_ratios
from eleval.measures.mentions import Mentions
from eleval.measures.names import Gerbil, Measure, Neleval
from eleval.measures.neleval import NelevalCounts, is_weighted
from eleval.measures.ratios import ratios
from eleval.measures.type_weights import TypeWeights
from eleval.problems import Note, plural
from eleval.scores.analyses.documents import Documents
from eleval.scores.analyses.records import GerbilScore, NelevalScore, TunedScore
from eleval.scores.signature import Signature, mix
from eleval.settings import Grouping

_NO_TYPE = "null"


@dataclass
class MeasureScores:
    mentions: Mentions
    documents: Documents
    signature: Signature
    weights: TypeWeights
    by: Grouping | None
    per_document: dict[str, Floats] = field(default_factory=dict)  # Where counts add up.

    def score(self, name: str, measure: Measure) -> NelevalScore | GerbilScore:
        if isinstance(measure, Gerbil):
            return self._gerbil_score(name, measure)
        counts = self._neleval(measure, "document" if measure.additive else None)
        if measure.additive:
            self.per_document[name] = counts
        score = _neleval_score(_seven(counts.sum(axis=0)))
        score = replace(score, signature=self._neleval_signature(name, measure))
        return replace(score, **self._grouped(measure, self.by)) if self.by else score

    def notes(self, measures: dict[str, Measure]) -> list[Note]:
        mentions, notes = self.mentions, []
        nelevals = [measure for measure in measures.values() if isinstance(measure, Neleval)]
        if tuned := [m for m in measures.values() if isinstance(m, Gerbil) and m.tuned]:
            message = "a -tuned score is an oracle: its threshold is fitted to the scored data"
            notes.append(Note("tuned_threshold", len(tuned), message))
        if typed := [measure for measure in nelevals if "type" in measure.key]:
            has_type = np.array([bool(name) for name in mentions.types])[mentions.type]
            if has_type[mentions.gold].any() != has_type[~mentions.gold].any():
                message = "only one of gold and run has types, so the typed measures find nothing"
                notes.append(Note("one_sided_types", len(typed), message))
        if not all(measure.additive for measure in nelevals):
            spans = ranks(mentions.items("place"), mentions.gold)
            ids = np.bincount(spans[one_of_each(ranks(spans, mentions.eid))])
            if rivals := int(np.count_nonzero(ids > 1)):
                rule = "the clustering measures take the highest score, then the first id by name"
                message = f"{plural(rivals, 'span')} with several ids; {rule}"
                notes.append(Note("rival_clusters", rivals, message))
        return notes

    @cached_property
    def _neleval(self) -> NelevalCounts:
        return NelevalCounts(self.mentions, self.weights)

    @cached_property
    def _gerbil(self) -> GerbilCounts:
        return GerbilCounts(self.mentions)

    def _gerbil_score(self, name: str, measure: Gerbil) -> GerbilScore:
        counts, threshold = self._gerbil(measure)
        if measure.additive:
            self.per_document[name] = counts[:, [0, 1, 0, 2]].astype(np.float64)
        total = counts.sum(axis=0, keepdims=True)
        averages = np.append(gerbil_ratios(total), gerbil_ratios(counts).mean(axis=0))
        values: list[Any] = averages.tolist() if total.any() else [None] * len(averages)
        values += [*total[0].tolist(), int(np.count_nonzero(~counts.any(axis=1)))]
        values.append(self.signature.of_measure(name))
        values += [threshold] * measure.tuned
        return (TunedScore if measure.tuned else GerbilScore)(*values)

    def _grouped(self, measure: Neleval, by: Grouping) -> dict[str, Any]:
        """Over the documents or types that either side has a mention of."""
        groups, ids = self._neleval.groups(by), self.documents.id
        names = self.mentions.types if by == "type" else ids.tolist()
        rows = np.flatnonzero(marked(groups.of, groups.size))
        counts = self._neleval(measure, by)[rows]
        numbers, scores = _seven(counts), dict[str, NelevalScore]()
        for row, values in sorted(
            zip(rows.tolist(), numbers, strict=True), key=lambda r: names[r[0]]
        ):
            name = names[row] or _NO_TYPE
            scores[f"{name} #{row}" if name in scores else name] = _neleval_score(values)
        macro, micro = numbers.mean(axis=0), _seven(counts.sum(axis=0))
        return {"groups": scores, "macro": _neleval_score(macro), "micro": _neleval_score(micro)}

    def _neleval_signature(self, name: str, measure: Neleval) -> str:
        """The gold's hash leaves out its types and NIL clusters, which only these measures read."""
        parts = []
        if "type" in measure.key or self.by == "type":
            parts.append(self._types_hash)
        if not measure.additive or measure.filter == "is_first" or "eid" in measure.key:
            parts.append(self._clusters_hash)
        if is_weighted(measure, self.weights):
            parts.append(weights_hash(self.weights))
        return self.signature.of_measure(name, *parts)

    @cached_property
    def _types_hash(self) -> str:
        return f"types:{self._hash_labels(self.mentions.types, self.mentions.type)}"

    @cached_property
    def _clusters_hash(self) -> str:
        return f"clusters:{self._hash_labels(self.mentions.eids, self.mentions.eid)}"

    def _hash_labels(self, values: list[str], column: Ints) -> str:
        mentions, gold = self.mentions, self.mentions.gold
        value = ints(crc32(value.encode()) for value in values)[column[gold]]
        document = self.documents.key[mentions.document[gold]]
        total = int(mix(document, mentions.start[gold], mentions.end[gold], value).sum())
        return f"{total % 2**32:08x}"


def weights_hash(weights: TypeWeights) -> str:
    return f"weights:{crc32(repr(sorted(weights.items())).encode()):08x}"


def _seven(counts: Floats) -> Floats:
    return np.concatenate([np.nan_to_num(ratios(counts)), counts], axis=-1)


def _neleval_score(numbers: Floats) -> NelevalScore:
    precision, recall, f1, *counts = numbers.tolist()
    ptp, fp, rtp, fn = (int(count) if count.is_integer() else count for count in counts)
    return NelevalScore(precision, recall, f1, ptp, fp, rtp, fn)
