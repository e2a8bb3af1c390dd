"""The majority vote of the runs as their gold, where there is no other."""

from collections.abc import Sequence
from dataclasses import replace

from eleval.comparison.documents import JointDocuments
from eleval.comparison.panel import Panel
from eleval.comparison.votes import Votes
from eleval.corpus.document import Corpus, Document, Record
from eleval.problems import InputError
from eleval.scores.analyses.request import Analyses
from eleval.scores.scoring import tally_job
from eleval.scores.shards import Job
from eleval.scores.signature import Signature


def consensus(jobs: Sequence[Job]) -> Corpus:
    blank, analyses = _blank_gold(jobs), Analyses(outcomes=True)
    settings = replace(jobs[0].settings, task="linking", only_answered=False)
    jobs = [Job(job.run, blank, False, settings, job.facts, analyses) for job in jobs]
    evidence = [
        analyses.finish(tally_job(job)[1].analyses, Signature(settings, 0, ""), True).evidence
        for job in jobs
    ]
    panel = Panel([job.run.source for job in jobs], JointDocuments(evidence), None)
    majority = Votes(panel).majority(jobs[0])
    if not any(document.mentions for document in majority.documents()):
        cause = "most runs agree on no prediction; check that they are on the same documents"
        raise InputError(cause)
    return majority


def _blank_gold(jobs: Sequence[Job]) -> Corpus:
    """Each document that a run has, without labels."""
    documents: list[tuple[str | None, str | None]] = []
    for job in jobs:
        earlier = {id: at for at, (id, _) in enumerate(documents) if id is not None}
        texts = {text for _, text in documents if text is not None}
        for record in job.run.records():
            if record.id in earlier and documents[earlier[record.id]][1] is None:
                documents[earlier[record.id]] = record.id, record.text
            elif record.id not in earlier and record.text not in texts:
                documents.append((record.id, record.text))

    def records() -> list[Record]:
        return [Record.of(Document(id, text, [], at)) for at, (id, text) in enumerate(documents, 1)]

    return Corpus("the runs' documents", "jsonl", records, offsets="codepoints")
