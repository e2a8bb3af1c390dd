"""PubTator: a title, an abstract, and a line for each mention."""

import re
from collections.abc import Iterator

from eleval.corpus.document import Document, Mention
from eleval.corpus.ids import NIL
from eleval.files.source import Source
from eleval.formats.building import add_any_of, blocks
from eleval.formats.cells import read_offset, wrong_shape

TITLE = re.compile(r"([^|\t]+)\|t\|(.*)", re.DOTALL)
_JOINER = re.compile(r"[|+,;]")


def read(source: Source) -> Iterator[Document]:
    source.check_line_ends()
    for (line, first), *rows in blocks(source.text_lines(), TITLE.match):
        if not (title := TITLE.match(first)):
            source.report(wrong_shape("`ID|t|title`", source, line))
            continue
        document = Document(title[1], title[2], [], line)
        if rows and rows[0][1].startswith(opening := f"{title[1]}|a|"):
            document.text = f"{title[2]} {rows.pop(0)[1].removeprefix(opening)}"
        for mention, entities in source.each(
            _annotation, ((n, (title[1], row)) for n, row in rows)
        ):
            if mention is not None:
                add_any_of(document.mentions, mention, entities)
        yield document


def _annotation(
    source: Source, line: int, row: tuple[str, str]
) -> tuple[Mention | None, list[str]]:
    document, cells = row[0], row[1].split("\t")
    if cells[0] == document and len(cells) >= 4 and cells[1][:1].isalpha():  # A relation.
        return None, []
    if cells[0] != document or len(cells) < 5:
        raise wrong_shape(f"`{document}`, start, end, mention, type and id", source, line)
    span = read_offset(cells[1], source, line), read_offset(cells[2], source, line)
    ids = [id.strip() for id in _JOINER.split(cells[5] if len(cells) > 5 else "")]
    known = [id for id in ids if id not in ("", "-", "-1")]
    return Mention(span, None, cells[3], type=cells[4], line=line), known or [NIL]
