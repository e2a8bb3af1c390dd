"""The dictionary baseline: the longest match, then its most popular entity."""

import re
import time
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import Any

from ahocorasick_rs import AhoCorasick, Implementation, MatchKind

from eleval.corpus.ids import NIL
from eleval.corpus.words import UNSPACED
from eleval.formats.plain import PlainMention
from eleval.linkers.candidates import Candidates, surface
from eleval.linkers.linker import Answer, Linker
from eleval.linkers.questions import Given, Question
from eleval.settings import Task

_EDGE = "\0"


class Baseline(Linker):
    def __init__(self, candidates: Candidates, task: Task) -> None:
        self._candidates, self._best = candidates, candidates.best()
        self._finder = Finder(self._best) if task == "linking" else None

    def settings(self) -> dict[str, Any]:
        return {"entries": self._candidates.digest()}

    def answer(self, question: Question) -> Answer:
        started = time.perf_counter()
        if self._finder:
            mentions = self._finder.find(question.text)
        else:
            mentions = list(map(self._choose, question.mentions))
        return Answer(mentions, seconds=time.perf_counter() - started)

    def _choose(self, given: Given) -> PlainMention:
        id, prior = self._best.get(surface(given.mention), (NIL, None))
        return PlainMention(given.start, given.end, id, score=prior)


class Finder:
    """Longest matches on word boundaries, from left to right.

    Surfaces and texts alike get a sign at each edge of a word. No match can then cut a word, and
    the automaton never reports the many short surfaces that lie within longer words.
    """

    def __init__(self, best: Mapping[str, tuple[str, float | None]]) -> None:
        self._links, patterns = [], []
        for composed, (id, prior) in best.items():
            # A text is never normalised, since that would move its offsets.
            for form in {composed, unicodedata.normalize("NFD", composed)}:
                if form and form == form.strip():
                    self._links.append((len(form), id, prior))
                    patterns.append(_with_edges(form))
        self._automaton = AhoCorasick(
            patterns, MatchKind.LeftmostLongest, False, Implementation.ContiguousNFA
        )

    def find(self, text: str) -> list[PlainMention]:
        marked, links, mentions = _with_edges(text), self._links, []
        start = read = 0
        for pattern, at, _ in self._automaton.find_matches_as_indexes(marked):
            start, read = start + at - read - marked.count(_EDGE, read, at), at
            length, id, prior = links[pattern]
            mentions.append(PlainMention(start, start + length, id, None, prior))
        return mentions


def _with_edges(text: str) -> str:
    return _EDGE.join(_word().split(text.replace(_EDGE, "\1")))


@cache
def _word() -> re.Pattern[str]:
    """A run of `joins_word` characters, with their accents and vowel signs."""
    marks = "".join(c for c in map(chr, range(2**16)) if unicodedata.category(c) in ("Mn", "Mc"))
    marks = re.sub("[\ufe00-\ufe0f]", "", marks)  # These only choose the look of a symbol.
    letter = rf"[^\W_{UNSPACED.pattern[1:-1]}]"
    return re.compile(f"({letter}+(?:[{marks}]+{letter}*)*)")
