"""The figures on dictionaries, named as in the JSON output. None is undefined."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import msgspec
import polars as pl

from eleval.dictionaries.lookups import Case
from eleval.display import Paged
from eleval.problems import Note
from eleval.scores.records import Record

Unit = Literal["pairs", "labels"]


class Choice(Record, frozen=True):
    """Of taking the most popular candidate. A tie among k that include gold earns 1/k."""

    correct: float
    precision: float | None
    recall: float
    recall_at: dict[int, float]  # Of keeping that many of the most popular.


class Popularity(Record, frozen=True):
    inlinks: Choice | None
    prior: Choice | None


class Contribution(Record, frozen=True):
    """The pairs that no other of the dictionaries maps, or reaches."""

    mapped: int
    reachable: int


class Measures(Record, frozen=True):
    dictionary: str
    benchmark: str
    case: Case
    entries: int
    skipped: int
    pairs: int
    mapped: int
    coverage: float
    candidates: int
    mean_candidates: float | None
    median_candidates: float | None
    max_candidates: int | None
    reachable: int
    max_recall: float
    popularity: Popularity
    misses: dict[str, int]
    adds: Contribution | None


class Together(Record, frozen=True):
    """Of all the dictionaries as one."""

    benchmark: str
    case: Case
    pairs: int
    mapped: int
    coverage: float
    reachable: int
    max_recall: float


@dataclass(frozen=True)
class DictionaryAnalysis(Paged):
    """`results` go by dictionary, then benchmark, then case-sensitive before insensitive."""

    results: list[Measures]
    together: list[Together]
    unit: Unit
    prior: str | None  # The second dictionary that the priors come from.
    notes: list[Note]
    misses: pl.DataFrame = field(repr=False)
    files: list[Path] = field(repr=False)

    def __iter__(self) -> Iterator[Measures]:
        return iter(self.results)

    def to_dict(self) -> dict[str, Any]:
        names = ("results", "together", "unit", "prior", "notes")
        return {name: msgspec.to_builtins(getattr(self, name), str_keys=True) for name in names}
