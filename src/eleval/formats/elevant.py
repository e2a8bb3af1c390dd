"""ELEVANT's JSONL: benchmarks, and runs that carry their gold."""

from collections.abc import Iterator
from typing import cast

import msgspec

from eleval.corpus.document import Document, Mention, Record, Span, document_id
from eleval.files.records import decode, split_records
from eleval.files.source import Source

_NO_ID = -1


class _Head(msgspec.Struct, gc=False):
    id: int | str | None = None
    text: str | None = None
    labels: msgspec.Raw = msgspec.Raw()


# Renamed fields let the decoder make mentions directly, at half the cost of converting them.
class _Label(Mention, gc=False):
    entity: str | None = msgspec.field(default=None, name="entity_id")
    key: int | str | None = msgspec.field(default=None, name="id")


class _Prediction(Mention, gc=False):
    entity: str | None = msgspec.field(default=None, name="id")


class _Article(msgspec.Struct, gc=False):
    id: int | str | None = None
    text: str | None = None
    labels: list[_Label] | None = None
    entity_mentions: list[_Prediction] | None = None
    evaluation_span: Span | None = None
    hyperlinks: list[tuple[Span, msgspec.Raw]] | None = None


def read(source: Source) -> Iterator[Record]:
    for line, content in split_records(source):
        head = decode(content, _Head, source.name, line)
        gold = hash(bytes(head.labels)) if len(head.labels) else None
        yield Record(_id(head.id), head.text, line, len(content), content, gold)


def parse(content: bytes, source: str, line: int) -> Document:
    article = decode(content, _Article, source, line)
    return Document(
        _id(article.id),
        article.text,
        cast("list[Mention]", article.entity_mentions or []),
        line,
        article.evaluation_span,
        [span for span, _ in article.hyperlinks] if article.hyperlinks else [],
        cast("list[Mention] | None", article.labels),
    )


def _id(written: int | str | None) -> str | None:
    return None if written == _NO_ID else document_id(written)
