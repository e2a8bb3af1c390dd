"""`eleval dictionary`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from eleval.cli.selection import ALL_LABELS, SelectionOptions
from eleval.settings import DEFAULT_CUTS, Convention, IdRule, OutputFormat

Several = Parameter(consume_multiple=True)


def dictionary(
    *dictionaries: str,
    benchmark: Annotated[tuple[str, ...], Several],
    inlinks: str | None = None,
    prior: str | None = None,
    kb: str | None = None,
    selection: SelectionOptions = ALL_LABELS,
    unit: Literal["pairs", "labels"] = "pairs",
    k: Annotated[tuple[int, ...], Several, Parameter(name=["--k", "-k"])] = DEFAULT_CUTS,
    format: OutputFormat = "table",
    html: Path | None = None,
    examples: int = 5,
    misses: Path | None = None,
    skip_malformed: bool = False,
    ids: IdRule | None = None,
    dictionary_format: Annotated[str | None, Parameter(name="--from")] = None,
    gold_format: Annotated[str | None, Parameter(name="--gold-from")] = None,
    gold_offsets: Convention | None = None,
    scheduler: str | None = None,
) -> None:
    """Measure dictionaries on benchmarks: coverage, ambiguity, and the ceiling on recall.

    Parameters
    ----------
    dictionaries
        Files or knowledge bases, each perhaps as NAME=PATH.
    benchmark
        Files or catalog names. A table of mention and entity will do.
    inlinks
        A table of entity and inlinks. Without it, those of the knowledge base are used.
    prior
        Rank candidates by the counts or probabilities of this dictionary.
    kb
        A knowledge base, for redirects, titles, types and in-links.
    unit
        Count each distinct pair of mention and entity once, or as often as it occurs.
    k
        Give the recall of lists cut to so many candidates.
    format
        The form of the output.
    html
        Also write the figures as bars to this HTML file.
    examples
        How many of the most frequent misses to show.
    misses
        Save all unmapped and unreachable pairs to this .csv, .parquet or .jsonl file.
    skip_malformed
        Skip and count malformed lines, instead of stopping at the first.
    ids
        Whether bare ids follow the rules for Wikipedia titles, or stand as they are.
    dictionary_format
        The format of the dictionaries, where their content does not show it.
    gold_format
        The same for the benchmarks.
    gold_offsets
        How the benchmarks count offsets, where their content does not prove it.
    scheduler
        The address of a Dask scheduler, whose workers then share the shards.
    """
    from eleval.api import dictionaries as api
    from eleval.views.dictionaries import show_dictionaries
    from eleval.views.html.page import check_page_path
    from eleval.views.miss_file import check_miss_path, save_misses
    from eleval.views.table import one_line

    if misses is not None:
        check_miss_path(misses)
    if html is not None:
        check_page_path(html)
    analysis = api.dictionary(
        dictionaries,
        benchmark,
        inlinks=inlinks,
        prior=prior,
        kb=kb,
        type=selection.type,
        kind=selection.kind,
        unit=unit,
        k=k,
        skip_malformed=skip_malformed,
        ids=ids,
        dictionary_format=dictionary_format,
        gold_format=gold_format,
        gold_offsets=gold_offsets,
        scheduler=scheduler,
    )
    if misses is not None:
        save_misses(analysis, misses)
    if html is not None:
        analysis.save_html(html)
    for note in analysis.notes:
        print(f"note: {one_line(note.message)}", file=sys.stderr)
    print(show_dictionaries(analysis, format, max(examples, 0)))
