"""Measuring dictionaries on benchmarks."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from eleval.api.golds import Benchmarks, open_golds, told_apart, with_names
from eleval.api.inputs import matching
from eleval.dictionaries.analysis import Job, analyse
from eleval.dictionaries.entries import ENTRIES, Batch, Dictionary, Part, Parts
from eleval.dictionaries.formats import read_dictionary
from eleval.dictionaries.pprforned import pprforned_files
from eleval.dictionaries.records import DictionaryAnalysis, Unit
from eleval.files.source import PathLike, Source, uncompressed
from eleval.problems import InputError
from eleval.selection import Names, Selection
from eleval.settings import DEFAULT_CUTS, Convention, IdRule, check_choice

Dictionaries = PathLike | Iterable[PathLike] | Mapping[str, PathLike]


def dictionary(
    dictionaries: Dictionaries,
    benchmarks: Benchmarks,
    *,
    inlinks: PathLike | None = None,
    prior: PathLike | None = None,
    kb: PathLike | None = None,
    type: Names = None,
    kind: Names = None,
    unit: Unit = "pairs",
    k: Iterable[int] = DEFAULT_CUTS,
    skip_malformed: bool = False,
    ids: IdRule | None = None,
    dictionary_format: str | None = None,
    gold_format: str | None = None,
    gold_offsets: Convention | None = None,
    scheduler: str | None = None,
) -> DictionaryAnalysis:
    """Coverage, ambiguity and recall of each dictionary on each benchmark, in both case modes.

    Both may be one, a list, or a dict from names to them. The options are those of
    `eleval dictionary`; `dictionary_format` and `gold_format` are --from and --gold-from.
    """
    check_choice("unit", unit, Unit)
    cuts = sorted(set(k))
    if cuts and cuts[0] < 1:
        raise InputError(f"k is {cuts[0]}; give numbers of candidates from 1 up")
    given = with_names(dictionaries)
    if not given:
        raise InputError("no dictionary; name a file or a knowledge base, before --benchmark")
    if not all(isinstance(path, str | os.PathLike) for _, path in given):
        raise InputError("a dictionary must be a path; save its entries to a file first")
    names = told_apart([name or _name(path) for name, path in given])
    opened: dict[Path, Dictionary] = {}  # A file that is named twice is still read once.

    def once(path: PathLike, format: str | None) -> Dictionary:
        if _file(path) not in opened:
            opened[_file(path)] = open_dictionary(path, format, ids)
        return opened[_file(path)]

    named = {n: once(path, dictionary_format) for n, (_, path) in zip(names, given, strict=True)}
    priors = None if prior is None else once(prior, None)
    selection = Selection.of(type, kind)
    golds = open_golds(benchmarks, selection, kb, ids, gold_format, gold_offsets, scheduler)
    links = None if inlinks is None else Source.of(inlinks)
    analysis = analyse(Job(named, golds, links, priors, cuts, unit, skip_malformed, scheduler))
    others = [inlinks, kb, *(gold.corpus.file for gold in golds)]
    shards = [shard.source for found in opened.values() for shard in found.shards]
    files = [*opened, *map(_file, shards), *(_file(path) for path in others if path)]
    return replace(analysis, files=[file for file in files if file.exists()])


def open_dictionary(
    path: PathLike, format: str | None = None, ids: IdRule | None = None
) -> Dictionary:
    """A file in any dictionary format, a folder or glob of its shards, or a knowledge base."""
    source = matching(path) or Source.of(path)
    if source.parts or pprforned_files(source):
        return read_dictionary(source, format)
    if source.is_folder and (shards := _shards_in(source)):
        return read_dictionary(Source.of_shards(source.name, shards), format)
    if not source.is_folder and source.head[8:12] != b"DUCK":
        return read_dictionary(source, format)
    from eleval.api.knowledge import open_aliases

    def parts() -> Parts:
        for aliases in open_aliases(path, ids):
            rows = aliases.rename({"count": "weight"}).cast(ENTRIES)
            yield Part(partial(Batch, rows), 0)

    return Dictionary(source.name, "kb", "count", parts)


def _name(path: PathLike) -> str:
    """A glob goes by its folder."""
    file = Path(path).absolute()
    while not file.exists() and any(mark in str(file) for mark in "*?["):
        file = file.parent
    return uncompressed(file).stem


def _shards_in(folder: Source) -> list[Path]:
    """None in a knowledge base's folder. Hadoop and Spark start their own files' names with _."""
    files = folder.members("[!_]*")
    is_kb = any(file.stem.lower() in ("entities", "aliases") for file in files)
    return [] if is_kb else [Path(file.name) for file in files]


def _file(path: PathLike) -> Path:
    return Path(path).expanduser().resolve()
