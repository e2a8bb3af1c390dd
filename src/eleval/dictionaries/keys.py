"""A dictionary's ids as keys, and whether they can be compared with a benchmark's."""

from dataclasses import replace
from pathlib import Path

import polars as pl

from eleval.corpus.document import Corpus
from eleval.dictionaries.scan import Matches
from eleval.kb.id_spaces import Side, borrowed_language, id_notes
from eleval.kb.spellings import Census, Spellings
from eleval.problems import Note
from eleval.profiles.reading import Gold

_IDS_AT_ONCE = 50_000


class Keys:
    """For the ids of one file, as a benchmark's facts and Wikipedia edition make them."""

    def __init__(self, source: str, sample: list[str], gold: Gold, titles: bool = False) -> None:
        self._gold = gold
        self.sampled = self._side(Corpus(source, "dictionary", tuple, titles=titles), sample)
        if language := borrowed_language(self.sampled, gold.side):
            self.sampled = self._side(replace(self.sampled.corpus, language=language), sample)
        self._spellings = Spellings(self.sampled.corpus, gold.ids, gold.facts, gold=False)

    @classmethod
    def of_matches(cls, matches: Matches, gold: Gold) -> "Keys":
        return cls(matches.dictionary.source, matches.sample_ids, gold, matches.dictionary.titles)

    def of(self, written: pl.Series) -> pl.Series:
        distinct = written.unique()
        keys = [
            pl.Series(self._spellings.keys(distinct.slice(at, _IDS_AT_ONCE).to_list()))
            for at in range(0, len(distinct), _IDS_AT_ONCE)
        ]
        return written.replace_strict(distinct, pl.concat(keys)) if keys else written

    def check_space(self, any_agree: bool) -> None:
        """By the sample of the whole file, and by the ids that were asked for."""
        census = Census()
        census.add(self.sampled.census)
        census.add(self._spellings.census)
        self._gold.check_space(self.sampled._replace(census=census), any_agree)

    def notes(self) -> list[Note]:
        """On the ids that were asked for: strays, and those that a mapping misses."""
        asked = Side("candidate", self.sampled.corpus, self._spellings.census)
        place = f"{Path(asked.corpus.source).name} on {self._gold.name}"
        notes = [*id_notes(asked, self._gold.side), *id_notes(self._gold.side, asked)]
        return [Note(note.kind, note.count, f"{place}: {note.message}") for note in notes]

    def _side(self, corpus: Corpus, sample: list[str]) -> Side:
        spellings = Spellings(corpus, self._gold.ids, self._gold.facts, gold=False)
        spellings.keys(sample)
        return Side("dictionary", corpus, spellings.census)
