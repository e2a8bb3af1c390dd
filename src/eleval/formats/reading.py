"""A file or folder as a corpus, in the role of gold or of run."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from eleval.corpus.document import Corpus, Document, Record
from eleval.files.source import Source
from eleval.formats.registry import Format, folder_files, named_format, recognise, recognise_folder
from eleval.problems import InputError
from eleval.settings import Convention, check_choice


def read_corpus(
    source: Source, format: str | None = None, offsets: Convention | None = None
) -> Corpus:
    if offsets is not None:
        check_choice("offsets", offsets, Convention)
    found = named_format(format) if format else _recognise(source)
    return Corpus(
        source.name,
        found.name,
        partial(_records, found, source),
        found.parse,
        file=source.content if isinstance(source.content, Path) else None,
        offsets=offsets,
        usual_offsets=found.offsets,
        titles=found.titles,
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
    item = None
    for file in folder_files(source, format) if source.is_folder else [source]:
        for item in format.read(file):
            if isinstance(item, Document) and source.is_folder:
                item.file = file.name
            yield item if isinstance(item, Record) else Record.of(item)
    if item is None:
        raise InputError("the file has no documents; check how it was written", source.name)
