"""Saved replies of DBpedia Spotlight, TagMe and Babelfy."""

from collections.abc import Iterator

import msgspec

from eleval.corpus.document import Document, Mention, document_id
from eleval.corpus.ids import NIL
from eleval.files.records import decode, read_records, split_records
from eleval.files.source import Source
from eleval.formats.cells import read_offset, read_score


class _Resource(
    msgspec.Struct,
    rename={
        "uri": "@URI",
        "text": "@surfaceForm",
        "offset": "@offset",
        "score": "@similarityScore",
    },
):
    uri: str
    text: str | int
    offset: str | int
    score: str | float = ""


class _Spotlight(msgspec.Struct, rename={"text": "@text", "resources": "Resources"}):
    text: str
    resources: list[_Resource] = []
    id: str | int | None = None


def read_spotlight(source: Source) -> Iterator[Document]:
    return source.each(parse_spotlight, split_records(source))


def parse_spotlight(source: Source, line: int, content: bytes) -> Document:
    reply, mentions = decode(content, _Spotlight, source.name, line), []
    for found in reply.resources:
        start, text = read_offset(str(found.offset), source, line), str(found.text)
        span = start, start + len(text.encode("utf-16-le")) // 2
        mentions.append(Mention(span, found.uri, text, read_score(str(found.score), source, line)))
    return Document(document_id(reply.id), reply.text, mentions, line)


class _Spot(msgspec.Struct):
    start: int
    end: int
    spot: str
    rho: float
    title: str | None = None


class _TagMe(msgspec.Struct):
    annotations: list[_Spot]
    id: str | int | None = None


def read_tagme(source: Source) -> Iterator[Document]:
    for line, reply in read_records(source, _TagMe):
        mentions = [Mention((a.start, a.end), a.title, a.spot, a.rho) for a in reply.annotations]
        yield Document(document_id(reply.id) or source.stem, None, mentions, line)


class _Fragment(msgspec.Struct):
    start: int
    end: int


class _Sense(msgspec.Struct, rename={"fragment": "charFragment", "url": "DBpediaURL"}):
    fragment: _Fragment
    url: str = ""
    score: float | None = None


def read_babelfy(source: Source) -> Iterator[Document]:
    senses = decode(source.whole(), list[_Sense], source.name, 1)
    mentions = [
        Mention((s.fragment.start, s.fragment.end + 1), s.url or NIL, None, s.score) for s in senses
    ]
    yield Document(source.stem, None, mentions, 1)
