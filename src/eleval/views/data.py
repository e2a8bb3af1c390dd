"""Results for programs and spreadsheets: unrounded JSON and CSV."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec

# A spreadsheet would run a cell that starts like this; a leading apostrophe keeps it text.
FORMULA_START = r"^([=+\-@\t\r])"


def as_json(data: object) -> str:
    return msgspec.json.format(msgspec.json.encode(data), indent=2).decode()


def as_csv(records: Sequence[Mapping[str, Any]]) -> str:
    """A row for each record, and a column for each value in it, named by its JSON path."""
    rows = [dict(_flatten(record)) for record in records]
    columns = list(dict.fromkeys(name for row in rows for name in row))
    output = io.StringIO()
    writer = csv.writer(output)
    table: list[list[Any]] = [columns, *([row.get(name) for name in columns] for row in rows)]
    for cells in table:
        writer.writerow(
            re.sub(FORMULA_START, r"'\1", c) if isinstance(c, str) else c for c in cells
        )
    return output.getvalue().replace("\r\n", "\n").removesuffix("\n")


def _flatten(record: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, Mapping):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
