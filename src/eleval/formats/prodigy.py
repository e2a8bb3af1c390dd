"""Prodigy's export of a choice among entities: a line for each mention."""

from collections.abc import Iterator

import msgspec

from eleval.corpus.document import Document, Mention, document_id
from eleval.files.records import read_records
from eleval.files.source import Source
from eleval.formats.building import add_any_of
from eleval.problems import InputError


class _Span(msgspec.Struct):
    start: int
    end: int
    text: str | None = None


class _Task(msgspec.Struct):
    text: str
    answer: str
    spans: list[_Span] = []
    accept: list[str | int] = []
    input_hash: int | None = msgspec.field(default=None, name="_input_hash")


def read(source: Source) -> Iterator[Document]:
    documents: dict[str, Document] = {}
    for line, task in read_records(source, _Task):
        document = documents.setdefault(
            task.text, Document(document_id(task.input_hash), task.text, [], line)
        )
        if not (task.answer == "accept" and task.accept and task.spans):
            document.remarks.append("not_accepted")
        elif len(task.spans) > 1:
            cause = f"one answer stands for {len(task.spans)} spans; give each span its own line"
            source.report(InputError(cause, source.name, line))
        else:
            (span,) = task.spans
            mention = Mention((span.start, span.end), None, span.text, line=line)
            add_any_of(document.mentions, mention, list(map(str, task.accept)))
    return iter(documents.values())
