"""Where runs agree: a vote is for one entity on one exact span."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import combinations

import numpy as np

from eleval.align.columns import bools
from eleval.comparison.panel import HEDGE, Panel
from eleval.comparison.records import Agreement
from eleval.corpus.document import Corpus, Document, Mention, Record
from eleval.corpus.ids import NIL
from eleval.measures.arrays import one_of_each, ranks
from eleval.scores.shards import Job

MIN_VOTERS = 3


class Votes:
    def __init__(self, panel: Panel) -> None:
        self._panel, cases = panel, panel.cases
        rows = np.flatnonzero(bools(cases.predicted.values)[cases.predicted.places])
        span = cases.document, cases.predicted_start, cases.predicted_end
        answer = ranks(*(c[rows] for c in (*span, cases.predicted.places, cases.unplaced)))
        self._case = rows[one_of_each(answer)]  # Of each distinct answer.
        self._entity = cases.predicted.places[self._case]
        self._given = np.zeros((len(panel.systems), len(self._case)), np.bool_)
        self._given[panel.run[rows], answer] = True

    def agreement(self, with_nil: bool) -> list[Agreement]:
        counted = bools(with_nil or key != NIL for key in self._panel.cases.predicted.values)
        given = dict(zip(self._panel.systems, self._given[:, counted[self._entity]], strict=True))
        found = []
        for a, b in combinations(given, 2):
            shared = int(np.count_nonzero(given[a] & given[b]))
            total = int(np.count_nonzero(given[a]) + np.count_nonzero(given[b]))
            found.append(Agreement(a, b, shared, 2 * shared / total if total else None))
        return found

    def majority(self, job: Job) -> Corpus:
        """The answers of more than half of the runs, on the documents of the first run's job."""
        records = partial(self._records, job)
        return Corpus(
            "majority vote", "jsonl", records, offsets="codepoints", titles=job.run.titles
        )

    def _records(self, job: Job) -> Iterator[Record]:
        documents, winners = self._panel.documents, self._winners()
        row_of = {position: row for row, position in enumerate(documents.position.tolist())}
        for position, record in enumerate(job.gold.records()):
            if position in row_of:
                mentions = winners.pop(row_of[position], [])
                document = Document(record.id, record.text, mentions, record.line)
                if job.own_gold:
                    gold = job.gold.load(record.packed)
                    document.labels, document.evaluation_span = gold.mentions, gold.evaluation_span
                answer = Record.of(document)
                answer.gold_hash = record.gold_hash
                yield answer
        for row, mentions in winners.items():  # Documents that only the runs have.
            yield Record.of(Document(documents.id[row], None, mentions))

    def _winners(self) -> dict[int, list[Mention]]:
        """By document. A mention's score is its share of the votes."""
        cases, share = self._panel.cases, self._given.mean(axis=0)
        keys, written = cases.predicted.values, cases.written.values
        spelling = np.full(len(keys), len(written))  # One for each entity, whoever wrote it.
        np.minimum.at(spelling, cases.predicted.places, cases.written.places)
        hedge = bools(key.startswith(HEDGE) for key in keys)[self._entity]
        won = (share > 0.5) & ~hedge & (cases.unplaced[self._case] == 0)
        rows, winners = self._case[won], defaultdict(list)
        columns = cases.document, cases.predicted_start, cases.predicted_end, cases.predicted.places
        for document, start, end, entity, score in zip(
            *(column[rows].tolist() for column in columns), share[won].tolist(), strict=True
        ):
            id = NIL if keys[entity] == NIL else written[spelling[entity]]
            winners[document].append(Mention((start, end), id, score=score))
        return winners
