"""The terminal's tables as HTML, for Jupyter."""

from collections.abc import Iterable
from html import escape

from eleval.comparison.result import Comparison
from eleval.dictionaries.records import DictionaryAnalysis
from eleval.profiles.records import Profiles
from eleval.scores.leaderboard import Leaderboard
from eleval.scores.result import Result
from eleval.views import comparison_tables, score_tables
from eleval.views.analysis_tables import analysis_tables
from eleval.views.benchmark_grids import MAX_TYPES
from eleval.views.dictionaries import dictionary_tables
from eleval.views.profiles import profile_tables
from eleval.views.scores import warnings
from eleval.views.table import Marked, Table


def notebook_html(result: object) -> str:
    """The classes keep MathJax from reading a `$` in a name as mathematics."""
    tables, notes = _content(result)
    parts = [*(_table(table) for table in tables if table.rows), *map(_small, notes)]
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _content(result: object) -> tuple[Iterable[Table], Iterable[str]]:
    match result:
        case Result():
            board = Leaderboard([result])
            tables = [score_tables.run_table(result), score_tables.error_table(result)]
            notes = [*warnings(board, "table"), *score_tables.signature_lines(board)]
            return [*tables, *analysis_tables(board)], notes
        case Leaderboard():
            tables = [score_tables.main_table(result), *analysis_tables(result)]
            return tables, warnings(result, "table")
        case Comparison():
            tables = list(comparison_tables.score_tables(result, "markdown"))
            if len(result.benchmarks) == 1:
                tables.append(comparison_tables.pair_table(result))
            return tables, warnings(result.board, "table")
        case Profiles():
            return profile_tables(result.benchmarks, MAX_TYPES), [n.message for n in result.notes]
    assert isinstance(result, DictionaryAnalysis)
    return dictionary_tables(result), [note.message for note in result.notes]


def _table(table: Table) -> str:
    def row(tag: str, cells: Iterable[str]) -> str:
        styles = ["text-align: left; white-space: pre-wrap"] * table.text_columns
        styles += ["text-align: right"] * (len(table.header) - table.text_columns)
        both = zip(styles, map(_cell, cells), strict=True)
        inner = "".join(f'<{tag} style="{style}">{cell}</{tag}>' for style, cell in both)
        return f"<tr>{inner}</tr>"

    caption = f"<caption>{escape(table.caption)}</caption>" * bool(table.caption)
    head, body = row("th", table.header), "".join(row("td", cells) for cells in table.rows)
    below = "".join(map(_small, [*table.notes, *table.signatures]))
    return f"<table>{caption}<thead>{head}</thead><tbody>{body}</tbody></table>{below}"


def _cell(text: str) -> str:
    if not isinstance(text, Marked):
        return escape(text)
    return f"<b>{escape(text)}</b>" if text.mark == "bold" else f"{escape(text)}†"


def _small(text: str) -> str:
    return f"<div><small>{escape(text)}</small></div>"
