"""Finished answers, kept on disk line by line, so that a job can go on after any end."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import msgspec

from eleval.formats.plain import PlainMention
from eleval.linkers.linker import Answer
from eleval.linkers.questions import Question
from eleval.problems import InputError

FORMAT = 1  # Of what a run records of its linker.
# These change how long an answer takes, and not what it is.
_FREE_TO_CHANGE = ("concurrency",)


class Line(msgspec.Struct, gc=False, omit_defaults=True, kw_only=True):
    """A document of a run. `plain.parse` reads the last fields as its `Origin`."""

    id: str | None = None
    text: str
    mentions: list[PlainMention]
    question: str  # A digest of all that the linker was shown.
    seconds: float
    unusable: dict[str, int] = {}
    linker: dict[str, Any]


def journal_path(run: Path) -> Path:
    return run.with_name(f"{run.name}.partial")


def digest(question: Question) -> str:
    return hashlib.blake2b(msgspec.json.encode(question), digest_size=8).hexdigest()


class Journal:
    """Its file is a run in its own right, of the documents that are answered so far."""

    def __init__(self, run: Path | None, linker: dict[str, Any], questions: set[str]) -> None:
        self.path = run and journal_path(run)
        self.lines: dict[str, Line] = {}
        self._linker = msgspec.json.decode(msgspec.json.encode(linker))
        self._file: IO[bytes] | None = None
        if run and self.path:
            try:
                whole = self._read(self.path, questions) if self.path.exists() else 0
                self.path.touch(run.stat().st_mode if run.is_file() else 0o666)
                self._file = self.path.open("ab")
                self._file.truncate(whole)
            except OSError as error:
                raise InputError(f"cannot be written: {error.strerror}", str(self.path)) from None

    def line(self, key: str, question: Question, answer: Answer) -> Line:
        return Line(
            id=question.id,
            text=question.text,
            mentions=answer.mentions,
            question=key,
            seconds=round(answer.seconds, 6),
            unusable=answer.unusable,
            linker=self._linker,
        )

    def add(self, key: str, question: Question, answer: Answer) -> None:
        self.lines[key] = line = self.line(key, question, answer)
        if self._file:
            try:
                self._file.write(msgspec.json.encode(line) + b"\n")
                self._file.flush()
            except OSError as error:
                raise InputError(f"cannot be written: {error.strerror}", str(self.path)) from None

    def close(self) -> None:
        if self._file:
            with suppress(OSError):  # `add` has told of it.
                self._file.close()
        if not self.lines:
            self.discard()

    def discard(self) -> None:
        if self.path:
            self.path.unlink(missing_ok=True)

    def _read(self, path: Path, questions: set[str]) -> int:
        """Gives the size of its whole lines. A kill can leave a part of one more."""
        size = 0
        with path.open("rb") as file:
            for number, content in enumerate(file, 1):
                if not content.endswith(b"\n") and content.startswith(b"{"):
                    break
                try:
                    line = msgspec.json.decode(content, type=Line)
                except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError):
                    cause = "this is no answer of `eleval link`; delete the line, or move the file"
                    raise InputError(cause, str(path), number) from None
                if line.linker.get("format") != FORMAT:
                    cause = "a later release began this run; upgrade eleval, or delete this file"
                    raise InputError(cause, str(path), number)
                if difference := self._difference(line, questions):
                    cure = "repeat the first command, write to another name, or delete this file"
                    cause = f"this unfinished run has {difference}; {cure}"
                    raise InputError(cause, str(path), number)
                self.lines[line.question] = line
                size += len(content)
        return size

    def _difference(self, line: Line, questions: set[str]) -> str | None:
        for name in {**line.linker, **self._linker}:
            theirs, ours = line.linker.get(name), self._linker.get(name)
            if theirs != ours and name not in _FREE_TO_CHANGE:
                return f"other settings: its {name} is {theirs!r}, not {ours!r}"
        return None if line.question in questions else "other documents, spans or candidates"
