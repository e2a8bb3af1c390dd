"""A benchmark on its own, for the jobs that need no run."""

from collections.abc import Iterator
from dataclasses import dataclass

from eleval.api.inputs import Input, find_file, find_gold
from eleval.corpus.document import Corpus, Document
from eleval.corpus.repair import repaired, settle
from eleval.files.records import record_keys
from eleval.formats.reading import as_gold, read_corpus
from eleval.problems import Note, OnFault, stop
from eleval.settings import Convention, Role, check_choice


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


def open_file(
    file: Input,
    format: str | None,
    offsets: Convention | None,
    role: Role | None,
    report: OnFault = stop,
) -> tuple[Corpus, Role | None]:
    """A benchmark or a run, unchecked, with its role if that is given or shows."""
    if role is not None:
        check_choice("role", role, Role)
    found = find_file(file)
    if role is None and found.in_catalog and found.benchmark is None:
        role = "gold"  # Some older golds were published only inside a run.
    source = found.source.reporting_to(report)
    corpus = read_corpus(source, format, offsets)
    if role is None and corpus.is_elevant:
        keys = record_keys(source.parts[0] if source.parts else source)
        role = "run" if "entity_mentions" in keys else None if "converted" in keys else "gold"
    if role is None and corpus.format in ("tagme", "babelfy", "spotlight"):
        role = "run"
    return as_gold(corpus) if role == "gold" else corpus, role
