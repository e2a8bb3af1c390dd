"""`eleval link`."""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from eleval.cli.linker_options import (
    LINKER_DEFAULTS,
    NO_CANDIDATES,
    CandidateOptions,
    LinkerOptions,
)
from eleval.settings import Convention, Task


def link(
    linker: str,
    benchmark: str,
    /,
    *,
    output: Annotated[Path, Parameter(name=["--output", "-o"])],
    task: Task | None = None,
    candidates: CandidateOptions = NO_CANDIDATES,
    options: LinkerOptions = LINKER_DEFAULTS,
    keep_going: bool = False,
    gold_format: Annotated[str | None, Parameter(name="--gold-from")] = None,
    gold_offsets: Convention | None = None,
) -> None:
    """Run a linker on a benchmark. If it is stopped, the same command goes on from there.

    Parameters
    ----------
    linker
        dictionary:PATH, python:MODULE:FUNCTION, command:CMD, or nif:, spotlight:, rel: or chat:URL.
    benchmark
        A file, a catalog name such as kore50, or the output of eleval prepare.
    output
        The run to write, as JSON lines.
    task
        Disambiguation gives the linker the spans. It is the default for a prepared file only.
    keep_going
        Try every document, however many fail in a row.
    gold_format
        The format of the benchmark, where its content does not show it.
    gold_offsets
        How the benchmark counts offsets, where its content does not prove it.
    """
    from eleval.api import linking
    from eleval.linkers.journal import journal_path
    from eleval.views.linking import show_notes, show_run

    try:
        run = linking.link(
            linker,
            benchmark,
            output,
            task=task,
            keep_going=keep_going,
            gold_format=gold_format,
            gold_offsets=gold_offsets,
            **candidates.for_api(),
            **options.for_api(),
        )
    except KeyboardInterrupt:
        if (kept := journal_path(output)).exists():
            print(
                f"stopped; {kept} keeps the answers, and the same command goes on", file=sys.stderr
            )
        raise
    sys.stderr.write(show_notes(run.notes))
    print(show_run(run))
