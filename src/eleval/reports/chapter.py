"""All that a report shows of one benchmark."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from eleval.align.columns import NONE, Bools, Ints
from eleval.comparison.documents import JointDocuments
from eleval.comparison.gold import suspected
from eleval.comparison.panel import Panel
from eleval.comparison.records import Method
from eleval.reports.casebook import Casebook
from eleval.reports.entities import Entity
from eleval.reports.rankings import Ranker, Ranking, evidence
from eleval.reports.room import Gap, document_bytes, gaps, gold_order
from eleval.reports.survey import Survey
from eleval.scores.result import Result
from eleval.settings import NilMode


class Scored(NamedTuple):
    """The runs on one gold, in one NIL mode."""

    runs: list[Result]
    surveys: list[Survey]

    @property
    def documents(self) -> JointDocuments:
        return JointDocuments([evidence(run) for run in self.runs])


class Confusion(NamedTuple):
    gold: Entity
    predicted: Entity
    cases: int


@dataclass(frozen=True)
class Mode:
    runs: list[Result]
    rankings: dict[str, Ranking]  # By slice or measure.
    confusions: list[list[Confusion]]  # For each run.
    suspected_gold_errors: int


@dataclass(frozen=True)
class Chapter:
    name: str
    modes: dict[NilMode, Mode]  # The mode that was asked for comes first.
    documents: int
    left_out: list[Gap]
    casebook: dict[str, Any]

    @property
    def runs(self) -> list[Result]:
        return next(iter(self.modes.values())).runs

    @property
    def held(self) -> int:
        return len(self.casebook["documents"])

    @property
    def has_text(self) -> bool:
        return any("text" in document for document in self.casebook["documents"])


def sizes(scored: Scored, text: bool) -> Ints:
    return document_bytes(scored.documents, scored.surveys, text)


def chapter(scored: Mapping[NilMode, Scored], kept: Bools, method: Method, text: bool) -> Chapter:
    """`kept` says which documents the report holds, in the gold's order."""
    first = next(iter(scored.values()))
    documents, job = first.documents, first.runs[0].job
    order = gold_order(documents)
    numbers = np.full(len(documents), NONE)
    numbers[order[kept]] = np.arange(np.count_nonzero(kept))

    book = Casebook(documents.id[order[kept]].tolist(), list(scored), text)
    for run, rows in zip(first.runs, documents.rows, strict=True):
        wanted = zip(evidence(run).documents.position.tolist(), numbers[rows].tolist(), strict=True)
        book.add_run(run, {position: number for position, number in wanted if number != NONE})

    ranker, modes, suspects = Ranker(method), {}, {}
    for nil, (runs, surveys) in scored.items():
        count, suspects[nil] = _suspects(scored[nil], numbers, book)
        confusions = [list(_confusions(*pair, book)) for pair in zip(runs, surveys, strict=True)]
        rankings = ranker.rank(runs, surveys)
        modes[nil] = Mode([replace(r, evidence=None) for r in runs], rankings, confusions, count)
    content = book.to_dict(job) | {"suspects": suspects}
    left_out = gaps(kept, documents.id[order].tolist())
    return Chapter(first.runs[0].benchmark, modes, len(documents), left_out, content)


def _confusions(run: Result, survey: Survey, book: Casebook) -> Iterator[Confusion]:
    book.written = survey.written | book.written  # For the documents that are left out.
    keys = [key for pair, _ in survey.confusions for key in pair]
    entities = book.describe(keys, run.job)
    for at, (_, count) in enumerate(survey.confusions):
        yield Confusion(entities[2 * at], entities[2 * at + 1], count)


def _suspects(scored: Scored, numbers: Ints, book: Casebook) -> tuple[int, Sequence[object]]:
    """How many there are, and those in the documents that the report holds."""
    if len(scored.runs) == 1:
        return 0, []
    panel = Panel([run.system for run in scored.runs], scored.documents, None)
    rows, voters, with_gold = suspected(panel)
    cases = panel.cases
    held = np.flatnonzero(numbers[cases.document[rows]] != NONE)
    return len(rows), [
        {
            "document": int(numbers[cases.document[row]]),
            "start": int(cases.start[row]),
            "end": int(cases.end[row]),
            "answer": book.entities[cases.predicted.values[cases.predicted.places[row]]],
            "runs": np.flatnonzero(voters[at]).tolist(),
            "withGold": int(with_gold[at]),
        }
        for at, row in zip(held.tolist(), rows[held].tolist(), strict=True)
    ]
