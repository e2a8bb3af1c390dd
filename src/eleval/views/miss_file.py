"""The unmapped and unreachable pairs as a file."""

from collections.abc import Callable
from pathlib import Path

import polars as pl

from eleval.dictionaries.records import DictionaryAnalysis
from eleval.files.output import whole_file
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
    if path.suffix.lower() not in _WRITERS:
        raise InputError(f"the name of this table must end in {', '.join(_WRITERS)}", str(path))


def save_misses(analysis: DictionaryAnalysis, path: Path) -> None:
    check_miss_path(path)
    if path.exists() and any(path.resolve().is_relative_to(f.resolve()) for f in analysis.files):
        cause = "this is an input of the job; save the misses under another name"
        raise InputError(cause, str(path))
    with whole_file(path) as draft:
        _WRITERS[path.suffix.lower()](analysis.misses, draft)
