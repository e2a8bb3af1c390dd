"""One pass over a run and its gold: pair, check, align, categorise, count."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from eleval.align.alignment import Alignment
from eleval.align.batch import Batch, batches
from eleval.align.cases import Cases
from eleval.align.labels import read_labels
from eleval.align.predictions import read_predictions
from eleval.align.spans import MAX_OVERLAPS, TooManyOverlapsError
from eleval.categories.categorise import categorise
from eleval.categories.category import Categories
from eleval.corpus.document import Corpus
from eleval.corpus.offsets import Offsets
from eleval.corpus.pairing import Pair, pair_documents, pair_with_own_gold
from eleval.kb.facts import Facts
from eleval.kb.spellings import Spellings, borrowed_language, compare_ids
from eleval.kb.types import TYPE_NAMES
from eleval.problems import InputError, Note
from eleval.scores.counts import Counts
from eleval.scores.examples import Example, collect_examples
from eleval.scores.notes import count_notes
from eleval.scores.ratios import Ratios
from eleval.scores.records import Documents
from eleval.scores.result import Result
from eleval.scores.signature import hash_gold, signature
from eleval.settings import Settings

if TYPE_CHECKING:
    import polars as pl


class Job(NamedTuple):
    system: str
    benchmark: str
    run: Corpus
    gold: Corpus
    own_gold: bool  # `gold` is the one that the run carries, so there is nothing to pair.
    settings: Settings
    facts: Facts
    published: bool = False


def score_job(job: Job) -> Result:
    """Clean files take one pass. What only a whole file can show, such as offsets in bytes,
    takes another."""
    while True:
        reading = Reading(job)
        examples: dict[str, Example] = {}
        for cases, categories in reading:
            collect_examples(examples, cases, categories)
        revised = reading.revised_job()
        if revised == job:
            return _result(reading, examples)
        job = revised


class Reading:
    """Yields each batch's cases, and gathers the counts and the evidence on both files."""

    def __init__(self, job: Job) -> None:
        self.job, self.counts = job, Counts()
        self._gold_offsets = Offsets(job.gold, gold=True)
        self._run_offsets = Offsets(job.run, gold=False, masked=job.gold.is_elevant)
        self._gold_ids = Spellings(job.gold, job.settings.ids, job.facts)
        self._run_ids = Spellings(job.run, job.settings.ids, job.facts)

    def __iter__(self) -> Iterator[tuple[Cases, Categories]]:
        for batch in batches(self._pairs()):
            try:
                yield self._judge(batch)
            except TooManyOverlapsError as error:
                cause = (
                    f"over {MAX_OVERLAPS:,} pairs of labels and predictions overlap in and around "
                    "this document; check that the offsets count from each document's start"
                )
                line = batch.document_at(error.position).line
                raise InputError(cause, self.job.gold.source, line) from None

    def revised_job(self) -> Job:
        return self.job._replace(
            gold=_revised(self.job.gold, self._gold_offsets, self._gold_ids, self._run_ids),
            run=_revised(self.job.run, self._run_offsets, self._run_ids, self._gold_ids),
        )

    def settle(self) -> list[Note]:
        """Stop if the counts cannot be trusted, or else say what was repaired."""
        notes = self._gold_offsets.settle() + self._run_offsets.settle()
        if not self._gold_ids.uses:
            where = "the answered documents" if self.job.settings.only_answered else "the gold"
            cause = f"there is no mention in {where}, so nothing can be scored; check --gold"
            raise InputError(cause, self.job.gold.source)
        if not self._run_ids.uses:
            notes.append(Note("no_predictions", 0, "the run holds no prediction at all"))
        return notes + compare_ids(self._gold_ids, self._run_ids)

    def _pairs(self) -> Iterator[Pair]:
        job = self.job
        for pair in (
            pair_with_own_gold(job.run) if job.own_gold else pair_documents(job.gold, job.run)
        ):
            _, gold, answer = pair
            self.counts.totals["documents", "gold"] += 1
            self._gold_offsets.repair(gold, gold.text)
            if answer is not None:
                self.counts.totals["documents", "answered"] += 1
                self._run_offsets.repair(answer, gold.text if answer.text is None else answer.text)
            if answer is not None or not job.settings.only_answered:
                yield pair

    def _judge(self, batch: Batch) -> tuple[Cases, Categories]:
        settings, facts = self.job.settings, self.job.facts
        labels = read_labels(batch, self._gold_ids)
        predictions = read_predictions(batch, self._run_ids)
        cases = Cases(
            batch, Alignment(batch, labels, predictions, settings, facts), settings, facts
        )
        categories = categorise(cases, self._run_ids)
        self.counts.add(cases, categories)
        self.counts.gold_hash += hash_gold(batch, labels)
        self.counts.totals["notes", "gold_repeats"] += int(np.count_nonzero(labels.repeated))
        self.counts.totals["notes", "gold_rivals"] += labels.rivals
        return cases, categories


def _revised(corpus: Corpus, offsets: Offsets, ids: Spellings, other_ids: Spellings) -> Corpus:
    if convention := offsets.proven_convention():
        return replace(corpus, offsets=convention, proven_offsets=True)
    if language := borrowed_language(ids, other_ids):
        return replace(corpus, language=language)
    return corpus


def _result(reading: Reading, examples: dict[str, Example]) -> Result:
    notes = reading.settle()
    job, counts = reading.job, reading.counts
    ratios = Ratios(counts, job.settings)
    documents = Documents(counts["documents", "gold"], counts["documents", "answered"])
    entity_types = ratios.entity_types()
    return Result(
        system=job.system,
        benchmark=job.benchmark,
        signature=signature(job.settings, counts.gold_hash, job.facts.signature),
        documents=documents,
        linking=ratios.prf("linking"),
        recognition=ratios.prf("recognition"),
        macro=ratios.macro(),
        disambiguation=ratios.disambiguation(),
        given_spans=ratios.given_spans(),
        mention_types=ratios.mention_types(),
        entity_types=entity_types,
        errors=ratios.errors(),
        notes=count_notes(counts, documents, job.settings) + notes,
        settings=job.settings,
        published=job.published,
        files=[corpus.file for corpus in (job.run, job.gold) if corpus.file],
        examples=examples if counts.has_text else {},
        type_names={t: job.facts.type_name(t) or TYPE_NAMES.get(t, t) for t in entity_types},
        per_document=counts.per_document(),
        case_batches=partial(_case_batches, job, counts),
    )


def _case_batches(job: Job, scored: Counts) -> Iterator["pl.DataFrame"]:
    from eleval.scores.case_table import case_table

    reading = Reading(job)
    for cases, categories in reading:
        yield case_table(cases, categories, scored)
    if (reading.counts.totals, reading.counts.gold_hash) != (scored.totals, scored.gold_hash):
        raise InputError(
            "the input has changed since it was scored; score it again", job.run.source
        )
