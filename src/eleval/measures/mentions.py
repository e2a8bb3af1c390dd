"""Root labels and predictions in one table, as the other tools see them: nothing is merged."""

from collections.abc import Sequence
from functools import cached_property
from math import inf
from typing import NamedTuple

import numpy as np

from eleval.align.batch import Batch
from eleval.align.columns import Bools, Ints, Numbered, bools, ints, marked, numbered
from eleval.align.spans import Spans, overlapping
from eleval.corpus.document import Mention
from eleval.corpus.ids import NIL
from eleval.kb.spellings import Spellings
from eleval.measures.arrays import Floats, ranks, stacked, taken

_NIL_MARK = "\0"
# Overlaps are sought among about this many mentions at a time.
_BLOCK = 100_000


class Columns(NamedTuple):
    gold: Bools
    document: Ints
    start: Ints
    end: Ints
    placed: Bools
    eid: Numbered  # The key of a link, a NIL's marked spelling, or "" for no entity.
    type: Numbered
    score: Floats  # Infinite where there is none, so that it passes any threshold.


def read_mentions(batch: Batch, gold_ids: Spellings, run_ids: Spellings) -> list[Columns]:
    """The labels, and the predictions that lie in the evaluated text or on a label."""
    labels, label_span = _side(batch, [p.gold.mentions for p in batch.pairs], gold_ids, True)
    answers, span = _side(batch, [p.predictions for p in batch.pairs], run_ids, False)
    outside = np.flatnonzero(answers.placed & ~span.inside(batch.evaluated[answers.document]))
    ignored = np.delete(outside, overlapping(label_span, span[outside])[1])
    answers = taken(answers, np.flatnonzero(~marked(ignored, len(span))))
    position = ints(pair.position for pair in batch.pairs)
    return [side._replace(document=position[side.document]) for side in (labels, answers)]


def _side(
    batch: Batch, lists: list[list[Mention]], ids: Spellings, gold: bool
) -> tuple[Columns, Spans]:
    mentions, document, span = batch.lay_out([[m for m in ms if m.parent is None] for ms in lists])
    written = numbered([m.entity for m in mentions])
    keys = ids.changed({id for id in written.values if id is not None})
    # A label without an id is NIL, except in neleval's format, where it is just a span.
    no_id = _NIL_MARK if gold and ids.corpus.format != "neleval" else ""
    eids = [_eid(id, keys.get(id, id)) if id else no_id for id in written.values]
    columns = Columns(
        gold=np.full(len(mentions), gold),
        document=document,
        start=span.start - batch.origin[document],
        end=span.end - batch.origin[document],
        placed=bools([m.placed for m in mentions]),
        eid=Numbered(eids, written.places),
        type=numbered([m.type or "" for m in mentions]),
        score=np.nan_to_num(np.array([m.score for m in mentions], np.float64), nan=inf, posinf=inf),
    )
    return columns, span


def _eid(written: str, key: str) -> str:
    return _NIL_MARK + written.strip() if key == NIL else key


class Mentions:
    """Sorted by document, span and id, so that the order of the files has no part in anything."""

    def __init__(self, parts: Sequence[Columns], rank: Ints, documents: int) -> None:
        """`rank` gives each document's number by its position in the gold."""
        table = stacked(parts)
        table = table._replace(document=rank[table.document])
        place = ranks(table.document, table.start, table.end)
        order = np.argsort(ranks(place, table.eid.places, table.type.places, table.gold))
        self.gold, self.document, self.start, self.end, self.placed, eid, types, self.score = taken(
            table, order
        )
        self.documents, self.place = documents, place[order]
        (self.eids, self.eid), (self.types, self.type) = eid, types
        self.is_nil = bools(id.startswith(_NIL_MARK) for id in self.eids)[self.eid]
        self.is_linked = bools(self.eids)[self.eid] & ~self.is_nil
        self.kbid = np.where(self.is_linked, self.eid, -1)
        # Where a key has the span, this sets a prediction without one apart from all others.
        self._apart = np.cumsum(~self.placed) * ~self.placed
        self._items: dict[tuple[str, ...], Ints] = {}

    def __len__(self) -> int:
        return len(self.gold)

    def items(self, *fields: str) -> Ints:
        """A number for each mention: equal if they agree in these attributes."""
        if fields not in self._items:
            apart = [] if {"place", "start", "end"}.isdisjoint(fields) else [self._apart]
            self._items[fields] = ranks(*(getattr(self, field) for field in fields), *apart)
        return self._items[fields]

    @cached_property
    def is_first(self) -> Bools:
        """The first mention of its id in its document; of two that start together, the longer."""
        order = np.argsort(ranks(self.document, ~self.placed, self.start, -self.end), kind="stable")
        entity = ranks(self.items("document", "eid"), self.gold)
        return marked(order[np.unique(entity[order], return_index=True)[1]], len(self))

    def spans(self, rows: Ints) -> Spans:
        """On one axis. An empty span takes the character after it."""
        origin, start = self.document[rows] << 32, self.start[rows]
        return Spans(origin + start, origin + np.maximum(self.end[rows], start + 1))

    def overlaps(self, rows: Ints, *fields: str) -> tuple[Ints, Ints]:
        """The labels and predictions among `rows` that overlap and agree in `fields`, in order."""
        rows = rows[self.placed[rows]]
        document, item, found = self.document[rows], self.items("document", *fields), []
        for block in np.split(rows, np.searchsorted(document, document[_BLOCK::_BLOCK])):
            labels, answers = block[self.gold[block]], block[~self.gold[block]]
            left, right = overlapping(self.spans(labels), self.spans(answers))
            pairs = np.stack([labels[left], answers[right]])
            found.append(pairs[:, item[pairs[0]] == item[pairs[1]]])
        label, answer = np.concatenate(found, axis=1)
        order = np.argsort(ranks(label, answer))
        return label[order], answer[order]
