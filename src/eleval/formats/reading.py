"""A file or Python objects as a corpus, in the role of gold or of run."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from eleval.corpus.document import Corpus, Record
from eleval.files.source import Source
from eleval.formats.registry import Reader, find_format
from eleval.problems import InputError
from eleval.settings import Convention, check_choice


def in_memory(name: str, documents: Iterable[Mapping[str, Any]]) -> Source:
    """Dicts as JSON lines: they take the way of files, and later changes do not reach them."""
    try:
        encoder = msgspec.json.Encoder(enc_hook=_builtin)
        return Source(name, encoder.encode_lines(documents))
    except (TypeError, UnicodeEncodeError, RecursionError) as error:
        raise InputError(f"these are not plain documents: {error}", name) from None


def read_corpus(
    source: Source, format: str | None = None, offsets: Convention | None = None
) -> Corpus:
    if offsets is not None:
        check_choice("offsets", offsets, Convention)
    found = find_format(source, format)
    file = source.content if isinstance(source.content, Path) else None
    return Corpus(
        source.name,
        found.name,
        partial(_records, found.read, source),
        found.parse,
        file,
        offsets=offsets,
    )


def as_gold(corpus: Corpus) -> Corpus:
    """The labels of a benchmark, or those that a run carries."""
    return replace(corpus, labels_only=corpus.is_elevant)


def _records(read: Reader, source: Source) -> Iterator[Record]:
    item = None
    for item in read(source):
        yield item if isinstance(item, Record) else Record.of(item)
    if item is None:
        raise InputError("the file has no documents; check how it was written", source.name)


def _builtin(value: Any) -> Any:
    if hasattr(value, "tolist"):  # NumPy's and PyTorch's numbers and arrays.
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a {type(value).__name__} cannot stand in a document")
