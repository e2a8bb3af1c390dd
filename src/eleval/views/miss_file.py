"""The unmapped and unreachable pairs as a file."""

from collections.abc import Callable
from pathlib import Path

import polars as pl

from eleval.dictionaries.records import DictionaryAnalysis
from eleval.files.output import refuse_to_replace, whole_file
from eleval.problems import InputError
from eleval.views.data import FORMULA_START


def _write_csv(table: pl.DataFrame, path: Path) -> None:
    table.with_columns(pl.col(pl.String).str.replace(FORMULA_START, "'$1")).write_csv(path)


_WRITERS: dict[str, Callable[[pl.DataFrame, Path], None]] = {
    ".csv": _write_csv,
    ".parquet": pl.DataFrame.write_parquet,
    ".jsonl": pl.DataFrame.write_ndjson,
}


def check_miss_path(path: Path) -> None:
    """Before the scan, which may be long."""
    if path.suffix.lower() not in _WRITERS:
        raise InputError(f"the name of this table must end in {', '.join(_WRITERS)}", str(path))
    if not path.resolve().parent.is_dir():
        raise InputError("cannot be written: its folder does not exist; make it first", str(path))


def save_misses(analysis: DictionaryAnalysis, path: Path) -> None:
    check_miss_path(path)
    refuse_to_replace(path, analysis.files)
    with whole_file(path) as draft:
        _WRITERS[path.suffix.lower()](analysis.misses, draft)
