"""JSON objects from a file: one a line, or in one array."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import TypeVar

import msgspec

from eleval.files.source import NOT_UTF8, Source
from eleval.problems import InputError

T = TypeVar("T")

MAX_WHOLE_BYTES = 2**30
_SPREAD_OBJECT = re.compile(rb"\s*\{\s*\n")


def read_records(source: Source, shape: type[T]) -> Iterator[tuple[int, T]]:
    """Each record as `shape`, with the line that it starts on."""
    for line, record in split_records(source):
        yield line, decode(record, shape, source.name, line)


def record_keys(source: Source) -> set[str]:
    """The keys of the first records; none if this is not JSON."""
    keys: set[str] = set()
    if source.head.lstrip().startswith((b"{", b"[")):
        for _, record in islice(read_records(source, dict[str, msgspec.Raw]), 1):
            keys.update(record)
        # A later fault is left to the reader, which knows more about it.
        with suppress(InputError):
            for _, record in islice(read_records(source, dict[str, msgspec.Raw]), 50):
                keys.update(record)
    return keys


def split_records(source: Source) -> Iterator[tuple[int, bytes]]:
    if source.head.lstrip().startswith(b"["):
        yield from _array_items(source)
    elif _SPREAD_OBJECT.match(source.head):
        yield 1, _whole(source)
    else:
        yield from ((number, line) for number, line in source.lines() if not line.isspace())


def _array_items(source: Source) -> Iterator[tuple[int, bytes]]:
    content = _whole(source)
    line, counted, end = 1, 0, 0
    for raw in decode(content, list[msgspec.Raw], source.name, 1):
        item = bytes(raw)
        start = content.index(item, end)
        line += content.count(b"\n", counted, start)
        counted, end = start, start + len(item)
        yield line, item


def _whole(source: Source) -> bytes:
    with source.open() as stream:
        content = stream.read(MAX_WHOLE_BYTES)
    if len(content) == MAX_WHOLE_BYTES:
        raise InputError("one JSON value of over 1 GiB; write one document a line", source.name)
    return content.removeprefix(b"\xef\xbb\xbf")


def decode(record: bytes, shape: type[T], source: str, line: int) -> T:
    try:
        return msgspec.json.decode(record, type=shape)
    except msgspec.ValidationError as error:
        cause = f"{error}; correct that field"
    except msgspec.DecodeError as error:
        if position := re.search(r"\(byte (\d+)\)", str(error)):
            line += record.rstrip().count(b"\n", 0, int(position[1]))
        cause = f"{error}; each document must be one whole JSON object, without NaN or comments"
    except UnicodeDecodeError:
        cause = NOT_UTF8
    except RecursionError:
        cause = "the JSON is nested too deeply; flatten it"
    raise InputError(cause, source, line)
