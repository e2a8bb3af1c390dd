"""KILT: a line is a text with one marked mention."""

import re

import msgspec

from eleval.corpus.document import Document, Mention, document_id
from eleval.files.records import decode
from eleval.files.source import Source
from eleval.problems import InputError

MARK = "[START_ENT]"
_MARKS = re.compile(r"\[START_ENT\] ?| ?\[END_ENT\]")


class _Page(msgspec.Struct):
    title: str | None = None


class _Output(msgspec.Struct):
    answer: str | None = None
    provenance: list[_Page] = []


class _Meta(msgspec.Struct):
    mention: str | None = None


class _Line(msgspec.Struct):
    input: str
    id: str | int | None = None
    output: list[_Output] = []
    meta: _Meta | None = None


def parse(source: Source, line: int, content: bytes) -> Document:
    record = decode(content, _Line, source.name, line)
    parts = _MARKS.split(record.input)
    if len(parts) != 3:
        cause = "`input` must mark one mention with [START_ENT] and [END_ENT]; correct it"
        raise InputError(cause, source.name, line)
    span = len(parts[0]), len(parts[0]) + len(parts[1])
    mention = Mention(span, None, record.meta.mention if record.meta else None)
    if record.output:
        titles = tuple([page.title for page in record.output[0].provenance if page.title])
        mention.entity = titles[0] if titles else record.output[0].answer
        mention.candidates = titles if len(titles) > 1 else ()
    return Document(document_id(record.id), "".join(parts), [mention], line)
