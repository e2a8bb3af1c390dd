"""Intervals and tests for each slice: those of `eleval compare`, as if the slice were the whole."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from eleval.align.columns import Ints
from eleval.align.mention_types import MentionType
from eleval.comparison.documents import JointDocuments
from eleval.comparison.records import Method, Pair
from eleval.comparison.statistics import Statistics
from eleval.measures.arrays import Floats
from eleval.problems import Note
from eleval.reports.survey import Survey
from eleval.scores.analyses.request import Evidence
from eleval.scores.ratios import prf
from eleval.scores.records import PRF
from eleval.scores.result import Result


class Ranking(NamedTuple):
    runs: list[Result]  # `linking`, `interval` and `standing` are those of the slice.
    pairs: list[Pair]
    notes: list[Note]


class Ranker:
    """For the runs on one gold. Slices with equal counts, as in two NIL modes, are tested once."""

    def __init__(self, method: Method) -> None:
        self._method = method
        self._known: dict[tuple[bytes, ...], Ranking] = {}

    def rank(self, runs: Sequence[Result], surveys: Sequence[Survey]) -> dict[str, Ranking]:
        return dict(self._rankings(runs, surveys))

    def _rankings(
        self, runs: Sequence[Result], surveys: Sequence[Survey]
    ) -> Iterator[tuple[str, Ranking]]:
        first = runs[0]
        recipe = first.settings.protocol == "recipe"
        for name in surveys[0].counts:
            counts = [survey.counts[name] for survey in surveys]
            found = first.mention_types is not None and any(own.any() for own in counts)
            if found or name not in MentionType.__members__:
                scores = [prf(*own.sum(axis=0).tolist(), recipe=recipe) for own in counts]
                yield name, self._test(runs, scores, [own[:, [0, 1, 0, 2]] for own in counts])
        for name in first.measures:
            found_scores = (run.measures[name] for run in runs)
            scores = [PRF(0, 0, 0, s.precision, s.recall, s.f1) for s in found_scores]
            if name in evidence(first).per_document:
                yield name, self._test(runs, scores, [evidence(r).per_document[name] for r in runs])
            else:  # Its counts do not add up over documents, so there is nothing to resample.
                yield name, Ranking(_scored(runs, scores), [], [])

    def _test(
        self, runs: Sequence[Result], scores: Sequence[PRF], counts: Sequence[Ints | Floats]
    ) -> Ranking:
        key = (repr(scores).encode(), *(own.tobytes() for own in counts))
        if key not in self._known:
            documents = JointDocuments(
                [
                    Evidence(evidence(run).documents._replace(linking=own), {}, [])  # type: ignore[arg-type]
                    for run, own in zip(runs, counts, strict=True)
                ]
            )
            pairs = list(combinations(range(len(runs)), 2))
            statistics = Statistics(_scored(runs, scores), documents, pairs, self._method)
            self._known[key] = Ranking(*statistics.results(["f1"]), statistics.notes())
        return self._known[key]


def evidence(run: Result) -> Evidence:
    assert run.evidence is not None
    return run.evidence


def _scored(runs: Sequence[Result], scores: Sequence[PRF]) -> list[Result]:
    return [
        replace(run, linking=score, given_spans=None, evidence=None)
        for run, score in zip(runs, scores, strict=True)
    ]
