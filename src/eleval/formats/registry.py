"""The formats, and how a file's content gives its format away."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from eleval.corpus.document import Document, Parser, Record
from eleval.files.records import record_keys
from eleval.files.source import Source
from eleval.files.tables import possible_headers
from eleval.formats import elevant, mention_table, plain
from eleval.problems import InputError

Reader = Callable[[Source], Iterator[Document] | Iterator[Record]]


class Signs:
    """What a glance at a file shows."""

    def __init__(self, source: Source) -> None:
        self.source = source

    @cached_property
    def keys(self) -> set[str]:
        return record_keys(self.source)

    def has_columns(self, *names: str, at_least: int) -> bool:
        headers = possible_headers(self.source)
        return any(len(set(names) & set(header.names)) >= at_least for header in headers)


@dataclass(frozen=True)
class Format:
    name: str
    read: Reader
    fits: Callable[[Signs], bool]
    parse: Parser | None = None  # If `read` gives records and leaves the rest for later.


# The first that fits is taken.
FORMATS = [
    Format(
        "elevant",
        elevant.read,
        lambda signs: (
            bool(signs.keys & {"labels", "entity_mentions"}) and "mentions" not in signs.keys
        ),
        elevant.parse,
    ),
    Format("jsonl", plain.read, lambda signs: bool(signs.keys), plain.parse),
    # Two of the columns are enough here, so that the reader can name the missing ones.
    Format(
        "table",
        mention_table.read,
        lambda signs: signs.has_columns(*mention_table.REQUIRED, at_least=2),
    ),
]


def find_format(source: Source, name: str | None = None) -> Format:
    names = {format.name: format for format in FORMATS}
    if name is not None:
        if name not in names:
            raise InputError(f"there is no format {name!r}; choose one of {', '.join(names)}")
        return names[name]
    if not source.is_folder and not source.head.strip():
        raise InputError("the file has no documents; check how it was written", source.name)
    signs = Signs(source)
    for format in FORMATS:
        if format.fits(signs):
            return format
    cause = (
        "the format is not recognised; give JSON lines with `mentions`, a table with the header "
        f"{','.join(mention_table.REQUIRED)}, or one of: {', '.join(names)}"
    )
    raise InputError(cause, source.name, 1)
