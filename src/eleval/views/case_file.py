"""The case table as a file."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from eleval.files.output import refuse_to_replace, whole_file
from eleval.problems import InputError
from eleval.scores.result import Result
from eleval.views.data import FORMULA_START

SUFFIXES = (".parquet", ".csv", ".jsonl")


def check_case_path(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"the name of a case table must end in {', '.join(SUFFIXES)}", str(path))


def refuse_inputs(runs: Sequence[Result], path: Path) -> None:
    refuse_to_replace(path, (file for run in runs for file in run.files))


def save_cases(runs: Sequence[Result], path: Path) -> None:
    """Batches wait on disk, so the table may be larger than memory."""
    check_case_path(path)
    refuse_inputs(runs, path)
    with whole_file(path) as draft:
        parts: list[Path] = []
        for run in runs:
            names = {"system": run.system, "benchmark": run.benchmark, "signature": run.signature}
            for batch in run.case_batches():
                parts.append(draft.with_name(f"{len(parts)}.arrow"))
                named = batch.select(*(pl.lit(v).alias(k) for k, v in names.items()), pl.all())
                named.write_ipc(parts[-1], compression="lz4")
        table = pl.scan_ipc(parts, glob=False, hive_partitioning=False)
        match path.suffix.lower():
            case ".parquet":
                table.sink_parquet(draft)
            case ".jsonl":
                table.sink_ndjson(draft)
            case ".csv":
                table = table.with_columns(pl.col("errors").list.join("|"))
                table.with_columns(pl.col(pl.String).str.replace(FORMULA_START, "'$1")).sink_csv(
                    draft
                )
