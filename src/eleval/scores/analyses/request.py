"""The analyses that a job asks for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from eleval.align.cases import Cases
from eleval.align.columns import Ints
from eleval.align.labels import Labels
from eleval.categories.category import Categories
from eleval.kb.spellings import Spellings
from eleval.measures.arrays import Floats, narrowed
from eleval.measures.mentions import Columns, Mentions, read_mentions
from eleval.measures.names import Measure
from eleval.measures.type_weights import TypeWeights
from eleval.problems import Note
from eleval.scores.analyses import records
from eleval.scores.analyses.candidates import candidate_recall, read_ranks
from eleval.scores.analyses.curve import CurvePart, curve, read_curve
from eleval.scores.analyses.documents import Documents, in_order, read_documents
from eleval.scores.analyses.measures import MeasureScores, weights_hash
from eleval.scores.analyses.outcomes import read_outcomes
from eleval.scores.analyses.protocols import protocols, read_protocols
from eleval.scores.signature import Hashes, Signature
from eleval.settings import Grouping


@dataclass
class Parts:
    """What the analyses keep of each batch. Parts add up."""

    documents: list[Documents] = field(default_factory=list)
    mentions: list[Columns] = field(default_factory=list)
    curve: list[CurvePart] = field(default_factory=list)
    ranks: list[Counter[float]] = field(default_factory=list)
    protocols: list[Ints] = field(default_factory=list)
    outcomes: list[bytes] = field(default_factory=list)

    @classmethod
    def sum(cls, parts: Sequence["Parts"]) -> "Parts":
        return cls(**{name: [x for p in parts for x in getattr(p, name)] for name in vars(cls())})


class Evidence(NamedTuple):
    """What comparing needs of a run."""

    documents: Documents
    per_document: dict[str, Floats]  # ptp, fp, rtp and fn of each measure whose counts add up.
    outcomes: list[bytes]  # Packed `Outcomes`.


class Findings(NamedTuple):
    measures: dict[str, records.NelevalScore | records.GerbilScore]
    curve: records.Curve | None
    candidate_recall: records.CandidateRecall | None
    protocols: records.Protocols | None
    notes: list[Note]
    evidence: Evidence


@dataclass(frozen=True)
class Analyses:
    measures: dict[str, Measure] = field(default_factory=dict)
    type_weights: TypeWeights = field(default_factory=dict)
    by: Grouping | None = None
    curve: bool = False
    recall_at: Sequence[int] = ()
    all_protocols: bool = False
    outcomes: bool = False

    @property
    def signature(self) -> tuple[str, ...]:
        return (weights_hash(self.type_weights),) if self.type_weights else ()

    def read(
        self,
        cases: Cases,
        categories: Categories,
        labels: Labels,
        keys: Hashes,
        gold_ids: Spellings,
        run_ids: Spellings,
    ) -> Parts:
        return Parts(
            documents=[narrowed(read_documents(cases, keys))],
            mentions=read_mentions(cases.batch, gold_ids, run_ids) if self.measures else [],
            curve=[read_curve(cases)] if self.curve else [],
            ranks=[read_ranks(cases, run_ids)] if self.recall_at else [],
            protocols=[read_protocols(cases, labels)] if self.all_protocols else [],
            outcomes=[read_outcomes(cases, categories).packed()] if self.outcomes else [],
        )

    def finish(self, batches: Sequence[Parts], signature: Signature, ranked: bool) -> Findings:
        parts = Parts.sum(batches)
        documents, scores, per_document, notes = in_order(parts.documents), {}, {}, []
        if self.measures:
            mentions = Mentions(parts.mentions, documents.rank, len(documents.key))
            scorer = MeasureScores(mentions, documents, signature, self.type_weights, self.by)
            scores = {name: scorer.score(name, measure) for name, measure in self.measures.items()}
            per_document, notes = scorer.per_document, scorer.notes(self.measures)
        if self.recall_at and not ranked:
            message = "this format does not rank candidates, so recall is given over all of them"
            notes.append(Note("unranked_candidates", len(self.recall_at), message))
        ranks, counts = sum(parts.ranks, Counter[float]()), parts.protocols
        return Findings(
            scores,
            curve(parts.curve, signature.settings.protocol == "recipe") if self.curve else None,
            candidate_recall(ranks, self.recall_at, ranked) if self.recall_at else None,
            protocols(sum(counts[1:], counts[0]), signature) if counts else None,
            notes,
            Evidence(documents, per_document, parts.outcomes),
        )
