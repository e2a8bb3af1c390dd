"""`eleval compare`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from eleval.cli.options import DEFAULTS, ScoringOptions
from eleval.cli.plotting import NO_PLOT, PlotOptions
from eleval.cli.score import CHECK_FAILED
from eleval.problems import InputError
from eleval.settings import OutputFormat

if TYPE_CHECKING:
    from eleval.comparison.result import Comparison


def compare(
    *runs: str,
    gold: str | None = None,
    published: bool = False,
    baseline: str | None = None,
    fail_if_worse: bool = False,
    format: OutputFormat = "table",
    resamples: int = 10_000,
    confidence: float = 0.95,
    seed: int = 0,
    examples: int = 3,
    suspects: int = 10,
    against_majority: bool = False,
    save_majority: Path | None = None,
    figure: PlotOptions = NO_PLOT,
    options: ScoringOptions = DEFAULTS,
) -> int:
    """Give intervals, test the differences between runs, and show where they differ.

    Parameters
    ----------
    runs
        Files, folders of runs, NAME=PATH, or catalog names such as bast2023.
    gold
        A file or a catalog name such as kore50. Runs that carry their gold need none.
    published
        Add the catalog's runs on this benchmark.
    baseline
        Test each run against this one only: a system's name, or a run.
    fail_if_worse
        Exit with 1 if a run of yours is significantly worse than the baseline.
    format
        The form of the output.
    resamples
        How many times the documents are resampled, for intervals and for tests.
    confidence
        The level of the intervals; the tests use one less this.
    seed
        For the resampling.
    examples
        How many fixed, broken and still wrong mentions to show.
    suspects
        How many suspected gold errors to list.
    against_majority
        Without a gold, score each run against the majority vote of all.
    save_majority
        Save the majority vote of three or more runs to this file, as plain JSONL.
    """
    from eleval.api.comparing import compare
    from eleval.views.comparison import show_comparison, warnings
    from eleval.views.table import one_line

    if fail_if_worse and baseline is None:
        raise InputError("--fail-if-worse needs the run to be worse than; name it with --baseline")
    figure.check()
    comparison = compare(
        runs,
        gold,
        published=published,
        baseline=baseline,
        against_majority=against_majority,
        resamples=resamples,
        confidence=confidence,
        seed=seed,
        examples=examples,
        suspects=suspects,
        **options.for_api(),
    )
    drops = comparison.drops() if fail_if_worse else []
    if save_majority is not None:
        _save_majority(comparison, save_majority)
    figure.save(comparison, comparison.runs)
    for warning in warnings(comparison, format):
        print(f"note: {warning}", file=sys.stderr)
    print(show_comparison(comparison, format))
    for pair in drops:
        message = (
            f"failed: {pair.a} is worse than {pair.b} on {pair.benchmark}: "
            f"{pair.metric} {pair.difference:+.4f}, adjusted p {pair.p_adjusted:.4f}"
        )
        print(one_line(message), file=sys.stderr)
    return CHECK_FAILED if drops else 0


def _save_majority(comparison: "Comparison", path: Path) -> None:
    from eleval.formats.writing import save_documents
    from eleval.views.case_file import refuse_inputs

    if len(comparison.benchmarks) > 1 or not comparison.majority_runs:
        raise InputError("--save-majority needs three or more runs, all on one benchmark")
    refuse_inputs(comparison.runs, path)
    (majority,) = comparison.majority_runs.values()
    save_documents(majority.documents(), path, "jsonl")
