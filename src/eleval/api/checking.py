"""Finding the faults of a benchmark or a run."""

from eleval.api.benchmarks import open_benchmark, open_file
from eleval.api.facts import open_facts
from eleval.api.inputs import Input
from eleval.checks.checking import check_corpus
from eleval.checks.report import UNREADABLE, FileReport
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
    benchmark = None if gold is None else open_benchmark(gold, gold_format).corpus
    report = check_corpus(corpus, benchmark, ids, open_facts(kb, ids, None), gold=role != "run")
    for fault in faults:
        report.add("error", UNREADABLE, fault)
    # The file may have been read more than once.
    report.problems = sorted(dict.fromkeys(report.problems), key=lambda p: (p.file, p.line or 0))
    return report
