"""An input that can be read more than once, compressed or not."""

import codecs
import io
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import IO, Any, TypeVar

from xopen import xopen

from eleval.problems import InputError, OnFault, quote, stop

MAX_LINE_BYTES = 128 * 2**20
MAX_WHOLE_BYTES = 2**30
HEAD_BYTES = 2**16
COMPRESSION_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
NOT_UTF8 = "this is not UTF-8; save the file as UTF-8"

T = TypeVar("T")
U = TypeVar("U")
PathLike = str | os.PathLike[str]


@dataclass(frozen=True)
class Source:
    name: str
    content: Path | bytes
    report: OnFault = stop  # Where a fault goes that need not end the reading.
    parts: tuple["Source", ...] = ()  # Shards that are read as one file; `content` is their folder.

    @classmethod
    def of(cls, path: PathLike) -> "Source":
        name, file = os.fspath(path), Path(path).expanduser()
        if file.is_file() or file.is_dir():
            return cls(name, file)
        try:
            return cls(name, file.read_bytes())  # A pipe can be read only once.
        except OSError as error:
            raise InputError(f"{error.strerror}; check the path", name) from None

    @classmethod
    def of_shards(cls, name: str, files: Sequence[Path]) -> "Source":
        folder = Path(os.path.commonpath([file.absolute().parent for file in files]))
        return cls(name, folder, parts=tuple(cls(str(file), file.absolute()) for file in files))

    @property
    def is_folder(self) -> bool:
        return isinstance(self.content, Path) and self.content.is_dir()

    @property
    def size(self) -> int:
        """The bytes as they are stored."""
        if self.parts:
            return sum(part.size for part in self.parts)
        return len(self.content) if isinstance(self.content, bytes) else self.content.stat().st_size

    @property
    def stem(self) -> str:
        return uncompressed(Path(self.name)).stem

    def reporting_to(self, report: OnFault) -> "Source":
        return replace(self, report=report, parts=tuple(p.reporting_to(report) for p in self.parts))

    def each(
        self, read: Callable[["Source", int, T], U], items: Iterable[tuple[int, T]]
    ) -> Iterator[U]:
        """`read` of each numbered item. A faulty one is reported, and then passed over."""
        for line, item in items:
            try:
                yield read(self, line, item)
            except InputError as fault:
                self.report(fault)

    def members(self, pattern: str) -> list["Source"]:
        """The files of a folder, in name order."""
        paths = sorted(self.content.glob(pattern)) if isinstance(self.content, Path) else []
        return [Source(str(p), p, self.report) for p in paths if p.is_file() and p.name[0] != "."]

    def siblings(self, pattern: str) -> list["Source"]:
        return (
            Source("", self.content.parent).members(pattern)
            if isinstance(self.content, Path)
            else []
        )

    def beside(self, name: str, folder: str = "") -> "Source":
        """A file that this one names. The name cannot lead out of `folder`."""
        if isinstance(self.content, Path) and Path(name).name == name:
            path = self.content.parent / folder / name
            if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on overlong names)
                return Source(os.path.normpath(path), path)
        where = f"in {folder}" if folder else "beside it"
        raise InputError(f"its text {quote(name)} is missing; put that file {where}", self.name)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        target = io.BytesIO(self.content) if isinstance(self.content, bytes) else self.content
        try:
            stream = xopen(target, "rb", threads=0)
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}", self.name) from None
        with stream, io.BufferedReader(_Decompressed(stream, self.name), 2**18) as buffered:
            if buffered.peek(3).startswith(codecs.BOM_UTF8):
                buffered.read(3)
            yield buffered

    @cached_property
    def head(self) -> bytes:
        """The start of the content, for recognising the format."""
        if self.is_folder:
            return b""
        with self.open() as stream:
            return stream.read(HEAD_BYTES)

    def check_line_ends(self) -> None:
        if b"\r" in self.head.rstrip() and b"\n" not in self.head:
            cause = "its lines end in a bare carriage return; save it with LF or CRLF line ends"
            raise InputError(cause, self.name, 1)

    def whole(self) -> bytes:
        with self.open() as stream:
            blocks = list(islice(iter(partial(stream.read, 2**20), b""), MAX_WHOLE_BYTES >> 20))
        if len(blocks) == MAX_WHOLE_BYTES >> 20:
            cause = "this kind of file is read in one piece, of at most 1 GiB; split it"
            raise InputError(cause, self.name)
        return b"".join(blocks)

    def text(self) -> str:
        """With its line ends as they are, since offsets count them."""
        return "".join(line for _, line in self.text_lines())

    def lines(self) -> Iterator[tuple[int, bytes]]:
        """Numbered lines with their line ends."""
        with self.open() as stream:
            for number, line in enumerate(iter(partial(stream.readline, MAX_LINE_BYTES), b""), 1):
                if len(line) == MAX_LINE_BYTES:
                    cause = f"the line is longer than {MAX_LINE_BYTES >> 20} MiB; split it"
                    raise InputError(cause, self.name, number)
                yield number, line

    def text_lines(self) -> Iterator[tuple[int, str]]:
        for number, line in self.lines():
            try:
                yield number, line.decode()
            except UnicodeDecodeError:
                raise InputError(NOT_UTF8, self.name, number) from None


class _Decompressed(io.RawIOBase):
    def __init__(self, stream: Any, name: str) -> None:
        self._stream, self._name = stream, name

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return int(self._stream.fileno())

    def readinto(self, buffer: Any) -> int:
        try:
            return int(self._stream.readinto(buffer))
        except Exception as error:  # Each decompressor has an error class of its own.
            cause = f"it is damaged or cut short ({error}); copy or download it again"
            raise InputError(cause, self._name) from None


def uncompressed(path: Path) -> Path:
    return path.with_suffix("") if path.suffix in COMPRESSION_SUFFIXES else path
