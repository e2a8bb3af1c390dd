"""A table for people, and its forms for the terminal, Markdown and LaTeX."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rich.cells import cell_len

UNDEFINED = "–"

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]+")
_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]<>|~&$]")
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",  # After a row's \\, these two would be read as its options.
        "*": "{*}",
        UNDEFINED: "--",
        "†": r"\dag{}",
    }
)


class Marked(str):
    """A cell that stands out: in bold, or with a dagger."""

    mark: Literal["bold", "dagger"]

    @classmethod
    def of(cls, text: str, mark: Literal["bold", "dagger"]) -> "Marked":
        cell = cls(text)
        cell.mark = mark
        return cell


# In the terminal, in Markdown and in LaTeX. There the dagger takes no room, so digits line up.
_MARKS = {
    "bold": ("*{}", "**{}**", r"\textbf{{{}}}"),
    "dagger": ("†{}", "{}†", r"{}\rlap{{\dag}}"),
}


@dataclass
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    caption: str = ""
    notes: Sequence[str] = ()
    signatures: Sequence[str] = ()
    text_columns: int = 1  # These come first and are flush left; numbers are flush right.


def percent(ratio: float | None) -> str:
    return UNDEFINED if ratio is None else f"{100 * ratio:.2f}"


def number(count: int | None) -> str:
    return UNDEFINED if count is None else f"{count:,}"


def duration(seconds: float) -> str:
    return f"{seconds:,.1f} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"


def one_line(text: str) -> str:
    """Users' text can neither break a row nor steer the terminal."""
    return _CONTROL.sub(" ", text)


def as_text(table: Table) -> str:
    header, *rows = _padded(table, [[_text(c) for c in row] for row in (table.header, *table.rows)])
    rule = ["─" * cell_len(cell) for cell in header]
    grid = ["  ".join(row).rstrip() for row in (header, rule, *rows)]
    above = [one_line(table.caption), ""] if table.caption else []
    return "\n".join([*above, *grid, *map(one_line, table.notes)])


def as_markdown(table: Table) -> str:
    header, *rows = _padded(
        table, [[_markdown(c) for c in row] for row in (table.header, *table.rows)]
    )
    dashes = ["-" * max(cell_len(cell) - 1, 2) for cell in header]
    rule = [f":{d}" if at < table.text_columns else f"{d}:" for at, d in enumerate(dashes)]
    grid = "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))
    below = [_markdown(text) for text in (table.caption, *table.notes) if text]
    signatures = [f"    {one_line(signature)}" for signature in table.signatures]
    return "\n\n".join(filter(None, [grid, *below, "\n".join(signatures)]))


def as_latex(table: Table) -> str:
    """Needs the booktabs package."""
    header, *rows = (" & ".join(map(_latex, row)) + r" \\" for row in (table.header, *table.rows))
    columns = "l" * table.text_columns + "r" * (len(table.header) - table.text_columns)
    caption = ". ".join(_latex(text) for text in (table.caption, *table.notes) if text)
    return "\n".join(
        [
            *(f"% {one_line(signature)}" for signature in table.signatures),
            r"\begin{table}",
            r"\centering",
            rf"\begin{{tabular}}{{{columns}}}",
            *(r"\toprule", header, r"\midrule", *rows, r"\bottomrule"),
            r"\end{tabular}",
            rf"\caption{{{caption}.}}",
            r"\end{table}",
        ]
    )


def _padded(table: Table, rows: list[list[str]]) -> list[list[str]]:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def pad(column: int, cell: str) -> str:
        space = " " * (widths[column] - cell_len(cell))
        return cell + space if column < table.text_columns else space + cell

    return [[pad(column, cell) for column, cell in enumerate(row)] for row in rows]


def _text(text: str) -> str:
    return _marked(text, 0).format(one_line(text))


def _markdown(text: str) -> str:
    return _marked(text, 1).format(_MARKDOWN_SPECIAL.sub(r"\\\g<0>", one_line(text)))


def _latex(text: str) -> str:
    return _marked(text, 2).format(one_line(text).translate(_LATEX))


def _marked(text: str, form: int) -> str:
    return _MARKS[text.mark][form] if isinstance(text, Marked) else "{}"


RENDERERS = {"table": as_text, "markdown": as_markdown, "latex": as_latex}
