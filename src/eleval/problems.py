"""What eleval says about its input: an error stops the job, a note goes with the score."""

from collections.abc import Callable
from importlib.util import find_spec

import msgspec


class InputError(ValueError):
    """Bad input or usage. The message names the place, the cause and the cure."""

    def __init__(self, cause: str, source: str | None = None, line: int = 0) -> None:
        super().__init__(cause, source, line)
        self.cause, self.source, self.line = cause, source, line

    def __str__(self) -> str:
        if self.source is None:
            return self.cause
        place = f"{self.source}:{self.line}" if self.line else self.source
        return f"{place}: {self.cause}"


OnFault = Callable[[InputError], None]


def stop(fault: InputError) -> None:
    raise fault


class Note(msgspec.Struct, frozen=True):
    """Something that was repaired, left out or assumed, and how many things it affects."""

    kind: str
    count: int
    message: str


def quote(text: str, limit: int = 60) -> str:
    """Users' text as it stands in a message: short, and with control characters escaped."""
    return repr(text if len(text) <= limit else text[:limit] + "…")


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def need_extra(module: str, extra: str) -> None:
    """Stops if an optional dependency is missing."""
    if find_spec(module) is None:
        cure = f"in eleval's folder, run: pip install '.[{extra}]'"
        raise InputError(f"this needs {module}, which is not installed; {cure}")
