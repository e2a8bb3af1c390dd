"""Counts of cases. They add up over batches, and every score is a ratio of them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from eleval.align.cases import Cases
from eleval.align.columns import Bools, Ints, ints
from eleval.align.mention_types import MentionType
from eleval.align.verdicts import N, P, T
from eleval.categories.category import Categories
from eleval.corpus.ids import NUMERIC_KINDS

OUTCOMES = ("tp", "fp", "fn")
NO_TYPE = "OTHER"
UNDETERMINED = "undetermined"

Path = tuple[str, ...]


@dataclass
class Counts:
    totals: Counter[Path] = field(default_factory=Counter)
    gold_hash: int = 0
    _documents: list[Ints] = field(default_factory=list)

    def __getitem__(self, path: Path) -> int:
        return self.totals[path]

    @property
    def has_text(self) -> bool:
        return not self["documents", "without_text"]

    def reports(self, category: str) -> bool:
        """Whether the input allows this error category: most need text, two need candidates."""
        if category.endswith("_candidates"):
            return self["notes", "candidate_lists"] > 0
        return self.has_text or category in ("all", "wrong_span", "undetermined")

    def per_document(self) -> Ints:
        """A row for each gold document, in its order: tp, fp, fn of linking and of recognition."""
        rows = np.concatenate(self._documents)
        return rows[np.argsort(rows[:, 0]), 1:]

    def add(self, other: "Counts") -> None:
        self.totals.update(other.totals)
        self.gold_hash += other.gold_hash
        self._documents += other._documents

    def follow(self, other: "Counts") -> None:
        """Places these documents after those of `other`, where both count from 0."""
        first = sum(map(len, other._documents))
        for rows in self._documents:
            rows[:, 0] += first

    def count(self, cases: Cases, categories: Categories) -> None:
        self._add_documents(cases)
        self._add_types(cases)
        self._add_oddities(cases)
        for name, category in categories.items():
            path = "errors", *name.split(".")
            self.totals[*path, "errors"] += _count(category.errors)
            total = _count(category.total) if category.words is None else category.words
            self.totals[*path, "total"] += total
        if cases.settings.task == "disambiguation":
            for mode in ("ignore", "require"):
                link, _ = cases.alignment.label_verdicts(mode)
                self.totals["given_spans", mode, "tp"] += _count((link & T) != 0)
                self.totals["given_spans", mode, "fn"] += _count((link & N) != 0)
            self.totals["notes", "outside_given_spans"] += _count(cases.alignment.spurious)

    def _add_documents(self, cases: Cases) -> None:
        pairs = cases.batch.pairs
        recognition = [~cases.coref & (cases.recognition == verdict) for verdict in (T, P, N)]
        columns = [ints(pair.position for pair in pairs)]
        for task, masks in (
            ("linking", [cases.tp, cases.fp, cases.fn]),
            ("recognition", recognition),
        ):
            for outcome, mask in zip(OUTCOMES, masks, strict=True):
                self.totals[task, outcome] += _count(mask)
                columns.append(np.bincount(cases.document[mask], minlength=len(pairs)))
        self._documents.append(np.column_stack(columns).astype(np.int32))
        self.totals["documents", "without_text"] += len(pairs) * (cases.batch.text is None)

    def _add_types(self, cases: Cases) -> None:
        for outcome, mask in zip(OUTCOMES, (cases.tp, cases.fp, cases.fn), strict=True):
            found = np.bincount(cases.mention_type[mask], minlength=len(MentionType))
            for mention_type in MentionType:
                self.totals["mention_types", mention_type.name, outcome] += int(found[mention_type])
        entities = ~cases.coref
        gold, predicted = cases.gold_types, cases.predicted_types(cases.fp & entities).tolist()
        for outcome, mask in (("tp", cases.tp), ("fn", cases.fn)):
            found = np.bincount(gold.places[mask & entities], minlength=len(gold.values))
            self._add_entity_types(outcome, zip(gold.values, found.tolist(), strict=True), NO_TYPE)
        self._add_entity_types("fp", Counter(predicted).items(), UNDETERMINED)

    def _add_entity_types(
        self, outcome: str, counts: Iterable[tuple[str | None, int]], if_not_known: str
    ) -> None:
        for joined, count in counts:
            for name in type_names(if_not_known if joined is None else joined) if count else ():
                self.totals["entity_types", name, outcome] += count

    def _add_oddities(self, cases: Cases) -> None:
        alignment = cases.alignment
        self.totals.update({("notes", k): n for k, n in alignment.predictions.oddities.items()})
        self.totals["notes", "unsettled_kinds"] += alignment.unsettled_kinds
        self.totals["notes", "gold_repeats"] += alignment.repeated_labels
        self.totals["notes", "gold_rivals"] += alignment.rival_labels
        self.totals["hits",] += alignment.hits


@lru_cache(2**12)
def type_names(joined: str) -> set[str]:
    return set(joined.split("|")) - {"", *NUMERIC_KINDS} or {NO_TYPE}


def _count(mask: Bools) -> int:
    return int(np.count_nonzero(mask))
