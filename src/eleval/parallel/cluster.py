"""The same function over many shards, on the workers of a Dask scheduler."""

import pickle
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from eleval.problems import InputError, need_extra
from eleval.version import __version__

CONNECT_SECONDS = 10


@contextmanager
def dask_pool(
    work: Callable[[Any], Any], address: str
) -> Iterator[tuple[Callable[[Any], Any], int]]:
    """A function that submits a shard and gives its future, and how many can run at once."""
    need_extra("distributed", "dask")
    import distributed

    dask: Any = distributed  # It has few annotations.
    try:
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        cure = "give the address that `dask scheduler` prints, such as tcp://host:8786"
        raise InputError(f"no Dask scheduler answers here ({error}); {cure}", address) from None
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            raise InputError("the scheduler has no worker; start one with `dask worker`", address)
        for worker, version in client.run(_version, on_error="return").items():
            if version != __version__:
                cause = f"the worker {worker} lacks eleval {__version__}; install it there"
                raise InputError(cause, address)
        # As a task, and not scattered, it can be made again when a worker dies.
        sent = client.submit(bytes, pickle.dumps(work), pure=False)
        try:
            # Dask would search a shard's lists for tasks, which takes longer than the work.
            yield lambda shard: client.submit(_run, sent, pickle.dumps(shard), pure=False), threads
        except dask.KilledWorker:
            cause = "one shard made several workers die; give them more memory, and see their logs"
            raise InputError(cause, address) from None


def _version() -> str:
    return __version__


def _run(work: bytes, shard: bytes) -> Any:
    return _for_thread(work, threading.get_ident())(pickle.loads(shard))


@lru_cache(64)
def _for_thread(work: bytes, thread: int) -> Any:
    """Each thread has a copy of its own, since a knowledge base's connection cannot be shared."""
    return pickle.loads(work)
