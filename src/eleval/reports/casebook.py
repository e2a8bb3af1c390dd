"""The documents that a report holds of one benchmark, with each run's cases in each NIL mode.

Tables are columns of equal length, and refer to each other by row number, or by -1 to nothing.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from eleval.align.alignment import Alignment
from eleval.align.batch import Batch, batches
from eleval.align.cases import Cases
from eleval.align.columns import NONE, Ints, ints, pick
from eleval.align.labels import Labels, read_labels
from eleval.align.predictions import Predictions, read_predictions
from eleval.categories.categorise import categorise
from eleval.corpus.ids import is_elevant_nil
from eleval.kb.spellings import Spellings
from eleval.reports.entities import Entity, as_written, describe_entities
from eleval.reports.numbering import Numbering
from eleval.reports.tags import tag_cases
from eleval.scores.analyses.realigning import realigned
from eleval.scores.result import Result
from eleval.scores.shards import Job, Tally, load_pairs, shards
from eleval.settings import NilMode

MARGIN = 160  # Characters kept on each side of a document's evaluated part.
MAX_CANDIDATES = 20

Columns = dict[str, list[Any]]


class Casebook:
    def __init__(self, ids: Sequence[str], modes: Sequence[NilMode], text: bool) -> None:
        self.entities = Numbering[str]()
        self._modes, self._text = modes, text
        self._ids = list(ids)
        self._excerpts: dict[int, dict[str, Any]] = {}
        self._labels = Numbering[tuple[int, ...]]()
        self._candidates = Numbering[tuple[int, ...]]()
        self._unplaced = Numbering[str | None]()
        self._tags = Numbering[tuple[str, ...]]()
        self.written: dict[str, str] = {}  # By key. The gold's spelling goes before a run's.
        self._names: dict[str, str] = {}
        self._runs: list[dict[str, Any]] = []

    def add_run(self, run: Result, documents: dict[int, int]) -> None:
        """`documents` has the number in this book of each position that is wanted of its gold."""
        job, predictions = run.job, defaultdict[str, list[Any]](list)
        cases = {mode: defaultdict[str, list[Any]](list) for mode in self._modes}
        reported = [f"{g}.{name}" for g, group in run.errors.items() for name, _ in group.items()]
        gold_ids = Spellings(job.gold, job.settings.ids, job.facts, gold=True)
        run_ids = Spellings(job.run, job.settings.ids, job.facts, gold=False)
        for batch in _batches(job, set(documents)):
            numbers = ints(documents[pair.position] for pair in batch.pairs)
            labels, answers = read_labels(batch, gold_ids), read_predictions(batch, run_ids)
            self.written = as_written(answers.entity, answers.written, run_ids) | self.written
            self.written |= as_written(labels.entity, labels.written, gold_ids)
            alignment = Alignment(batch, labels, answers, job.settings, job.facts)
            in_modes = _in_modes(Cases(batch, alignment, job.settings, job.facts), self._modes)
            self._add_texts(batch, alignment.labels, numbers)
            label_numbers = self._add_labels(batch, alignment.labels, numbers)
            used = np.setdiff1d(np.concatenate([own.prediction for own in in_modes]), [NONE])
            answer_numbers = np.full(len(answers), NONE)
            answer_numbers[used] = len(predictions["start"]) + np.arange(len(used))
            _extend(predictions, self._predictions(batch, answers, used, numbers, run_ids))
            for columns, own in zip(cases.values(), in_modes, strict=True):
                found = {
                    "label": pick(label_numbers, own.label, NONE),
                    "prediction": pick(answer_numbers, own.prediction, NONE),
                    "tags": tag_cases(own, categorise(own, run_ids), reported, self._tags),
                }
                _extend(columns, {name: column.tolist() for name, column in found.items()})
        first, *others = cases.values()
        for columns in others:  # Mostly, only the tags differ from one mode to the next.
            for name in [name for name in columns if columns[name] == first[name]]:
                del columns[name]
        self._runs.append({"ranked": job.run.ranked, "predictions": predictions, "cases": cases})

    def describe(self, keys: Sequence[str], job: Job) -> list[Entity]:
        return describe_entities(keys, job, self.written, self._names)

    def to_dict(self, job: Job) -> dict[str, Any]:
        tags = Numbering[str]()
        sets = [tags.numbers(names).tolist() for names in self._tags]
        label_columns = ("document", "start", "end", "entity", "alternative", "optional")
        return {
            "documents": [
                {"id": id, **self._excerpts.get(at, {})} for at, id in enumerate(self._ids)
            ],
            "labels": {n: [row[at] for row in self._labels] for at, n in enumerate(label_columns)},
            "entities": self.describe(list(self.entities), job),
            "candidates": list(self._candidates),
            "tags": list(tags),
            "tagSets": sets,
            "runs": self._runs,
        }

    def _add_texts(self, batch: Batch, labels: Labels, numbers: Ints) -> None:
        if not (self._text and batch.text):
            return
        evaluated = batch.evaluated.start - batch.origin, batch.evaluated.end - batch.origin
        starts, ends = (side.copy() for side in evaluated)
        np.minimum.at(starts, labels.document, labels.span.start - batch.origin[labels.document])
        np.maximum.at(ends, labels.document, labels.span.end - batch.origin[labels.document])
        columns = (column.tolist() for column in (numbers, starts, ends, *evaluated))
        for pair, number, start, end, *span in zip(batch.pairs, *columns, strict=True):
            text, offset = pair.gold.text or "", max(start - MARGIN, 0)
            excerpt = {"text": text[offset : end + MARGIN], "offset": offset, "length": len(text)}
            self._excerpts.setdefault(number, excerpt | {"evaluated": span})

    def _add_labels(self, batch: Batch, labels: Labels, numbers: Ints) -> Ints:
        rows = np.flatnonzero(~labels.repeated)
        origin, entities = batch.origin[labels.document], labels.entity.tolist()
        if self._text:  # A label's name may well be the words of the text.
            named = zip(entities, labels.name.tolist(), strict=True)
            self._names |= {key: name for key, name in named if name and not is_elevant_nil(name)}
        columns = (
            *(numbers[labels.document], labels.span.start - origin, labels.span.end - origin),
            *(self.entities.numbers(entities), ~labels.root, labels.optional),
        )
        found = np.full(len(labels), NONE)
        found[rows] = self._labels.numbers(map(tuple, np.column_stack(columns)[rows].tolist()))
        return found

    def _predictions(
        self, batch: Batch, answers: Predictions, rows: Ints, numbers: Ints, ids: Spellings
    ) -> Columns:
        document, mentions = answers.document[rows], answers.mention[rows].tolist()
        lists = dict.fromkeys((mention.candidates for mention in mentions), NONE)
        key = ids.changed({id for listed in lists for id in listed[:MAX_CANDIDATES] if id})
        spelt = sorted(key)
        self.written = as_written(map(key.__getitem__, spelt), spelt, ids) | self.written
        for listed in filter(None, lists):
            shown = (self.entities[key.get(id, id)] for id in listed[:MAX_CANDIDATES] if id)
            lists[listed] = self._candidates[len(listed), *shown]
        return {
            "document": numbers[document].tolist(),
            "start": (answers.span.start[rows] - batch.origin[document]).tolist(),
            "end": (answers.span.end[rows] - batch.origin[document]).tolist(),
            "entity": self.entities.numbers(answers.entity[rows].tolist()).tolist(),
            "score": [_brief(mention.score) for mention in mentions],
            "candidates": [lists[mention.candidates] for mention in mentions],
            "unplaced": [0 if m.placed else self._words(m.text) for m in mentions],
        }

    def _words(self, text: str | None) -> str | int:
        """Without text, a number from 1 up still tells whether two runs name the same words."""
        return text if self._text and text else 1 + self._unplaced[text]


def _batches(job: Job, wanted: set[int]) -> Iterator[Batch]:
    """Reads no further than the last document that is wanted."""
    for shard in shards(job) if wanted else ():
        chosen = [documents for documents in shard if documents[0] in wanted]
        yield from batches(load_pairs(job, chosen, Tally.empty(job)))
        wanted -= {position for position, *_ in chosen}
        if not wanted:
            return


def _in_modes(cases: Cases, modes: Sequence[NilMode]) -> list[Cases]:
    settings = cases.settings
    return [
        cases if nil == settings.nil else realigned(cases, settings=replace(settings, nil=nil))
        for nil in modes
    ]


def _extend(table: Columns, rows: Columns) -> None:
    for name, column in rows.items():
        table[name] += column


def _brief(score: float | None) -> float | None:
    return float(f"{score:.4g}") if score is not None and math.isfinite(score) else None
