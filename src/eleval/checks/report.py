"""What a check finds."""

from typing import Literal

import msgspec

from eleval.problems import InputError

UNREADABLE = "unreadable"
NO_LABELS = "no_labels"

Severity = Literal["error", "warning"]


class Problem(msgspec.Struct, frozen=True):
    """An error stops `eleval score`. A warning is scored, but may not be what was meant."""

    file: str
    line: int | None
    document: str | None
    severity: Severity
    kind: str
    message: str


class FileReport(msgspec.Struct):
    path: str
    format: str
    documents: int = 0
    mentions: int = 0  # NIL included, alternatives not.
    nil: int = 0
    alternatives: int = 0
    first_mention: str | None = None  # The first that is not NIL, to see how the file was read.
    first_entity: str | None = None
    problems: list[Problem] = []

    def add(
        self, severity: Severity, kind: str, fault: InputError, document: str | None = None
    ) -> None:
        file, line = fault.source or self.path, fault.line or None
        self.problems.append(Problem(file, line, document, severity, kind, fault.cause))

    def count(self, severity: Severity) -> int:
        return sum(problem.severity == severity for problem in self.problems)
