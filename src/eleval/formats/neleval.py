"""neleval's TSV: document, start, inclusive end, and triples of id, score and type."""

import re
from collections.abc import Iterator

from eleval.corpus.document import Document, Mention, Record
from eleval.files.source import MAX_LINE_BYTES, NOT_UTF8, Source
from eleval.formats.building import best_candidate
from eleval.formats.cells import read_offset, read_score, wrong_shape
from eleval.problems import InputError, stop

_BLOCK_BYTES = 2**20
_WORK_PER_BYTE = 3  # A byte holds about this many times as much as one of JSON.
# A line that is not blank, and those after it with the same first cell.
_STRETCH = re.compile(rb"^(?=[^\S\n]*+\S)([^\t\n]*+).*+\n?(?:\1\t.*+\n?)*+", re.MULTILINE)


def read(source: Source) -> Iterator[Record]:
    """A document whose lines stand together is left to a worker, unless all faults are wanted."""
    last_lines = {name: line for name, line, _ in _stretches(source)}
    unfinished: dict[bytes, Document] = {}
    for name, line, rows in _stretches(source):
        if line == last_lines[name] and name not in unfinished and source.report is stop:
            yield Record(_text(name, source, line), None, line, _WORK_PER_BYTE * len(rows), rows)
            continue
        part = _document(rows, source, line)
        if unfinished.setdefault(name, part) is not part:
            unfinished[name].mentions += part.mentions
        if line == last_lines[name]:
            yield Record.of(unfinished.pop(name))


def parse(rows: bytes, name: str, line: int) -> Document:
    return _document(rows, Source(name, rows), line)


def _stretches(source: Source) -> Iterator[tuple[bytes, int, bytes]]:
    """The document, first line number and bytes of each."""
    with source.open() as stream:
        line = 1
        while block := stream.read(_BLOCK_BYTES) + stream.readline(MAX_LINE_BYTES):
            counted = 0
            for found in _STRETCH.finditer(block):
                line += block.count(b"\n", counted, counted := found.start())
                yield found[1], line, found[0]
            line += block.count(b"\n", counted)


def _document(rows: bytes, source: Source, first: int) -> Document:
    text = _text(rows, source, first)
    mentions = source.each(_mention, enumerate(text.removesuffix("\n").split("\n"), first))
    return Document(text.partition("\t")[0], None, list(mentions), first)


def _text(rows: bytes, source: Source, first: int) -> str:
    try:
        return rows.decode()
    except UnicodeDecodeError as error:
        raise InputError(NOT_UTF8, source.name, first + rows.count(b"\n", 0, error.start)) from None


def _mention(source: Source, line: int, row: str) -> Mention:
    cells = row.rstrip().split("\t")
    if len(cells) < 3 or (len(cells) > 6 and len(cells) % 3):
        raise wrong_shape("a document, start and end, then id, score and type", source, line)
    span = read_offset(cells[1], source, line), read_offset(cells[2], source, line) + 1
    cells += "", "", ""
    score = read_score(cells[4], source, line)
    mention = Mention(span, cells[3] or None, None, score, (), cells[5].strip() or None, line=line)
    if len(cells) > 9:
        candidates = [
            (cells[at], read_score(cells[at + 1], source, line), cells[at + 2].strip() or None)
            for at in range(3, len(cells) - 3, 3)
        ]
        best_candidate(mention, candidates)
    return mention
