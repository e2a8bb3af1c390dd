"""`eleval prepare`."""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from eleval.cli.linker_options import NO_CANDIDATES, CandidateOptions
from eleval.settings import Convention


def prepare(
    benchmark: str,
    /,
    *,
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None,
    candidates: CandidateOptions = NO_CANDIDATES,
    gold_format: Annotated[str | None, Parameter(name="--gold-from")] = None,
    gold_offsets: Convention | None = None,
) -> None:
    """Write a benchmark's texts, spans and candidates, without the answers.

    Parameters
    ----------
    benchmark
        A file or a catalog name such as kore50.
    output
        The file to write. Without it, the documents go to standard output.
    gold_format
        The format of the benchmark, where its content does not show it.
    gold_offsets
        How the benchmark counts offsets, where its content does not prove it.
    """
    from eleval.api import preparing
    from eleval.views.linking import show_notes, show_prepared

    prepared = preparing.prepare(
        benchmark,
        output,
        gold_format=gold_format,
        gold_offsets=gold_offsets,
        **candidates.for_api(),
    )
    if output is None:
        sys.stdout.buffer.writelines(prepared.lines())
    sys.stderr.write(show_notes(prepared.notes))
    print(show_prepared(prepared), file=sys.stdout if output else sys.stderr)
