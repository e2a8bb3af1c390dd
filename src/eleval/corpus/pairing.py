"""Which document of a run answers which gold document: by id, or else by text."""

import pickle
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import IO

import msgspec

from eleval.corpus.document import Corpus, Document, Record, first_difference, same_text
from eleval.problems import InputError, OnFault, plural, quote, stop

_AIDA_ID = re.compile(r"(\d+)test[ab]\b.*")
_SHELF_IN_MEMORY = 64 * 2**20


# The gold document's position, the document unless the answer carries it, and the answer.
Match = tuple[int, Record | None, Record | None]
_Place = tuple[str | None, int]  # The file, where there are several, and the line.


def pair_with_own_gold(run: Corpus, on_fault: OnFault = stop) -> Iterator[Match]:
    first_places: dict[int, _Place] = {}
    for position, answer in enumerate(run.records()):
        if answer.gold_hash is None:
            cause = "this document carries no gold labels; name the benchmark with --gold"
            raise InputError(cause, answer.file or run.source, answer.line)
        if answer.id is not None:
            identity = hash((answer.id, answer.text, answer.gold_hash))
            place = answer.file, answer.line
            if (first := first_places.setdefault(identity, place)) is not place:
                on_fault(_repeated(answer, first, run.source))
        yield position, None, answer


def pair_documents(gold: Corpus, run: Corpus, on_fault: OnFault = stop) -> Iterator[Match]:
    """The pairs in the run's order, then the gold documents that have no answer."""
    with tempfile.SpooledTemporaryFile(_SHELF_IN_MEMORY) as shelf:
        index = _GoldIndex(gold, run, shelf, on_fault)
        anonymous = 0
        for answer in run.records():
            anonymous += answer.id is None and answer.text is None
            try:
                yield index.take(answer)
            except InputError as fault:
                if fault.source != (answer.file or run.source):
                    raise
                on_fault(fault)
        yield from index.unanswered()
        if index.outsiders and len(index.outsiders) == index.taken:
            on_fault(index.not_in_gold(index.outsiders[0]))
        if anonymous not in (0, len(index.entries)):
            cause = (
                f"{plural(anonymous, 'document')} without id or text cannot pair by position "
                f"with the gold's {len(index.entries):,}; give each an id"
            )
            on_fault(InputError(cause, run.source))


class _Entry(msgspec.Struct, gc=False):
    """What stays in memory of a gold document."""

    position: int
    id: str | None
    file: str | None
    line: int
    text_hash: int | None
    length: int
    shelved_at: int | None = None
    answered_in: str | None = None
    answered_on: int | None = None
    by_id_alone: bool = False


class _GoldIndex:
    """Reads the gold only as far as the run needs. Records passed over wait on a shelf."""

    def __init__(self, gold: Corpus, run: Corpus, shelf: IO[bytes], on_fault: OnFault) -> None:
        self._gold, self._run, self._shelf = gold, run, shelf
        self._on_fault = on_fault
        self._unread = iter(gold.records())
        self._newest: Record | None = None
        self._masked = False
        self.taken = 0
        self.outsiders: list[Record] = []  # Taken for gold documents without mentions.
        self._by_id: dict[str, _Entry] = {}  # The first with each id.
        self._twins: dict[str, dict[int | None, _Entry]] = {}  # All that share an id, by text.
        self.entries: list[_Entry] = []

    def take(self, answer: Record) -> Match:
        entry = self._find(answer)
        self.taken += 1
        if entry is None:
            self.outsiders.append(Record(answer.id, None, answer.line, 0, b"", file=answer.file))
            empty = Document(answer.id, None, [], remarks=["only_in_run"])
            return len(self.entries) + len(self.outsiders), Record.of(empty), answer
        if entry.answered_on is not None:
            raise _repeated(answer, (entry.answered_in, entry.answered_on), self._run.source)
        entry.answered_in, entry.answered_on = answer.file, answer.line
        entry.by_id_alone = answer.text is None
        return entry.position, self._record(entry), answer

    def unanswered(self) -> Iterator[Match]:
        for entry in self.entries:
            if entry.answered_on is None:
                yield entry.position, self._record(entry), None
        while self._read_next(keep=False):
            yield self.entries[-1].position, self._record(self.entries[-1]), None
        for name, twins in self._twins.items():
            if any(entry.by_id_alone for entry in twins.values()):
                self._on_fault(self._ambiguous_id(name))

    def _find(self, answer: Record) -> _Entry | None:
        if answer.id is None and answer.text is None:
            return self._by_position(answer)
        if answer.id is not None and (entry := self._by_own_id(answer.id, answer)):
            return entry
        while self._read_next():
            pass
        # AIDA counts its documents from 1, and the masked copy from 0.
        aida = _AIDA_ID.fullmatch(answer.id or "") if self._masked else None
        if aida and (entry := self._by_own_id(str(int(aida[1]) - 1), answer)):
            return entry
        if self._run.lacks_ids and len(self.entries) == 1:
            return self.entries[0]
        if self._gold.omits_empty_documents and answer.id is not None:
            return None
        return self._by_same_text(answer)

    def not_in_gold(self, answer: Record) -> InputError:
        known = next((quote(name) for name in self._by_id), None)
        what = "this document" if answer.id is None else f"document {quote(answer.id)}"
        cure = f"use the gold's ids, such as {known}" if known else "use the gold's texts"
        cure += " (a saved reply's id is its file's name)" * self._run.lacks_ids
        return self._fault(f"{what} is not in {self._gold.source}; {cure}", answer)

    def _by_own_id(self, name: str, answer: Record) -> _Entry | None:
        while True:
            first = self._by_id.get(name)
            if name in self._twins:
                if entry := self._twins[name].get(_text_hash(answer)):
                    return entry
            elif first and self._agrees(first, answer):
                return first
            if not self._read_next():
                break
        if first is None:
            return None
        if answer.text is None:
            raise self._ambiguous_id(name)
        ours = self._record(first).text or ""
        at = first_difference(ours, answer.text, self._masked) or 0
        raise self._fault(
            f"the text of document {quote(name)} differs from the gold's at character {at}: "
            f"{quote(answer.text[at : at + 20])} against {quote(ours[at : at + 20])}; "
            "run the linker on the gold's text, unchanged",
            answer,
        )

    @cached_property
    def _by_text(self) -> dict[int | None, list[_Entry]]:
        """Asked for only once the whole gold is read, and by few jobs."""
        entries = defaultdict(list)
        for entry in self.entries:
            entries[entry.text_hash].append(entry)
        return entries

    def _by_same_text(self, answer: Record) -> _Entry:
        twins: list[_Entry] = []
        if answer.text is not None:
            twins = self._by_text.get(hash(answer.text), [])
            if not twins and self._masked:
                twins = [entry for entry in self.entries if self._agrees(entry, answer)]
        if not twins:
            raise self.not_in_gold(answer)
        if len(twins) > 1:
            raise self._fault(
                f"the gold has this text twice, on lines {twins[0].line} and {twins[1].line}; "
                "give the documents the same ids in both files",
                answer,
            )
        return twins[0]

    def _by_position(self, answer: Record) -> _Entry:
        if self.taken == len(self.entries) and not self._read_next():
            raise self._fault("the run has more documents than the gold; give each an id", answer)
        entry = self.entries[self.taken]
        if entry.id is not None or entry.text_hash is not None:
            raise self._fault("this document has neither id nor text; give it the gold's", answer)
        return entry

    def _agrees(self, entry: _Entry, answer: Record) -> bool:
        if answer.text is None or entry.text_hash in (None, hash(answer.text)):
            return True
        if not self._masked or entry.length != len(answer.text):
            return False
        return same_text(self._record(entry).text or "", answer.text, masked=True)

    def _read_next(self, keep: bool = True) -> bool:
        document = next(self._unread, None)
        if document is None:
            return False
        if keep and self._newest is not None and self.entries[-1].answered_on is None:
            self.entries[-1].shelved_at = self._shelf.seek(0, 2)
            pickle.dump(self._newest, self._shelf)
        text = document.text
        id, file, line = document.id, document.file, document.line
        entry = _Entry(len(self.entries), id, file, line, _text_hash(document), len(text or ""))
        self._newest = document
        self._masked = self._masked or (self._gold.is_elevant and "***" in (text or ""))
        self.entries.append(entry)
        if id is not None and (first := self._by_id.setdefault(id, entry)) is not entry:
            twins = self._twins.get(id) or {first.text_hash: first}
            if (same := twins.setdefault(entry.text_hash, entry)) is entry:
                self._twins[id] = twins
            else:
                self._on_fault(_repeated(document, (same.file, same.line), self._gold.source))
        return True

    def _record(self, entry: _Entry) -> Record:
        if entry is self.entries[-1] and self._newest is not None:
            return self._newest
        if entry.shelved_at is None:  # Answered and gone: only a message asks for it again.
            return next(d for at, d in enumerate(self._gold.records()) if at == entry.position)
        self._shelf.seek(entry.shelved_at)
        document: Record = pickle.load(self._shelf)
        return document

    def _ambiguous_id(self, name: str) -> InputError:
        first, second, *_ = self._twins[name].values()
        cause = (
            f"the id {quote(name)} stands on {_spelt((first.file, first.line))} too, and the run "
            "has no texts to tell the documents apart; give each document its own id"
        )
        return InputError(cause, second.file or self._gold.source, second.line)

    def _fault(self, cause: str, answer: Record) -> InputError:
        return InputError(cause, answer.file or self._run.source, answer.line)


def _text_hash(record: Record) -> int | None:
    return None if record.text is None else hash(record.text)


def _spelt(place: _Place) -> str:
    file, line = place
    return f"line {line}" + (f" of {file}" if file else "")


def _repeated(document: Record, first: _Place, source: str) -> InputError:
    what = "this document" if document.id is None else f"document {quote(document.id)}"
    cause = f"{what} is repeated from {_spelt(first)}; keep one, or give each its own id"
    return InputError(cause, document.file or source, document.line)
