"""A long text file as blocks of whole lines, so that memory stays flat under any compression."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import IO

import numpy as np
import polars as pl

from eleval.dictionaries.entries import Batch, Part, Parts
from eleval.dictionaries.faults import SKIP, Faults, checked
from eleval.files.source import MAX_LINE_BYTES, NOT_UTF8, Source
from eleval.problems import InputError

BLOCK_BYTES = 2**23


@dataclass(frozen=True)
class Block:
    source: str
    first_line: int
    # After a line break of its own: Polars would take some first bytes for a compression's mark.
    content: bytes

    @classmethod
    def of(cls, source: str, first_line: int, *pieces: bytes | memoryview) -> "Block":
        return cls(source, first_line, b"".join([b"\n", *pieces]))

    def cells(self, separator: str, width: int) -> pl.DataFrame:
        """A row for each line, split without regard to quotes."""
        return pl.read_csv(
            self.content,
            has_header=False,
            schema={str(at): pl.String for at in range(width)},
            separator=separator,
            quote_char=None,
            missing_columns="insert",
            truncate_ragged_lines=True,
        )[1:]

    def lines(self) -> pl.Series:
        return pl.read_lines(self.content).to_series()[1:]

    def checked(self, rows: pl.DataFrame, faults: Faults, filler: str = "") -> Batch:
        """Of a row for each line. Lines of nothing but spaces and `filler` are no fault."""
        return checked(rows, faults, self.lines, self.source, self.first_line, filler)

    def parsed(self, parse: Callable[["Block"], Batch]) -> Batch:
        """Polars refuses a whole block for one byte that is not UTF-8, and names no line."""
        try:
            return parse(self)
        except pl.exceptions.ComputeError:
            lines = self.content.split(b"\n")
            if not (broken := [at for at, line in enumerate(lines) if not _is_utf8(line)]):
                raise
        for at in broken:
            lines[at] = b""
        batch = parse(replace(self, content=b"\n".join(lines)))
        fault = InputError(f"{NOT_UTF8}, {SKIP}", self.source, self.first_line + broken[0] - 1)
        first = min(fault, batch.first_fault or fault, key=lambda error: error.line)
        return Batch(batch.rows, batch.malformed + len(broken), first)


def parse_blocks(source: Source, parse: Callable[[Block], Batch], skip_lines: int = 0) -> Parts:
    line = skip_lines + 1
    buffer = np.empty(BLOCK_BYTES, np.uint8)  # Fresh memory costs more than the copying does.
    with source.open() as stream:
        for _ in range(skip_lines):
            stream.readline(MAX_LINE_BYTES)
        while size := stream.readinto(buffer):  # type: ignore[attr-defined]
            rest = stream.readline(MAX_LINE_BYTES)
            breaks = int(np.count_nonzero(buffer[:size] == ord("\n")))
            if len(rest) == MAX_LINE_BYTES:
                cause = f"the line is longer than {MAX_LINE_BYTES >> 20} MiB; split it"
                raise InputError(cause, source.name, line + breaks)
            block = Block.of(source.name, line, buffer[:size].data, rest)
            yield Part(partial(block.parsed, parse), _done(stream))
            line += breaks + 1


def patch(column: pl.Series, rows: pl.Series, mend: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """For a slow step that only a few rows need."""
    if not rows.any():
        return column
    old = column.filter(rows)
    new = mend(old)
    return column if new.equals(old) else column.clone().scatter(rows.arg_true(), new)


def _is_utf8(line: bytes) -> bool:
    return line.decode(errors="ignore").encode() == line


def _done(stream: IO[bytes]) -> float:
    """By the position in the file itself, which a compressed stream does not tell."""
    try:
        return os.lseek(stream.fileno(), 0, os.SEEK_CUR) / os.fstat(stream.fileno()).st_size
    except OSError:  # It is in memory.
        return 0
