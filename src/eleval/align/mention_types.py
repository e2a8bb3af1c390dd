"""Whether a mention is a name, a common noun, a pronoun or a description."""

import re
from enum import IntEnum

import numpy as np

from eleval.align.columns import Bools, Ints, Objects, bools, each, ints
from eleval.align.labels import COREF, UNSTATED
from eleval.align.spans import Spans
from eleval.align.text import Text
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
_DETERMINERS = "the|that|this|these|those|my|your|his|her|its|our|their"
_DETERMINER = re.compile(rf"(?ai:{_DETERMINERS}) ((?s:.))")

_LONGEST_PRONOUN = max(map(len, _PRONOUNS))


class Shapes:
    """What mention texts look like. Without a text, they have no shape at all."""

    def __init__(self, spans: Spans, text: Text | None) -> None:
        self.lowercased, self.has_space, self.pronoun, self.nominal = np.zeros(
            (4, len(spans)), bool
        )
        if text is None:
            return
        self.lowercased, self.has_space = text.is_lowercased(spans), text.has_space(spans)
        short = ~self.has_space & (spans.length <= _LONGEST_PRONOUN)
        word = short & text.may_start_with(spans, _PRONOUNS)
        self.pronoun[word] = list(map(_is_pronoun, text[spans[word]]))
        phrase = self.has_space & text.may_start_with(spans, _DETERMINERS.split("|"))
        self.nominal[phrase] = list(map(_is_nominal, text[spans[phrase]]))

    def overwrite(self, rows: Bools, texts: list[str]) -> None:
        lengths = ints(map(len, texts))
        ends = np.cumsum(lengths + 1)
        for name, column in vars(Shapes(Spans(ends - lengths, ends), Text(texts))).items():
            getattr(self, name)[rows] = column


def mention_types(shapes: Shapes, coref: Ints, unknown: Bools, names: Objects) -> Ints:
    has_name = names.astype(np.bool_)
    lowercased = shapes.lowercased.copy()
    lowercased[has_name] = bools(each(is_lowercased, names[has_name]))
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


def _is_pronoun(text: str) -> bool:
    return text.lower() in _PRONOUNS and (text == "I" or not text.isupper())  # Not "US".


def _is_nominal(text: str) -> bool:
    determiner = _DETERMINER.match(text)
    return determiner is not None and not determiner[1].isupper()
