"""JSON objects from a file: one a line, or in one array."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import TypeVar

import msgspec

from eleval.files.source import NOT_UTF8, Source
from eleval.problems import InputError

T = TypeVar("T")

_JSON_START = re.compile(rb"\s*(?:\{|\[\s*[{\[\]])")
_SPREAD_OBJECT = re.compile(rb"\s*\{\s*\n")


def read_records(source: Source, shape: type[T]) -> Iterator[tuple[int, T]]:
    """Each record as `shape`, with the line that it starts on."""
    return source.each(
        lambda _, line, record: (line, decode(record, shape, source.name, line)),
        split_records(source),
    )


def is_json(source: Source) -> bool:
    return _JSON_START.match(source.head) is not None


def record_keys(source: Source) -> set[str]:
    """The keys of the first records; none if this is not JSON."""
    if not is_json(source):
        return set()
    # Faults are left to the reader, which knows more, unless there is nothing else to go by.
    faults: list[InputError] = []
    records = source.reporting_to(faults.append).each(
        lambda _, line, record: decode(record, dict[str, msgspec.Raw], source.name, line),
        islice(split_records(source), 50),
    )
    keys = {key for record in records for key in record}
    if faults and not keys:
        raise faults[0]
    return keys


def split_records(source: Source) -> Iterator[tuple[int, bytes]]:
    if source.head.lstrip().startswith(b"["):
        yield from _array_items(source)
    elif _SPREAD_OBJECT.match(source.head):
        yield 1, source.whole()
    else:
        source.check_line_ends()
        yield from ((number, line) for number, line in source.lines() if not line.isspace())


def _array_items(source: Source) -> Iterator[tuple[int, bytes]]:
    content = source.whole()
    line, counted, end = 1, 0, 0
    for raw in decode(content, list[msgspec.Raw], source.name, 1):
        item = bytes(raw)
        start = content.index(item, end)
        line += content.count(b"\n", counted, start)
        counted, end = start, start + len(item)
        yield line, item


def decode(record: bytes, shape: type[T], source: str, line: int) -> T:
    try:
        return msgspec.json.decode(record, type=shape, strict=False)  # 3.0 and "3" are 3.
    except msgspec.ValidationError as error:
        cause = f"{error}; correct that field"
    except msgspec.DecodeError as error:
        if position := re.search(r"\(byte (\d+)\)", str(error)):
            line += record.rstrip().count(b"\n", 0, int(position[1]))
        cause = f"{error}; each document must be one whole JSON object, without NaN or comments"
        cause = NOT_UTF8 if "UTF-8" in str(error) else cause
    except UnicodeDecodeError:
        cause = NOT_UTF8
    except RecursionError:
        cause = "the JSON is nested too deeply; flatten it"
    raise InputError(cause, source, line)
