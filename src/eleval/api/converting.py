"""From any format that eleval reads to one that it writes."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from eleval.api.benchmarks import open_benchmark, open_file
from eleval.api.facts import open_facts
from eleval.api.inputs import Input, find_file
from eleval.catalog.entries import RUN_SUFFIX
from eleval.corpus.document import Corpus, Document, Record
from eleval.corpus.ids import is_elevant_nil
from eleval.corpus.paired import with_gold_texts
from eleval.corpus.repair import repaired, settle
from eleval.files.output import refuse_to_replace
from eleval.files.source import PathLike
from eleval.formats.writing import save_documents
from eleval.problems import InputError, Note
from eleval.selection import Names, Selection
from eleval.settings import Convention, IdRule, Role, TargetFormat


def convert(
    file: Input,
    to: TargetFormat,
    output: PathLike,
    *,
    gold: Input | None = None,
    role: Role | None = None,
    file_format: str | None = None,
    offsets: Convention | None = None,
    gold_format: str | None = None,
    type: Names = None,
    kind: Names = None,
    kb: PathLike | None = None,
    ids: IdRule | None = None,
) -> list[Note]:
    """Write a benchmark or a run in another format. Gives what was repaired, and what is lost.

    `gold` lends a run its ids and texts, so that mentions without offsets get theirs. `role` picks
    the labels or the predictions of an ELEVANT file, which can hold both. `type` and `kind` cut
    a sub-benchmark, with the facts of `kb`: the other labels become optional.
    """
    path = Path(output).expanduser()
    selection = Selection.of(type, kind)
    role = role or ("run" if gold is not None else "gold" if selection else None)
    if selection and role == "run":
        raise InputError("--type and --kind cut a benchmark, not a run; pass them to `score`")
    if not selection and (kb or ids):
        raise InputError("--kb and --ids serve --type and --kind; add one, or leave them out")
    corpus, role = open_file(file, file_format, offsets, role)
    run = role == "run" or (role is None and RUN_SUFFIX in path.name)
    inputs = [corpus.file, Path(kb).expanduser() if kb and kb != "none" else None]
    if gold is not None:
        benchmark = open_benchmark(gold, gold_format)
        inputs.append(benchmark.corpus.file)
        clean = replace(
            benchmark.corpus,
            records=lambda: map(Record.of, _portable(benchmark.documents(), benchmark.corpus)),
            labels_only=False,
        )
        corpus = with_gold_texts(corpus, clean)
    refuse_to_replace(path, inputs)
    corpus, notes = settle(corpus, gold=role == "gold")
    documents = repaired(corpus, gold=role == "gold")
    if selection:
        from eleval.profiles.subsets import SubBenchmark

        in_catalog = isinstance(file, str) and find_file(file).in_catalog
        facts = open_facts(kb, ids, corpus.source if in_catalog else None)
        subset = SubBenchmark(selection, facts, ids)
        subset.check(corpus)
        documents = subset.narrowed(corpus, documents)
    try:
        return notes + save_documents(_portable(documents, corpus), path, to, run)
    except InputError as error:  # A writer knows the line, and not the file.
        raise InputError(error.cause, error.source or corpus.source, error.line) from None


def _portable(documents: Iterator[Document], corpus: Corpus) -> Iterator[Document]:
    """With ids that mean the same in any format: only ELEVANT's spells NIL `Unknown`."""
    for document in documents:
        for mention in (*document.mentions, *(document.labels or ())) if corpus.is_elevant else ():
            if is_elevant_nil(mention.entity or ""):
                mention.entity = (mention.entity or "").replace("Unknown", "NIL")
        yield document
