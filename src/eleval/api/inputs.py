"""What `RUN` and `GOLD` may be: paths, folders, catalog names, or documents in memory."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec

from eleval.catalog.entries import RUN_SUFFIX, File, Run, load_catalog
from eleval.catalog.fetching import UnavailableError, fetch
from eleval.files.source import PathLike, Source, uncompressed
from eleval.formats.objects import in_memory
from eleval.formats.registry import recognise_folder
from eleval.problems import InputError

Documents = Iterable[Any]  # See `formats.objects`.
Input = PathLike | Documents

_RUN_SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet", ".ttl", ".nt", ".tab")
_NOT_RUNS = (
    ".metadata.",
    ".eval_results.",
    ".eval_cases.",
    ".benchmark.",
    ".benchmark_statistics.",
)


@dataclass(frozen=True)
class Named:
    """An input, with the names that tables show for it."""

    source: Source
    name: str
    benchmark: str | None = None  # Of a run, where the catalog or its file name says.
    in_catalog: bool = False


def find_gold(gold: Input) -> Named:
    if not isinstance(gold, str | os.PathLike):
        return Named(in_memory("<gold>", gold), "gold")
    is_name = isinstance(gold, str) and not Path(gold).is_file()
    if is_name and (benchmark := load_catalog().benchmarks.get(str(gold).lower())):
        return Named(_fetched(benchmark.name, benchmark.file), benchmark.name, in_catalog=True)
    return Named(
        _existing(gold), uncompressed(Path(gold).absolute()).stem.removesuffix(".benchmark")
    )


def find_file(file: Input) -> Named:
    """One benchmark or one run."""
    if not isinstance(file, str | os.PathLike):
        return Named(in_memory("<documents>", file), "documents")
    if not Path(file).exists() and (run := load_catalog().runs.get(os.fspath(file).lower())):
        return _published(run)
    return find_gold(file)


def find_runs(run: Input, gold: Named | None = None) -> list[Named]:
    if not isinstance(run, str | os.PathLike):
        return [Named(in_memory("<run>", run), "run")]
    if isinstance(run, str) and not Path(run).exists():
        name, equals, rest = run.partition("=")
        if equals and name and rest:
            return [replace(found, name=name) for found in find_runs(rest, gold)]
        catalog, key = load_catalog(), run.lower()
        if key in catalog.collections:
            return [_published(entry) for entry in catalog.collections[key].runs]
        if key in catalog.runs:
            return [_published(catalog.runs[key])]
        if key in catalog.benchmarks:
            return [find_gold(run)]
    source = _existing(run)
    if source.is_folder and not recognise_folder(source):
        return [_run_file(Source.of(path)) for path in _run_files(Path(run), gold)]
    return [_run_file(source)]


def find_published(gold: Named | None) -> tuple[list[Named], list[str]]:
    """The catalog's runs on this gold's texts, and the names of those that are not to be had."""
    if gold is None or not gold.in_catalog:
        raise InputError("--published needs a benchmark of the catalog, as in --gold kore50")
    found, unavailable = [], []
    for run in load_catalog().published(gold.name):
        name = run.system if run.benchmark == gold.name else f"{run.system} ({run.year})"
        try:
            found.append(replace(_published(run), name=name))
        except UnavailableError:
            unavailable.append(run.name)
    return found, unavailable


def _published(run: Run) -> Named:
    return Named(_fetched(run.name, run.file), run.system, run.benchmark, in_catalog=True)


def _fetched(name: str, file: File) -> Source:
    return Source(name, fetch(file))


def _existing(path: PathLike) -> Source:
    if not Path(path).expanduser().exists():
        raise load_catalog().unknown(os.fspath(path), "no such file, folder or catalog name")
    return Source.of(path)


def _run_files(folder: Path, gold: Named | None) -> list[Path]:
    gold_file = gold.source.content if gold else None
    paths = [
        path
        for path in sorted(folder.expanduser().rglob("*"))
        if path.is_file()
        and uncompressed(path).suffix.lower() in _RUN_SUFFIXES
        and not any(part.startswith(".") for part in path.relative_to(folder.expanduser()).parts)
        and not any(part in path.name for part in _NOT_RUNS)
        and not (isinstance(gold_file, Path) and path.samefile(gold_file))
    ]
    if not paths:
        cause = f"no run in this folder; a run's name ends in {', '.join(_RUN_SUFFIXES)}"
        raise InputError(cause, str(folder))
    return paths


def _run_file(source: Source) -> Named:
    path = uncompressed(Path(source.name))
    if not path.name.endswith(RUN_SUFFIX):
        return Named(source, path.stem)
    # ELEVANT names its runs SYSTEM.BENCHMARK, and keeps the system's full name beside them.
    stem = path.name.removesuffix(RUN_SUFFIX)
    system, _, benchmark = stem.rpartition(".")
    with suppress(OSError, msgspec.MsgspecError, UnicodeDecodeError):
        metadata = path.with_name(f"{stem}.metadata.json").read_bytes()
        system = msgspec.json.decode(metadata, type=_Metadata).experiment_name or system
    return Named(source, system, benchmark) if system else Named(source, stem)


class _Metadata(msgspec.Struct):
    experiment_name: str | None = None
