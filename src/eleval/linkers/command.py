"""A program as a linker: it reads plain documents, and writes its answers, one a line."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
from collections import defaultdict, deque
from collections.abc import Container, Generator, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO

import msgspec
from msgspec.structs import replace

from eleval.corpus.document import document_id
from eleval.files.source import MAX_LINE_BYTES
from eleval.linkers.linker import Answer, Linker, LinkError, Outcome
from eleval.linkers.questions import Question
from eleval.linkers.replies import checked, read_plain
from eleval.linkers.secrets import without_keys
from eleval.problems import InputError, quote
from eleval.settings import Convention

_SECONDS_TO_EXIT = 5


class Command(Linker):
    def __init__(self, command: str, timeout: float, offsets: Convention | None) -> None:
        try:
            self._words = list(map(os.path.expanduser, shlex.split(command)))
        except ValueError as error:
            raise InputError(f"the command cannot be split into words: {error}") from None
        if not self._words or not shutil.which(self._words[0]):
            cause = "the command starts with no program that can be run; check its name"
            raise InputError(f"{cause} (there is no shell: for one, write sh -c '…')")
        self._timeout, self._offsets = timeout, offsets
        self._process: _Process | None = None

    def answers(self, questions: Sequence[Question]) -> Generator[Outcome, None, None]:
        """All go in at once, so the program may buffer, work in batches and answer in any order.

        If it breaks off, the first open document has failed, and it starts again on the others.
        """
        waiting = dict(enumerate(questions))
        while waiting:
            try:
                yield from self._converse(waiting)
            except LinkError as error:
                yield waiting.pop(min(waiting)), error

    def answer(self, question: Question) -> Answer:
        """The program stays alive between calls, so it must answer each line at once."""
        self._process = self._process or _Process(self._words, self._timeout)
        try:
            id = self._process.send(question, 0)
            _, line, seconds = self._process.receive({id})
        except LinkError:
            self.close()
            raise
        outcome = self._read(line, question, seconds)
        if isinstance(outcome, LinkError):
            raise outcome
        return outcome

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._process = None

    def _converse(self, waiting: dict[int, Question]) -> Iterator[Outcome]:
        with closing(_Process(self._words, self._timeout)) as process:
            numbers: defaultdict[str, deque[int]] = defaultdict(deque)
            for number, question in waiting.items():
                numbers[process.send(question, number)].append(number)
            process.end_input()
            while waiting:
                id, line, seconds = process.receive(numbers)
                question = waiting.pop(numbers[id].popleft())
                if not numbers[id]:
                    del numbers[id]
                yield question, self._read(line, question, seconds)
            process.status()  # It may have files of its own to finish.

    def _read(self, line: bytes, question: Question, seconds: float) -> Answer | LinkError:
        try:
            reply = read_plain(line, question)
            return replace(checked(reply, question, self._offsets), seconds=seconds)
        except InputError as error:
            return LinkError(error.cause)
        except LinkError as error:
            return error


class _Head(msgspec.Struct):
    id: str | int | float


class _Process:
    """A thread serves each pipe, so that neither a full nor a silent one can block the job."""

    def __init__(self, words: list[str], timeout: float) -> None:
        self._timeout, self._since = timeout, time.perf_counter()
        environment = os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"}
        try:
            pipe = subprocess.PIPE
            self._child = subprocess.Popen(
                words, stdin=pipe, stdout=pipe, env=environment, start_new_session=True
            )
        except OSError as error:
            raise LinkError(f"the command cannot be started: {error.strerror}") from None
        self._input: SimpleQueue[bytes | None] = SimpleQueue()
        self._output: SimpleQueue[tuple[bytes, float]] = SimpleQueue()
        Thread(target=self._write, args=[self._child.stdin], daemon=True).start()
        Thread(target=self._read, args=[self._child.stdout], daemon=True).start()

    def send(self, question: Question, number: int) -> str:
        """Gives the id that the answer must have."""
        id = str(number) if question.id is None else question.id
        self._input.put(msgspec.json.encode(replace(question, id=id)) + b"\n")
        return id

    def end_input(self) -> None:
        self._input.put(None)

    def receive(self, ids: Container[str]) -> tuple[str, bytes, float]:
        """The next answer's id, its line, and the seconds since the one before."""
        try:
            line, arrived = self._output.get(timeout=self._timeout)
        except Empty:
            cure = "flush after each line, or raise --timeout"
            raise LinkError(f"no answer within {self._timeout:g} s; {cure}") from None
        if not line:
            raise LinkError(f"the command ended without this answer (exit status {self.status()})")
        try:
            id = document_id(msgspec.json.decode(line, type=_Head).id) or ""
        except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError):
            start = quote(without_keys(line.decode(errors="replace").strip()))
            cure = "write one on each line, and logs to standard error"
            raise LinkError(f"{start} is no JSON document with an `id`; {cure}") from None
        if id not in ids:
            raise LinkError(f"the command answered {quote(id)}, which is no open document's id")
        seconds, self._since = arrived - self._since, arrived
        return id, line, seconds

    def status(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(_SECONDS_TO_EXIT)
        return self._child.returncode

    def close(self) -> None:
        """Also ends what the program has started, as the model behind a shell script."""
        self.end_input()
        try:
            self._stop(force=False)  # `docker run` must pass this on to its container.
            self.status()
        finally:
            self._stop(force=True)
            self._child.wait()

    def _stop(self, *, force: bool) -> None:
        if sys.platform == "win32":
            self._child.kill()
        else:
            with suppress(ProcessLookupError, PermissionError):  # None of them is left.
                os.killpg(self._child.pid, signal.SIGKILL if force else signal.SIGTERM)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # `receive` tells of a program that has ended.
            for line in iter(self._input.get, None):
                pipe.write(line)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            for line in iter(partial(pipe.readline, MAX_LINE_BYTES), b""):
                if not line.isspace():
                    self._output.put((line, time.perf_counter()))
        self._output.put((b"", 0))
