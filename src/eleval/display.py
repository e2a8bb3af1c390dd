"""How results show themselves: as tables in a notebook, as a page, and as figures.

The one place where an earlier stage calls on `views`, and only once someone asks.
"""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from eleval.problems import need_extra
from eleval.settings import PlotKind

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Tabulated:
    def _repr_html_(self) -> str:
        from eleval.views.notebook import notebook_html

        return notebook_html(self)


class Paged(Tabulated):
    def save_html(self, path: str | PathLike[str]) -> None:
        """Write the figures as bars, on a page like that of `eleval.report`."""
        from eleval.views.html.summary import save_figures

        save_figures(Path(path).expanduser(), self)


class Plotted(Tabulated):
    def plot(self, kind: PlotKind | None = None) -> "Figure":
        """A matplotlib figure of the `scores`, `errors`, entity `types` or the threshold `curve`.

        By default it is the curve if there is one, the errors of one run, or the scores of several.
        """
        need_extra("matplotlib", "plot")
        from eleval.views.plots import plot

        return plot(self, kind)
