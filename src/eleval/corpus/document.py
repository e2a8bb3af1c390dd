"""Mentions, documents and corpora: all that later stages know of a file."""

import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec

from eleval.corpus.origin import Origin
from eleval.settings import Convention

Span = tuple[int, int]
NO_SPAN = (0, 0)
Score = Annotated[float, msgspec.Meta(ge=-sys.float_info.max)]  # NaN has no order.


class Mention(msgspec.Struct, gc=False):
    """A gold label or a prediction. Its span is [start, end) in code points."""

    span: Span
    entity: str | None = None  # As written. None is no answer, which is not NIL.
    text: str | None = None  # Only where the file states it; it checks the offsets.
    score: Score | None = None
    candidates: tuple[str | None, ...] = ()
    type: str | None = None  # Several are joined by "|".
    name: str | None = None
    optional: bool = False
    coref: bool | None = None
    desc: bool = False  # A description, not a name; optional as well.
    key: int | str | None = None  # What `parent` and `children` refer to.
    parent: int | str | None = None
    children: tuple[int | str, ...] = ()
    line: int = 0  # Only where it is not the document's line.
    placed: bool = True  # False: it had no offsets, and its text is nowhere. Its span is empty.


class Document(msgspec.Struct, gc=False):
    id: str | None
    text: str | None
    mentions: list[Mention]
    line: int = 0
    evaluation_span: Span | None = None
    hyperlinks: list[Span] = []
    labels: list[Mention] | None = None  # The gold that a run carries with it.
    unplaced: list[Mention] = []  # Those that have a `text` or an `entity`, but no offsets.
    linked: str | None = None  # The run's own wording, which `unplaced` has spans in.
    remarks: list[str] = []  # A word for each thing that the reader left out.
    file: str | None = None  # Only where the corpus has several.
    origin: Origin | None = None

    def own_gold(self) -> "Document":
        labels, span = self.labels or [], self.evaluation_span
        return Document(
            self.id, self.text, labels, self.line, span, self.hyperlinks, file=self.file
        )


Packed = tuple[bytes | Document, int, str | None]


class Record(msgspec.Struct, gc=False):
    """A document as far as pairing needs it. Parsing the rest can be left to another process."""

    id: str | None
    text: str | None
    line: int
    size: int  # About its bytes in a file, for cutting the work into even parts.
    content: bytes | Document
    gold_hash: int | None = None  # Of the gold that a run carries with it.
    file: str | None = None  # Only where the corpus has several.

    @classmethod
    def of(cls, document: Document) -> "Record":
        size = len(document.text or "") + 100 * (
            1 + len(document.mentions) + len(document.unplaced)
        )
        return cls(document.id, document.text, document.line, size, document, file=document.file)

    @property
    def packed(self) -> Packed:
        return self.content, self.line, self.file


Parser = Callable[[bytes, str, int], Document]


@dataclass(frozen=True)
class Corpus:
    """Documents on demand, and how to take their offsets and ids.

    Each call of `records` reads afresh, so a stage may repair what it gets in place.
    """

    source: str
    format: str
    records: Callable[[], Iterable[Record]]
    parse: Parser | None = None  # For records whose content is still bytes.
    file: Path | None = None
    parts: tuple["Part", ...] = ()  # Its files, if it comes in shards.
    size: int | None = None  # The sum of its records' sizes, if that shows without reading them.
    labels_only: bool = False  # The mentions are the gold that the file carries.
    offsets: Convention | None = None  # None: code points, unless the file proves otherwise.
    proven_offsets: bool = False  # `offsets` comes from such a proof, not from the user.
    usual_offsets: Convention | None = None  # What the format counts in, where `offsets` is None.
    titles: bool = False  # The format says that bare ids are Wikipedia titles.
    language: str = "en"  # The Wikipedia edition of bare titles.

    @property
    def files(self) -> list[Path]:
        """Its file or folder; or its shards, since a glob leaves the rest of their folder free."""
        if self.file is None:
            return []
        return [self.file / part.name for part in self.parts] or [self.file]

    @property
    def is_elevant(self) -> bool:
        """These files spell NIL `Unknown`, and mask licensed text with `*`."""
        return self.format == "elevant"

    @property
    def ranked(self) -> bool:
        """Whether candidates come best first. ELEVANT sorts them as strings."""
        return not self.is_elevant

    @property
    def omits_empty_documents(self) -> bool:
        return self.format in ("neleval", "tac")

    @property
    def lacks_ids(self) -> bool:
        """Its documents have neither id nor text, and go by their files' names."""
        return self.format in ("tagme", "babelfy")

    def documents(self) -> Iterator[Document]:
        return (self.load(record.packed) for record in self.records())

    def load(self, packed: Packed) -> Document:
        content, line, file = packed
        if isinstance(content, bytes):
            assert self.parse is not None
            content = self.parse(content, file or self.source, line)
        content.file = file
        return content.own_gold() if self.labels_only else content

    def without_content(self) -> "Corpus":
        """What another process needs to load records that are sent to it."""
        return replace(self, records=tuple, parts=())


class Part(NamedTuple):
    """One file of a corpus in shards, which another machine can read by itself."""

    name: str  # From the folder that all the shards are in.
    records: Callable[[], Iterable[Record]]


def document_id(written: str | int | float | None) -> str | None:
    """Ids are opaque: 7 and "7" are one id, since tables have no types, but "007" is another."""
    if type(written) is float and written.is_integer():
        written = int(written)
    return None if written is None else str(written) or None


def same_text(text: str, other: str, masked: bool) -> bool:
    if text == other:
        return True
    return masked and len(text) == len(other) and first_difference(text, other, masked) is None


def first_difference(text: str, other: str, masked: bool) -> int | None:
    """Where two texts part. If they may be `masked`, `*` matches any character."""
    for position, (ours, theirs) in enumerate(zip(text, other, strict=False)):
        if ours != theirs and not (masked and "*" in (ours, theirs)):
            return position
    return None if len(text) == len(other) else min(len(text), len(other))
