"""`eleval demo`."""

from pathlib import Path

import eleval

SAMPLE = Path(eleval.__file__).with_name("sample")


def demo() -> None:
    """Score two systems on a small bundled sample. Works offline."""
    from eleval.views.scores import show_scores

    board = eleval.score_all(SAMPLE / "runs", SAMPLE / "sample.benchmark.jsonl", kb=SAMPLE / "kb")
    print(show_scores(board, "table"))
    print(f"\nThe sample's files, as models for your own, are in {SAMPLE}")
    print("Next: eleval score YOUR_RUN.jsonl --gold kore50 --published")
