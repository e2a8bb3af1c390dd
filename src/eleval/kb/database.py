"""The DuckDB file of a knowledge base: its format, and opening it.

Format 1 has these tables:

    info       format, about       one row; `about` is `About` as JSON
    entities   bucket, records     a JSON object from keys to `Entity`
    surfaces   bucket, records     a JSON object from mention texts to `Surface`
    types      bucket, records     a JSON object from type ids to names
    aliases    surface, entity, count
    rdm        surface, entity

DuckDB scans a whole column unless it has an index, and must hold an index in memory to make it.
An index of buckets stays small, whatever the number of keys.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
import msgspec

from eleval.kb.facts import Topic
from eleval.problems import InputError

FORMAT = 1
MEMORY_LIMIT = "900MB"
MAX_THREADS = 4  # Each needs memory of its own under that limit.

Connection = duckdb.DuckDBPyConnection


class About(msgspec.Struct):
    signature: str
    version: str
    sources: list[str]
    complete: list[Topic]
    verbatim: bool | None  # How a plain folder's bare ids were read; None without a folder.
    buckets: dict[str, int]
    counts: dict[str, int]


class Entity(msgspec.Struct, array_like=True, frozen=True, gc=False):
    target: str | None = None
    name: str | None = None
    types: str | None = None
    inlinks: int | None = None
    listed: bool | None = None
    disambiguation: bool | None = None


class Surface(msgspec.Struct, array_like=True, frozen=True, gc=False):
    top: tuple[str, ...] | None = None
    demonym: bool | None = None


def key_hash(key: str) -> int:
    return int(hashlib.md5(key.encode(errors="replace"), usedforsecurity=False).hexdigest()[:8], 16)


KEY_HASH = "('0x' || md5(key)[:8])::BIGINT"


def literal(text: object) -> str:
    """For the statements that take no parameters."""
    return "'" + str(text).replace("'", "''") + "'"


def connect(scratch: Path | None = None) -> Connection:
    """What does not fit in memory goes to `scratch`."""
    connection = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "memory_limit": MEMORY_LIMIT,
            "temp_directory": str(scratch / "spill") if scratch else "",
        }
    )
    threads = f"least(current_setting('threads'), {MAX_THREADS})"
    return connection.execute(f"SET threads = {threads}; SET enable_progress_bar = false")


def is_database(head: bytes) -> bool:
    return head[8:12] == b"DUCK"


def open_database(path: Path, name: str, scratch: Path | None = None) -> tuple[Connection, About]:
    """Attached as `kb`. Views in a stranger's file can reach no other file but `scratch`."""
    with reading(name):
        with path.open("rb") as stream:
            if not is_database(stream.read(12)):
                raise InputError("this is no knowledge base; make one with `eleval kb build`", name)
        connection = connect(scratch)
        connection.execute(f"ATTACH {literal(path.resolve())} AS kb (READ_ONLY)")
        if scratch:
            connection.execute(f"SET allowed_directories = [{literal(scratch)}]")
        connection.execute("SET enable_external_access = false")
        ((format,),) = connection.execute("SELECT max(format) FROM kb.info").fetchall()
        if format != FORMAT:
            cause = f"its format is {format}, and this release reads {FORMAT}; upgrade eleval"
            raise InputError(cause, name)
        ((about,),) = connection.execute("SELECT max(about) FROM kb.info").fetchall()
        return connection, msgspec.json.decode(about, type=About)


@contextmanager
def reading(name: str) -> Iterator[None]:
    try:
        with _interruptible():
            yield
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}; check the path", name) from None
    except (duckdb.Error, msgspec.MsgspecError) as error:
        cause = (
            f"cannot be read as a knowledge base ({first_line(error)}); "
            "build it again, or upgrade eleval if a later release made it"
        )
        raise InputError(cause, name) from None


@contextmanager
def writing(name: str) -> Iterator[None]:
    try:
        with _interruptible():
            yield
    except duckdb.OutOfMemoryException as error:
        cause = f"it needs more memory or disk ({first_line(error)}); free some, or use less input"
        raise InputError(cause, name) from None
    except (OSError, duckdb.OperationalError, duckdb.FatalException) as error:
        cause = f"cannot be written ({first_line(error)}); free some space, or use another disk"
        raise InputError(cause, name) from None


@contextmanager
def _interruptible() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        if str(error) == "Query interrupted":  # DuckDB puts this in place of Ctrl-C or SIGTERM.
            raise KeyboardInterrupt from None
        raise


def first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]
