"""`eleval demo`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

import eleval

SAMPLE = Path(eleval.__file__).with_name("sample")


def demo(
    *, output: Annotated[Path, Parameter(name=["--output", "-o"])] = Path("eleval-demo.html")
) -> None:
    """Score two systems on a small bundled sample, and write their report. Works offline.

    Parameters
    ----------
    output
        The file for the report.
    """
    from eleval.api.reporting import report
    from eleval.views.scores import show_scores

    runs, gold, kb = SAMPLE / "runs", SAMPLE / "sample.benchmark.jsonl", SAMPLE / "kb"
    print(show_scores(eleval.score_all(runs, gold, kb=kb), "table"))
    print(f"\nThe sample's files, as models for your own, are in {SAMPLE}")
    print("Next: eleval report YOUR_RUN.jsonl --gold kore50 --published")
    dictionaries = {"sample aliases": kb}
    written = report(runs, gold, output=output, kb=kb, ids="titles", dictionaries=dictionaries)
    print("\nOpen the report in a browser, and click any number:")
    print(written.path.resolve().as_uri())
