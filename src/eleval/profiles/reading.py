"""A benchmark's labels, a batch of documents at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import polars as pl

from eleval.align.columns import Bools
from eleval.corpus.document import Corpus, Document
from eleval.corpus.repair import repaired
from eleval.kb.facts import Facts
from eleval.kb.id_spaces import Side, borrowed_language, merge_fault, space_fault
from eleval.kb.spellings import Census, Spellings
from eleval.problems import InputError, quote
from eleval.profiles.labels import LabelFacts
from eleval.profiles.subsets import check_selection, in_batches, selected
from eleval.selection import Selection
from eleval.settings import IdRule


class Labelled(NamedTuple):
    documents: list[Document]
    labels: LabelFacts
    kept: Bools

    def pairs(self) -> pl.DataFrame:
        """The mention and the entity of each label. NIL, a date or a quantity is no entity."""
        labels = self.labels
        mention = pl.Series(labels.texts, dtype=pl.String).str.strip_chars(" ").str.normalize("NFC")
        entity = pl.Series(labels.entity.tolist(), dtype=pl.String)
        known = pl.Series(~labels.nil & ~labels.numeric)
        return pl.select(mention=mention, entity=pl.when(known).then(entity))


@dataclass
class Gold:
    """A checked benchmark, with all that decides what its labels mean."""

    name: str
    corpus: Corpus
    facts: Facts
    ids: IdRule | None = None
    selection: Selection = field(default_factory=Selection)
    census: Census = field(default_factory=Census)  # Of the last reading.

    @property
    def side(self) -> Side:
        return Side("benchmark", self.corpus, self.census)

    def read(self) -> Iterator[Labelled]:
        if self.selection:
            check_selection(self.corpus, self.selection, self.facts, self.ids)
        spellings = Spellings(self.corpus, self.ids, self.facts, gold=True)
        self.census = spellings.census
        for documents in in_batches(repaired(self.corpus)):
            labels = LabelFacts(documents, spellings, self.facts)
            kept = selected(documents, labels, self.selection, self.facts)
            yield Labelled(documents, labels, kept)
        if not self.census.mentions:
            raise InputError("the benchmark has no label; check the file", self.corpus.source)
        if fault := merge_fault(self.side):
            raise fault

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


def _described(side: Side) -> str:
    sample = min(id for sort in side.sorts(main=True) for id in side.census.samples[sort])
    return f"{' and '.join(side.census.main_spaces)} such as {quote(sample)}"
