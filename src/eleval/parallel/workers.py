"""The same function over many shards, on all cores if there is enough to do."""

import gc
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from eleval.problems import InputError

Shard = TypeVar("Shard")
Part = TypeVar("Part")
Pool = tuple[Callable[[Any], Future[Any]], int]  # How to submit a shard, and how many run at once.

# Starting the processes costs about as much as this many shards.
MIN_SHARDS = 8
# One process reads for all, and cannot feed more than these.
MAX_WORKERS = 8

_work: Callable[[Any], Any]


def map_shards(
    work: Callable[[Shard], Part], shards: Iterable[Shard], scheduler: str | None = None
) -> Iterator[Part]:
    """`work` of each shard, in order. Only a few shards are in memory at a time."""
    if scheduler is not None:
        from eleval.parallel.cluster import dask_pool

        return _in_pool(dask_pool(work, scheduler), shards)
    shards = iter(shards)
    first = list(islice(shards, MIN_SHARDS))
    count = _worker_count() if len(first) == MIN_SHARDS else 1
    shards = chain(iter(first), shards)
    del first
    return map(work, shards) if count == 1 else _in_pool(_local_pool(work, count), shards)


def _in_pool(pool: AbstractContextManager[Pool], shards: Iterable[object]) -> Iterator[Any]:
    running: deque[Future[Any]] = deque()
    with pool as (submit, size):
        try:
            for shard in shards:
                running.append(submit(shard))
                if len(running) > 3 * size:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        finally:
            for future in running:
                future.cancel()


def _worker_count() -> int:
    from multiprocessing import current_process

    from loky import cpu_count

    if current_process().daemon:  # Such a process may have no children.
        return 1
    wanted = os.environ.get("ELEVAL_WORKERS") or str(min(cpu_count(), MAX_WORKERS))
    if not wanted.isdecimal() or int(wanted) == 0:
        raise InputError(f"ELEVAL_WORKERS is {wanted!r}; set it to a number from 1 up")
    return int(wanted)


@contextmanager
def _local_pool(work: Callable[[Any], Any], count: int) -> Iterator[Pool]:
    # Unlike the standard pool, loky's neither forks threads nor imports the user's script again.
    from loky import BrokenProcessPool, ProcessPoolExecutor

    one_thread = {"OPENBLAS_NUM_THREADS": "1", "POLARS_MAX_THREADS": "1"}
    start = partial(_start, work, os.getpid())
    try:
        with ProcessPoolExecutor(count, initializer=start, env=one_thread) as pool:
            yield partial(pool.submit, _run), count
    except BrokenProcessPool:
        cure = "free some memory, or set ELEVAL_WORKERS=1"
        raise InputError(f"a worker process died, likely for want of memory; {cure}") from None


def _start(work: Callable[[Any], Any], parent: int) -> None:
    global _work
    _work = work
    gc.disable()  # Shards make many objects and no cycles; loky collects between tasks.
    gc.freeze()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The main process answers Ctrl-C for all.
    if os.name == "posix":
        threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """A main process that is killed cannot stop its workers."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _run(shard: object) -> Any:
    return _work(shard)
