"""The cases of several runs on one gold, side by side."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import islice

import numpy as np
from msgspec.structs import force_setattr

from eleval.align.columns import NONE, Ints, Numbered, pick
from eleval.comparison.documents import JointDocuments
from eleval.comparison.records import Place
from eleval.corpus.document import Corpus
from eleval.measures.arrays import one_of_each, ranks, stacked
from eleval.scores.analyses.outcomes import Outcomes
from eleval.scores.examples import in_context

HEDGE = "\0"  # The key of a span with several entities starts with this.


class Panel:
    """A mention is a label, or a span that some run has a spurious prediction on."""

    def __init__(self, systems: Sequence[str], documents: JointDocuments, gold: Corpus | None):
        """`gold` is the first run's, and is read again only for the texts of examples."""
        self._without_text: defaultdict[int, list[Place]] = defaultdict(list)
        self.systems, self.documents, self._gold = systems, documents, gold
        parts, runs = [], []
        for at, (run, rows) in enumerate(zip(documents.evidence, documents.rows, strict=True)):
            part = stacked(list(map(Outcomes.unpacked, run.outcomes)))
            part.document[:] = rows[run.documents.rank[part.document]]
            parts.append(part)
            runs.append(np.full(len(part.document), at, np.int32))
        self.cases, self.run = stacked(parts), np.concatenate(runs)

    @cached_property
    def mention(self) -> Ints:
        """Of each case."""
        cases = self.cases
        span = cases.document, cases.start, cases.end
        return ranks(*span, cases.root, cases.gold.places, cases.unplaced)

    @cached_property
    def case(self) -> Ints:
        """For each run and mention; NONE where a run has no such case."""
        rows = np.full((len(self.systems), self.mention.max(initial=NONE) + 1), NONE)
        rows[self.run, self.mention] = np.arange(len(self.mention))
        return rows

    @cached_property
    def link(self) -> Ints:
        """The verdict for each run and mention."""
        return pick(self.cases.link, self.case, 0)

    def place(self, mention: int) -> Place:
        """It gets its words from `add_texts`, so that no more texts are held than are shown."""
        cases, row = self.cases, self._some_case[mention]
        document, start, end = cases.document[row], int(cases.start[row]), int(cases.end[row])
        gold, name = entity_at(cases.gold, row), entity_at(cases.gold_name, row)
        place = Place(self.documents.id[document], start, end, None, None, None, gold, name)
        if cases.unplaced[row]:
            _set_words(place, ("", entity_at(cases.wording, row) or "", ""))
        else:
            self._without_text[int(self.documents.position[document])].append(place)
        return place

    def add_texts(self) -> None:
        records = self._gold.records() if self._gold else ()
        needed = islice(records, max(self._without_text, default=NONE) + 1)
        for position, record in enumerate(needed):
            for place in self._without_text.pop(position, ()):
                _set_words(place, in_context(record.text or "", place.start, place.end))

    @cached_property
    def _some_case(self) -> Ints:
        return one_of_each(self.mention)


def _set_words(place: Place, words: tuple[str, str, str]) -> None:
    for name, value in zip(("before", "text", "after"), words, strict=True):
        force_setattr(place, name, value)


def entity_at(column: Numbered, row: int) -> str | None:
    return None if row == NONE else column.values[column.places[row]].lstrip(HEDGE) or None
