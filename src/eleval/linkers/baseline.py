"""The dictionary baseline: the longest match, then its most popular entity."""

import re
import time
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import Any

from ahocorasick_rs import AhoCorasick, Implementation, MatchKind

from eleval.corpus.ids import NIL
from eleval.corpus.words import UNSPACED
from eleval.formats.plain import PlainMention
from eleval.linkers.candidates import Candidates, surface
from eleval.linkers.linker import Answer, Linker
from eleval.linkers.questions import Question
from eleval.settings import Task

_EDGE = "\0"
_NO_CANDIDATE = NIL, None


class Baseline(Linker):
    def __init__(self, candidates: Candidates, task: Task) -> None:
        self._candidates, self._best = candidates, candidates.best()
        self._finder = Finder(list(self._best)) if task == "linking" else None
        self._by_number = list(self._best.values())

    def settings(self) -> dict[str, Any]:
        return {"entries": self._candidates.digest()}

    def answer(self, question: Question) -> Answer:
        started = time.perf_counter()
        if self._finder:
            found = self._finder.find(question.text)
            links = [(start, end, self._by_number[number]) for number, start, end in found]
        else:
            links = [
                (given.start, given.end, self._best.get(surface(given.mention), _NO_CANDIDATE))
                for given in question.mentions
            ]
        mentions = [PlainMention(start, end, id, None, prior) for start, end, (id, prior) in links]
        return Answer(mentions, seconds=time.perf_counter() - started)


class Finder:
    """Longest matches on word boundaries, from left to right.

    Surfaces and texts alike get a sign at each edge of a word. No match can then cut a word, and
    the automaton never reports the many short surfaces that lie within longer words.
    """

    def __init__(self, surfaces: list[str]) -> None:
        self._numbers, patterns = [], []
        for number, composed in enumerate(surfaces):
            # A text is never normalised, since that would move its offsets.
            for form in {composed, unicodedata.normalize("NFD", composed)}:
                if form and form == form.strip():
                    self._numbers.append(number)
                    patterns.append(_with_edges(form))
        self._automaton = AhoCorasick(
            patterns, MatchKind.LeftmostLongest, False, Implementation.ContiguousNFA
        )

    def find(self, text: str) -> Iterator[tuple[int, int, int]]:
        """The number of each surface that is found, and its span."""
        marked = _with_edges(text)
        edges = read = 0
        for pattern, start, end in self._automaton.find_matches_as_indexes(marked):
            before = edges + marked.count(_EDGE, read, start)
            edges, read = before + marked.count(_EDGE, start, end), end
            yield self._numbers[pattern], start - before, end - edges


def _with_edges(text: str) -> str:
    return _EDGE.join(_word().split(text.replace(_EDGE, "\1")))


@cache
def _word() -> re.Pattern[str]:
    """A run of `joins_word` characters, with their accents and vowel signs."""
    marks = "".join(c for c in map(chr, range(2**16)) if unicodedata.category(c) in ("Mn", "Mc"))
    marks = re.sub("[\ufe00-\ufe0f]", "", marks)  # These only choose the look of a symbol.
    letter = rf"[^\W_{UNSPACED.pattern[1:-1]}]"
    return re.compile(f"({letter}+(?:[{marks}]+{letter}*)*)")
