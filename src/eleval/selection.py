"""Which labels a sub-benchmark keeps. No heavy imports: the command line loads this at start."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from eleval.settings import check_choice

MentionKind = Literal["named", "non_named", "unknown", "nominal", "pronominal"]
Initial = Literal["capitalised", "lowercased", "no_letter"]
Difficulty = Literal["demonym", "metonym", "partial_name", "rare"]
Kind = Literal[MentionKind, Initial, Difficulty]

Names = str | Iterable[str] | None


@dataclass(frozen=True)
class Selection:
    """The labels that have one of `types` and one of `kinds`. An empty tuple lets all pass."""

    types: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()

    @classmethod
    def of(cls, types: Names = None, kinds: Names = None) -> "Selection":
        selection = cls(_as_tuple(types), _as_tuple(kinds))
        for kind in selection.kinds:
            check_choice("kind", kind, Kind)
        return selection

    def __bool__(self) -> bool:
        return bool(self.types or self.kinds)

    def __str__(self) -> str:
        return ", ".join(" or ".join(names) for names in (self.types, self.kinds) if names)

    def title(self, benchmark: str) -> str:
        return f"{benchmark} ({self})" if self else benchmark


def _as_tuple(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names or ())
