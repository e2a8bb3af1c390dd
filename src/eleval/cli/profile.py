"""`eleval profile`."""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from eleval.cli.selection import ALL_LABELS, SelectionOptions
from eleval.settings import Convention, IdRule, OutputFormat


def profile(
    *benchmarks: str,
    train: str | None = None,
    kb: str | None = None,
    selection: SelectionOptions = ALL_LABELS,
    format: OutputFormat = "table",
    html: Path | None = None,
    top: int = 12,
    ids: IdRule | None = None,
    gold_format: Annotated[str | None, Parameter(name=["--from", "--gold-from"])] = None,
    gold_offsets: Convention | None = None,
    scheduler: str | None = None,
) -> None:
    """Describe benchmarks side by side, and say where each stands out.

    Parameters
    ----------
    benchmarks
        Files, NAME=PATH, or catalog names such as kore50.
    train
        A training set, to measure how much of each benchmark it gives away.
    kb
        A knowledge base, for types, difficulty and the health of ids.
    format
        The form of the output.
    html
        Also write the figures as bars to this HTML file.
    top
        How many entity types the tables show. JSON and CSV have all.
    ids
        Whether bare ids follow the rules for Wikipedia titles, or stand as they are.
    gold_format
        The format of the benchmarks, where their content does not show it.
    gold_offsets
        How the benchmarks count offsets, where their content does not prove it.
    scheduler
        The address of a Dask scheduler, whose workers then share the shards.
    """
    from eleval.api import profiling as api
    from eleval.views.html.page import check_page_path
    from eleval.views.profiles import show_profiles
    from eleval.views.table import one_line

    if html is not None:
        check_page_path(html)
    profiles = api.profile(
        benchmarks,
        train=train,
        kb=kb,
        type=selection.type,
        kind=selection.kind,
        ids=ids,
        gold_format=gold_format,
        gold_offsets=gold_offsets,
        scheduler=scheduler,
    )
    if html is not None:
        profiles.save_html(html)
    for note in profiles.notes:
        print(f"note: {one_line(note.message)}", file=sys.stderr)
    print(show_profiles(profiles, format, max(top, 0)))
