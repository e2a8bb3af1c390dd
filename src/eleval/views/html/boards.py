"""A leaderboard for each setting of the switches, worded for the page and for copying."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from eleval.reports.contents import Contents
from eleval.reports.rankings import Ranking
from eleval.scores.leaderboard import Leaderboard
from eleval.scores.result import Result
from eleval.settings import NilMode
from eleval.views.comparison_tables import show_interval, show_p, signed
from eleval.views.data import as_csv
from eleval.views.glossary import MENTION_TYPES
from eleval.views.score_tables import method_of, signature_lines, table_notes
from eleval.views.table import UNDEFINED, Marked, Table, as_latex, as_markdown, number, percent

_OUTCOMES = {"tp": "True positives", "fp": "False positives", "fn": "False negatives"}
_RIGHT_AND_WRONG = {"tp": "Right", "fn": "Wrong"}


class Measure(NamedTuple):
    id: str
    name: str
    slice: str
    ratio: str
    counts: dict[str, str]  # The outcomes that it is a ratio of, with their names.


def _without(outcome: str) -> dict[str, str]:
    return {key: name for key, name in _OUTCOMES.items() if key != outcome}


_MEASURES = [
    Measure("accuracy", "Accuracy on given spans", "accuracy", "f1", _RIGHT_AND_WRONG),
    Measure("in_kb_accuracy", "In-KB accuracy", "in_kb_accuracy", "f1", _RIGHT_AND_WRONG),
    Measure("f1", "Linking F1", "linking", "f1", _OUTCOMES),
    Measure("precision", "Linking precision", "linking", "precision", _without("fn")),
    Measure("recall", "Linking recall", "linking", "recall", _without("fp")),
    Measure("recognition", "Recognition F1", "recognition", "f1", _OUTCOMES),
    Measure("disambiguation", "Disambiguation accuracy", "disambiguation", "f1", _RIGHT_AND_WRONG),
]


def boards(contents: Contents) -> Iterator[dict[str, Any]]:
    others = [Measure(name, name, name, "f1", {}) for name in contents.board.runs[0].measures]
    for nil in contents.chapters[0].modes:
        rankings = [chapter.modes[nil].rankings for chapter in contents.chapters]
        for measure in _MEASURES + others:
            for mention in ["", *MENTION_TYPES] if measure.slice == "linking" else [""]:
                columns = [found.get(mention or measure.slice) for found in rankings]
                if any(columns):
                    yield _Board(contents, nil, measure, mention, columns).to_dict()


class _Board:
    def __init__(
        self,
        contents: Contents,
        nil: NilMode,
        measure: Measure,
        mention: str,
        columns: Sequence[Ranking | None],
    ) -> None:
        self._contents, self._nil, self._measure, self._mention = contents, nil, measure, mention
        self._columns, self._tested = columns, measure.ratio == "f1"
        self._runs = [{run.system: run for run in c.runs} if c else {} for c in columns]
        self._scored = Leaderboard([r for c in contents.chapters for r in c.modes[nil].runs])

    def to_dict(self) -> dict[str, Any]:
        measure, table = self._measure, self._table()
        return {
            "nil": self._nil,
            "measure": measure.id,
            "name": measure.name,
            "mention": self._mention,
            "scope": table.caption.removeprefix(measure.name),
            "counts": [[f"{measure.slice}.{key}", name] for key, name in measure.counts.items()],
            "rows": [
                {
                    "system": system,
                    "mean": {"value": mean, "text": percent(mean)},
                    "cells": [
                        self._cell(runs[system]) if system in runs else None for runs in self._runs
                    ],
                }
                for system, mean in self._means().items()
            ],
            "pairs": [list(self._pairs(column)) for column in self._columns],
            "exports": {
                "LaTeX": as_latex(table),
                "Markdown": as_markdown(table),
                "CSV": self._csv(),
            },
        }

    def _value(self, run: Result | None) -> float | None:
        return run.linking[self._measure.ratio] if run else None

    def _interval(self, run: Result) -> tuple[float, float] | None:
        return (run.interval or {}).get(self._measure.ratio)

    def _standing(self, run: Result) -> str | None:
        return (run.standing or {}).get("f1") if self._tested else None

    def _means(self) -> dict[str, float | None]:
        """Best first; None for a system that lacks a benchmark."""
        means = {}
        for system in self._contents.board.by_system:
            values = [self._value(runs.get(system)) for runs in self._runs]
            means[system] = None if None in values else fmean(v or 0 for v in values)
        return dict(sorted(means.items(), key=lambda item: 1 if item[1] is None else -item[1]))

    def _cell(self, run: Result) -> dict[str, Any]:
        interval, (gold, answered) = (
            self._interval(run),
            (run.documents.gold, run.documents.answered),
        )
        return {
            "value": self._value(run),
            "text": percent(self._value(run)),
            "interval": interval,
            "range": interval and show_interval(interval),
            "standing": self._standing(run),
            "counts": [number(run.linking[outcome]) for outcome in self._measure.counts],
            "warning": f"answered {answered:,} of {gold:,}" if answered < gold else None,
        }

    def _pairs(self, column: Ranking | None) -> Iterator[list[object]]:
        """Two systems, their difference in each direction, and the adjusted p-value."""
        for pair in column.pairs if column and self._tested else ():
            opposite = None if pair.difference is None else 0.0 - pair.difference
            differences = signed(pair.difference), signed(opposite)
            yield [pair.a, pair.b, *differences, show_p(pair.p_adjusted), pair.significant]

    def _table(self) -> Table:
        names, method = [c.name for c in self._contents.chapters], self._contents.method
        single = len(names) == 1
        rows = []
        for system, mean in self._means().items():
            runs = [column.get(system) for column in self._runs]
            last = show_interval(self._interval(runs[0])) if single and runs[0] else percent(mean)
            rows.append([system, *(self._marked(run) if run else UNDEFINED for run in runs), last])
        header = ["System", *names, f"{100 * method.confidence:g}% interval" if single else "Mean"]
        first, kind = self._scored.runs[0], self._mention
        among = f" for {MENTION_TYPES[kind].name.lower()} mentions" if kind else ""
        rules = f" ({method_of(first)})" if self._measure.counts else ""
        if first.given_spans and self._measure.slice not in ("accuracy", "in_kb_accuracy"):
            rules = rules.replace(")", f", NIL {self._nil}d)")
        notes = [
            "Bold: the best; † tested against it and not significantly worse "
            f"({method.test} over documents, at {method.alpha:g} after {method.correction}'s "
            "correction for all pairs on a benchmark)"
        ] * any(isinstance(cell, Marked) for row in rows for cell in row)
        caption = f"{self._measure.name}{among} in %{rules}"
        notes += table_notes(self._scored)
        return Table(header, rows, caption, notes, self._signatures())

    def _marked(self, run: Result) -> str:
        text, standing = percent(self._value(run)), self._standing(run)
        if standing in ("best", "tied"):
            return Marked.of(text, "bold" if standing == "best" else "dagger")
        return text

    def _signature(self, run: Result) -> str:
        own = run.measures.get(self._measure.id)
        return (own and own.signature) or run.signature

    def _signatures(self) -> list[str]:
        if self._measure.counts:
            return signature_lines(self._scored)
        return list(dict.fromkeys(f"Signature: {self._signature(run)}" for run in self._scored))

    def _csv(self) -> str:
        records = []
        for scored in self._scored:
            at = self._contents.board.benchmarks.index(scored.benchmark)
            if run := self._runs[at].get(scored.system):
                low, high = self._interval(run) or (None, None)
                records.append(
                    {"system": run.system, "benchmark": run.benchmark, "measure": self._measure.id}
                    | {"mentions": self._mention or "all", "score": self._value(run)}
                    | {"low": low, "high": high, "standing": self._standing(run)}
                    | {"answered": run.documents.answered, "documents": run.documents.gold}
                    | {"signature": self._signature(scored)}
                )
        return as_csv(records)
