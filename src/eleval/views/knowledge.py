"""What a knowledge base holds, and its answers to queries."""

from typing import Any

from eleval.kb.types import TYPE_NAMES
from eleval.settings import OutputFormat
from eleval.views.data import as_csv, as_json
from eleval.views.table import RENDERERS, UNDEFINED, Table, number


def show_info(info: dict[str, Any], format: OutputFormat) -> str:
    if format == "json":
        return as_json(info)
    if format == "csv":
        return as_csv([info | {name: "|".join(info[name]) for name in ("sources", "complete")}])
    rows = [[name.replace("_", " "), number(count)] for name, count in info["counts"].items()]
    notes = [
        f"From: {', '.join(info['sources'])}",
        f"Taken as complete: {', '.join(info['complete']) or 'nothing'}",
        f"Format {info['format']}, signature {info['signature']}",
    ]
    return RENDERERS[format](Table(["Holds", "Count"], rows, notes=notes))


def show_lookup(answers: list[dict[str, Any]], format: OutputFormat) -> str:
    if format == "json":
        return as_json({"results": answers})
    records = [answer | _lists_as_text(answer) for answer in answers]
    if format == "csv":
        return as_csv(records)
    return "\n\n".join(RENDERERS[format](_table(record)) for record in records)


def _lists_as_text(answer: dict[str, Any]) -> dict[str, str | None]:
    types = (f"{TYPE_NAMES[t]} ({t})" if t in TYPE_NAMES else t for t in answer["types"] or ())
    candidates = (
        c["entity"] if c["count"] is None else f"{c['entity']} ({number(c['count'])})"
        for c in answer["candidates"]
    )
    return {
        "types": None if answer["types"] is None else ", ".join(types) or "none",
        "candidates": ", ".join(candidates) or "none",
    }


def _table(record: dict[str, Any]) -> Table:
    header, *rows = ([name.replace("_", " "), _cell(value)] for name, value in record.items())
    return Table(header, rows, text_columns=2)


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return UNDEFINED if value is None else str(value)
