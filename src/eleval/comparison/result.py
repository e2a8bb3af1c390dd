"""The result of `eleval.compare`."""

from dataclasses import dataclass
from typing import Any

import msgspec

from eleval.comparison.records import Benchmark, Method, Pair
from eleval.corpus.document import Corpus
from eleval.display import Plotted
from eleval.problems import InputError, Note
from eleval.scores.leaderboard import Leaderboard
from eleval.scores.result import Result


@dataclass(frozen=True, repr=False)
class Comparison(Plotted):
    """Attributes are named as in the JSON output."""

    board: Leaderboard
    pairs: list[Pair]
    benchmarks: list[Benchmark]
    metrics: list[str]  # Those that are tested.
    method: Method
    notes: list[Note]
    majority_runs: dict[str, Corpus]  # By benchmark.

    @property
    def runs(self) -> list[Result]:
        return self.board.runs

    def drops(self) -> list[Pair]:
        """Where a run of the user's is significantly worse than the baseline.

        Raises `InputError` where that cannot be told, so that no check passes by default.
        """
        if self.method.baseline is None:
            raise InputError("there is no baseline to be worse than; name one with --baseline")
        own = {(run.system, run.benchmark) for run in self.runs if not run.published}
        paired = {(name, pair.benchmark) for pair in self.pairs for name in (pair.a, pair.b)}
        if apart := own - paired:
            system, benchmark = min(apart)
            cure = "give both runs on the same gold, or leave this one out"
            raise InputError(f"{system} on {benchmark} has nothing to be compared with; {cure}")
        checked = [pair for pair in self.pairs if (pair.a, pair.benchmark) in own] or self.pairs
        lower = [pair for pair in checked if (pair.difference or 0) < 0]
        testable = {benchmark.name for benchmark in self.benchmarks if benchmark.testable}
        for pair in lower:
            if pair.benchmark not in testable:
                raise InputError(
                    f"{pair.a} scores below {pair.b} on {pair.benchmark}, where too few documents "
                    "or resamples let no drop be significant; use more, or score --fail-under"
                )
        return [pair for pair in lower if pair.significant]

    def to_dict(self) -> dict[str, Any]:
        keys = ("pairs", "benchmarks", "metrics", "method", "notes")
        return self.board.to_dict() | {key: msgspec.to_builtins(getattr(self, key)) for key in keys}

    def __repr__(self) -> str:
        significant = sum(pair.significant for pair in self.pairs)
        return f"<{len(self.runs)} runs, {significant} of {len(self.pairs)} tests significant>"
