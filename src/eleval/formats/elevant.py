"""ELEVANT's JSONL: benchmarks, and runs that carry their gold."""

from collections.abc import Iterator
from typing import cast

import msgspec

from eleval.corpus.document import Document, Mention, Record, Span, document_id
from eleval.files.records import decode, split_records
from eleval.files.source import Source

_NO_ID = -1


class _Common(msgspec.Struct, gc=False):
    id: int | str | None = None
    text: str | None = None
    # Keys that `eleval convert` adds: an id that is no number, and a mark on a file whose labels
    # are its only content. Without the mark, such a file is a run that found nothing.
    document_id: str | None = None
    converted: bool = False


class _Head(_Common, gc=False):
    labels: msgspec.Raw = msgspec.Raw()


# Renamed fields let the decoder make mentions directly, at half the cost of converting them.
class _Label(Mention, gc=False):
    entity: str | None = msgspec.field(default=None, name="entity_id")
    key: int | str | None = msgspec.field(default=None, name="id")


class _Prediction(Mention, gc=False):
    entity: str | None = msgspec.field(default=None, name="id")


class _Article(_Common, gc=False):
    labels: list[_Label] | None = None
    entity_mentions: list[_Prediction] | None = None
    evaluation_span: Span | None = None
    hyperlinks: list[tuple[Span, msgspec.Raw]] | None = None


def read(source: Source) -> Iterator[Record]:
    return source.each(_record, split_records(source))


def _record(source: Source, line: int, content: bytes) -> Record:
    head = decode(content, _Head, source.name, line)
    gold = hash(bytes(head.labels)) if len(head.labels) and not head.converted else None
    return Record(_id(head), head.text, line, len(content), content, gold)


def parse(content: bytes, source: str, line: int) -> Document:
    article = decode(content, _Article, source, line)
    return Document(
        _id(article),
        article.text,
        cast(
            "list[Mention]",
            (article.labels if article.converted else article.entity_mentions) or [],
        ),
        line,
        article.evaluation_span,
        [span for span, _ in article.hyperlinks] if article.hyperlinks else [],
        cast("list[Mention] | None", article.labels),
    )


def _id(article: _Common) -> str | None:
    return article.document_id or (None if article.id == _NO_ID else document_id(article.id))
