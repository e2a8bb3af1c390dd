"""ELEVANT's JSONL: benchmarks, and runs that carry their gold."""

from collections.abc import Iterator
from typing import cast

import msgspec

from eleval.corpus.document import Document, Mention, Span, document_id
from eleval.files.records import read_records
from eleval.files.source import Source

_NO_ID = -1


# Renamed fields let the decoder make mentions directly, at half the cost of converting them.
class _Label(Mention, gc=False):
    entity: str | None = msgspec.field(default=None, name="entity_id")
    key: int | str | None = msgspec.field(default=None, name="id")


class _Prediction(Mention, gc=False):
    entity: str | None = msgspec.field(default=None, name="id")


class _Article(msgspec.Struct, gc=False):
    text: str | None = None
    id: int | str | None = None
    labels: list[_Label] | None = None
    entity_mentions: list[_Prediction] | None = None
    evaluation_span: Span | None = None
    hyperlinks: list[tuple[Span, msgspec.Raw]] | None = None


def read(source: Source) -> Iterator[Document]:
    for line, article in read_records(source, _Article):
        yield Document(
            id=None if article.id == _NO_ID else document_id(article.id),
            text=article.text,
            mentions=cast(list[Mention], article.entity_mentions or []),
            line=line,
            evaluation_span=article.evaluation_span,
            hyperlinks=[span for span, _ in article.hyperlinks or ()],
            labels=cast(list[Mention] | None, article.labels),
        )
