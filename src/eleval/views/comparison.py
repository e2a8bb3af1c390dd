"""A comparison in each output format."""

from collections.abc import Iterator
from typing import Any

import msgspec

from eleval.comparison.records import Benchmark, Changes, Place
from eleval.comparison.result import Comparison
from eleval.settings import OutputFormat
from eleval.views import comparison_tables as tables
from eleval.views import scores
from eleval.views.data import as_csv, as_json
from eleval.views.scores import show_entity
from eleval.views.table import RENDERERS, as_text, one_line, percent


def show_comparison(comparison: Comparison, format: OutputFormat) -> str:
    if format == "json":
        return as_json(comparison.to_dict())
    if format == "csv":
        return as_csv(list(_records(comparison)))
    if format == "table":
        return "\n\n".join(filter(None, _terminal(comparison)))
    return "\n\n".join(map(RENDERERS[format], tables.score_tables(comparison, format)))


def warnings(comparison: Comparison, format: OutputFormat) -> Iterator[str]:
    """The notes that the output itself does not put before the reader."""
    yield from scores.warnings(comparison.board, format)
    if format in ("json", "csv"):
        yield from (one_line(note.message) for note in comparison.notes)


def _records(comparison: Comparison) -> Iterator[dict[str, Any]]:
    """A row for each score, with `b` empty, and then one for each test."""
    signatures = {
        (run.benchmark, metric): run.measures.get(metric, run).signature
        for run in comparison.runs
        for metric in comparison.metrics
    }
    rows: list[dict[str, Any]] = [
        {"a": run.system, "b": None, "benchmark": run.benchmark, "metric": metric}
        | {"score": run.value(metric), "interval": (run.interval or {})[metric]}
        | {"standing": (run.standing or {})[metric], "answered": run.documents.answered}
        | {"documents": run.documents.gold}
        for run in comparison.runs
        for metric in comparison.metrics
    ]
    for row in [*rows, *map(msgspec.to_builtins, comparison.pairs)]:
        low, high = row.pop("interval") or (None, None)
        signature = signatures[row["benchmark"], row["metric"]]
        yield row | {"low": low, "high": high, "signature": signature}


def _terminal(comparison: Comparison) -> Iterator[str]:
    score_tables = list(tables.score_tables(comparison, "table"))
    yield from map(as_text, score_tables)
    if len(comparison.benchmarks) > 1:
        yield as_text(tables.together_table(comparison))
        yield "--format json has each pair; name one benchmark's runs to see them here."
    elif comparison.pairs:
        (benchmark,) = comparison.benchmarks
        yield as_text(tables.pair_table(comparison))
        if len(benchmark.changes) == 1:
            yield as_text(tables.change_table(benchmark.changes[0], comparison.runs[0]))
            yield "\n".join(map(one_line, _examples(benchmark.changes[0])))
        else:
            yield as_text(tables.agreement_table(benchmark))
        yield "\n".join(map(one_line, _together(benchmark)))
        yield "\n".join(map(one_line, _suspects(benchmark)))
    signatures = (line for table in score_tables for line in table.signatures)
    yield "\n".join(map(one_line, dict.fromkeys(signatures)))


def _examples(changes: Changes) -> Iterator[str]:
    for title, kind in tables.change_kinds(changes).items():
        if kind.examples:
            yield title
        for change in kind.examples:
            before, after = (show_entity(id, None) for id in (change.before, change.after))
            yield f"  {change.category}: {_gold(change.place)}, was {before}, is {after}"
            yield _context(change.place)


def _together(benchmark: Benchmark) -> Iterator[str]:
    if len(benchmark.agreement) == 1:
        yield f"Agreement (F1 of one run against the other): {percent(benchmark.agreement[0].f1)}"
    if majority := benchmark.majority:
        yield f"Majority vote: {percent(majority.headline)}"
    if union := benchmark.union:
        yield (
            f"Upper bound of their union: recall {percent(union.recall)}, F1 {percent(union.f1)} "
            f"(some run finds {union.found:,} of {union.gold:,} labels)"
        )


def _suspects(benchmark: Benchmark) -> Iterator[str]:
    if benchmark.suspects:
        shown = f"{len(benchmark.suspects):,} of {benchmark.suspected_gold_errors:,}"
        yield f"Suspected gold errors, where most runs agree with each other ({shown})"
    for suspect in benchmark.suspects:
        votes = f"{len(suspect.systems)} of {len(benchmark.systems)}"
        answer = show_entity(suspect.answer, suspect.answer_name)
        yield f"  {votes} say {answer}; {_gold(suspect.place)}"
        yield _context(suspect.place)


def _gold(place: Place) -> str:
    return f"gold {show_entity(place.gold, place.gold_name)}"


def _context(place: Place) -> str:
    where = f"    document {place.document} [{place.start}, {place.end})"
    if place.before is None or place.after is None:
        return where
    return f"{where}: {place.before.lstrip()}[{place.text}]{place.after.rstrip()}"
