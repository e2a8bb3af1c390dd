"""The ids of one file as keys, with a census of their spaces."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from heapq import nsmallest
from itertools import chain, filterfalse
from typing import NamedTuple

from eleval.corpus.document import Corpus
from eleval.corpus.ids import WIKIDATA, Id, is_qid, normalise
from eleval.kb.facts import Facts
from eleval.settings import IdRule

SAMPLES = 4


class Sort(NamedTuple):
    space: str
    bare: bool
    mapped_to: str | None  # The space that the knowledge base takes it to.


@dataclass
class Census:
    """What sorts of id a file has. Censuses of its parts add up."""

    mentions: int = 0
    uses: Counter[Sort] = field(default_factory=Counter)
    samples: dict[Sort, list[str]] = field(default_factory=dict)
    bare_spellings: dict[str, str] = field(default_factory=dict)
    clash: tuple[str, str] | None = None  # Two bare ids that the rules for titles would merge.

    def add(self, other: "Census") -> None:
        self.mentions += other.mentions
        self.clash = self.clash or other.clash
        for sort, count in other.uses.items():
            self.count(sort, count, other.samples[sort])
        self.note_spellings(other.bare_spellings.items())

    def count(self, sort: Sort, uses: int, ids: list[str]) -> None:
        self.uses[sort] += uses
        self.samples[sort] = sorted({*self.samples.get(sort, ()), *nsmallest(SAMPLES, ids)})[
            :SAMPLES
        ]

    def note_spellings(self, spellings: Iterable[tuple[str, str]]) -> None:
        for key, written in spellings:
            if self.bare_spellings.setdefault(key, written) != written:
                self.clash = self.clash or (self.bare_spellings[key], written)

    @property
    def main_spaces(self) -> list[str]:
        """The space of most ids; several on a tie."""
        counts: Counter[str] = Counter()
        for sort, count in self.uses.items():
            counts[sort.space] += count
        return sorted(space for space, count in counts.items() if count == max(counts.values()))


class Spellings:
    """Turns ids into keys, through the knowledge base's titles and redirects."""

    def __init__(self, corpus: Corpus, rule: IdRule | None, facts: Facts, *, gold: bool) -> None:
        self.corpus, self._facts = corpus, facts
        self._rules = rule == "verbatim", corpus.language, corpus.is_elevant, corpus.titles
        self._watch_merges = gold and rule is None and not corpus.titles
        self.census = Census()

    def keys(self, written: Sequence[str]) -> list[str]:
        """The key of each mention's id. These count in the census."""
        uses = Counter(written)
        ids, changed = self._look_up(uses.keys())
        sorts: defaultdict[tuple[str | None, bool, str | None], list[str]] = defaultdict(list)
        if plain := list(uses.keys() - ids.keys()):
            sorts[WIKIDATA, False, None] = plain
        for spelling, id in ids.items():
            target = changed[spelling]
            mapped_to = None if target == id.key else normalise(target).space
            sorts[id.space, id.bare, mapped_to].append(spelling)
        self.census.mentions += len(written)
        for (space, bare, mapped_to), spellings in sorts.items():
            if space is not None:
                count = sum(map(uses.__getitem__, spellings))
                self.census.count(Sort(space, bare, mapped_to), count, spellings)
            if bare and self._watch_merges:
                self.census.note_spellings((ids[s].key, s.strip()) for s in spellings)
        return list(map(changed.get, written, written))

    def id(self, written: str) -> Id:
        return normalise(written, *self._rules)

    def changed(self, spellings: Collection[str]) -> dict[str, str]:
        """The keys of these ids. Those that are left out are their own keys."""
        return self._look_up(spellings)[1]

    def _look_up(self, spellings: Collection[str]) -> tuple[dict[str, Id], dict[str, str]]:
        """Most ids are QIDs that lead nowhere else. All others: normalised, and as keys."""
        ids = {s: normalise(s, *self._rules) for s in filterfalse(is_qid, spellings)}
        keys = (id.key for id in ids.values() if id.space)
        targets = self._facts.resolve(chain(filterfalse(ids.__contains__, spellings), keys))
        ids |= {s: normalise(s) for s in targets if s in spellings and s not in ids}
        return ids, {spelling: targets.get(id.key, id.key) for spelling, id in ids.items()}
