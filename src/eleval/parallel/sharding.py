"""Cutting a stream of documents into even pieces of work."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from typing import TypeVar

from eleval.progress import progress_bar

SHARD_BYTES = 2**20
_WORTH_A_BAR = 16 * 2**20

T = TypeVar("T")


def in_shards(sized: Iterable[tuple[T, int]], label: str, total: int | None) -> Iterator[list[T]]:
    """Lists of items whose sizes add up to about 1 MiB. A large job shows its progress."""
    shard: list[T] = []
    size = done = 0
    advance: Callable[[int], None] | None = None
    with ExitStack() as stack:
        for item, own_size in sized:
            shard.append(item)
            size += own_size
            if size >= SHARD_BYTES:
                yield shard
                done += size
                if advance:
                    advance(size)
                elif done > _WORTH_A_BAR:
                    advance = stack.enter_context(progress_bar(label, total))
                    advance(done)
                shard, size = [], 0
    if shard:
        yield shard
