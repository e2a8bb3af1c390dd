"""Sub-benchmarks: the labels of some entity types or mention kinds."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from functools import partial

import msgspec
import numpy as np

from eleval.align.columns import Bools, bools, ints
from eleval.corpus.document import Corpus, Document
from eleval.corpus.offsets import Offsets
from eleval.corpus.tree import label_tree
from eleval.kb.facts import Facts
from eleval.kb.spellings import Spellings
from eleval.kb.types import TYPE_NAMES
from eleval.problems import InputError
from eleval.profiles.labels import UNTYPED, LabelFacts, labels_of
from eleval.selection import Selection
from eleval.settings import IdRule

_LABELS_AT_ONCE = 50_000
_TYPES_SHOWN = 12
_NAMESPACE = re.compile(r".*[:/#]")


def sub_benchmark(gold: Corpus, selection: Selection, facts: Facts, ids: IdRule | None) -> Corpus:
    """`gold`, in which the labels outside `selection` are optional."""
    if not selection:
        return gold
    check_selection(gold, selection, facts, ids)
    return replace(gold, transform=partial(_narrow, gold.without_content(), selection, facts, ids))


def check_selection(gold: Corpus, selection: Selection, facts: Facts, ids: IdRule | None) -> None:
    """Stops at a type that no label has, or if no label is kept. Reads no further than it must."""
    spellings = Spellings(gold, ids, facts, gold=False)
    seen: Counter[str] = Counter()
    missing, any_kept = {name.casefold() for name in selection.types}, False
    for documents in in_batches(_repaired_copy(gold, d) for d in gold.documents()):
        labels = LabelFacts(documents, spellings, facts)
        seen.update(type for types in labels.types for type in types)
        missing.difference_update(*_spellings(seen, facts).values())
        any_kept = any_kept or any(selected(documents, labels, selection, facts))
        if any_kept and not missing:
            return
    cause = f"no label is in the sub-benchmark ({selection}); `eleval profile` shows what there is"
    if missing:
        names = type_names([type for type, _ in seen.most_common(_TYPES_SHOWN)], facts).values()
        cure = f"the commonest are {', '.join(names)}"
        cure = "pass --kb for the types" if set(seen) == {UNTYPED} else cure
        cause = f"no label has the type {min(missing)!r}; {cure}"
    raise InputError(cause, gold.source)


def selected(
    documents: list[Document], labels: LabelFacts, selection: Selection, facts: Facts
) -> Bools:
    """The labels that are kept. An alternative goes with its root, on which the verdicts count."""
    kept = np.ones(len(labels.labels), np.bool_)
    if selection.types:
        names = {name.casefold() for name in selection.types}
        spellings = _spellings({type for types in labels.types for type in types}, facts)
        wanted = {type for type, spelt in spellings.items() if spelt & names}
        kept &= bools(not wanted.isdisjoint(types) for types in labels.types)
    if selection.kinds:
        kinds = zip(labels.mention_type, labels.initial, labels.difficulty, strict=True)
        kept &= bools(map(set(selection.kinds).intersection, kinds))
    return kept[ints(_roots(documents))] if selection else kept


def type_names(types: Iterable[str], facts: Facts) -> dict[str, str]:
    ids = list(types)
    names = zip(ids, facts.type_names(ids), strict=True)
    return {id: name or TYPE_NAMES.get(id, id) for id, name in names}


def in_batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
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


def _roots(documents: list[Document]) -> Iterator[int]:
    first = 0
    for document in documents:
        tree = label_tree(document, "")
        parent = {lower: upper for upper, lower in tree.by_parent} if tree else {}
        size = len(labels_of(document))
        for at in range(size):
            while at in parent:
                at = parent[at]
            yield first + at
        first += size


def _repaired_copy(gold: Corpus, document: Document) -> Document:
    """The rules read mention texts, but the document's own offsets are checked only later."""
    label_tree(document, gold.source)
    twin = msgspec.structs.replace(document, mentions=list(map(copy, document.mentions)))
    Offsets(gold, gold=True, scored=False).repair(twin, twin.text)
    return twin


def _narrow(
    gold: Corpus, selection: Selection, facts: Facts, ids: IdRule | None, document: Document
) -> Document:
    twin = _repaired_copy(gold, document)
    if len(twin.mentions) != len(document.mentions):  # Impossible offsets; the job will stop.
        return document
    labels = LabelFacts([twin], Spellings(gold, ids, facts, gold=False), facts)
    kept = selected([twin], labels, selection, facts).tolist()
    for label, keep in zip(labels_of(document), kept, strict=True):
        label.optional |= not keep
    return document
