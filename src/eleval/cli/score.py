"""`eleval score`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

import eleval
from eleval.cli.options import DEFAULTS, ScoringOptions
from eleval.cli.plotting import NO_PLOT, PlotOptions
from eleval.problems import InputError
from eleval.settings import OutputFormat

if TYPE_CHECKING:
    from eleval import Leaderboard

CHECK_FAILED = 1


def score(
    *runs: str,
    gold: str | None = None,
    published: bool = False,
    format: OutputFormat = "table",
    examples: int = 6,
    cases: Path | None = None,
    fail_under: float | None = None,
    all_protocols: bool = False,
    curve: bool = False,
    recall_at: Annotated[tuple[int, ...], Parameter(consume_multiple=True)] = (),
    figure: PlotOptions = NO_PLOT,
    options: ScoringOptions = DEFAULTS,
) -> int:
    """Score runs against a benchmark, and show the errors behind the scores.

    Parameters
    ----------
    runs
        Files, folders of runs, NAME=PATH, or catalog names such as bast2023.
    gold
        A file or a catalog name such as kore50. Runs that carry their gold need none.
    published
        Add the catalog's runs on this benchmark.
    format
        The form of the output.
    examples
        How many errors to show in their context.
    cases
        Save the table of all cases to this .parquet, .csv or .jsonl file.
    fail_under
        Exit with 1 if a run of yours has a headline score below this fraction.
    all_protocols
        Score under every protocol and the other tools' measures, and show what each rule moves.
    curve
        Give precision and recall at each threshold on the predictions' scores.
    recall_at
        Give the recall among the first K candidates, as in --recall-at 1 5 10.
    """
    from eleval.views.scores import show_scores, warnings

    if fail_under is not None and not 0 <= fail_under <= 1:
        raise InputError(
            f"--fail-under is {fail_under:g}; give a fraction from 0 to 1, such as 0.7"
        )
    if cases is not None:
        from eleval.views.case_file import check_case_path, save_cases

        check_case_path(cases)
    figure.check()
    chosen = options.for_api()
    chosen.update({"all_protocols": all_protocols, "curve": curve, "recall_at": recall_at})
    board = eleval.score_all(runs, gold, published=published, **chosen)
    if cases is not None:
        save_cases(board.runs, cases)
    figure.save(board, board.runs)
    for warning in warnings(board, format):
        print(f"note: {warning}", file=sys.stderr)
    print(show_scores(board, format, max(examples, 0)))
    return 0 if fail_under is None else _check_threshold(board, fail_under)


def _check_threshold(board: "Leaderboard", threshold: float) -> int:
    checked = [run for run in board if not run.published] or board.runs
    failed = [run for run in checked if run.headline is None or run.headline < threshold]
    for run in failed:
        value = "undefined" if run.headline is None else f"{run.headline:.6g}"
        print(f"failed: {run.system!r} scores {value}, under {threshold:g}", file=sys.stderr)
    return CHECK_FAILED if failed else 0
