"""The text of a batch: word spans, word counts and mention texts."""

import sys
from collections.abc import Iterable

import numpy as np

from eleval.align.columns import Bools, Ints
from eleval.align.spans import Spans
from eleval.corpus.words import is_lowercased, is_unspaced

# What is known of a character, as bits.
_SEEN, _LETTER, _UNSPACED, _CAPITAL, _IN_WORD_SPAN, _QUOTE = (
    np.uint8(1 << bit) for bit in range(6)
)

# Filled as characters turn up: all of Unicode would take half a second.
_KINDS = np.zeros(sys.maxunicode + 1, np.uint8)


class Text:
    def __init__(self, texts: Iterable[str]) -> None:
        # A line break before and after each text keeps words apart, and indices in range.
        self._string = "\n".join(["", *texts, ""])
        self._codes = codes = np.frombuffer(self._string.encode("utf-32-le"), np.uint32)
        self._kinds = _KINDS.take(codes)
        if not self._kinds.all():
            for code in set(codes[self._kinds == 0].tolist()):
                _KINDS[code] = _kind(chr(code))
            self._kinds = _KINDS.take(codes)
        self._breaks = np.flatnonzero((self._kinds & _IN_WORD_SPAN) == 0)

    def __getitem__(self, spans: Spans) -> list[str]:
        text, bounds = self._string, zip(spans.start.tolist(), spans.end.tolist(), strict=True)
        return [text[start:end] for start, end in bounds]

    def may_start_with(self, spans: Spans, words: Iterable[str]) -> Bools:
        """Rules out most spans that start with none of these ASCII words, in either case."""
        starts = np.zeros((32, 32), np.bool_)  # By the last five bits of the first two letters.
        for word in words:
            starts[ord(word[0]) % 32, ord(word[1]) % 32 if word[1:] else slice(None)] = True
        first, second = (self._codes.take(spans.start + at, mode="clip") % 32 for at in (0, 1))
        possible: Bools = starts[first, second]
        return possible

    def has_space(self, spans: Spans) -> Bools:
        spaces = np.append(self._breaks[self._codes[self._breaks] == ord(" ")], len(self._codes))
        next_space: Ints = spaces[np.searchsorted(spaces, spans.start)]
        return np.less(next_space, spans.end)

    def is_lowercased(self, spans: Spans) -> Bools:
        # The first character settles it if it is a capital.
        lowercased: Bools = ((self._kinds[spans.start] & _CAPITAL) == 0) | (spans.length == 0)
        lowercased[lowercased] = list(map(is_lowercased, self[spans[lowercased]]))
        return lowercased

    def word_spans(self, spans: Spans) -> Spans:
        """Each span, extended on both sides over letters, digits and ' " _."""
        start = self._breaks[np.searchsorted(self._breaks, spans.start) - 1] + 1
        end = self._breaks[np.searchsorted(self._breaks, spans.end)]
        quoted = np.flatnonzero(self._kinds[start] & _QUOTE)
        bounds = zip(start[quoted].tolist(), end[quoted].tolist(), strict=True)
        start[quoted] += np.array([self._string.find('"', s + 1, e) < 0 for s, e in bounds], bool)
        return Spans(start, end)

    def count_words(self, within: Spans) -> tuple[int, int]:
        """How many words start inside these spans: the lowercased ones, and the others."""
        starts = self._word_starts() & _covered(within, len(self._kinds))
        capitalised = int(np.count_nonzero(starts & ((self._kinds & _CAPITAL) != 0)))
        return int(np.count_nonzero(starts)) - capitalised, capitalised

    def words_in_each(self, spans: Spans) -> Ints:
        starts = np.flatnonzero(self._word_starts())
        return np.searchsorted(starts, spans.end) - np.searchsorted(starts, spans.start)

    def _word_starts(self) -> Bools:
        """A word is a run of letters and digits, or one letter of a script without spaces."""
        letter = (self._kinds & _LETTER) != 0
        starts: Bools = (self._kinds & _UNSPACED) != 0
        starts[1:] |= letter[1:] > letter[:-1]
        return starts


def _covered(spans: Spans, size: int) -> Bools:
    """The characters inside `spans`, which are in order and apart."""
    edges: Ints = np.concatenate([[0], np.column_stack([spans.start, spans.end]).ravel(), [size]])
    return np.repeat(np.arange(len(edges) - 1) % 2 == 1, np.diff(edges))


def _kind(character: str) -> np.uint8:
    kind = _SEEN
    if character.isalnum():
        kind |= _UNSPACED if is_unspaced(character) else _LETTER | _IN_WORD_SPAN
    if not is_lowercased(character):
        kind |= _CAPITAL
    if character in "'\"_":
        kind |= _IN_WORD_SPAN
    if character == '"':
        kind |= _QUOTE
    return kind
