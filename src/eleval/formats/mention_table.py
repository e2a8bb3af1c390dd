"""The plain mention table: a mention a row, and no document text."""

import math
import re
from collections.abc import Iterator

from eleval.corpus.document import Document, Mention
from eleval.files.source import Source
from eleval.files.tables import read_table
from eleval.problems import InputError, quote

REQUIRED = ("document", "start", "end", "entity")
OPTIONAL = ("mention", "score", "type")

_WHOLE_DECIMAL = re.compile(r"\s*(\d+)[.,]00?\s*")


def read(source: Source) -> Iterator[Document]:
    # A document's rows may lie apart. Knowing where each ends keeps only the open ones in memory.
    last_lines = {cells[0].strip(): line for line, cells in read_table(source, REQUIRED)}
    unfinished: dict[str, Document] = {}
    for line, cells in read_table(source, REQUIRED, OPTIONAL):
        name, start, end, entity, text, score, kind = cells
        name = name.strip()
        if name not in unfinished:
            if not name:
                raise InputError("the cell `document` is empty; fill it in", source.name, line)
            unfinished[name] = Document(name, None, [], line)
        # A row with nothing but its document says that the document has no mentions.
        if start or end or entity:
            span = read_offset(start, source, line), read_offset(end, source, line)
            mention = Mention(span, entity.strip() or None, text or None, line=line)
            mention.score = read_score(score, source, line) if score else None
            mention.type = kind.strip() or None
            unfinished[name].mentions.append(mention)
        if line == last_lines[name]:
            yield unfinished.pop(name)


def read_offset(cell: str, source: Source, line: int) -> int:
    try:
        return int(cell)
    except ValueError:
        if whole := _WHOLE_DECIMAL.fullmatch(cell[:20]):  # Data frames write 3 as 3.0.
            return int(whole[1])
        cause = f"the offset {quote(cell)} is no whole number; write it in plain digits"
        raise InputError(cause, source.name, line) from None


def read_score(cell: str, source: Source, line: int) -> float | None:
    if cell.strip().lower() in ("", "na", "n/a", "null", "none", "-"):
        return None
    try:
        score = float(cell.replace(",", "."))
    except ValueError:
        cause = f"the score {quote(cell)} is no number; write it like 0.75, or leave it empty"
        raise InputError(cause, source.name, line) from None
    return None if math.isnan(score) else score
