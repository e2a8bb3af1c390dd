"""A parallel map that can be left at once. The standard pool waits for its stalled calls."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Thread
from typing import TypeVar

T = TypeVar("T")
U = TypeVar("U")


def in_threads(work: Callable[[T], U], items: Sequence[T], threads: int) -> Iterator[U]:
    """Results as they come. A new item starts only when the caller has taken a result."""
    waiting: SimpleQueue[T | None] = SimpleQueue()
    finished: SimpleQueue[Future[U]] = SimpleQueue()

    def serve() -> None:
        while (item := waiting.get()) is not None:
            result: Future[U] = Future()
            try:
                result.set_result(work(item))
            except BaseException as error:
                result.set_exception(error)
            finished.put(result)

    try:
        for item in items[:threads]:
            waiting.put(item)
            Thread(target=serve, daemon=True).start()
        for following in range(threads, threads + len(items)):
            yield finished.get().result()
            if following < len(items):
                waiting.put(items[following])
    finally:
        for _ in range(threads):
            waiting.put(None)
