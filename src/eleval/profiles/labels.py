"""What each label of a benchmark is, with offsets or without, by the rules that scoring uses."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import accumulate, starmap

import numpy as np

from eleval.align.alignment import Alignment
from eleval.align.batch import Batch, Pair
from eleval.align.cases import Cases
from eleval.align.columns import Bools, Objects, bools, objects
from eleval.align.labels import read_labels
from eleval.align.mention_types import MentionType
from eleval.align.predictions import Predictions
from eleval.categories.disambiguation import disambiguation
from eleval.corpus.document import Document, Mention
from eleval.corpus.ids import NUMERIC_KINDS
from eleval.kb.facts import Facts
from eleval.kb.spellings import Spellings
from eleval.settings import Settings

UNTYPED = "OTHER"
_NO_TEXT = "X"  # Falls under no rule that reads the text.
_DIFFICULTIES = {
    "demonym": "demonym",
    "metonymy": "metonym",
    "partial_name": "partial_name",
    "rare": "rare",
    "undetermined": "undetermined",
}


def labels_of(document: Document) -> list[Mention]:
    return document.mentions + document.unplaced


def mention_texts(document: Document) -> list[str | None]:
    """Of `labels_of(document)`: as the file states them, or else as the offsets give them."""
    text = document.text or ""
    placed = [label.text or text[label.span[0] : label.span[1]] for label in document.mentions]
    return [found or None for found in placed + [label.text for label in document.unplaced]]


class LabelFacts:
    """A row for each label of some documents, alternatives and optional ones included.

    Each label is scored on its own against itself, so every rule is the one that a run meets.
    """

    def __init__(self, documents: Iterable[Document], spellings: Spellings, facts: Facts) -> None:
        self.labels: list[Mention] = []
        self.texts: list[str | None] = []
        for document in documents:
            self.labels += labels_of(document)
            self.texts += mention_texts(document)
        self.source, self._facts = spellings.corpus.source, facts
        self._batch = _side_by_side(self.labels, self.texts)
        self._gold = read_labels(self._batch, spellings)
        self.entity, self.nil = self._gold.entity, self._gold.unknown
        self.numeric: Bools = self._gold.kind != 0

    @cached_property
    def _cases(self) -> Cases:
        batch, gold, facts = self._batch, self._gold, self._facts
        found = objects(batch.pairs[0].predictions)
        answers = Predictions(
            found, gold.document, gold.span, gold.written, gold.entity, gold.unknown, Counter()
        )
        settings = Settings(protocol="strict")
        return Cases(batch, Alignment(batch, gold, answers, settings, facts), settings, facts)

    @cached_property
    def mention_type(self) -> Objects:
        return objects(kind.name for kind in MentionType)[self._cases.mention_type]

    @cached_property
    def initial(self) -> Objects:
        return objects(map(_initial, self.texts))

    @cached_property
    def difficulty(self) -> Objects:
        """The first rule that applies. Coreference, NIL and numeric labels have none."""
        has_text = bools(self.texts)
        categories = disambiguation(self._cases, has_text)
        found = np.full(len(self.labels), None)
        for category, name in _DIFFICULTIES.items():
            found[categories[category].total] = name
        found[~has_text & ~self.nil & ~self.numeric] = "undetermined"
        return found

    @cached_property
    def types(self) -> list[list[str]]:
        """With their ancestors. A NIL label keeps the type that the file gives it."""
        found = zip(self._cases.gold_types.column().tolist(), self._gold.types, strict=True)
        return list(starmap(_types, found))


@lru_cache(2**12)
def _types(known: str, stated: str | None) -> list[str]:
    """Only the file makes a label a date or a quantity, though its entity may be one."""
    own = (stated or "").split("|")
    classes = [t for t in (known.split("|") if known else own) if t and t not in NUMERIC_KINDS]
    kinds = [t for t in own if t in NUMERIC_KINDS]
    return list(dict.fromkeys(classes + kinds)) or [UNTYPED]


def _side_by_side(labels: list[Mention], texts: list[str | None]) -> Batch:
    """One document with a line for each label, and the labels as its predictions."""
    lines = [text or _NO_TEXT for text in texts]
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    roots = [
        Mention(
            (start, start + len(line)),
            label.entity,
            type=label.type,
            name=label.name,
            coref=label.coref,
        )
        for label, line, start in zip(labels, lines, starts, strict=False)
    ]
    text = "\n".join(lines)
    return Batch([Pair(0, Document(None, text, roots), roots)], [len(text)])


def _initial(text: str | None) -> str | None:
    if text is None:
        return None
    return (
        "capitalised" if text[0].isupper() else "lowercased" if text[0].islower() else "no_letter"
    )
