"""neleval's TSV: document, start, inclusive end, and triples of id, score and type."""

from collections.abc import Iterator

from eleval.corpus.document import Document, Mention
from eleval.files.source import Source
from eleval.formats.building import Row, best_candidate, group_rows
from eleval.formats.cells import read_offset, read_score, wrong_shape


def read(source: Source) -> Iterator[Document]:
    def rows() -> Iterator[tuple[int, str]]:
        return ((line, row) for line, row in source.text_lines() if not row.isspace())

    names = ((line, row.partition("\t")[0]) for line, row in rows())
    return group_rows(names, source.each(_row, rows()))


def _row(source: Source, line: int, row: str) -> Row:
    cells = row.rstrip().split("\t")
    if len(cells) < 3 or (len(cells) > 6 and len(cells) % 3):
        raise wrong_shape("a document, start and end, then id, score and type", source, line)
    span = read_offset(cells[1], source, line), read_offset(cells[2], source, line) + 1
    mention = Mention(span, line=line)
    if len(cells) > 3:
        cells += "", ""
        candidates = [
            (cells[at], read_score(cells[at + 1], source, line), cells[at + 2] or None)
            for at in range(3, len(cells) - 2, 3)
        ]
        best_candidate(mention, candidates)
    return line, cells[0], mention
