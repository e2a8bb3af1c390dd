"""A benchmark's labels, a shard of documents at a time."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple, Protocol, Self, TypeVar

import polars as pl

from eleval.align.columns import Bools
from eleval.corpus.document import Corpus, Document, Packed, Part, Record
from eleval.corpus.ids import NIL, NUMERIC_KINDS
from eleval.corpus.offsets import Offsets
from eleval.corpus.tree import label_tree
from eleval.kb.facts import Facts
from eleval.kb.id_spaces import Side, borrowed_language, merge_fault, space_fault
from eleval.kb.spellings import Census, Spellings
from eleval.parallel.sharding import in_shards
from eleval.parallel.workers import map_shards
from eleval.problems import InputError, Note, quote
from eleval.profiles.labels import LabelFacts
from eleval.profiles.subsets import SubBenchmark
from eleval.selection import Selection
from eleval.settings import IdRule


class AddsUp(Protocol):
    def add(self, other: Self) -> None: ...


Sum = TypeVar("Sum", bound=AddsUp)
_Reading = tuple[Sum, Offsets, Census]


class Labelled(NamedTuple):
    documents: list[Document]
    labels: LabelFacts
    kept: Bools
    masked: bool  # `*` may stand for a letter of the text.

    def pairs(self) -> pl.DataFrame:
        """Each label's mention, entity and id as `written`. NIL and numeric kinds are no entity."""
        labels = self.labels
        mention = pl.Series(labels.texts, dtype=pl.String).str.strip_chars(" ").str.normalize("NFC")
        entity = pl.Series(labels.entity.tolist(), dtype=pl.String)
        known = ~entity.is_in([NIL, *NUMERIC_KINDS])
        written = pl.Series([label.entity for label in labels.labels], dtype=pl.String)
        return pl.select(mention=mention, entity=pl.when(known).then(entity), written=written)


@dataclass
class Gold:
    """A benchmark, with all that decides what its labels mean."""

    name: str
    corpus: Corpus
    facts: Facts
    ids: IdRule | None = None
    selection: Selection = field(default_factory=Selection)
    scheduler: str | None = None
    census: Census = field(default_factory=Census)  # These two are of the last reading.
    notes: list[Note] = field(default_factory=list)

    @property
    def side(self) -> Side:
        return Side("benchmark", self.corpus, self.census)

    def read(self, work: Callable[[Labelled], Sum]) -> Sum:
        """The sum of `work` on each shard. Stops at bad input; other offsets take another pass."""
        subset = SubBenchmark(self.selection, self.facts, self.ids)
        read = partial(_read_shard, self.corpus.without_content(), subset, work)
        if self.scheduler and self.corpus.parts:  # Each worker reads its files itself.
            readings = map_shards(partial(_read_file, read), self.corpus.parts, self.scheduler)
        else:
            shards = _shards(self.corpus.records(), self.name, self.corpus.size)
            readings = map_shards(read, shards, self.scheduler)
        result, offsets, self.census = _added(readings)
        if convention := offsets.proven_convention():
            self.corpus = replace(self.corpus, offsets=convention, proven_offsets=True)
            return self.read(work)
        self.notes = [Note(n.kind, n.count, f"{self.name}: {n.message}") for n in offsets.settle()]
        if not self.census.mentions:
            raise InputError("the benchmark has no label; check the file", self.corpus.source)
        if fault := merge_fault(self.side):
            raise fault
        subset.check(self.corpus)
        return result

    def in_edition_of(self, others: Iterable[Side]) -> "Gold | None":
        """Itself with the Wikipedia edition that another file names, if its titles name none."""
        languages = filter(None, (borrowed_language(self.side, other) for other in others))
        language = next(languages, None)
        return replace(self, corpus=replace(self.corpus, language=language)) if language else None

    def check_space(self, other: Side, any_agree: bool) -> None:
        """Stops where a figure would only measure how ids are spelt."""
        declared = self.ids or self.corpus.titles or other.corpus.titles
        if not (declared and any_agree) and space_fault(self.side, other):
            cause = (
                f"it has {_described(other)}, but {self.name} has {_described(self.side)}; "
                "pass --kb with a knowledge base that maps one to the other (a `title` column in "
                "entities.tsv, or redirects.tsv)"
            )
            raise InputError(cause, other.corpus.source)


def _added(readings: Iterator[_Reading[Sum]]) -> _Reading[Sum]:
    result, offsets, census = next(readings)
    for more, more_offsets, more_census in readings:
        result.add(more)
        offsets.add(more_offsets)
        census.add(more_census)
    return result, offsets, census


def _read_file(read: Callable[[list[Packed]], _Reading[Sum]], file: Part) -> _Reading[Sum]:
    return _added(map(read, _shards(file.records(), file.name, None)))


def _shards(records: Iterable[Record], name: str, size: int | None) -> Iterator[list[Packed]]:
    return in_shards(((record.packed, record.size) for record in records), f"Reading {name}", size)


def _read_shard(
    corpus: Corpus, subset: SubBenchmark, work: Callable[[Labelled], Sum], shard: list[Packed]
) -> _Reading[Sum]:
    offsets = Offsets(corpus, gold=True, scored=False)
    documents = list(map(corpus.load, shard))
    for document in documents:
        label_tree(document, document.file or corpus.source)
        offsets.repair(document, document.text)
    spellings = Spellings(corpus, subset.ids, subset.facts, gold=True)
    labels = LabelFacts(documents, spellings, subset.facts)
    kept = subset.kept(documents, labels)
    return work(Labelled(documents, labels, kept, corpus.is_elevant)), offsets, spellings.census


def _described(side: Side) -> str:
    sample = min(id for sort in side.sorts(main=True) for id in side.census.samples[sort])
    return f"{' and '.join(side.census.main_spaces)} such as {quote(sample)}"
