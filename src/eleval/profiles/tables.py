"""A benchmark as tables of its labels and of its documents."""

import hashlib

import numpy as np
import polars as pl

from eleval.align.columns import ints
from eleval.align.spans import Spans
from eleval.align.text import Text
from eleval.corpus.document import Document
from eleval.profiles.counted import Counted
from eleval.profiles.labels import labels_of
from eleval.profiles.reading import Labelled

_DOCUMENTS = {
    "name": pl.String,
    "digest": pl.Binary,
    "words": pl.Int64,
    "evaluated_words": pl.Int64,
}


class Tables:
    """Of one shard. They add up."""

    def __init__(self, shard: Labelled) -> None:
        labels = _label_rows(shard).filter(shard.kept)
        self._labels = Counted(labels.drop("document"))
        self._documents = [_document_rows(shard.documents, shard.masked)]
        self.inconsistent = _inconsistent(labels)

    def add(self, other: "Tables") -> None:
        self._labels.add(other._labels)
        self._documents += other._documents
        self.inconsistent += other.inconsistent

    @property
    def labels(self) -> pl.DataFrame:
        """Alike ones share a row; the column `labels` counts them."""
        return self._labels.table

    @property
    def documents(self) -> pl.DataFrame:
        return pl.concat(self._documents)

    @property
    def has_documents(self) -> bool:
        """Bare pairs come as a document without a name."""
        return self.documents["name"].is_not_null().any()

    @property
    def has_mentions(self) -> bool:
        return self.labels["mention"].is_not_null().any()


def _label_rows(shard: Labelled) -> pl.DataFrame:
    facts, labels = shard.labels, shard.labels.labels
    sizes = ints(len(labels_of(document)) for document in shard.documents)

    def texts(values: list[str | None]) -> pl.Series:
        return pl.Series(values, dtype=pl.String)

    def flags(values: list[bool]) -> pl.Series:
        return pl.Series(values, dtype=pl.Boolean)

    return shard.pairs().with_columns(
        document=np.repeat(np.arange(len(sizes)), sizes),
        # By ELEVANT's rule, to give its statistics.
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


def _inconsistent(labels: pl.DataFrame) -> list[str]:
    """An alternative differs from its root on purpose, and so does one pronoun from the next."""
    is_name = ~pl.col("mention_type").is_in(["nominal", "pronominal"])
    names = labels.drop_nulls(["mention", "entity"]).filter("root", is_name)
    entities = names.group_by("document", "mention").agg(pl.col("entity").n_unique())
    return entities.filter(pl.col("entity") > 1).sort("document", "mention")["mention"].to_list()


def _document_rows(documents: list[Document], masked: bool) -> pl.DataFrame:
    texts = [document.text or "" for document in documents]
    text = Text(text.replace("**", "xx") if masked else text for text in texts)
    sizes = ints(map(len, texts))
    origin = np.cumsum(sizes + 1) - sizes
    wholes = [(0, len(text)) for text in texts]
    parts = [d.evaluation_span or whole for d, whole in zip(documents, wholes, strict=True)]
    words, evaluated = (text.words_in_each(Spans.of(s, origin)).tolist() for s in (wholes, parts))
    return pl.DataFrame(map(_document_row, documents, words, evaluated), _DOCUMENTS, orient="row")


def _document_row(document: Document, words: int, evaluated: int) -> tuple[object, ...]:
    if document.text is None:
        return document.id, None, None, None
    # Copies of a text often differ in their white space.
    digest = hashlib.sha256("".join(document.text.split()).encode()).digest()[:16]
    place = f"{document.file}:{document.line}" if document.file else f"line {document.line}"
    return document.id or place, digest if words else None, words, evaluated
