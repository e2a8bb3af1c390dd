"""The verdict tables: T is a true positive, P a false positive, N a false negative."""

from enum import IntEnum

import numpy as np

from eleval.align.columns import Ints

T, P, N = 1, 2, 4


class Gold(IntEnum):
    NONE = 0
    KNOWN = 1
    UNKNOWN = 2
    OPTIONAL = 3  # Known or numeric.
    OPTIONAL_UNKNOWN = 4


class Answer(IntEnum):
    NONE = 0
    RIGHT = 1
    OTHER = 2  # A known entity, and not the right one.
    NIL = 3


# Link and recognition verdicts (Bast et al. 2023). What is not listed counts for nothing.
# fmt: off
_RULES = {
    #                                       ignore       require      recipe
    (Gold.NONE,             Answer.OTHER): ((P, P),      (P, P),      (P, P)),
    (Gold.NONE,             Answer.NIL):   ((0, 0),      (P, P),      (0, 0)),
    (Gold.KNOWN,            Answer.NONE):  ((N, N),      (N, N),      (N, N)),
    (Gold.KNOWN,            Answer.RIGHT): ((T, T),      (T, T),      (T, T)),
    (Gold.KNOWN,            Answer.OTHER): ((N | P, T),  (N | P, T),  (P, T)),
    (Gold.KNOWN,            Answer.NIL):   ((N, N),      (N | P, T),  (N, N)),
    (Gold.UNKNOWN,          Answer.NONE):  ((0, 0),      (N, N),      (0, 0)),
    (Gold.UNKNOWN,          Answer.OTHER): ((P, P),      (N | P, T),  (P, P)),
    (Gold.UNKNOWN,          Answer.NIL):   ((0, 0),      (T, T),      (0, 0)),
    (Gold.OPTIONAL,         Answer.OTHER): ((P, 0),      (P, 0),      (0, 0)),
    (Gold.OPTIONAL,         Answer.NIL):   ((0, 0),      (P, 0),      (0, 0)),
    (Gold.OPTIONAL_UNKNOWN, Answer.OTHER): ((P, P),      (P, 0),      (0, 0)),
}
# fmt: on
_COLUMNS = ("ignore", "require", "recipe")

_TABLE = np.zeros((len(Gold), len(Answer), len(_COLUMNS), 2), np.int64)
for _row, _verdicts in _RULES.items():
    _TABLE[_row] = _verdicts


def look_up(gold: Ints, answer: Ints, rules: str) -> tuple[Ints, Ints]:
    """The link and the recognition verdict of each case."""
    table = _TABLE[:, :, _COLUMNS.index(rules)]
    return table[gold, answer, 0], table[gold, answer, 1]


def spell(verdict: int) -> str:
    return "".join(letter for letter, bit in (("T", T), ("N", N), ("P", P)) if verdict & bit)
