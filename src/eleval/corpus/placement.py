"""Finding mentions without offsets in a text. The gold labels play no part in it.

White space is ignored throughout, since language models and tokenisers change it.
"""

import re
from bisect import bisect_left
from functools import cache
from itertools import takewhile
from operator import eq

from eleval.corpus.document import Document, Mention, Span
from eleval.corpus.words import joins_word, on_word_boundaries

CONTEXT = 50  # Characters on each side of an inline link that are compared.
NEIGHBOURS = 20  # Occurrences on each side of the expected one that are tried.

_VISIBLE = re.compile(r"\S+")


class _Squeezed:
    """A text without its white space."""

    def __init__(self, text: str) -> None:
        self.text = _squeeze(text)
        self.origin = [at for word in _VISIBLE.finditer(text) for at in range(*word.span())]
        self.occurrences = cache(self._occurrences)

    def span(self, at: int, needle: str) -> Span:
        return self.origin[at], self.origin[at + len(needle) - 1] + 1

    def around(self, at: int, needle: str) -> tuple[str, str]:
        end = at + len(needle)
        return self.text[max(at - CONTEXT, 0) : at][::-1], self.text[end : end + CONTEXT]

    def _occurrences(self, needle: str) -> list[int]:
        found, at = [], -1
        while needle and (at := self.text.find(needle, at + 1)) >= 0:
            found.append(at)
        return found


def place(document: Document, text: str) -> list[Mention]:
    """Moves the unplaced mentions among the others. Gives back those that are not in `text`."""
    unplaced, document.unplaced = document.unplaced, []
    if document.linked is None:
        spans = _place_in_order(unplaced, text, {mention.span for mention in document.mentions})
    else:
        spans = _place_by_context(unplaced, text, document.linked)
    for mention, span in zip(unplaced, spans, strict=True):
        if span is not None:
            mention.span, mention.text = span, None
            document.mentions.append(mention)
    return [mention for mention, span in zip(unplaced, spans, strict=True) if span is None]


def _place_in_order(mentions: list[Mention], text: str, taken: set[Span]) -> list[Span | None]:
    """Each takes its next occurrence as whole words, or else the first one that is still free."""
    squeezed = _Squeezed(text)
    free: dict[str, list[Span]] = {}
    spans: list[Span | None] = []
    cursor = 0
    for mention in mentions:
        needle = _squeeze(mention.text or "")
        if needle not in free:
            found = (squeezed.span(at, needle) for at in squeezed.occurrences(needle))
            words = _words(mention.text or "")
            free[needle] = [
                (start, end)
                for start, end in found
                if on_word_boundaries(text, start, end)
                and _words(text[start:end]) == words
                and (start, end) not in taken
            ]
        if places := free[needle]:
            following = bisect_left(places, (cursor, 0))
            span = places.pop(following if following < len(places) else 0)
            spans.append(span)
            cursor = span[1]
        else:
            spans.append(None)
    return spans


def _place_by_context(mentions: list[Mention], text: str, linked: str) -> list[Span | None]:
    """Each takes the occurrence whose surroundings agree longest with its own."""
    ours, theirs = _Squeezed(text), _Squeezed(linked)
    used: set[Span] = set()
    spans: list[Span | None] = []
    for mention in mentions:
        needle, at = _squeeze(mention.text or ""), bisect_left(theirs.origin, mention.span[0])
        places = ours.occurrences(needle)
        # In an unchanged text, it is the same occurrence by number.
        expected = min(bisect_left(theirs.occurrences(needle), at), len(places) - 1)
        nearby = range(max(expected - NEIGHBOURS, 0), min(expected + NEIGHBOURS + 1, len(places)))
        context, best, longest = theirs.around(at, needle), None, -1
        for number in sorted(nearby, key=lambda number: abs(number - expected)):
            span, around = ours.span(places[number], needle), ours.around(places[number], needle)
            if span in used:
                continue
            if around == context:
                best = span
                break
            agreement = sum(map(_common_start, around, context))
            if agreement > longest and on_word_boundaries(text, *span):
                best, longest = span, agreement
        spans.append(best)
        used.update([best] if best else [])
    return spans


def _common_start(text: str, other: str) -> int:
    return sum(takewhile(bool, map(eq, text, other)))


def _squeeze(text: str) -> str:
    return "".join(text.split())


def _words(text: str) -> list[str]:
    """Spaces may come and go around punctuation, but "no table" is not "notable"."""
    return "".join([c if joins_word(c) else " " for c in text]).split()
