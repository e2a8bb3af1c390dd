"""ZELDA and Tweeki: JSON lines with a list of spans and a parallel list of links."""

from collections.abc import Sequence

import msgspec

from eleval.corpus.document import Document, Mention, Span, document_id
from eleval.files.records import decode
from eleval.files.source import Source
from eleval.problems import InputError


class _Zelda(msgspec.Struct):
    text: str
    index: list[Span]
    wikipedia_titles: list[str]
    id: str | int | None = None


class _Tweeki(msgspec.Struct):
    sentence: str
    index: list[Span]
    link: list[str]
    id: str | int | None = None


def parse_zelda(source: Source, line: int, content: bytes) -> Document:
    record = decode(content, _Zelda, source.name, line)
    mentions = _mentions(record.index, record.wikipedia_titles, source, line)
    document = Document(document_id(record.id), record.text, mentions, line)
    for mention in mentions:
        # ZELDA has such a span where its converter did not find the title in the text.
        if mention.span == (0, len(mention.entity or "") - 1) and mention.span[1] > len(
            record.text
        ):
            mention.span = 0, len(record.text)
            document.remarks.append("cut_short")
    return document


def parse_tweeki(source: Source, line: int, content: bytes) -> Document:
    record = decode(content, _Tweeki, source.name, line)
    qids = [link.rpartition("|")[2] for link in record.link]
    return Document(
        document_id(record.id), record.sentence, _mentions(record.index, qids, source, line), line
    )


def _mentions(
    spans: Sequence[Span], entities: Sequence[str], source: Source, line: int
) -> list[Mention]:
    if len(spans) != len(entities):
        cause = f"`index` has {len(spans)} spans for {len(entities)} links; give one for each"
        raise InputError(cause, source.name, line)
    return list(map(Mention, spans, entities))
