"""The gold labels of a batch, as columns."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from eleval.align.batch import Batch
from eleval.align.columns import NONE, Bools, Ints, Objects, bools, ints, marked, numbered, objects
from eleval.align.spans import Spans
from eleval.corpus.ids import NIL, NUMERIC_KINDS
from eleval.corpus.tree import Edge, label_tree
from eleval.kb.spellings import Spellings

UNSTATED, NOT_COREF, COREF = range(3)
_COREF_CODES = {None: UNSTATED, False: NOT_COREF, True: COREF}


class Edges(NamedTuple):
    upper: Ints
    lower: Ints

    def up(self, mask: Bools) -> Bools:
        """The labels that have a child in `mask`."""
        return marked(self.upper[mask[self.lower]], len(mask))

    def down(self, mask: Bools) -> Bools:
        """The children of the labels in `mask`."""
        return marked(self.lower[mask[self.upper]], len(mask))


@dataclass
class Labels:
    document: Ints
    span: Spans
    written: Objects  # The id as the file spells it.
    entity: Objects
    name: Objects
    types: Objects
    unknown: Bools
    kind: Ints  # See `numeric_kind`.
    optional: Bools
    coref: Ints
    root: Bools
    parent: Ints  # For looking up.
    children: Edges  # For looking down.
    repeated: Bools  # Says again what another root says; it is no root itself.
    rivals: int  # Roots that share their span with a root of another entity.

    def __len__(self) -> int:
        return len(self.document)


@lru_cache(2**12)
def numeric_kind(types: str | None) -> int:
    """A bit for each of QUANTITY and DATETIME among these types; 0 for all others."""
    return sum(
        1 << bit for bit, kind in enumerate(NUMERIC_KINDS) if kind in (types or "").split("|")
    )


def read_labels(batch: Batch, spellings: Spellings) -> Labels:
    mentions, document, span = batch.lay_out([pair.gold.mentions for pair in batch.pairs])
    written = [label.entity or "" for label in mentions]
    entity = objects(spellings.keys(written))
    types = objects(
        [label.entity if label.entity in NUMERIC_KINDS else label.type for label in mentions]
    )
    distinct, places = numbered(types.tolist())
    numeric = ints(map(numeric_kind, distinct))[places]
    by_parent, children = _edges(batch, spellings.corpus.source)
    parent = np.full(len(mentions), NONE)
    parent[by_parent.lower] = by_parent.upper
    labels = Labels(
        document=document,
        span=span,
        written=objects(written),
        entity=entity,
        name=objects([label.name for label in mentions]),
        types=types,
        unknown=entity == NIL,
        kind=numeric,
        optional=bools([label.optional or label.desc for label in mentions]) | (numeric != 0),
        coref=ints([_COREF_CODES[label.coref] for label in mentions]),
        root=bools([label.parent is None for label in mentions]),
        parent=parent,
        children=children,
        repeated=np.zeros(len(mentions), np.bool_),
        rivals=0,
    )
    _find_repeats(labels)
    return labels


def _edges(batch: Batch, source: str) -> tuple[Edges, Edges]:
    by_parent: list[Edge] = []
    by_children: list[Edge] = []
    first = 0
    for pair in batch.pairs:
        if tree := label_tree(pair.gold, source):
            by_parent += [(first + upper, first + lower) for upper, lower in tree.by_parent]
            by_children += [(first + upper, first + lower) for upper, lower in tree.by_children]
        first += len(pair.gold.mentions)
    return _as_edges(by_parent), _as_edges(by_children)


def _as_edges(pairs: list[Edge]) -> Edges:
    return Edges(*ints(chain.from_iterable(pairs)).reshape(-1, 2).T)


def _find_repeats(labels: Labels) -> None:
    roots = np.flatnonzero(labels.root)
    keys = labels.span.key[roots]
    ordered = np.sort(keys, kind="stable")
    shared = ordered[1:][ordered[1:] == ordered[:-1]]
    if not len(shared):
        return
    has_children = marked(labels.children.upper, len(labels))
    seen, entities = set(), set()
    for row in roots[np.isin(keys, shared)].tolist():
        place = labels.span.start[row], labels.span.end[row], labels.entity[row]
        content = *place, labels.optional[row], labels.coref[row], labels.types[row]
        if not has_children[row]:
            labels.repeated[row] = content in seen
            seen.add(content)
        entities.add(place)
    labels.root &= ~labels.repeated
    labels.rivals = len(entities) - len(set(shared.tolist()))
