"""An input that can be read more than once, compressed or not."""

import codecs
import io
import lzma
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import IO, cast

from xopen import xopen

from eleval.problems import InputError

MAX_LINE_BYTES = 128 * 2**20
HEAD_BYTES = 2**16
COMPRESSION_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
NOT_UTF8 = "this is not UTF-8; save the file as UTF-8"

PathLike = str | os.PathLike[str]


@dataclass(frozen=True)
class Source:
    name: str
    content: Path | bytes

    @classmethod
    def of(cls, path: PathLike) -> "Source":
        name, file = os.fspath(path), Path(path).expanduser()
        if file.is_file() or file.is_dir():
            return cls(name, file)
        try:
            return cls(name, file.read_bytes())  # A pipe can be read only once.
        except OSError as error:
            raise InputError(f"{error.strerror}; check the path", name) from None

    @property
    def is_folder(self) -> bool:
        return isinstance(self.content, Path) and self.content.is_dir()

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        target = io.BytesIO(self.content) if isinstance(self.content, bytes) else self.content
        try:
            with xopen(target, "rb", threads=0) as stream:
                yield io.BufferedReader(cast("io.RawIOBase", stream), 2**18)
        except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
            cause = getattr(error, "strerror", None) or f"it is damaged or cut short ({error})"
            raise InputError(f"cannot be read: {cause}", self.name) from None

    @cached_property
    def head(self) -> bytes:
        """The start of the content, for recognising the format."""
        if self.is_folder:
            return b""
        with self.open() as stream:
            return stream.read(HEAD_BYTES).removeprefix(codecs.BOM_UTF8)

    def lines(self) -> Iterator[tuple[int, bytes]]:
        """Numbered lines with their line ends."""
        with self.open() as stream:
            for number, line in enumerate(iter(partial(stream.readline, MAX_LINE_BYTES), b""), 1):
                if len(line) == MAX_LINE_BYTES:
                    cause = f"the line is longer than {MAX_LINE_BYTES >> 20} MiB; split it"
                    raise InputError(cause, self.name, number)
                yield number, line.removeprefix(codecs.BOM_UTF8) if number == 1 else line

    def text_lines(self) -> Iterator[tuple[int, str]]:
        for number, line in self.lines():
            try:
                yield number, line.decode()
            except UnicodeDecodeError:
                raise InputError(NOT_UTF8, self.name, number) from None
