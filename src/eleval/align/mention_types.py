"""Whether a mention is a name, a common noun, a pronoun or a description."""

import re
from enum import IntEnum
from functools import lru_cache

import numpy as np

from eleval.align.columns import Bools, Ints, Objects, each, ints
from eleval.align.labels import COREF, UNSTATED
from eleval.corpus.words import is_lowercased


class MentionType(IntEnum):
    named = 0
    non_named = 1
    unknown = 2
    nominal = 3
    pronominal = 4


_PRONOUNS = frozenset(
    """i me my mine myself you your yours yourself yourselves he him his himself she her hers
    herself it its itself we us our ours ourselves they them their theirs themselves""".split()  # noqa: SIM905
)
_DETERMINER = re.compile(r"(?is:the|that|this|these|those|my|your|his|her|its|our|their) ((?s:.))")

_LOWERCASED, _SPACE, _PRONOUN, _NOMINAL = (1 << bit for bit in range(4))


class Shapes:
    """What mention texts look like."""

    def __init__(self, texts: Objects) -> None:
        shape = ints(each(_shape, texts))
        self.lowercased: Bools = (shape & _LOWERCASED) != 0
        self.has_space: Bools = (shape & _SPACE) != 0
        self.pronoun: Bools = (shape & _PRONOUN) != 0
        self.nominal: Bools = (shape & _NOMINAL) != 0


def mention_types(shapes: Shapes, coref: Ints, unknown: Bools, names: Objects) -> Ints:
    has_name = names.astype(np.bool_)
    lowercased = shapes.lowercased.copy()
    lowercased[has_name] = ints(each(_shape, names[has_name])) & _LOWERCASED
    stated, open_ = coref == COREF, coref == UNSTATED
    rules = [
        ((stated | open_) & shapes.pronoun, MentionType.pronominal),
        (stated | (open_ & shapes.nominal), MentionType.nominal),
        (unknown, MentionType.unknown),
        (lowercased, MentionType.non_named),
    ]
    return np.select(
        [applies for applies, _ in rules], [kind for _, kind in rules], MentionType.named
    )


@lru_cache(2**16)
def _shape(text: str) -> int:
    shape = _LOWERCASED * is_lowercased(text)
    if " " in text:
        determiner = _DETERMINER.match(text)
        return shape | _SPACE | (_NOMINAL if determiner and not determiner[1].isupper() else 0)
    if text.lower() in _PRONOUNS and (text == "I" or not text.isupper()):  # "US" is no pronoun.
        return shape | _PRONOUN
    return shape
