"""A benchmark on its own, for the jobs that need no run."""

from collections.abc import Iterator
from dataclasses import dataclass

from eleval.api.inputs import Input, find_gold
from eleval.corpus.document import Corpus, Document
from eleval.corpus.repair import repaired, settle
from eleval.formats.reading import as_gold, read_corpus
from eleval.problems import Note
from eleval.settings import Convention


@dataclass(frozen=True)
class Benchmark:
    name: str
    in_catalog: bool
    corpus: Corpus
    notes: list[Note]

    def documents(self) -> Iterator[Document]:
        """Checked, with offsets in code points. Ids are as written; see `kb.spellings`."""
        return repaired(self.corpus)


def open_benchmark(
    benchmark: Input, format: str | None = None, offsets: Convention | None = None
) -> Benchmark:
    found = find_gold(benchmark)
    if found.in_catalog:
        format, offsets = "elevant", "codepoints"
    corpus, notes = settle(as_gold(read_corpus(found.source, format, offsets)), gold=True)
    return Benchmark(found.name, found.in_catalog, corpus, notes)
