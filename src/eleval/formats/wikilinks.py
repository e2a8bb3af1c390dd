"""Raw Wikilinks. Its offsets point into web pages that it does not hold, so it gives bare pairs."""

from collections.abc import Iterator

from eleval.corpus.document import NO_SPAN, Document, Mention
from eleval.files.source import Source
from eleval.formats.building import blocks
from eleval.formats.cells import wrong_shape

START = "URL\t"


def read(source: Source) -> Iterator[Document]:
    source.check_line_ends()
    for block in blocks(source.text_lines(), lambda row: row.startswith(START)):
        document = Document(None, None, [], block[0][0])
        for line, row in block:
            cells = row.split("\t")
            if cells[0] == "MENTION" and len(cells) == 4:
                document.unplaced.append(Mention(NO_SPAN, cells[3], cells[1], line=line))
            elif cells[0] == "URL" and len(cells) > 1:
                document.id = cells[1].strip()
            elif cells[0] != "TOKEN":
                source.report(wrong_shape("a whole URL, MENTION or TOKEN line", source, line))
        yield document
