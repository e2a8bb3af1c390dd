"""The choices that users have. No heavy imports: the command line loads this at start."""

import math
from dataclasses import dataclass
from typing import Literal, get_args

from eleval.problems import InputError

Protocol = Literal["fair", "strict", "overlap", "recipe"]
NilMode = Literal["ignore", "require"]
Task = Literal["linking", "disambiguation"]
IdRule = Literal["titles", "verbatim"]
PlotKind = Literal["scores", "errors", "types", "curve"]
OutputFormat = Literal["table", "json", "csv", "markdown", "latex"]
Role = Literal["gold", "run"]
TargetFormat = Literal["jsonl", "elevant", "nif", "neleval", "table"]
Grouping = Literal["document", "type"]
Convention = Literal["codepoints", "bytes", "utf16", "inclusive"]

DEFAULT_CUTS = (1, 2, 5, 10, 30, 100)  # The lengths of candidate lists that get a recall.


@dataclass(frozen=True)
class Settings:
    """Those that a score depends on."""

    protocol: Protocol = "fair"
    nil: NilMode = "ignore"
    task: Task = "linking"
    only_answered: bool = False
    ids: IdRule | None = None
    threshold: float | None = None

    def __post_init__(self) -> None:
        check_choice("protocol", self.protocol, Protocol)
        check_choice("nil", self.nil, NilMode)
        check_choice("task", self.task, Task)
        if self.ids is not None:
            check_choice("ids", self.ids, IdRule)
        if self.threshold is not None and not math.isfinite(self.threshold):
            raise InputError(f"--threshold is {self.threshold}; give a number, such as 0.5")
        if self.protocol == "recipe" and self.nil == "require":
            raise InputError("the recipe protocol never rewards NIL; leave out --nil require")


def check_choice(option: str, value: object, literal: object) -> None:
    choices = get_args(literal)
    if value not in choices:
        raise InputError(f"{option} is {value!r}; choose one of {', '.join(choices)}")
