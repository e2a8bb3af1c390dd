"""A benchmark as two frames: a row for each label, and one for each document."""

import hashlib
from typing import NamedTuple

import numpy as np
import polars as pl

from eleval.align.columns import ints
from eleval.align.spans import Spans
from eleval.align.text import Text
from eleval.corpus.document import Document
from eleval.profiles.labels import labels_of
from eleval.profiles.reading import Gold, Labelled

_DOCUMENTS = {
    "name": pl.String,
    "digest": pl.Binary,
    "words": pl.Int64,
    "evaluated_words": pl.Int64,
}


class Tables(NamedTuple):
    labels: pl.DataFrame
    documents: pl.DataFrame


def tabulate(gold: Gold) -> Tables:
    labels: list[pl.DataFrame] = []
    documents: list[tuple[object, ...]] = []
    for batch in gold.read():
        labels.append(_label_rows(batch, len(documents)).filter(batch.kept))
        documents += [_document_row(d, gold.corpus.is_elevant) for d in batch.documents]
    return Tables(pl.concat(labels), pl.DataFrame(documents, _DOCUMENTS, orient="row"))


def _label_rows(batch: Labelled, first_document: int) -> pl.DataFrame:
    facts, labels = batch.labels, batch.labels.labels
    sizes = ints(len(labels_of(document)) for document in batch.documents)

    def texts(values: list[str | None]) -> pl.Series:
        return pl.Series(values, dtype=pl.String)

    def flags(values: list[bool]) -> pl.Series:
        return pl.Series(values, dtype=pl.Boolean)

    return batch.pairs().with_columns(
        document=first_document + np.repeat(np.arange(len(sizes)), sizes),
        written=texts([label.entity for label in labels]),
        words=texts(facts.texts).str.count_matches(" ", literal=True) + 1,
        types=texts(["|".join(types) for types in facts.types]),
        mention_type=texts(facts.mention_type.tolist()),
        initial=texts(facts.initial.tolist()),
        difficulty=texts(facts.difficulty.tolist()),
        nil=facts.nil,
        optional=flags([label.optional or label.desc for label in labels])
        | pl.Series(facts.numeric),
        root=flags([label.parent is None for label in labels]),
    )


def _document_row(document: Document, masked: bool) -> tuple[object, ...]:
    if document.text is None:
        return document.id, None, None, None
    text = Text([document.text.replace("**", "xx") if masked else document.text])
    whole = (0, len(document.text))
    words, evaluated = (
        sum(text.count_words(Spans.of([span], ints([1]))))
        for span in (whole, document.evaluation_span or whole)
    )
    # Copies of a text often differ in their white space.
    digest = hashlib.sha256("".join(document.text.split()).encode()).digest()[:16]
    return document.id or f"line {document.line}", digest if words else None, words, evaluated
