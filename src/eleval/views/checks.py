"""The output of `eleval check`."""

from collections import Counter
from collections.abc import Iterator, Sequence

import msgspec

from eleval.checks.report import FileReport, Problem
from eleval.problems import plural, quote
from eleval.settings import OutputFormat
from eleval.views.data import as_csv, as_json
from eleval.views.table import RENDERERS, Table, one_line

_COLUMNS = Problem.__struct_fields__


def show_checks(reports: Sequence[FileReport], format: OutputFormat) -> str:
    problems = [msgspec.structs.asdict(p) for report in reports for p in report.problems]
    if format == "json":
        return as_json({"files": reports})
    if format == "csv":
        return as_csv(problems) if problems else ",".join(_COLUMNS)
    if format == "table":
        return "\n\n".join("\n".join(map(one_line, _lines(report))) for report in reports)
    rows = [[str(problem[name] or "") for name in _COLUMNS] for problem in problems]
    notes = [_summary(report) for report in reports]
    return RENDERERS[format](Table(_COLUMNS, rows, notes=notes, text_columns=len(_COLUMNS)))


def _lines(report: FileReport) -> Iterator[str]:
    """As compilers write them, so that editors can jump to each."""
    for problem in report.problems:
        place = f"{problem.file}:{problem.line}" if problem.line else problem.file
        yield f"{place}: {problem.severity}: {problem.message}"
    yield _summary(report)
    if report.first_entity is not None:
        mention = f"{quote(report.first_mention)} → " if report.first_mention else ""
        yield f"  first link: {mention}{report.first_entity}"
    kinds = Counter(problem.kind for problem in report.problems).most_common()
    counts = (
        f"{plural(report.count('error'), 'error')}, {plural(report.count('warning'), 'warning')}"
    )
    yield (
        f"  {counts} ({', '.join(f'{n} {kind}' for kind, n in kinds)})"
        if kinds
        else "  no problems"
    )


def _summary(report: FileReport) -> str:
    sizes = f"{plural(report.documents, 'document')}, {plural(report.mentions, 'mention')}"
    return f"{report.path}: {report.format}, {sizes}, {report.nil:,} of them NIL"
