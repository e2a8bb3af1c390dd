"""A dictionary in any format, as batches of entries."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeVar

import polars as pl

from eleval.problems import InputError
from eleval.progress import progress_bar

T = TypeVar("T")
Weight = Literal["count", "probability"]

ENTRIES = pl.Schema({"surface": pl.String, "entity": pl.String, "weight": pl.Float64})
# One thread reads for all, and cannot feed more than these.
MAX_THREADS = 8
_STEPS = 1000


class Batch(NamedTuple):
    """The sound rows of a part of a file, as written, and what was wrong with the others."""

    rows: pl.DataFrame
    malformed: int = 0
    first_fault: InputError | None = None


class Part(NamedTuple):
    """Cutting a file into parts is quick. Parsing them is left to other threads."""

    parse: Callable[[], Batch]
    done: float  # The share of the file that is read.


Parts = Iterator[Part]


@dataclass(frozen=True)
class Dictionary:
    """Rows have at least the columns of `ENTRIES`. Where `weight` is None, that one is null."""

    source: str
    format: str
    weight: Weight | None
    parts: Callable[[], Parts]
    titles: bool = False  # The format says that bare ids are Wikipedia titles.
    unread: tuple[str, ...] = ()  # The other columns of a table without weights.
    shards: tuple["Dictionary", ...] = ()  # Its files, if it has several. These can be pickled.


def joined(source: str, shards: Sequence[Dictionary]) -> Dictionary:
    """The files of one dictionary."""
    first = shards[0]
    if odd := next((shard for shard in shards if shard.weight != first.weight), None):
        cause = f"its weights are of another kind than those of {first.source}; use one for all"
        raise InputError(cause, odd.source)

    def parts() -> Parts:
        for at, shard in enumerate(shards):
            yield from (Part(parse, (at + done) / len(shards)) for parse, done in shard.parts())

    return replace(first, source=source, parts=parts, shards=tuple(shards))


def map_parts(
    parts: Parts, work: Callable[[pl.DataFrame], T], skip_malformed: bool
) -> Iterator[tuple[T, int]]:
    """`work` of each batch's rows, and the number of lines skipped; in order, on all cores."""

    def run(part: Part) -> tuple[T, int]:
        batch = part.parse()
        if batch.first_fault and not skip_malformed:
            raise batch.first_fault
        return work(batch.rows), batch.malformed

    # Polars lets go of Python's lock, so threads do, and no block is copied to a process.
    threads = min(pl.thread_pool_size(), MAX_THREADS)
    with ThreadPoolExecutor(threads) as pool:
        running: deque[Future[tuple[T, int]]] = deque()
        for part in parts:
            running.append(pool.submit(run, part))
            if len(running) > threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def map_batches(
    source: str, parts: Parts, work: Callable[[pl.DataFrame], T], skip_malformed: bool = False
) -> Iterator[tuple[T, int]]:
    """`map_parts` under a progress bar."""
    with progress_bar(f"Reading {source}", _STEPS) as advance:
        yield from map_parts(_advancing(parts, advance), work, skip_malformed)


def _advancing(parts: Parts, advance: Callable[[int], None]) -> Parts:
    steps = 0
    for part in parts:
        advance(int(part.done * _STEPS) - steps)
        steps = int(part.done * _STEPS)
        yield part
