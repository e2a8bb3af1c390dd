"""One short string that names all that a score depends on."""

import hashlib
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from eleval.align.batch import Batch
from eleval.align.columns import bools, each, ints, pick
from eleval.align.labels import Labels
from eleval.settings import Settings
from eleval.version import __version__

Hashes = NDArray[np.uint64]


class Signature(NamedTuple):
    settings: Settings
    gold_hash: int
    kb: str
    analyses: tuple[str, ...] = ()

    def __str__(self) -> str:
        settings = self.settings
        rules = settings.protocol, f"nil:{settings.nil}", f"task:{settings.task}"
        return self._joined(*rules, *self.analyses)

    def of_measure(self, name: str, *parts: str) -> str:
        """The other tools' measures have rules of their own."""
        return self._joined(name, *parts)

    def _joined(self, *rules: str) -> str:
        settings, parts = self.settings, list(rules)
        if settings.only_answered:
            parts.append("only-answered")
        if settings.ids == "verbatim":
            parts.append("ids:verbatim")
        if settings.threshold is not None:
            parts.append(f"threshold:{float(settings.threshold)!r}")
        gold = f"gold:{self.gold_hash % 2**48:012x}"
        return "|".join([*parts, gold, f"kb:{self.kb}", f"v:{__version__}"])


def hash_gold(batch: Batch, keys: Hashes) -> int:
    """A sum over documents, so that their order has no part in it."""
    # Some formats cannot list a document without labels; it turns up only if a run has it.
    return int(keys[bools("only_in_run" not in pair.gold.remarks for pair in batch.pairs)].sum())


def hash_documents(batch: Batch, labels: Labels) -> Hashes:
    """Of each gold document. The format and the spelling of ids have no part in it."""
    origin = batch.origin[labels.document]
    flags = labels.optional + 2 * labels.root + 4 * labels.coref + 16 * labels.kind
    own = mix(
        labels.span.start - origin,
        labels.span.end - origin,
        ints(map(crc32, each(str.encode, labels.entity))),
        flags,
    )
    below = np.zeros_like(own)
    np.add.at(below, labels.children.upper, own[labels.children.lower])
    in_tree = mix(own, below, pick(own, labels.parent, 0)) * ~labels.repeated

    contents = np.zeros(len(batch.pairs), np.uint64)
    np.add.at(contents, labels.document, in_tree)
    golds = [pair.gold for pair in batch.pairs]
    # Without a text, the document's id is all that says where its spans lie.
    texts = ints(
        _hash_text(g.text if g.text is not None else f"{g.id}{g.evaluation_span}") for g in golds
    )
    start, end = batch.evaluated.start - batch.origin, batch.evaluated.end - batch.origin
    return mix(contents, texts, start, end * (batch.text is not None))


def mix(*columns: NDArray[np.integer]) -> Hashes:
    """A hash of each row, by the steps of SplitMix64."""
    state = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        state += column.astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
            state = (state ^ (state >> np.uint64(shift))) * np.uint64(factor)
        state ^= state >> np.uint64(31)
    return state


def _hash_text(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:7])
