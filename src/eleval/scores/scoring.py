"""From a job to its result."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from eleval.corpus.document import Corpus
from eleval.corpus.offsets import Offsets
from eleval.kb.id_spaces import Side, borrowed_language, id_notes, merge_fault, space_fault
from eleval.kb.types import TYPE_NAMES
from eleval.problems import InputError, Note
from eleval.scores.by_files import tally_by_files
from eleval.scores.counts import Counts
from eleval.scores.notes import count_notes
from eleval.scores.ratios import Ratios
from eleval.scores.records import Documents
from eleval.scores.result import Result
from eleval.scores.shards import Job, Tally, tallies
from eleval.scores.signature import Signature

if TYPE_CHECKING:
    import polars as pl


def score_job(job: Job, system: str, benchmark: str, published: bool = False) -> Result:
    job, tally = tally_job(job)
    notes = _settle(job, tally) + tally.origins.notes(system, job.settings.task)
    counts, settings = tally.counts, job.settings
    ratios = Ratios(counts, settings)
    documents = Documents(counts["documents", "gold"], counts["documents", "answered"])
    entity_types = ratios.entity_types()
    type_names = zip(entity_types, job.facts.type_names(list(entity_types)), strict=True)
    signature = Signature(settings, counts.gold_hash, job.facts.signature)
    found = None
    if job.analyses:
        signature = signature._replace(analyses=job.analyses.signature)
        found = job.analyses.finish(tally.analyses, signature, job.run.ranked)
        notes += found.notes
    return Result(
        system=system,
        benchmark=benchmark,
        signature=str(signature),
        documents=documents,
        linking=ratios.prf("linking"),
        recognition=ratios.prf("recognition"),
        macro=ratios.macro(),
        disambiguation=ratios.disambiguation(),
        given_spans=ratios.given_spans(),
        mention_types=ratios.mention_types(),
        entity_types=entity_types,
        errors=ratios.errors(),
        speed=tally.origins.speed(),
        measures=found.measures if found else {},
        curve=found and found.curve,
        candidate_recall=found and found.candidate_recall,
        protocols=found and found.protocols,
        notes=count_notes(counts, documents, settings) + notes,
        job=job,
        settings=settings,
        published=published,
        files=job.run.files + job.gold.files,
        examples=tally.examples if counts.has_text else {},
        type_names={id: name or TYPE_NAMES.get(id, id) for id, name in type_names},
        per_document=counts.per_document(),
        case_batches=partial(_case_batches, job, Counts(counts.totals, counts.gold_hash)),
        evidence=found and found.evidence,
    )


def tally_job(job: Job) -> tuple[Job, Tally]:
    """Clean files take one pass. What only a whole file shows, such as byte offsets, another."""
    while True:
        total = tally_by_files(job) or _tally_by_shards(job)
        gold, run = _sides(job, total)
        revised = job._replace(
            gold=_revised(gold, run, total.gold_offsets), run=_revised(run, gold, total.run_offsets)
        )
        if revised == job:
            return job, total
        job = revised


def _tally_by_shards(job: Job) -> Tally:
    total = Tally.empty(job)
    for tally in tallies(job):
        total.add(tally)
    return total


def _revised(side: Side, other: Side, offsets: Offsets) -> Corpus:
    if convention := offsets.proven_convention():
        return replace(side.corpus, offsets=convention, proven_offsets=True)
    if language := borrowed_language(side, other):
        return replace(side.corpus, language=language)
    return side.corpus


def _settle(job: Job, tally: Tally) -> list[Note]:
    """Stop if the counts cannot be trusted, or else say what was repaired."""
    notes = tally.gold_offsets.settle() + tally.run_offsets.settle()
    gold, run = _sides(job, tally)
    if not gold.census.mentions:
        where = "the answered documents" if job.settings.only_answered else "the gold"
        cause = f"there is no mention in {where}, so nothing can be scored; check --gold"
        raise InputError(cause, job.gold.source)
    # A declared kind of id beats the guess from its shape, if the links bear it out.
    declared = job.settings.ids or job.gold.titles or job.run.titles
    agreed = tally.counts["hits",] > 0
    if fault := merge_fault(gold) or (None if declared and agreed else space_fault(gold, run)):
        raise fault
    if not run.census.mentions:
        notes.append(Note("no_predictions", 0, "the run holds no prediction at all"))
    elif not agreed and run.census.uses:
        message = "no link is right; check that run and gold use one knowledge base and one text"
        notes.append(Note("no_right_link", run.census.uses.total(), message))
    return [*notes, *id_notes(gold, run), *id_notes(run, gold)]


def _sides(job: Job, tally: Tally) -> tuple[Side, Side]:
    return Side("gold", job.gold, tally.gold_ids), Side("run", job.run, tally.run_ids)


def _case_batches(job: Job, scored: Counts) -> Iterator["pl.DataFrame"]:
    again = Counts()
    for tally in tallies(job, Counts(scored.totals)):
        again.add(tally.counts)
        yield from tally.case_tables
    if (again.totals, again.gold_hash) != (scored.totals, scored.gold_hash):
        raise InputError(
            "the input has changed since it was scored; score it again", job.run.source
        )
