"""`eleval check`."""

from typing import Annotated

from cyclopts import Parameter

import eleval
from eleval.settings import Convention, IdRule, OutputFormat, Role


def check(
    file: str,
    /,
    *more: str,
    gold: str | None = None,
    strict: bool = False,
    format: OutputFormat = "table",
    role: Role | None = None,
    file_format: Annotated[str | None, Parameter(name="--from")] = None,
    gold_format: Annotated[str | None, Parameter(name="--gold-from")] = None,
    offsets: Convention | None = None,
    gold_offsets: Convention | None = None,
    ids: IdRule | None = None,
    kb: str | None = None,
) -> int:
    """List every fault of a benchmark or a run, with its line.

    Exits with 1 if a fault would stop scoring, and with 2 if a line cannot be read.

    Parameters
    ----------
    file
        A file, a folder that is one corpus, or a catalog name.
    more
        Further files.
    gold
        Check the files, or a folder of them, as runs on this benchmark.
    strict
        Exit with 1 on warnings too.
    format
        The form of the output.
    role
        Check the file as gold or as a run; of ELEVANT's, the labels or the predictions.
    file_format
        The format of the files, where their content does not show it.
    gold_format
        The same for the gold.
    offsets
        How the files count offsets, where their content does not prove it.
    gold_offsets
        The same for the gold.
    ids
        Whether bare ids follow the rules for Wikipedia titles, or stand as they are.
    kb
        A knowledge base that maps the run's ids to the gold's.
    """
    from eleval.api.checking import files_of
    from eleval.checks.report import UNREADABLE
    from eleval.views.checks import show_checks

    reports = [
        eleval.check(
            name,
            gold,
            role=role,
            file_format=file_format,
            offsets=offsets,
            gold_format=gold_format,
            gold_offsets=gold_offsets,
            ids=ids,
            kb=kb,
        )
        for given in (file, *more)
        for name in files_of(given, gold)
    ]
    print(show_checks(reports, format))
    problems = [problem for report in reports for problem in report.problems]
    if any(problem.kind == UNREADABLE for problem in problems):
        return 2
    return int(any(strict or problem.severity == "error" for problem in problems))
