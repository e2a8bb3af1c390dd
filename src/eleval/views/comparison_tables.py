"""The tables of `eleval compare`."""

from collections.abc import Iterator

from eleval.comparison.records import Benchmark, ChangeCount, Changes, Pair
from eleval.comparison.result import Comparison
from eleval.scores.result import Result
from eleval.settings import OutputFormat
from eleval.views.score_tables import method_of, signature_lines, table_notes
from eleval.views.table import UNDEFINED, Marked, Table, number, percent


def score_tables(comparison: Comparison, format: OutputFormat) -> Iterator[Table]:
    """One for each tested metric."""
    board = comparison.board
    notes = [*legend(comparison, format), *(note.message for note in comparison.notes)]
    for metric in comparison.metrics:
        first, signatures = board.runs[0], signature_lines(board)
        caption = f"{'Accuracy on given spans' if metric == 'accuracy' else 'Micro F1'} in %"
        if metric in first.measures:
            signatures = [f"Signature: {run.measures[metric].signature}" for run in board]
        if len(board.benchmarks) == 1:
            caption += f" on {first.benchmark}"
            header, rows = _on_one_benchmark(comparison, metric, format)
        else:
            header, rows = _by_benchmark(comparison, metric)
        caption += f" ({metric if metric in first.measures else method_of(first)})"
        # In the terminal, the tables stand together and the last one has the notes.
        noted = format != "table" or metric == comparison.metrics[-1]
        own_notes = [*notes, *table_notes(board)] * noted
        yield Table(header, rows, caption, own_notes, list(dict.fromkeys(signatures)))


def pair_table(comparison: Comparison) -> Table:
    several = len(comparison.metrics) > 1
    (benchmark,) = comparison.benchmarks
    counted = len(benchmark.changes) > 1 and not comparison.runs[0].measures
    changes = {frozenset((c.before, c.after)): c for c in benchmark.changes}
    rows = []
    for pair in comparison.pairs:
        change = changes[frozenset((pair.a, pair.b))]
        wins = [change.fixed, change.broken][:: 1 if change.after == pair.a else -1]
        cells = [pair.a, pair.b, *[pair.metric] * several, signed(pair.difference)]
        cells += [show_interval(pair.interval), show_p(pair.p), show_p(pair.p_adjusted)]
        cells += ["yes" if pair.significant else "no"]
        rows.append(cells + [number(kind.mentions) for kind in wins] * counted)
    header = ["A", "B", *["Metric"] * several, "A - B", _interval_title(comparison), "p"]
    header += ["Adjusted p", "Significant", *["Only A right", "Only B right"] * counted]
    return Table(header, rows, text_columns=2 + several)


def change_kinds(changes: Changes) -> dict[str, ChangeCount]:
    return {"Fixed": changes.fixed, "Broken": changes.broken, "Still wrong": changes.still_wrong}


def change_table(changes: Changes, run: Result) -> Table:
    kinds = change_kinds(changes)
    names = sorted({name for kind in kinds.values() for name in kind.categories})
    rows = [[n, *(number(kind.categories.get(n, 0)) for kind in kinds.values())] for n in names]
    rows.append(["all", *(number(kind.mentions) for kind in kinds.values())])
    caption = f"Mentions, from {changes.before} to {changes.after} ({method_of(run)})"
    return Table(["Category", *kinds], rows, caption)


def agreement_table(benchmark: Benchmark) -> Table:
    f1 = {(pair.b, pair.a): percent(pair.f1) for pair in benchmark.agreement}
    systems = benchmark.systems
    rows = [
        [f"{at} {b}", *(f1.get((b, a), "") for a in systems[:-1])]
        for at, b in enumerate(systems, 1)
    ]
    caption = "Agreement in %: the F1 of one run against another"
    return Table(["System", *map(str, range(1, len(systems)))], rows, caption)


def together_table(comparison: Comparison) -> Table:
    rows = [
        [
            benchmark.name,
            number(benchmark.documents),
            percent(benchmark.majority.headline if benchmark.majority else None),
            percent(benchmark.union.recall if benchmark.union else None),
            number(benchmark.suspected_gold_errors),
        ]
        for benchmark in comparison.benchmarks
    ]
    header = ["Benchmark", "Documents", "Majority vote", "Union recall", "Suspected gold errors"]
    return Table(header, rows, f"The runs together ({method_of(comparison.runs[0])})")


def _on_one_benchmark(
    comparison: Comparison, metric: str, format: OutputFormat
) -> tuple[list[str], list[list[str]]]:
    """Outside the terminal there is no table of pairs, so a baseline's tests stand here."""
    tests = {pair.a: pair for pair in comparison.pairs if pair.metric == metric}
    with_tests = format != "table" and comparison.method.baseline is not None
    header = ["System", *(["Accuracy"] if metric == "accuracy" else ["Precision", "Recall", "F1"])]
    header += [_interval_title(comparison), *["Difference", "Adjusted p"] * with_tests]
    rows = []
    for run in sorted(comparison.runs, key=lambda run: -(run.value(metric) or 0)):
        score = run.measures.get(metric, run.linking)
        parts = [] if metric == "accuracy" else [percent(score.precision), percent(score.recall)]
        cells = [
            run.system,
            *parts,
            _score(run, metric),
            show_interval((run.interval or {})[metric]),
        ]
        rows.append(cells + _test_cells(tests.get(run.system)) * with_tests)
    return header, rows


def _by_benchmark(comparison: Comparison, metric: str) -> tuple[list[str], list[list[str]]]:
    board, rows = comparison.board, []
    for system in board.means:
        runs = board.by_system[system]
        cells = (_score(runs[b], metric) if b in runs else UNDEFINED for b in board.benchmarks)
        rows.append([system, *cells])
    return ["System", *board.benchmarks], rows


def legend(comparison: Comparison, format: OutputFormat) -> Iterator[str]:
    method = comparison.method
    if comparison.pairs:
        bases = " or ".join(dict.fromkeys(pair.b for pair in comparison.pairs))
        family = "all pairs" if method.baseline is None else f"the pairs with {bases}"
        best = "*" if format == "table" else "Bold:"
        yield f"{best} the best; † tested against it and not significantly worse"
        yield (
            f"Test: {method.test} over documents, at {method.alpha:g} after "
            f"{method.correction}'s correction for {family} on a benchmark"
        )
    bootstrap = "Intervals: percentile bootstrap over documents; " * (
        len(comparison.benchmarks) == 1
    )
    yield f"{bootstrap}{method.resamples:,} resamples, seed {method.seed}"


def _score(run: Result, metric: str) -> str:
    text, standing = percent(run.value(metric)), (run.standing or {})[metric]
    if standing in ("best", "tied"):
        return Marked.of(text, "bold" if standing == "best" else "dagger")
    return text


def _test_cells(pair: Pair | None) -> list[str]:
    return [signed(pair.difference), show_p(pair.p_adjusted)] if pair else ["baseline", ""]


def _interval_title(comparison: Comparison) -> str:
    return f"{100 * comparison.method.confidence:g}% interval"


def show_interval(interval: tuple[float, float] | None) -> str:
    return UNDEFINED if interval is None else " to ".join(map(percent, interval))


def signed(difference: float | None) -> str:
    return UNDEFINED if difference is None else f"{100 * difference:+.2f}"


def show_p(p: float) -> str:
    return "<0.0001" if p < 0.00005 else f"{p:.4f}"
