"""What `RUN` and `GOLD` may be: paths, folders, catalog names, or documents in memory."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from glob import glob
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

_SHARD_NAME = re.compile(r"(?i)(?:part|shard|chunk)[-_.]?\d|\d-of-\d")
_SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet", ".ttl", ".nt", ".tab")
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
    source = _existing(gold)
    if source.is_folder and not source.parts and not recognise_folder(source):
        source = Source.of_shards(source.name, _data_files(Path(gold)))
    return Named(source, _name(source).removesuffix(".benchmark"))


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
    if source.parts:
        return [Named(source, _name(source))]
    if not source.is_folder or recognise_folder(source):
        return [_run_file(source)]
    paths = _run_files(Path(run), gold)
    gold_shards = {part.stem for part in gold.source.parts} if gold else set()
    stems = {uncompressed(path).stem for path in paths}
    if stems <= gold_shards or all(map(_SHARD_NAME.search, stems)):
        return [Named(Source.of_shards(source.name, paths), _name(source))]
    return [_run_file(Source.of(path)) for path in paths]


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


def matching(path: PathLike) -> Source | None:
    """A file, a folder, or the shards that a glob matches."""
    expanded = Path(path).expanduser()
    if expanded.exists():
        return Source.of(path)
    matches = map(Path, sorted(glob(str(expanded), recursive=True)))  # noqa: PTH207 (any root)
    files = [match for match in matches if match.is_file()]
    return Source.of_shards(os.fspath(path), files) if files else None


def _existing(path: PathLike) -> Source:
    if source := matching(path):
        return source
    raise load_catalog().unknown(os.fspath(path), "no such file, folder or catalog name")


def _name(source: Source) -> str:
    path = source.content if source.parts and isinstance(source.content, Path) else source.name
    return uncompressed(Path(path).absolute()).stem


def _data_files(folder: Path) -> list[Path]:
    root = folder.expanduser()
    paths = [
        path
        for path in sorted(root.rglob("*"))
        if path.is_file()
        and uncompressed(path).suffix.lower() in _SUFFIXES
        and not any(part.startswith(".") for part in path.relative_to(root).parts)
    ]
    if not paths:
        cause = f"no documents in this folder; their files' names end in {', '.join(_SUFFIXES)}"
        raise InputError(cause, str(folder))
    return paths


def _run_files(folder: Path, gold: Named | None) -> list[Path]:
    gold_file = gold.source.content if gold else None
    paths = [
        path
        for path in _data_files(folder)
        if not any(part in path.name for part in _NOT_RUNS)
        and not (isinstance(gold_file, Path) and path.samefile(gold_file))
    ]
    if not paths:
        raise InputError("no run in this folder, only gold or results; name a run", str(folder))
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
