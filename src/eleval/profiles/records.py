"""A benchmark's profile, named as in the JSON output. None is what the input does not settle.

Counts are of labels, alternatives and optional ones included, unless their name says otherwise.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from eleval.display import Paged
from eleval.problems import Note
from eleval.scores.records import Record


class Lengths(Record, frozen=True):
    mean: float
    median: float
    max: int


class OfType(Record, frozen=True):
    name: str
    labels: int
    entities: int


class Difficulty(Record, frozen=True):
    demonym: int | None
    metonym: int | None
    partial_name: int | None
    rare: int | None
    undetermined: int  # Any of the four may apply to these; the facts at hand do not tell.
    ambiguous_mentions: int | None  # Distinct mentions that have several gold entities.
    ambiguous_labels: int | None
    top_ten_share: float | None  # Of the labels that have an entity.


class Leakage(Record, frozen=True):
    """The shares of the labels with an entity whose entity, mention or pair `train` holds."""

    train: str
    entity: float | None
    mention: float | None
    pair: float | None
    documents: int | None


class Health(Record, frozen=True):
    """The first three count distinct ids, and `examples` has a few of each kind."""

    redirects: int | None
    disambiguation_pages: int | None
    not_in_kb: int | None
    inconsistent_mentions: int | None  # One mention with different ids in one document.
    duplicate_documents: int | None
    examples: dict[str, list[str]]


class Profile(Record, frozen=True):
    name: str
    documents: int | None
    words: int | None  # Inside the evaluation spans.
    labels: int
    roots: int
    entities: int
    pairs: int | None
    labels_per_100_words: float | None
    document_words: Lengths | None
    types: dict[str, OfType]
    untyped_share: float
    mention_types: dict[str, int] | None
    initials: dict[str, int] | None
    mention_words: dict[int, int] | None  # The labels with so many words.
    mean_mention_words: float | None
    optional: int
    alternatives: int
    nil: int
    difficulty: Difficulty
    leakage: Leakage | None
    health: Health
    findings: list[str]


@dataclass(frozen=True)
class Profiles(Paged):
    benchmarks: list[Profile]
    notes: list[Note]
    files: list[Path] = field(repr=False)  # The inputs, which no output may replace.

    def __iter__(self) -> Iterator[Profile]:
        return iter(self.benchmarks)

    def __getitem__(self, at: int) -> Profile:
        return self.benchmarks[at]

    def to_dict(self) -> dict[str, Any]:
        names = ("benchmarks", "notes")
        return {name: msgspec.to_builtins(getattr(self, name), str_keys=True) for name in names}
