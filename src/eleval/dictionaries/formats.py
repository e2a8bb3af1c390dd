"""The dictionary formats, and how a file's content gives its format away."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from eleval.dictionaries import published
from eleval.dictionaries.blocks import Block, parse_blocks
from eleval.dictionaries.entries import Batch, Dictionary, Weight, joined
from eleval.dictionaries.json_map import read_json_map
from eleval.dictionaries.lexicalizations import lexicalization_parts
from eleval.dictionaries.pprforned import pprforned_files, pprforned_parts
from eleval.dictionaries.tables import COUNT, PROBABILITY, Layout, table_parts
from eleval.files.source import NOT_UTF8, Source
from eleval.files.tables import Header, find_header
from eleval.problems import InputError, quote

COLUMNS = ("surface", "entity")

_NUMBER = r"[0-9.]+(?:[eE][-+]?[0-9]+)?"


def _table(source: Source) -> Dictionary:
    header = find_header(source, COLUMNS)
    if header is None:
        raise InputError(f"no header row with the columns {', '.join(COLUMNS)}", source.name, 1)
    weights: list[Weight] = ["count", "probability"]
    weight = next((name for name in weights if name in header.names), None)
    number = {"count": COUNT, "probability": PROBABILITY, None: None}[weight]
    parts = partial(table_parts, source, Layout(header, COLUMNS, number))
    unread = () if weight else tuple(name for name in header.names if name and name not in COLUMNS)
    return Dictionary(source.name, "table", weight, parts, unread=unread)


def _spotlight_counts(source: Source) -> Dictionary:
    layout = Layout(Header([*COLUMNS, "count"], separator="\t"), COLUMNS, COUNT)
    parts = partial(table_parts, source, layout)
    return Dictionary(source.name, "spotlight-counts", "count", parts)


def _lexicalizations(source: Source) -> Dictionary:
    parts = partial(lexicalization_parts, source)
    return Dictionary(source.name, "lexicalizations", "probability", parts, titles=True)


def _pprforned(source: Source) -> Dictionary:
    return Dictionary(source.name, "pprforned", None, partial(pprforned_parts, source), titles=True)


def _by_line(
    name: str, parse: Callable[[Block], Batch], weight: Weight | None, source: Source
) -> Dictionary:
    return Dictionary(source.name, name, weight, partial(parse_blocks, source, parse), titles=True)


def _most_lines(pattern: str, seen: int = 50) -> Callable[[Source], bool]:
    """Not all, so that a malformed line near the start is reported as one."""

    def fits(source: Source) -> bool:
        lines = [line for line in source.head.decode(errors="replace").split("\n") if line.strip()]
        fitting = [bool(re.fullmatch(pattern, line.rstrip("\r"))) for line in lines[:seen]]
        return 2 * sum(fitting) >= len(fitting)

    return fits


def _has_header(source: Source) -> bool:
    try:
        return find_header(source, COLUMNS) is not None
    except InputError as error:
        if error.cause == NOT_UTF8:  # The format's reader will say so, or skip the line.
            return False
        raise


class Format(NamedTuple):
    read: Callable[[Source], Dictionary]
    fits: Callable[[Source], bool]


# The first that fits is taken.
FORMATS = {
    "json": Format(
        read_json_map, lambda s: bool(re.match(rb'\s*\{\s*(?:\}|"[^\t]*?"\s*:)', s.head))
    ),
    "table": Format(_table, _has_header),
    "pprforned": Format(_pprforned, lambda source: bool(pprforned_files(source))),
    "lexicalizations": Format(_lexicalizations, _most_lines(r"<\S+> <\S+> .*\.\s*")),
    "pem": Format(
        partial(_by_line, "pem", published.pem, "probability"),
        _most_lines(rf"[^\t]*\t\d+\t\d+,{_NUMBER},.+"),
    ),
    "crosswikis": Format(
        partial(_by_line, "crosswikis", published.crosswikis, "probability"),
        _most_lines(rf"[^\t]*\t{_NUMBER} [^\t]+"),
    ),
    "aida-means": Format(
        partial(_by_line, "aida-means", published.aida_means, None),
        _most_lines(r'"[^\t]*"\t(?!")[^\t]+'),
    ),
    # By the first line, or any table under a header of other names would fit, in any column order.
    "spotlight-counts": Format(
        _spotlight_counts, _most_lines(r"[^\t]*\t(?!-?\d+\t)[^\t]+\t\d+", seen=1)
    ),
}

# Files that lie beside a dictionary and are easily taken for it.
_LOOKALIKES = {
    rf"[^\t]+\t{_NUMBER} [^\t]*\t.*": "Crosswikis' reverse table inv.dict; give `dictionary.bz2`",
    r"[^\t]*\t-?\d+\t-?\d+": "Spotlight's sfAndTotalCounts; give `pairCounts`",
    r"[^\t]*\t\d+": "Spotlight's uriCounts, which has no surfaces; give `pairCounts`",
}


def read_dictionary(source: Source, format: str | None = None) -> Dictionary:
    if format is not None and format not in FORMATS:
        raise InputError(f"there is no format {format!r}; choose one of {', '.join(FORMATS)}")
    if source.parts:
        return _read_shards(source, format)
    if source.is_folder:
        return _pprforned(source)
    if not source.head.strip():
        raise InputError("the dictionary has no entries; check how it was written", source.name)
    if format is not None:
        return FORMATS[format].read(source)
    lookalike = next(
        (what for sign, what in _LOOKALIKES.items() if _most_lines(sign)(source)), None
    )
    for name, (read, fits) in FORMATS.items():
        if (not lookalike or name in ("json", "table")) and fits(source):
            return read(source)
    if lookalike:
        raise InputError(
            f"this looks like {lookalike}, or name the format with --from", source.name, 1
        )
    first = source.head.strip().splitlines()[0].decode(errors="replace")
    cause = (
        f"the format is not recognised from {quote(first)}; give a UTF-8 table with the header "
        f"{','.join(COLUMNS)} and perhaps count or probability, or one of: {', '.join(FORMATS)}"
    )
    raise InputError(cause, source.name, 1)


def _read_shards(source: Source, format: str | None) -> Dictionary:
    """The first shard that holds anything decides the format of all."""
    files = [part for part in source.parts if part.head.strip()] or source.parts[:1]
    first = read_dictionary(files[0], format)
    return joined(source.name, [first, *(read_dictionary(f, first.format) for f in files[1:])])
