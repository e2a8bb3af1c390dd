"""Python objects as a source: dicts, data frames, datasets and spaCy documents.

They are known by their methods, so none of those packages is imported.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from eleval.files.source import Source
from eleval.problems import InputError


def in_memory(name: str, documents: Any) -> Source:
    """As JSON lines: they take the way of files, and later changes do not reach them."""
    try:
        encoder = msgspec.json.Encoder(enc_hook=_builtin)
        return Source(name, encoder.encode_lines(map(_plain, _rows(documents))))
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"these are not plain documents: {error}", name) from None


def _rows(documents: Any) -> Iterable[Any]:
    if hasattr(documents, "to_dicts"):  # Polars.
        return list(documents.to_dicts())
    if hasattr(documents, "iterrows"):  # pandas.
        return list(documents.to_dict("records"))
    if hasattr(documents, "to_pylist"):  # Arrow.
        return list(documents.to_pylist())
    if isinstance(documents, Mapping) and not documents.keys() & {"mentions", "linked", "labels"}:
        raise TypeError(
            f"give a list of documents, or one of {', '.join(map(str, list(documents)[:5]))}"
        )
    return (
        [documents]
        if isinstance(documents, Mapping) or hasattr(documents, "ents")
        else iter(documents)
    )


def _plain(document: Any) -> Any:
    if hasattr(document, "ents"):
        return {
            "id": document.user_data.get("id"),
            "text": document.text,
            "mentions": [
                {
                    "start": e.start_char,
                    "end": e.end_char,
                    "entity": e.kb_id_,
                    "type": e.label_ or None,
                }
                for e in document.ents
            ],
        }
    if not isinstance(document, Mapping):
        raise TypeError(f"each must be a dict or a spaCy Doc, not a {type(document).__name__}")
    if isinstance(columns := document.get("mentions"), Mapping):
        # Hugging Face turns a sequence of dicts into a dict of lists.
        rows = zip(*columns.values(), strict=True)
        return {**document, "mentions": [dict(zip(columns, row, strict=True)) for row in rows]}
    return document


def _builtin(value: Any) -> Any:
    if hasattr(value, "tolist"):  # NumPy's and PyTorch's numbers and arrays.
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if type(value).__name__ == "NAType":  # pandas' missing value.
        return None
    raise TypeError(f"a {type(value).__name__} cannot stand in a document")
