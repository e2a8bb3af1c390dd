"""All that is compared among the runs on one gold."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from msgspec import structs

from eleval.comparison.changes import changes
from eleval.comparison.documents import JointDocuments
from eleval.comparison.gold import suspects, union
from eleval.comparison.panel import Panel
from eleval.comparison.records import Benchmark, Majority, Method, Pair
from eleval.comparison.statistics import Statistics
from eleval.comparison.votes import MIN_VOTERS, Votes
from eleval.corpus.document import Corpus
from eleval.problems import Note
from eleval.scores.result import Result
from eleval.scores.scoring import score_job
from eleval.scores.shards import Job


class Limits(NamedTuple):
    examples: int
    suspects: int


class Group:
    """The runs on one gold. `job` is that of the first, and `baseline` a place among them."""

    def __init__(
        self, runs: Sequence[Result], job: Job, baseline: int | None, method: Method
    ) -> None:
        self._runs, self._job, self._baseline = runs, job, baseline
        self._pairs = list(combinations(range(len(runs)), 2))
        if method.baseline is not None:
            others = [at for at in range(len(runs)) if at != baseline]
            self._pairs = [] if baseline is None else [(at, baseline) for at in others]
        self._documents = JointDocuments([run.evidence for run in runs if run.evidence])
        self._statistics = Statistics(runs, self._documents, self._pairs, method)

    def tests(self, metrics: Sequence[str]) -> tuple[list[Result], list[Pair], list[Note]]:
        runs, pairs = self._statistics.results(metrics)
        return [replace(run, evidence=None) for run in runs], pairs, self._statistics.notes()

    def analysis(self, limits: Limits) -> tuple[Benchmark, Corpus | None]:
        """And the majority vote, if there are enough runs."""
        first, job, systems = self._runs[0], self._job, [run.system for run in self._runs]
        size, testable = len(self._documents), self._statistics.testable
        alone = Benchmark(first.benchmark, systems, size, testable, [], [], None, None, 0, [])
        if len(systems) == 1:
            return alone, None
        has_text = first.mention_types is not None
        panel = Panel(systems, self._documents, job.gold if has_text else None)
        votes = Votes(panel)
        majority = votes.majority(job) if len(systems) >= MIN_VOTERS else None
        steps = self._pairs if self._baseline is None else [(b, a) for a, b in self._pairs]
        count, ranked = suspects(panel, job.facts, limits.suspects)
        benchmark = structs.replace(
            alone,
            changes=[changes(panel, before, after, limits.examples) for before, after in steps],
            agreement=votes.agreement(job.settings.nil == "require" or bool(first.given_spans)),
            union=union(panel),
            majority=majority and _score_majority(majority, job),
            suspected_gold_errors=count,
            suspects=ranked,
        )
        panel.add_texts()
        return benchmark, majority


def _score_majority(run: Corpus, job: Job) -> Majority:
    settings = replace(job.settings, threshold=None)  # The voters have passed it already.
    result = score_job(job._replace(run=run, settings=settings, analyses=None), run.source, "")
    return Majority(result.linking, result.headline)
