"""Sub-benchmarks: the labels of some entity types or mention kinds."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import get_args

import numpy as np

from eleval.align.columns import Bools, bools, ints
from eleval.corpus.document import Corpus, Document
from eleval.corpus.repair import repaired
from eleval.corpus.tree import label_tree
from eleval.kb.facts import Facts
from eleval.kb.spellings import Spellings
from eleval.kb.types import TYPE_NAMES
from eleval.problems import InputError
from eleval.profiles.labels import UNTYPED, LabelFacts, labels_of
from eleval.selection import Difficulty, Selection
from eleval.settings import IdRule

_LABELS_AT_ONCE = 10_000
_TYPES_SHOWN = 12
_NAMESPACE = re.compile(r".*[:/#]")


@dataclass(frozen=True)
class SubBenchmark:
    """Its methods take documents whose offsets are repaired."""

    selection: Selection
    facts: Facts
    ids: IdRule | None

    def kept(self, documents: list[Document], labels: LabelFacts) -> Bools:
        """An alternative goes with its root, on which the verdicts count."""
        kept = np.ones(len(labels.labels), np.bool_)
        if self.selection.types:
            names = {name.casefold() for name in self.selection.types}
            spellings = _spellings({type for types in labels.types for type in types}, self.facts)
            wanted = {type for type, spelt in spellings.items() if spelt & names}
            kept &= bools(not wanted.isdisjoint(types) for types in labels.types)
        if self.selection.kinds:
            kinds = zip(labels.mention_type, labels.initial, labels.difficulty, strict=True)
            of_kind = bools(map(set(self.selection.kinds).intersection, kinds))
            self._check_determined(labels, kept & ~of_kind)
            kept &= of_kind
        return kept[ints(_roots(documents, labels.source))] if self.selection else kept

    def narrow(self, gold: Corpus, documents: list[Document]) -> None:
        """Makes the other labels optional, so that no system is punished for finding them."""
        labels = self._labels(gold, documents)
        for label, keep in zip(labels.labels, self.kept(documents, labels).tolist(), strict=True):
            label.optional |= not keep

    def narrowed(self, gold: Corpus, documents: Iterable[Document]) -> Iterator[Document]:
        for batch in _in_batches(documents):
            self.narrow(gold, batch)
            yield from batch

    def check(self, gold: Corpus) -> None:
        """Stops at a type that no label has, or if none is kept. Reads no further than it must."""
        if not self.selection:
            return
        seen: Counter[str] = Counter()
        missing, any_kept = {name.casefold() for name in self.selection.types}, False
        for documents in _in_batches(repaired(gold)):
            labels = self._labels(gold, documents)
            seen.update(type for types in labels.types for type in types)
            missing.difference_update(*_spellings(seen, self.facts).values())
            any_kept = any_kept or any(self.kept(documents, labels))
            if any_kept and not missing:
                return
        if not missing:
            cause = f"no label is in the sub-benchmark ({self.selection}); see `eleval profile`"
            raise InputError(cause, gold.source)
        names = type_names([type for type, _ in seen.most_common(_TYPES_SHOWN)], self.facts)
        commonest = f"the commonest are {', '.join(names.values())}"
        cure = "pass --kb for the types" if set(seen) <= {UNTYPED} else commonest
        type = next(name for name in self.selection.types if name.casefold() in missing)
        raise InputError(f"no label has the type {type!r}; {cure}", gold.source)

    def _check_determined(self, labels: LabelFacts, left_out: Bools) -> None:
        asked = [kind for kind in self.selection.kinds if kind in get_args(Difficulty)]
        if asked and (labels.difficulty[left_out] == "undetermined").any():
            cause = (
                f"the facts at hand do not tell which labels are of the kind {asked[0]}; "
                "pass --kb with names, types, link counts and demonyms"
            )
            raise InputError(cause, labels.source)

    def _labels(self, gold: Corpus, documents: list[Document]) -> LabelFacts:
        return LabelFacts(documents, Spellings(gold, self.ids, self.facts, gold=False), self.facts)


def type_names(types: Iterable[str], facts: Facts) -> dict[str, str]:
    ids = list(types)
    names = zip(ids, facts.type_names(ids), strict=True)
    return {id: name or TYPE_NAMES.get(id, id) for id, name in names}


def _in_batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    size = 0
    for document in documents:
        batch.append(document)
        size += 1 + len(labels_of(document))
        if size >= _LABELS_AT_ONCE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _spellings(types: Iterable[str], facts: Facts) -> dict[str, set[str]]:
    """A type goes by its id, its id without the namespace, or its name, in any letter case."""
    return {
        id: {spelling.casefold() for spelling in (id, _NAMESPACE.sub("", id), name)}
        for id, name in type_names(types, facts).items()
    }


def _roots(documents: list[Document], source: str) -> Iterator[int]:
    first = 0
    for document in documents:
        tree = label_tree(document, source)
        parent = {lower: upper for upper, lower in tree.by_parent} if tree else {}
        size = len(labels_of(document))
        for at in range(size):
            while at in parent:
                at = parent[at]
            yield first + at
        first += size
