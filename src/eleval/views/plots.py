"""Figures for papers. They read in black and white, and leave matplotlib's settings alone."""

import io
import math
import textwrap
from collections.abc import Sequence
from itertools import cycle
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from eleval.comparison.result import Comparison
from eleval.problems import InputError
from eleval.scores.leaderboard import Leaderboard
from eleval.scores.result import Result
from eleval.settings import PlotKind, check_choice
from eleval.views.grid import Grid
from eleval.views.score_grids import entity_type_grid, error_grid
from eleval.views.score_tables import method_of, table_notes
from eleval.views.table import one_line, percent

WIDTH = 6.3  # Inches: the text of an A4 paper with two columns.
ROW_HEIGHT = 0.19
FONT_SIZE = 8
LETTER_WIDTH = 0.07
NAMES_WIDTH = 1.3  # What the names of the rows take, unless they are long.
COLOUR = "#4f79bd"


class PaperFigure(Figure):
    def savefig(self, *arguments: Any, **options: Any) -> None:
        with mpl.rc_context({"pdf.fonttype": 42}):  # Publishers refuse Type 3 fonts.
            super().savefig(*arguments, **options)

    def _repr_png_(self) -> bytes:
        """So a notebook shows it even where pyplot was never imported."""
        image = io.BytesIO()
        self.savefig(image, format="png", dpi=130)
        return image.getvalue()


def plot(result: object, kind: PlotKind | None) -> Figure:
    board = result.board if isinstance(result, Comparison) else result
    board = Leaderboard([board]) if isinstance(board, Result) else board
    assert isinstance(board, Leaderboard)
    if kind is None:
        one_run = len(board.runs) == 1 and not isinstance(result, Comparison)
        kind = "curve" if board.runs[0].curve else "errors" if one_run else "scores"
    check_choice("kind", kind, PlotKind)
    if kind in ("errors", "types") and len(board.benchmarks) > 1:
        raise InputError(f"a plot of {kind} is of one benchmark; name the runs on one")
    with mpl.rc_context({"font.size": FONT_SIZE, "axes.titlesize": FONT_SIZE}):
        if kind == "scores":
            return _scores(board)
        if kind == "curve":
            return _curves(board)
        grid = error_grid(board.runs) if kind == "errors" else entity_type_grid(board.runs)
        if not grid.rows:
            raise InputError("no entity has a type; pass --kb, or give the labels a `type`")
        return _bars(grid, board)


def _scores(board: Leaderboard) -> Figure:
    """With intervals, if the runs come from `compare`."""
    systems, first = list(board.means), board.runs[0]
    metric = "accuracy" if first.given_spans else "f1"
    name = "Accuracy on given spans" if first.given_spans else "Linking F1"
    figure, panels = _panels(board.benchmarks, _height(systems), across=3)
    for axes, benchmark in zip(panels, board.benchmarks, strict=True):
        for row, system in enumerate(systems):
            run = board.by_system[system].get(benchmark)
            if run and run.headline is not None:
                low, high = (run.interval or {}).get(metric) or (run.headline, run.headline)
                axes.plot([100 * low, 100 * high], [row, row], color="black", linewidth=0.8)
                axes.plot(100 * run.headline, row, "o", color=COLOUR, markersize=4, clip_on=False)
                _figure_at(axes, percent(run.headline), 100 * max(high, run.headline), row)
        _name_rows(axes, systems)
        axes.set_xlim(0, 100)
        axes.grid(axis="x", color="0.92")
    _caption(figure, f"{name} in %", board)
    return figure


def _bars(grid: Grid, board: Leaderboard) -> Figure:
    names = [row.name for row in grid.rows]
    figure, panels = _panels(grid.columns, _height(names), across=5)
    scale = 100 if grid.shares else 1
    longest = max(cell.bar or 0 for row in grid.rows for cell in row.cells) or 1
    for column, axes in enumerate(panels):
        for at, cell in enumerate(row.cells[column] for row in grid.rows):
            axes.barh(at, scale * (cell.bar or 0), height=0.7, color=COLOUR)
            _figure_at(axes, cell.text, scale * (cell.bar or 0), at)
        _name_rows(axes, names)
        axes.set(xlim=(0, scale * longest * (1.1 + 0.1 * min(len(panels), 5))), xticks=[])
        axes.spines["bottom"].set_visible(False)
        for label, row in zip(axes.get_yticklabels(), grid.rows, strict=False):
            label.set_fontweight("bold" if row.heading else "normal")
    what = (grid.about or "").partition(".")[0] if grid.shares else "Errors"
    _caption(figure, f"{what} on {board.benchmarks[0]}", board)
    return figure


def _curves(board: Leaderboard) -> Figure:
    if not all(run.curve for run in board):
        raise InputError("there is no curve to plot; score with --curve")
    figure, panels = _panels(board.benchmarks, 2.4, across=2)
    for axes, benchmark in zip(panels, board.benchmarks, strict=True):
        for (system, runs), dashes in zip(board.by_system.items(), cycle(["-", "--", ":", "-."])):
            if benchmark in runs and (curve := runs[benchmark].curve):
                scores = [point.linking for point in curve.points]
                points = [(s.recall, s.precision) for s in scores if s.precision is not None]
                recalls, precisions = ([100 * (p[at] or 0) for p in points] for at in (0, 1))
                # A label that starts with "_" would be left out of the legend.
                label = f" {_wrapped(system, 2.2)}"
                style = "o" if len(points) == 1 else dashes  # One point makes no line.
                axes.plot(recalls, precisions, style, label=label, clip_on=False)
        axes.set(xlim=(0, 100), ylim=(0, 100))
        axes.legend(frameon=False, loc="lower left")
    figure.supylabel("Precision in %", fontsize=FONT_SIZE)
    _caption(figure, "Recall in %", board)
    return figure


def _panels(titles: Sequence[str], height: float, across: int) -> tuple[Figure, list[Axes]]:
    rows = math.ceil(len(titles) / across)
    columns = math.ceil(len(titles) / rows)
    width = WIDTH if columns > 1 else 0.6 * WIDTH
    titles = [_wrapped(title, (width - NAMES_WIDTH) / columns) for title in titles]
    height = max(height, 0.5) + 0.4 + 0.13 * max(title.count("\n") for title in titles)
    figure = PaperFigure(figsize=(width, rows * height + 0.35), layout="constrained")
    panels = list(figure.subplots(rows, columns, squeeze=False, sharey=True).flat)
    for axes, title in zip(panels, titles, strict=False):
        axes.set_title(title, loc="left")
        axes.spines[["top", "right"]].set_visible(False)
    for axes in panels[len(titles) :]:
        axes.remove()
    return figure, panels[: len(titles)]


def _row_names(names: Sequence[str]) -> list[str]:
    return [_wrapped(name, 1.4 * NAMES_WIDTH) for name in names]


def _height(names: Sequence[str]) -> float:
    return len(names) * ROW_HEIGHT * max(name.count("\n") + 1 for name in _row_names(names))


def _name_rows(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), _row_names(names))
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)


def _figure_at(axes: Axes, text: str, x: float, row: int) -> None:
    axes.annotate(text, (x, row), (4, 0), textcoords="offset points", va="center", fontsize=7)


def _caption(figure: Figure, what: str, board: Leaderboard) -> None:
    """With the notes that every table carries, such as that a run lacks documents."""
    lines = [f"{what} ({method_of(board.runs[0])})", *table_notes(board)]
    figure.set_figheight(figure.get_figheight() + 2 * ROW_HEIGHT * (len(lines) - 1))
    figure.supxlabel("\n".join(map(_literal, lines)), fontsize=FONT_SIZE, wrap=True)


def _wrapped(text: str, inches: float) -> str:
    return "\n".join(map(_literal, textwrap.wrap(text, int(inches / LETTER_WIDTH))))


def _literal(text: str) -> str:
    return one_line(text).replace("$", r"\$")
