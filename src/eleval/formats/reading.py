"""A file or folder as a corpus, in the role of gold or of run."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import cast

from eleval.corpus.document import Corpus, Part, Record
from eleval.files.records import record_keys
from eleval.files.source import COMPRESSION_SUFFIXES, Source
from eleval.formats.registry import (
    Format,
    Signs,
    folder_files,
    named_format,
    recognise,
    recognise_folder,
)
from eleval.problems import InputError
from eleval.settings import Convention, check_choice


def read_corpus(
    source: Source, format: str | None = None, offsets: Convention | None = None
) -> Corpus:
    if offsets is not None:
        check_choice("offsets", offsets, Convention)
    if source.parts:
        return _read_shards(source, format, offsets)
    found = named_format(format) if format else _recognise(source)
    as_stored = found.parse and not source.name.endswith(COMPRESSION_SUFFIXES)
    return Corpus(
        source.name,
        found.name,
        partial(_records, found, source),
        found.parse,
        file=source.content if isinstance(source.content, Path) else None,
        size=source.size if as_stored else None,
        offsets=offsets,
        usual_offsets=found.offsets,
        titles=found.titles,
    )


def _read_shards(source: Source, format: str | None, offsets: Convention | None) -> Corpus:
    """The first shard that holds anything decides the format of all."""
    filled = [part for part in source.parts if part.head.strip()] or source.parts[:1]
    first = read_corpus(filled[0], format, offsets)
    folder = cast("Path", source.content)
    parts = tuple(
        Part(
            os.path.relpath(cast("Path", file.content), folder), partial(_shard, first.format, file)
        )
        for file in filled
    )
    return replace(
        first,
        source=source.name,
        records=partial(_all_shards, parts),
        file=folder,
        parts=parts,
        size=first.size and source.size,
    )


def as_gold(corpus: Corpus) -> Corpus:
    """The labels of a benchmark, or those that a run carries."""
    return replace(corpus, labels_only=corpus.is_elevant)


def _recognise(source: Source) -> Format:
    if not source.is_folder:
        return recognise(source)
    if found := recognise_folder(source):
        return found
    cause = "this folder is no brat, INCEpTION, Wikifier or WNED corpus; name one file in it"
    raise InputError(cause, source.name)


def _records(format: Format, source: Source) -> Iterator[Record]:
    record = None
    in_folder = source.is_folder
    for file in folder_files(source, format) if in_folder else [source]:
        for item in format.read(file):
            record = item if isinstance(item, Record) else Record.of(item)
            record.file = file.name if in_folder else None
            yield record
    if record is None:
        raise InputError("the file has no documents; check how it was written", source.name)


def _all_shards(parts: Sequence[Part]) -> Iterator[Record]:
    return chain.from_iterable(part.records() for part in parts)


def _shard(format_name: str, file: Source) -> Iterator[Record]:
    format = named_format(format_name)  # A name can be pickled.
    # The JSON readers pass over strange keys, so a shard of another format would count as empty.
    if format.parse and record_keys(file) - {"id", "text"} and not format.fits(Signs(file)):
        cause = f"this shard is not {format.name}, as the first is; use one format for all"
        raise InputError(cause, file.name)
    for record in _records(format, file):
        record.file = file.name
        yield record
