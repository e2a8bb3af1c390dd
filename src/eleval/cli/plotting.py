"""`--plot`, as `score` and `compare` have it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from cyclopts import Parameter

from eleval.problems import InputError, need_extra
from eleval.settings import PlotKind

if TYPE_CHECKING:
    from eleval.display import Plotted
    from eleval.scores.result import Result

_SUFFIXES = (".pdf", ".svg", ".png")


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class PlotOptions:
    """
    Parameters
    ----------
    plot
        Save a figure to this .pdf, .svg or .png file.
    plot_kind
        What it shows. By default: the curve, the errors of one run, or the scores of several.
    """

    plot: Path | None = None
    plot_kind: PlotKind | None = None

    def check(self) -> None:
        if self.plot is not None:
            need_extra("matplotlib", "plot")
            if self.plot.suffix.lower() not in _SUFFIXES:
                cause = f"the name of a figure must end in {', '.join(_SUFFIXES)}"
                raise InputError(cause, str(self.plot))
        elif self.plot_kind is not None:
            raise InputError("--plot-kind needs a file to draw in; add --plot OUT.pdf")

    def save(self, result: "Plotted", runs: "Sequence[Result]") -> None:
        if self.plot is not None:
            from eleval.files.output import refuse_to_replace, whole_file

            figure = result.plot(self.plot_kind)
            refuse_to_replace(self.plot, (file for run in runs for file in run.files))
            with whole_file(self.plot) as draft:
                figure.savefig(draft, format=self.plot.suffix[1:].lower(), dpi=300)


NO_PLOT = PlotOptions()
