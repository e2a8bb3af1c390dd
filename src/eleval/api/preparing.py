"""A benchmark as input for a linker."""

from pathlib import Path
from typing import NamedTuple, Unpack

from eleval.api.benchmarks import Benchmark
from eleval.api.inputs import Input, find_gold
from eleval.api.linkers import (
    CandidateOptions,
    check_candidate_options,
    input_files,
    open_lexicon,
    refuse_unused,
)
from eleval.corpus.repair import settle
from eleval.files.output import refuse_to_replace
from eleval.files.source import PathLike, uncompressed
from eleval.formats.reading import as_gold, read_corpus
from eleval.linkers.prepared import Prepared
from eleval.linkers.questions import Question, ask, has_answers, read_questions, refuse_masked
from eleval.problems import InputError, Note
from eleval.settings import Convention, Task


class Questions(NamedTuple):
    questions: list[Question]
    task: Task
    gold: Benchmark | None
    files: list[Path]

    @property
    def notes(self) -> list[Note]:
        return self.gold.notes if self.gold else []


def prepare(
    benchmark: Input,
    output: PathLike | None = None,
    *,
    gold_format: str | None = None,
    gold_offsets: Convention | None = None,
    **options: Unpack[CandidateOptions],
) -> Prepared:
    """The texts and spans of a benchmark, with the top `k` candidates of a `dictionary`.

    Nothing in the documents depends on the gold entities. `kb` gives the candidates' names.
    """
    k = check_candidate_options(options)
    refuse_unused(options, ("dictionary",), "")
    asked = open_questions(benchmark, "disambiguation", gold_format, gold_offsets)
    path = None if output is None else Path(output).expanduser()
    if path:
        check_output(path, [*asked.files, *input_files(options)])
    notes, reach = asked.notes, None
    if dictionary := options.get("dictionary"):
        from eleval.linkers.candidates import among_spans
        from eleval.linkers.recall import count_reachable
        from eleval.profiles.reading import Gold

        lexicon = open_lexicon(dictionary, options)
        candidates = lexicon.load(among_spans(asked.questions))
        candidates.offer(asked.questions, k)
        notes = notes + candidates.notes
        if asked.gold:
            gold = Gold(asked.gold.name, asked.gold.corpus, lexicon.facts, lexicon.ids)
            reach = count_reachable(gold, asked.questions, lexicon.dictionary)
    prepared = Prepared(asked.questions, notes, reach)
    if path:
        prepared.save(path)
    return prepared


def check_output(path: Path, inputs: list[Path]) -> None:
    """Before the work, which can take hours."""
    if path.exists() and not path.is_file():
        raise InputError("cannot be written: it is not a file; name a file", str(path))
    refuse_to_replace(path, inputs)
    if uncompressed(path).suffix.lower() in (".csv", ".tsv", ".parquet", ".ttl", ".nt"):
        raise InputError("this job writes JSON lines; name the file .jsonl", str(path))


def open_questions(
    benchmark: Input, task: Task | None, format: str | None, offsets: Convention | None
) -> Questions:
    """Plain documents that name no entity go as they are, with their spans and candidates."""
    found = find_gold(benchmark)
    if found.in_catalog:
        format, offsets = "elevant", "codepoints"
    corpus = read_corpus(found.source, format, offsets)
    files = [file for file in found.source.parts or [found.source] if file.head.strip()]
    if corpus.format == "jsonl" and not any(map(has_answers, files)):
        gold = None
        questions = [question for file in files for question in read_questions(file, offsets)]
        task = task or ("disambiguation" if any(q.mentions for q in questions) else "linking")
        if task == "linking":
            questions = [Question(question.id, question.text, []) for question in questions]
    else:
        gold = Benchmark(found.name, found.in_catalog, *settle(as_gold(corpus), gold=True))
        task = task or "linking"
        questions = [ask(document, task, corpus.source) for document in gold.documents()]
    if not questions:
        raise InputError("the file has no documents; check how it was written", corpus.source)
    refuse_masked(questions, corpus)
    if task == "disambiguation" and not any(question.mentions for question in questions):
        raise InputError("no document has a span to disambiguate; check the file", corpus.source)
    paths = [part.content for part in found.source.parts or [found.source]]
    return Questions(questions, task, gold, [path for path in paths if isinstance(path, Path)])
