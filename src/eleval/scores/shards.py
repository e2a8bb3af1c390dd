"""Shards of paired documents, and the work on one: load, check, align, categorise, count."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from eleval.align.alignment import Alignment
from eleval.align.batch import Batch, Pair, batches
from eleval.align.cases import Cases
from eleval.align.labels import read_labels
from eleval.align.predictions import read_predictions
from eleval.align.spans import MAX_OVERLAPS, TooManyOverlapsError
from eleval.categories.categorise import categorise
from eleval.corpus.document import Corpus, Document, Packed
from eleval.corpus.offsets import Offsets
from eleval.corpus.pairing import pair_documents, pair_with_own_gold
from eleval.kb.facts import Facts
from eleval.kb.spellings import Census, Spellings
from eleval.parallel.sharding import in_shards
from eleval.parallel.workers import map_shards
from eleval.problems import InputError
from eleval.scores.counts import Counts
from eleval.scores.examples import Example, collect_examples
from eleval.scores.origins import Origins
from eleval.scores.signature import hash_documents, hash_gold
from eleval.scores.threshold import check_scores, reaching
from eleval.settings import Settings

if TYPE_CHECKING:
    import polars as pl

    from eleval.scores.analyses.request import Analyses, Parts

NO_ANSWER = Document(None, None, [])

# The gold document's position, the document unless the answer carries it, and the answer.
Shard = list[tuple[int, Packed | None, Packed | None]]


class Job(NamedTuple):
    run: Corpus
    gold: Corpus
    own_gold: bool  # `gold` is the one that the run carries, so there is nothing to pair.
    settings: Settings
    facts: Facts
    analyses: "Analyses | None" = None
    narrow: Callable[[Corpus, list[Document]], None] | None = None  # To a sub-benchmark.
    scheduler: str | None = None

    def without_content(self) -> "Job":
        """What another process needs for the work on a shard."""
        return self._replace(run=self.run.without_content(), gold=self.gold.without_content())


def shards(job: Job) -> Iterator[Shard]:
    run, gold = job.run, job.gold
    matches = pair_with_own_gold(run) if job.own_gold else pair_documents(gold, run)
    sized = (
        (
            (position, labels.packed if labels else None, answer.packed if answer else None),
            (labels.size if labels else 0) + (answer.size if answer else 0),
        )
        for position, labels, answer in matches
    )
    total = run.size if job.own_gold else run.size and gold.size and run.size + gold.size
    return in_shards(sized, f"Scoring {run.source}", total)


@dataclass
class Tally:
    """The counts of some documents, and the evidence on their offsets and ids. Tallies add up."""

    gold_offsets: Offsets
    run_offsets: Offsets
    gold_ids: Census = field(default_factory=Census)
    run_ids: Census = field(default_factory=Census)
    counts: Counts = field(default_factory=Counts)
    origins: Origins = field(default_factory=Origins)
    examples: dict[str, Example] = field(default_factory=dict)
    case_tables: list["pl.DataFrame"] = field(default_factory=list)
    analyses: list["Parts"] = field(default_factory=list)

    @classmethod
    def empty(cls, job: Job) -> "Tally":
        gold, run = job.gold.without_content(), job.run.without_content()
        return cls(Offsets(gold, gold=True), Offsets(run, gold=False, masked=gold.is_elevant))

    def add(self, other: "Tally") -> None:
        self.gold_offsets.add(other.gold_offsets)
        self.run_offsets.add(other.run_offsets)
        self.gold_ids.add(other.gold_ids)
        self.run_ids.add(other.run_ids)
        self.counts.add(other.counts)
        self.origins.add(other.origins)
        self.examples = other.examples | self.examples
        self.analyses += other.analyses


def tallies(job: Job, scored: Counts | None = None) -> Iterator[Tally]:
    """A tally for each shard. Given the counts of an earlier pass, it holds the case table too."""
    work = partial(tally_shard, job.without_content(), scored)
    return map_shards(work, shards(job), job.scheduler)


def tally_shard(job: Job, scored: Counts | None, shard: Shard) -> Tally:
    settings, facts, tally = job.settings, job.facts, Tally.empty(job)
    gold_ids = Spellings(job.gold, settings.ids, facts, gold=True)
    run_ids = Spellings(job.run, settings.ids, facts, gold=False)
    tally.gold_ids, tally.run_ids = gold_ids.census, run_ids.census
    for batch in batches(load_pairs(job, shard, tally)):
        labels, predictions = read_labels(batch, gold_ids), read_predictions(batch, run_ids)
        try:
            alignment = Alignment(batch, labels, predictions, settings, facts)
            cases = Cases(batch, alignment, settings, facts)
            categories, keys = categorise(cases, run_ids), hash_documents(batch, labels)
            if job.analyses and scored is None:
                # The run's ids are read once more, and must not count twice in the census.
                ids = Spellings(job.run, settings.ids, facts, gold=False)
                tally.analyses.append(
                    job.analyses.read(cases, categories, labels, keys, gold_ids, ids)
                )
        except TooManyOverlapsError as error:
            raise _too_many_overlaps(job, batch, error.position) from None
        tally.counts.count(cases, categories)
        tally.counts.gold_hash += hash_gold(batch, keys)
        collect_examples(tally.examples, cases, categories)
        if scored is not None:
            from eleval.scores.case_table import case_table

            tally.case_tables.append(case_table(cases, categories, scored))
    return tally


def load_pairs(job: Job, shard: Shard, tally: Tally) -> list[Pair]:
    pairs = list(_repaired_pairs(job, shard, tally))
    if job.narrow:
        job.narrow(job.gold, [pair.gold for pair in pairs])
    return pairs


def _repaired_pairs(job: Job, shard: Shard, tally: Tally) -> Iterator[Pair]:
    listed = answered = 0
    for position, packed_gold, packed_answer in shard:
        answer = job.run.load(packed_answer) if packed_answer else NO_ANSWER
        gold = job.gold.load(packed_gold) if packed_gold else answer.own_gold()
        if "only_in_run" not in gold.remarks:  # So the gold has one size for all runs.
            listed, answered = listed + 1, answered + (packed_answer is not None)
        tally.gold_offsets.repair(gold, gold.text)
        if packed_answer:
            tally.run_offsets.repair(answer, gold.text if answer.text is None else answer.text)
            _apply_threshold(job, answer, tally.counts)
        if answer.origin:
            tally.origins.count(answer.origin)
        if packed_answer or not job.settings.only_answered:
            yield Pair(position, gold, answer.mentions)
    tally.counts.totals.update({("documents", "gold"): listed, ("documents", "answered"): answered})


def _apply_threshold(job: Job, answer: Document, counts: Counts) -> None:
    threshold = job.settings.threshold
    if threshold is not None or (job.analyses and job.analyses.curve):
        check_scores(answer, job.run.source)
    if threshold is not None:
        kept = reaching(threshold, answer.mentions)
        counts.totals["notes", "below_threshold"] += len(answer.mentions) - len(kept)
        answer.mentions = kept


def _too_many_overlaps(job: Job, batch: Batch, position: int) -> InputError:
    cause = (
        f"over {MAX_OVERLAPS:,} pairs of labels and predictions overlap in and around this "
        "document; check that the offsets count from each document's start"
    )
    document = batch.document_at(position)
    return InputError(cause, document.file or job.gold.source, document.line)
