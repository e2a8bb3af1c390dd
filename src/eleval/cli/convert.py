"""`eleval convert`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

import eleval
from eleval.cli.selection import ALL_LABELS, SelectionOptions
from eleval.problems import InputError
from eleval.settings import Convention, IdRule, Role, TargetFormat


def convert(
    file: str,
    /,
    *,
    to: Literal[TargetFormat, "csv", "tsv", "parquet"],
    output: Annotated[Path, Parameter(name=["--output", "-o"])],
    gold: str | None = None,
    role: Role | None = None,
    file_format: Annotated[str | None, Parameter(name="--from")] = None,
    gold_format: Annotated[str | None, Parameter(name="--gold-from")] = None,
    offsets: Convention | None = None,
    gold_offsets: Convention | None = None,
    selection: SelectionOptions = ALL_LABELS,
    kb: str | None = None,
    ids: IdRule | None = None,
) -> None:
    """Write a benchmark or a run in another format, and say what that format cannot hold.

    Parameters
    ----------
    file
        A file, a folder that is one corpus, or a catalog name.
    to
        The format to write. A table is CSV, TSV or Parquet, by the output's name.
    output
        The file to write. A name that ends in .gz, .bz2, .xz or .zst is compressed.
    gold
        The run's benchmark. It lends its texts, so mentions without offsets get theirs.
    role
        Take the file as gold or as a run; of ELEVANT's, the labels or the predictions.
    file_format
        The format of the file, where its content does not show it.
    gold_format
        The same for the gold.
    offsets
        How the file counts offsets, where its content does not prove it.
    gold_offsets
        The same for the gold.
    kb
        A knowledge base, for --type and --kind.
    ids
        Whether bare ids follow the rules for Wikipedia titles, or stand as they are.
    """
    if to in ("csv", "tsv", "parquet"):
        if f".{to}" not in output.suffixes:
            raise InputError(f"the name of this table must end in .{to}", str(output))
        to = "table"
    notes = eleval.convert(
        file,
        to,
        output,
        gold=gold,
        role=role,
        file_format=file_format,
        offsets=offsets,
        gold_format=gold_format,
        gold_offsets=gold_offsets,
        type=selection.type,
        kind=selection.kind,
        kb=kb,
        ids=ids,
    )
    for note in notes:
        print(f"note: {note.message}", file=sys.stderr)
