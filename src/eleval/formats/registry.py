"""The formats, and how a file's content gives its format away."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from eleval.corpus.document import Document, Parser, Record
from eleval.files.records import record_keys, split_records
from eleval.files.source import Source
from eleval.files.tables import possible_headers
from eleval.formats import (
    aida,
    brat,
    elevant,
    hipe,
    inception,
    kilt,
    mention_table,
    msnbc,
    neleval,
    nif,
    plain,
    prodigy,
    pubtator,
    replies,
    tac,
    wikilinks,
    zelda,
)
from eleval.problems import InputError
from eleval.settings import Convention

Reader = Callable[[Source], Iterator[Document] | Iterator[Record]]


class Signs:
    """What a glance at a file shows."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.head = source.head.decode(errors="replace").lstrip()

    @cached_property
    def keys(self) -> set[str]:
        return record_keys(self.source)

    def has(self, *keys: str) -> bool:
        return self.keys.issuperset(keys)

    def starts(self, pattern: str | re.Pattern[str]) -> bool:
        return re.match(pattern, self.head) is not None

    def columns(self, *names: str) -> int:
        """How many of these names a header has."""
        if self.keys:
            return len(self.keys.intersection(names))
        return max(len(set(names) & set(h.names)) for h in possible_headers(self.source))


@dataclass(frozen=True)
class Format:
    name: str
    read: Reader
    fits: Callable[[Signs], object]
    parse: Parser | None = None  # If `read` gives records and leaves the rest for later.
    titles: bool = False
    offsets: Convention | None = None
    files: str | None = None  # A pattern for its files in a folder, if a folder can be one corpus.


def _json_lines(parse: Callable[[Source, int, bytes], Document]) -> Reader:
    return lambda source: source.each(parse, split_records(source))


_TURTLE = r"(?i)(?!<\?xml|<rdf:)(?:[@<#]|prefix|base|_:)"
_AIDA = r"-DOCSTART- \("

# The first that fits is taken.
# fmt: off
FORMATS = {format.name: format for format in [
    Format("jsonl", plain.read, lambda s: s.has("mentions") or s.has("linked"), plain.parse),
    Format("elevant", elevant.read, lambda s: s.has("labels") or s.has("entity_mentions"),
           elevant.parse),
    Format("zelda", _json_lines(zelda.parse_zelda), lambda s: s.has("index", "wikipedia_titles"),
           titles=True),
    Format("tweeki", _json_lines(zelda.parse_tweeki), lambda s: s.has("sentence", "index", "link")),
    Format("kilt", _json_lines(kilt.parse), lambda s: s.has("input") and kilt.MARK in s.head,
           titles=True),
    Format("prodigy", prodigy.read, lambda s: s.has("spans", "answer")),
    Format("tagme", replies.read_tagme,
           lambda s: s.has("annotations") and ('"rho"' in s.head or s.has("lang")),
           titles=True, offsets="utf16", files="*.json"),
    Format("babelfy", replies.read_babelfy, lambda s: s.has("charFragment"),
           offsets="utf16", files="*.json"),
    Format("spotlight", replies.read_spotlight, lambda s: s.has("@text"),
           offsets="utf16", files="*.json"),
    Format("nif", nif.read, lambda s: "nif-core#" in s.head and s.starts(_TURTLE)),
    Format("aida-annotations", aida.read_annotations,
           lambda s: s.starts(rf"(?:{_AIDA}.*\n\s*)+\d+\t(?![BI]\t)\S"), titles=True),
    Format("aida", aida.read, lambda s: s.starts(_AIDA), titles=True),
    Format("inception", inception.read, lambda s: s.head.startswith(inception.START),
           offsets="utf16", files="*.tsv"),
    Format("pubtator", pubtator.read, lambda s: s.starts(r"[^|\t\n]+\|t\|")),
    Format("brat", brat.read, lambda s: s.source.name.endswith(".ann"), files="*.ann"),
    Format("wikifier", msnbc.read_wikifier, lambda s: s.head.startswith(msnbc.WIKIFIER_START),
           files="*"),
    Format("wned", msnbc.read_wned, lambda s: s.starts("<") and msnbc.WNED_SIGN in s.head,
           titles=True, files="*.xml"),
    Format("wikilinks", wikilinks.read,
           lambda s: s.head.startswith(wikilinks.START) and s.starts(r"URL\t\w+://")),
    Format("hipe", hipe.read, lambda s: s.columns("token", "ne-coarse-lit") == 2),
    # Three columns are enough here, so that the reader can name the missing one.
    Format("table", mention_table.read,
           lambda s: s.columns(*mention_table.REQUIRED) >= 3 or s.columns("start", "end") == 2),
    Format("pairs", mention_table.read_pairs, lambda s: s.columns(*mention_table.PAIR) == 2),
    Format("tac", tac.read, lambda s: s.starts(r"[^\t\n]*\t[^\t\n]*\t[^\t\n]*\t[^\t\n]+:\d+-\d+\t")
           or (s.source.name.endswith(".tab") and tac.query_files(s.source))),
    Format("neleval", neleval.read, lambda s: s.starts(r"[^\t\n]+\t\d+\t\d+(?:\s|$)"),
           neleval.parse),
]}
# fmt: on


def named_format(name: str) -> Format:
    key = {"csv": "table", "tsv": "table", "parquet": "table"}.get(name.lower(), name.lower())
    if key not in FORMATS:
        raise InputError(f"there is no format {name!r}; choose one of {', '.join(FORMATS)}")
    return FORMATS[key]


def recognise(source: Source) -> Format:
    if not source.head.strip(b"[] \t\r\n"):
        raise InputError("the file has no documents; check how it was written", source.name)
    signs = Signs(source)
    if found := next((format for format in FORMATS.values() if format.fits(signs)), None):
        return found
    if signs.keys & {"id", "text"}:  # Its reader says what is missing.
        return FORMATS["jsonl"]
    cause = (
        "the format is not recognised; give JSON lines with `mentions`, a table with the header "
        f"{','.join(mention_table.REQUIRED)}, or name the format with --from or --gold-from"
    )
    raise InputError(cause, source.name, 1)


def recognise_folder(folder: Source) -> Format | None:
    """The format of a folder that is one corpus, as against a folder of runs."""
    for format in FORMATS.values():
        files = [file for file in folder_files(folder, format) if file.head.strip(b"[] \t\r\n")]
        try:
            if files and format.fits(Signs(files[0])):
                return format
        except InputError:
            continue
    return None


def folder_files(folder: Source, format: Format) -> list[Source]:
    if format.files is None:
        return []
    return folder.members(f"Problems/{format.files}") or folder.members(format.files)
