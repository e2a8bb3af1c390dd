"""The cases of several runs on one gold, side by side."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from eleval.align.columns import NONE, Ints, Numbered, pick
from eleval.comparison.documents import JointDocuments
from eleval.comparison.records import Place
from eleval.corpus.document import Corpus
from eleval.measures.arrays import one_of_each, ranks, stacked
from eleval.scores.examples import in_context

HEDGE = "\0"  # The key of a span with several entities starts with this.


class Panel:
    """A mention is a label, or a span that some run has a spurious prediction on."""

    def __init__(self, systems: Sequence[str], documents: JointDocuments, gold: Corpus | None):
        """`gold` is the first run's, and is read again only for the texts of examples."""
        self.systems, self.documents, self._gold = systems, documents, gold
        parts, runs = [], []
        for at, (run, rows) in enumerate(zip(documents.evidence, documents.rows, strict=True)):
            joint = rows[run.documents.rank]
            parts += [part._replace(document=joint[part.document]) for part in run.outcomes]
            runs += [np.full(len(part.document), at) for part in run.outcomes]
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
        cases, row = self.cases, self._some_case[mention]
        document, start, end = cases.document[row], int(cases.start[row]), int(cases.end[row])
        text = self._texts.get(self.documents.position[document])
        before, own, after = (None, None, None) if text is None else in_context(text, start, end)
        if cases.unplaced[row]:
            before, own, after = "", entity_at(cases.wording, row), ""
        gold, name = entity_at(cases.gold, row), entity_at(cases.gold_name, row)
        return Place(self.documents.id[document], start, end, before, own, after, gold, name)

    @cached_property
    def _some_case(self) -> Ints:
        return one_of_each(self.mention)

    @cached_property
    def _texts(self) -> dict[int, str | None]:
        return dict(enumerate(record.text for record in self._gold.records())) if self._gold else {}


def entity_at(column: Numbered, row: int) -> str | None:
    return None if row == NONE else column.values[column.places[row]].lstrip(HEDGE) or None
