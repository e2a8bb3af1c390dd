"""A dump in blocks of whole records, read on all cores."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, cast

from eleval.files.source import MAX_LINE_BYTES, Source
from eleval.kb.sources.rows import Part
from eleval.parallel.workers import map_shards
from eleval.problems import InputError
from eleval.progress import progress_bar

BLOCK_BYTES = 4 * 2**20


class Block(NamedTuple):
    source: str
    line: int
    content: bytes


def read_blocks(
    source: Source, parse: Callable[[Block], Part], record_end: bytes, dump_end: bytes = b""
) -> Iterator[Part]:
    """`dump_end` is what a whole dump closes with. It is in no block."""
    return map_shards(parse, _blocks(source, record_end, dump_end))


def _blocks(source: Source, record_end: bytes, dump_end: bytes) -> Iterator[Block]:
    path = cast("Path", source.content)
    with (
        path.open("rb") as file,  # Its position tells the progress of a compressed dump too.
        Source(source.name, cast("Path", file)).open() as stream,
        progress_bar(f"Reading {path.name}", path.stat().st_size) as advance,
    ):
        line, done = 1, 0
        held = stream.read(BLOCK_BYTES)
        while more := stream.read(BLOCK_BYTES):
            # The last record waits, since the dump's end may be all that follows it.
            records, end, rest = held.rstrip().rpartition(record_end)
            cut = len(records) + len(end)
            if cut:
                yield Block(source.name, line, held[:cut])
            elif len(rest) > MAX_LINE_BYTES:
                cause = f"a record is longer than {MAX_LINE_BYTES >> 20} MiB; is this a dump?"
                raise InputError(cause, source.name, line)
            line += held.count(b"\n", 0, cut)
            held = held[cut:] + more
            advance(file.tell() - done)
            done = file.tell()
    held = held.rstrip()
    if not held.endswith(dump_end):
        cause = f"the dump is cut short, without its closing {dump_end.decode()}; download it again"
        raise InputError(cause, source.name, line + held.count(b"\n"))
    yield Block(source.name, line, held.removesuffix(dump_end))
