"""From any format that eleval reads to one that it writes."""

import glob
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from eleval.api.benchmarks import open_benchmark, open_file
from eleval.api.facts import open_facts
from eleval.api.inputs import Input, find_file
from eleval.catalog.entries import RUN_SUFFIX
from eleval.corpus.document import Corpus, Document, Record
from eleval.corpus.ids import NIL, is_elevant_nil
from eleval.corpus.paired import with_gold_texts
from eleval.corpus.repair import repaired, settle
from eleval.files.output import refuse_to_replace
from eleval.files.source import PathLike
from eleval.formats.writing import save_documents
from eleval.kb.facts import Facts
from eleval.kb.id_spaces import Side, merge_fault
from eleval.kb.spellings import Spellings
from eleval.problems import InputError, Note, plural
from eleval.selection import Names, Selection
from eleval.settings import Convention, IdRule, Role, TargetFormat

_BESIDE = {"brat": "{stem}.txt", "tac": "*.xml", "wned": "RawText", "wikifier": "../RawTexts"}

_MASKED = "the text is masked with `*`; run your linker on a licensed copy, which pairs with it"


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
    gold_offsets: Convention | None = None,
    type: Names = None,
    kind: Names = None,
    kb: PathLike | None = None,
    ids: IdRule | None = None,
) -> list[Note]:
    """Write a benchmark or a run in another format. Gives what was repaired, and what is lost.

    `gold` lends a run its ids and texts, so that mentions without offsets get theirs. `role` picks
    the labels or the predictions of an ELEVANT file, which can hold both. `type` and `kind` cut
    a sub-benchmark, with the facts of `kb`: the other labels become optional. NIF takes bare ids
    for Wikipedia titles, unless `ids` is "verbatim".
    """
    path = Path(output).expanduser()
    selection = Selection.of(type, kind)
    role = role or ("run" if gold is not None else "gold" if selection else None)
    if selection and role == "run":
        raise InputError("--type and --kind cut a benchmark, not a run; pass them to `score`")
    if kb and not selection:
        raise InputError("--kb serves --type and --kind; add one, or leave it out")
    if ids and not selection and to != "nif":
        raise InputError("--ids serves --type, --kind and --to nif; leave it out")
    corpus, role = open_file(file, file_format, offsets, role)
    run = role == "run" or (role is None and RUN_SUFFIX in path.name)
    inputs = [*_files(corpus), Path(kb).expanduser() if kb and kb != "none" else None]
    if gold is not None:
        benchmark = open_benchmark(gold, gold_format, gold_offsets)
        inputs += _files(benchmark.corpus)
        clean = replace(
            benchmark.corpus,
            records=lambda: map(
                Record.of, _portable(benchmark.documents(), benchmark.corpus, False)
            ),
            labels_only=False,
        )
        corpus = with_gold_texts(corpus, clean)
    refuse_to_replace(path, inputs)
    corpus, notes = settle(corpus, gold=role == "gold")
    if corpus.is_elevant and "***" in (next(corpus.documents()).text or ""):
        notes.append(Note("masked_text", 1, _MASKED))
    if to == "nif" and ids is None:
        notes += _taken_for_titles(corpus, run)
    documents = repaired(corpus, gold=role == "gold")
    if selection:
        from eleval.profiles.subsets import SubBenchmark

        in_catalog = isinstance(file, str) and find_file(file).in_catalog
        facts = open_facts(kb, ids, corpus.source if in_catalog else None)
        subset = SubBenchmark(selection, facts, ids)
        subset.check(corpus)
        documents = subset.narrowed(corpus, documents)
    try:
        return notes + save_documents(
            _portable(documents, corpus, run),
            path,
            to,
            run=run,
            ranked=corpus.ranked,
            verbatim=ids == "verbatim",
        )
    except InputError as error:  # A writer knows the line, and not the file.
        raise InputError(error.cause, error.source or corpus.source, error.line) from None


def _files(corpus: Corpus) -> list[Path | None]:
    """Its own, and those that its format reads beside it."""
    if corpus.file is None or corpus.file.is_dir() or corpus.format not in _BESIDE:
        return [corpus.file]
    pattern = _BESIDE[corpus.format].format(stem=glob.escape(corpus.file.stem))
    return [corpus.file, *corpus.file.parent.glob(pattern)]


def _taken_for_titles(corpus: Corpus, run: bool) -> list[Note]:
    """NIF has only IRIs, so bare ids become DBpedia's. That must merge no two labels' ids."""
    spellings = Spellings(corpus, None, Facts(), gold=True)
    for document in corpus.documents():
        spellings.keys([mention.entity or "" for mention in document.mentions])
    if not run and (fault := merge_fault(Side("gold", corpus, spellings.census))):
        raise fault
    bare = sum(uses for sort, uses in spellings.census.uses.items() if sort.bare)
    message = (
        f"{plural(bare, 'bare id')} written as DBpedia's; "
        "pass --ids verbatim if they are no titles of the English Wikipedia"
    )
    return [Note("bare_ids", bare, message)] if bare and not corpus.titles else []


def _portable(documents: Iterator[Document], corpus: Corpus, run: bool) -> Iterator[Document]:
    """With a NIL that any format knows, for ELEVANT's `Unknown` and for a label's empty id."""
    for document in documents:
        for mention in (*document.mentions, *(document.labels or ())):
            if mention.entity == "" and not run:
                mention.entity = NIL
            elif corpus.is_elevant and mention.entity and is_elevant_nil(mention.entity):
                mention.entity = mention.entity.replace("Unknown", NIL)
        yield document
