"""Intervals and tests for the runs on one gold."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from eleval.comparison.documents import JointDocuments
from eleval.comparison.records import Method, Pair
from eleval.measures.arrays import Floats
from eleval.measures.ratios import RATIOS
from eleval.problems import Note, plural
from eleval.scores.result import Result, Standing
from eleval.significance.holm import holm
from eleval.significance.resampling import bootstrap, differing, interval, randomisation

# Percentile intervals from fewer documents cover the truth less often than they claim.
FEW_DOCUMENTS = 20


class Statistics:
    def __init__(
        self,
        runs: Sequence[Result],
        documents: JointDocuments,
        pairs: Sequence[tuple[int, int]],
        method: Method,
    ) -> None:
        self._runs, self._documents, self._pairs, self._method = runs, documents, pairs, method

    def results(self, metrics: Sequence[str]) -> tuple[list[Result], list[Pair]]:
        """The runs with their intervals and standings, and the tests on `metrics`."""
        intervals: list[dict[str, tuple[float, float] | None]] = [{} for _ in self._runs]
        tests = []
        headlines = ["f1", "accuracy"] if self._runs[0].given_spans else ["f1"]
        for metric in dict.fromkeys([*headlines, *metrics]):
            counts = self._documents.counts(metric)
            resampled = bootstrap(counts, self._method.resamples, self._method.seed)
            for at, found in enumerate(intervals):
                for name, ratio in _interval_names(metric).items():
                    found[name] = self._interval(resampled[:, at, RATIOS.index(ratio)])
            if metric in metrics:
                tests += self._tests(metric, counts, resampled[..., RATIOS.index("f1")])
        runs = [
            replace(
                run, interval=found, standing={m: self._standing(run, m, tests) for m in metrics}
            )
            for run, found in zip(self._runs, intervals, strict=True)
        ]
        return runs, tests

    @property
    def testable(self) -> bool:
        """Whether the smallest p-value that could come out is significant after the correction."""
        smallest = (
            2 / 2 ** len(self._documents) if self._exact else 1 / (self._method.resamples + 1)
        )
        return smallest * len(self._pairs) <= self._method.alpha

    def notes(self) -> list[Note]:
        size, notes = len(self._documents), []
        subject = f"{self._runs[0].benchmark} has {plural(size, 'document')}"
        if not self.testable:
            lack = f"{subject}, too few" if self._exact else "--resamples is too small"
            message = (
                f"{lack} for {plural(len(self._pairs), 'test')}: "
                "no difference, however large, can be significant"
            )
            notes.append(Note("untestable", size, message))
        if size < FEW_DOCUMENTS:
            verdict = "an interval" if size == 1 else "reliable intervals: they may be too narrow"
            notes.append(Note("few_documents", size, f"{subject}, too few for {verdict}"))
        return notes

    @property
    def _exact(self) -> bool:
        return len(self._documents) < self._method.resamples.bit_length()

    def _tests(self, metric: str, counts: Floats, resampled: Floats) -> list[Pair]:
        p_values = randomisation(counts, self._pairs, self._method.resamples, self._method.seed)
        tests = []
        for (a, b), p, adjusted in zip(self._pairs, p_values, holm(p_values), strict=True):
            one, other = self._runs[a], self._runs[b]
            ours, theirs = one.value(metric), other.value(metric)
            test = Pair(
                a=one.system,
                b=other.system,
                benchmark=one.benchmark,
                metric=metric,
                difference=None if ours is None or theirs is None else ours - theirs,
                interval=self._interval(resampled[:, a] - resampled[:, b]),
                p=p,
                p_adjusted=adjusted,
                significant=adjusted <= self._method.alpha,
                documents_differing=int(np.count_nonzero(differing(counts, (a, b)))),
            )
            tests.append(test)
        return tests

    def _interval(self, values: Floats) -> tuple[float, float] | None:
        return interval(values, self._method.confidence) if len(self._documents) > 1 else None

    def _standing(self, run: Result, metric: str, tests: Sequence[Pair]) -> Standing | None:
        """None where the run was not tested against the best."""
        values = {other.system: other.value(metric) for other in self._runs}
        if values[run.system] is None or len(values) == 1:
            return None
        highest = max(value or 0 for value in values.values())
        if values[run.system] == highest:
            return "best"
        rivals = [{run.system, system} for system, value in values.items() if value == highest]
        against = [test for test in tests if test.metric == metric and {test.a, test.b} in rivals]
        if not against:
            return None
        return "worse" if any(test.significant for test in against) else "tied"


def _interval_names(metric: str) -> dict[str, str]:
    if metric == "f1":
        return {ratio: ratio for ratio in RATIOS}
    parts = () if metric == "accuracy" else ("precision", "recall")
    return {metric: "f1"} | {f"{metric}.{ratio}": ratio for ratio in parts}
