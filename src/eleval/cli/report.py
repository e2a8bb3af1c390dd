"""`eleval report`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from eleval.cli.options import DEFAULTS, ScoringOptions
from eleval.problems import plural

if TYPE_CHECKING:
    from eleval.api.reporting import Report


def report(
    *runs: str,
    gold: str | None = None,
    output: Annotated[Path, Parameter(name=["--output", "-o"])] = Path("eleval-report.html"),
    published: bool = False,
    no_text: bool = False,
    dictionary: Annotated[tuple[str, ...], Parameter(consume_multiple=True)] = (),
    room: float = 12,
    resamples: int = 10_000,
    confidence: float = 0.95,
    seed: int = 0,
    options: ScoringOptions = DEFAULTS,
) -> None:
    """Write one HTML file with the scores, the errors behind them, and the documents.

    Parameters
    ----------
    runs
        Files, folders of runs, NAME=PATH, or catalog names such as bast2023.
    gold
        A file or a catalog name such as kore50. Runs that carry their gold need none.
    output
        The file to write.
    published
        Add the catalog's runs on this benchmark.
    no_text
        Leave out the documents' text, as for licensed or private data.
    dictionary
        Add the measures of these dictionaries on the benchmarks.
    room
        Megabytes for documents and cases, before compression. Scores always cover all documents.
    resamples
        How many times the documents are resampled, for intervals and for tests.
    confidence
        The level of the intervals; the tests use one less this.
    seed
        For the resampling.
    """
    from eleval.api.reporting import report
    from eleval.views.scores import warnings
    from eleval.views.table import one_line

    written = report(
        runs,
        gold,
        output=output,
        published=published,
        text=not no_text,
        dictionaries=dictionary,
        room=room,
        resamples=resamples,
        confidence=confidence,
        seed=seed,
        **options.for_api(),
    )
    for warning in [*warnings(written.board, "json"), *(note.message for note in written.notes)]:
        print(f"note: {one_line(warning)}", file=sys.stderr)
    print(announcement(written))


def announcement(written: "Report") -> str:
    """Where the report is, and what someone who gets it can read."""
    size = f"{written.path.stat().st_size / 1e6:.1f} MB"
    holds = (
        f"It holds the text of {plural(written.documents, 'document')}; --no-text leaves that out."
        if written.has_text
        else "It holds no text, but the ids of documents, offsets, and entities with their names."
    )
    return f"Wrote {written.path.resolve().as_uri()} ({size})\n{holds}"
