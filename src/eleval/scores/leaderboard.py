"""The results of several runs."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from eleval.display import Plotted
from eleval.scores.result import Result


@dataclass(frozen=True)
class Leaderboard(Plotted):
    runs: list[Result]  # In the order given.
    unavailable: list[str] = field(default_factory=list)  # Published runs that were not to be had.

    def __iter__(self) -> Iterator[Result]:
        return iter(self.runs)

    @property
    def benchmarks(self) -> list[str]:
        return list(dict.fromkeys(run.benchmark for run in self.runs))

    @property
    def by_system(self) -> dict[str, dict[str, Result]]:
        systems: dict[str, dict[str, Result]] = {}
        for run in self.runs:
            systems.setdefault(run.system, {})[run.benchmark] = run
        return systems

    @property
    def means(self) -> dict[str, float | None]:
        """Each system's mean headline score, best first; None if it lacks a benchmark."""
        means = {}
        for system, runs in self.by_system.items():
            scores = [run.headline for run in runs.values() if run.headline is not None]
            means[system] = fmean(scores) if len(scores) == len(self.benchmarks) else None
        return dict(sorted(means.items(), key=lambda item: 1 if item[1] is None else -item[1]))

    def to_dict(self) -> dict[str, Any]:
        output: dict[str, Any] = {"runs": [run.to_dict() for run in self.runs]}
        if len(self.benchmarks) > 1:
            output["means"] = self.means
        if self.unavailable:
            output["unavailable"] = self.unavailable
        return output
