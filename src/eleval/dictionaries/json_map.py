"""One JSON object from each surface to its entities: a list, or an object with their weights."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Annotated

import msgspec
import polars as pl

from eleval.dictionaries.entries import ENTRIES, Batch, Dictionary, Part, Weight
from eleval.files.source import NOT_UTF8, Source
from eleval.problems import InputError

_Id = Annotated[str, msgspec.Meta(min_length=1)]
_Weights = dict[_Id, Annotated[int, msgspec.Meta(ge=0)] | Annotated[float, msgspec.Meta(ge=0)]]
_Map = dict[str, list[_Id | int] | _Weights]


def read_json_map(source: Source) -> Dictionary:
    content = source.whole()
    try:
        surfaces = msgspec.json.decode(content, type=_Map, strict=False)
    except msgspec.DecodeError as error:
        at = re.search(r"\(byte (\d+)\)", str(error))
        line = 1 + content.count(b"\n", 0, int(at[1])) if at else 0
        shapes = '{"surface": ["entity", …]} or {"surface": {"entity": count, …}}'
        raise InputError(f"{error}; write one JSON object, {shapes}", source.name, line) from None
    except UnicodeDecodeError:
        raise InputError(NOT_UTF8, source.name) from None
    rows = pl.DataFrame(_entries(surfaces), ENTRIES, orient="row")
    weight = _weight(rows["weight"], source)
    return Dictionary(source.name, "json", weight, partial(iter, [Part(partial(Batch, rows), 1)]))


def _entries(surfaces: _Map) -> Iterator[tuple[str, str, float | None]]:
    for surface, entities in surfaces.items():
        if isinstance(entities, list):
            yield from ((surface, str(entity), None) for entity in entities)
        else:
            yield from ((surface, entity, float(weight)) for entity, weight in entities.items())


def _weight(weights: pl.Series, source: Source) -> Weight | None:
    if weights.null_count() == len(weights):
        return None
    if weights.null_count():
        cause = "some surfaces have weights and others have none; give them for all or for none"
        raise InputError(cause, source.name)
    return "count" if (weights == weights.floor()).all() else "probability"
