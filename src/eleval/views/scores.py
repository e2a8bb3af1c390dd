"""A leaderboard in each output format."""

from collections.abc import Iterator

from eleval.scores.leaderboard import Leaderboard
from eleval.scores.result import Result
from eleval.settings import OutputFormat
from eleval.views import analysis_tables, score_tables
from eleval.views.data import as_csv, as_json
from eleval.views.table import RENDERERS, as_text, one_line

_EXAMPLE_GROUPS = ("missed", "false_detection", "disambiguation", "coreference")


def show_scores(board: Leaderboard, format: OutputFormat, examples: int = 6) -> str:
    if format == "json":
        return as_json(board.to_dict())
    if format == "csv" and board.runs[0].curve:
        return as_csv(list(analysis_tables.curve_records(board)))
    if format == "csv":
        notes = [{"notes": "; ".join(note.message for note in run.notes)} for run in board]
        return as_csv([run.to_dict() | note for run, note in zip(board, notes, strict=True)])
    if format == "table":
        return "\n\n".join(filter(None, _terminal(board, examples)))
    tables = [score_tables.main_table(board), *analysis_tables.analysis_tables(board)]
    return "\n\n".join(map(RENDERERS[format], tables))


def warnings(board: Leaderboard, format: OutputFormat) -> Iterator[str]:
    """The notes that the output itself does not put before the reader."""
    shown = () if format in ("json", "csv") else score_tables.TABLE_NOTES
    lines = (
        f"{run.benchmark if note.kind.startswith('gold_') else _title(run)}: {note.message}"
        for run in board
        for note in run.notes
        if note.kind not in shown
    )
    yield from map(one_line, dict.fromkeys(lines))
    if board.unavailable:
        yield f"these published runs cannot be fetched: {', '.join(board.unavailable)}"


def _terminal(board: Leaderboard, examples: int) -> Iterator[str]:
    main = score_tables.main_table(board)
    if analyses := list(
        analysis_tables.analysis_tables(board)
    ):  # These take the place of the errors.
        yield from map(as_text, [main, *analyses])
        yield "\n".join(map(one_line, main.signatures))
        return
    if len(board.runs) == 1:
        (run,) = board.runs
        tables = [score_tables.run_table(run), *score_tables.type_tables(run)]
        tables.append(score_tables.error_table(run))
    else:
        tables = [main, *score_tables.error_tables(board)]
    yield from (as_text(table) for table in tables if table.rows)
    if any(run.errors.disambiguation.undetermined.errors for run in board):
        yield "Undetermined: the kind of error depends on facts that are not at hand (see --kb)."
    # The user's own run if it stands among published ones, else the best.
    ranked = [run for system in board.means for run in board.by_system[system].values()]
    yield "\n".join(_examples(min(ranked, key=lambda run: run.published), examples))
    yield "\n".join(map(one_line, main.signatures))


def _examples(run: Result, limit: int) -> Iterator[str]:
    """One example of each of the commonest categories."""
    counts = {
        f"{group}.{name}": count.errors
        for group, categories in run.errors.items()
        for name, count in categories.items()
        if group in _EXAMPLE_GROUPS and count.errors and name != "all" and "candidates" not in name
    }
    commonest = sorted(counts.keys() & run.examples.keys(), key=lambda n: (-counts[n], n))[:limit]
    if commonest:
        yield one_line(f"Examples from {_title(run)}")
    for name in commonest:
        example = run.examples[name]
        gold = show_entity(example.gold, example.gold_name)
        predicted = show_entity(example.predicted, example.predicted_name)
        yield one_line(f"  {name}: gold {gold}, predicted {predicted}")
        yield one_line(f"    {example.before.lstrip()}[{example.text}]{example.after.rstrip()}")


def show_entity(id: str | None, name: str | None) -> str:
    if id is None:
        return "nothing"
    return f"{id} ({name})" if name and name not in id.replace("_", " ") else id


def _title(run: Result) -> str:
    return f"{run.system} on {run.benchmark}"
