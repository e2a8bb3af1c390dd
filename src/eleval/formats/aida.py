"""AIDA-CoNLL and KORE 50 as TSV, and AIDA's annotations without their text."""

import re
from collections.abc import Iterator

from eleval.corpus.document import NO_SPAN, Document, Mention
from eleval.files.source import Source
from eleval.formats.building import Lines, Tokens, blocks
from eleval.formats.cells import wrong_shape

START = "-DOCSTART-"
_HEADER = re.compile(START + r" \((.*)\)\s*")
_WITHOUT_TABS = re.compile(r"[ ,;][BI][ ,;]")  # Such a row would pass for one plain token.


def read(source: Source) -> Iterator[Document]:
    for name, line, rows in _documents(source):
        tokens = Tokens(name, line)
        for line, row in rows:
            token, _, tags = row.partition("\t")
            if not tags.strip() and not _WITHOUT_TABS.search(token):
                tokens.add(token, None)
                continue
            tag, text, entity, *_ = *tags.split("\t"), "", ""
            if tag == "B" and entity:
                tokens.add(token, Mention(NO_SPAN, entity, text, line=line))
            elif tag == "I" and tokens.open:
                tokens.add(token, tokens.open)
            else:
                expected = "`token⇥B⇥mention⇥id`, with tabs between, or an I row after one"
                source.report(wrong_shape(expected, source, line))
        yield tokens.finish()


def read_annotations(source: Source) -> Iterator[Document]:
    for name, line, rows in _documents(source):
        document = Document(name, None, [], line)
        for line, row in rows:
            number, entity, *_ = *row.split("\t"), ""
            if number.isdecimal() and entity:
                document.unplaced.append(Mention(NO_SPAN, entity, line=line))
            else:
                source.report(wrong_shape("a token number and an id", source, line))
        yield document


def _documents(source: Source) -> Iterator[tuple[str, int, Lines]]:
    source.check_line_ends()
    for (line, first), *rows in blocks(source.text_lines(), lambda row: row.startswith(START)):
        if header := _HEADER.fullmatch(first):
            yield header[1], line, rows
        else:
            source.report(wrong_shape(f"`{START} (ID)`", source, line))
