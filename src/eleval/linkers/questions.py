"""What a linker gets to see of a document. Nothing else of the gold is kept."""

from collections import Counter
from collections.abc import Iterable, Iterator

import msgspec

from eleval.corpus.document import Corpus, Document, Span, document_id
from eleval.corpus.offsets import converter
from eleval.files.records import read_records
from eleval.files.source import Source
from eleval.problems import InputError, quote
from eleval.settings import Convention, Task


class Given(msgspec.Struct, gc=False, omit_defaults=True):
    """A span to disambiguate. Candidates come best first, and their names in the same order."""

    start: int
    end: int
    mention: str
    candidates: list[str] | None = None
    candidate_names: list[str | None] | None = None

    @property
    def span(self) -> Span:
        return self.start, self.end


class Question(msgspec.Struct, gc=False):
    """As JSON, it is a plain document."""

    id: str | None
    text: str
    mentions: list[Given]


def ask(document: Document, task: Task, source: str) -> Question:
    """The spans are those of the roots, each once and in the order of the text."""
    text = _readable(document.text, document.file or source, document.line)
    labels = document.mentions if task == "disambiguation" else []
    spans = sorted({label.span for label in labels if label.parent is None})
    return Question(document.id, text, [Given(start, end, text[start:end]) for start, end in spans])


def needs_linker(question: Question, task: Task) -> bool:
    """Spotlight refuses a blank text, and REL takes no spans as a call to find its own."""
    return bool(question.mentions if task == "disambiguation" else question.text.strip())


class _Written(msgspec.Struct, gc=False):
    start: int
    end: int
    mention: str | None = None
    candidates: list[str | int] | None = None
    candidate_names: list[str | None] | None = None


class _Prepared(msgspec.Struct, gc=False):
    text: str | None = None
    id: str | int | float | None = None
    mentions: list[_Written] | None = None


class _Label(msgspec.Struct, gc=False):
    entity: str | int | None = None


class _Labelled(msgspec.Struct, gc=False):
    mentions: list[_Label] | None = None
    linked: str | None = None


def has_answers(source: Source) -> bool:
    """Whether plain documents name any entity. If not, they are questions already."""
    return any(
        document.linked or any(label.entity is not None for label in document.mentions or ())
        for _, document in read_records(source, _Labelled)
    )


def read_questions(source: Source, offsets: Convention | None) -> Iterator[Question]:
    for line, document in read_records(source, _Prepared):
        text = _readable(document.text, source.name, line)
        mentions = document.mentions or []
        if convert := converter(offsets or "codepoints", text):
            for written in mentions:
                written.start, written.end = convert((written.start, written.end))
        given = [_given(written, text, source.name, line) for written in mentions]
        yield Question(document_id(document.id), text, given)


def check_given(span: Span, stated: str | None, text: str, source: str, line: int) -> None:
    start, end = span
    if not 0 <= start < end <= len(text):
        cause = f"span [{start},{end}) is no part of the text (length {len(text)})"
    elif stated not in (None, text[start:end]):
        found = quote(text[start:end])
        cause = f"span [{start},{end}) is {quote(stated or '')}, but the text there is {found}"
    else:
        return
    raise InputError(f"{cause}; count in code points from 0, with exclusive ends", source, line)


def mention_texts(questions: Iterable[Question]) -> set[str]:
    return {given.mention for question in questions for given in question.mentions}


def refuse_masked(questions: list[Question], corpus: Corpus) -> None:
    """Bullets and rules are asterisks too, but they are few, or of few lengths."""
    if any("***" in question.text for question in questions):
        words = Counter(word for question in questions for word in question.text.split())
        masks = [count for word, count in words.items() if not word.strip("*")]
        if sum(masks) >= words.total() / 10 and (corpus.is_elevant or len(masks) >= 5):
            cause = "the text is masked with `*`, so a linker cannot read it; use a licensed copy"
            raise InputError(cause, corpus.source)


def _given(written: _Written, text: str, source: str, line: int) -> Given:
    start, end, names = written.start, written.end, written.candidate_names
    check_given((start, end), written.mention, text, source, line)
    candidates = None if written.candidates is None else list(map(str, written.candidates))
    if names is not None and len(names) != len(candidates or ()):
        cause = "`candidate_names` and `candidates` differ in length; give one name, or null, each"
        raise InputError(cause, source, line)
    return Given(start, end, text[start:end], candidates, names)


def _readable(text: str | None, source: str, line: int) -> str:
    if text is None:
        cause = "this document has no text for a linker to read; use a format that holds it"
        raise InputError(cause, source, line)
    return text
