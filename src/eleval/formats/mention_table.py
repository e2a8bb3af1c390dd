"""The plain tables: a mention a row, and no document text."""

import re
from collections.abc import Iterator, Sequence

from eleval.corpus.document import NO_SPAN, Document, Mention
from eleval.files.records import is_json, read_records
from eleval.files.source import Source
from eleval.files.tables import Rows, read_table
from eleval.formats.building import Row, group_rows
from eleval.formats.cells import read_offset, read_score
from eleval.problems import InputError

REQUIRED = ("document", "start", "end", "entity")
OPTIONAL = ("mention", "score", "type")
PAIR = ("mention", "entity")

# What a spreadsheet would run as a formula is written behind an apostrophe.
FORMULA = re.compile(r"'*[=+\-@\t\r]")


def read(source: Source) -> Iterator[Document]:
    quietly = source.reporting_to(lambda _: None)
    names = ((line, _text(cells[0].strip())) for line, cells in _rows(quietly, REQUIRED))
    return group_rows(names, source.each(_mention, _rows(source, REQUIRED, OPTIONAL)))


def read_pairs(source: Source) -> Iterator[Document]:
    """Mentions without offsets. With a column `document`, they can be placed in a text."""
    documents: dict[str, Document] = {}
    for line, (text, entity, name, score) in _rows(source, PAIR, ("document", "score")):
        name = name.strip()
        if name not in documents:
            documents[name] = Document(name or None, None, [], line)
        mention = Mention(NO_SPAN, entity.strip() or None, text.strip(), line=line)
        mention.score = read_score(score, source, line) if score else None
        documents[name].unplaced.append(mention)
    return iter(documents.values())


def _rows(source: Source, required: Sequence[str], optional: Sequence[str] = ()) -> Rows:
    if not is_json(source):
        return read_table(source, required, optional)
    # Data frames write a row as one JSON object.
    return (
        (line, [_cell(row.get(name)) for name in (*required, *optional)])
        for line, row in read_records(source, dict[str, object])
    )


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def _mention(source: Source, line: int, cells: Sequence[str]) -> Row:
    name, start, end, entity, text, score, kind = cells
    if not name.strip():
        raise InputError("the cell `document` is empty; fill it in", source.name, line)
    if not (start or end or entity):  # This row only says that the document exists.
        return line, _text(name.strip()), None
    span = read_offset(start, source, line), read_offset(end, source, line)
    mention = Mention(span, _text(entity.strip()) or None, _text(text) or None, line=line)
    mention.score = read_score(score, source, line) if score else None
    mention.type = _text(kind.strip()) or None
    return line, _text(name.strip()), mention


def _text(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell
