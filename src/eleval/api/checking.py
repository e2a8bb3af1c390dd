"""Finding the faults of a benchmark or a run."""

from pathlib import Path

from eleval.api.benchmarks import open_benchmark, open_file
from eleval.api.facts import open_facts
from eleval.api.inputs import Input, find_gold, find_runs
from eleval.checks.checking import check_corpus
from eleval.checks.report import NO_LABELS, UNREADABLE, FileReport
from eleval.files.source import PathLike
from eleval.problems import InputError
from eleval.settings import Convention, IdRule, Role


def check(
    file: Input,
    gold: Input | None = None,
    *,
    role: Role | None = None,
    file_format: str | None = None,
    offsets: Convention | None = None,
    gold_format: str | None = None,
    gold_offsets: Convention | None = None,
    ids: IdRule | None = None,
    kb: PathLike | None = None,
) -> FileReport:
    """Every fault of a file. With `gold` it is a run, and must pair with that benchmark.

    A file that cannot be read at all raises `InputError`.
    """
    faults: list[InputError] = []
    corpus, role = open_file(
        file, file_format, offsets, role or ("run" if gold is not None else None), faults.append
    )
    benchmark = None if gold is None else open_benchmark(gold, gold_format, gold_offsets).corpus
    report = check_corpus(corpus, benchmark, ids, open_facts(kb, ids, None), gold=role != "run")
    for fault in faults:
        report.add("error", UNREADABLE, fault)
    problems = list(dict.fromkeys(report.problems))  # The file may have been read more than once.
    if any(problem.kind == UNREADABLE for problem in problems):  # Those lines may hold the labels.
        problems = [problem for problem in problems if problem.kind != NO_LABELS]
    report.problems = sorted(problems, key=lambda p: (p.file, p.line or 0))
    return report


def files_of(name: str, gold: str | None) -> list[str]:
    """The runs that `score` would find in a folder; else just this name."""
    if gold is None or not Path(name).is_dir():
        return [name]
    return [run.source.name for run in find_runs(name, find_gold(gold))]
