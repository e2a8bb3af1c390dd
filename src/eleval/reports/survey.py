"""What a report takes from all documents while a run is scored, even from those it leaves out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from eleval.align.cases import Cases
from eleval.align.columns import Bools, Ints, ints
from eleval.align.labels import Labels
from eleval.categories.category import Categories
from eleval.kb.spellings import Spellings
from eleval.reports.entities import as_written
from eleval.reports.slices import slices
from eleval.scores.analyses.curve import curve, read_curve
from eleval.scores.analyses.request import Analyses, Findings, Parts
from eleval.scores.signature import Hashes, Signature

MAX_CONFUSIONS = 12


@dataclass
class Survey:
    """Arrays have a row for each document, in the order of the run's evidence."""

    counts: dict[str, Ints] = field(default_factory=dict)  # By slice: tp, fp and fn.
    sizes: Ints = field(default_factory=lambda: ints(()))  # Cases and characters.
    confusions: list[tuple[tuple[str, str], int]] = field(default_factory=list)
    written: dict[str, str] = field(default_factory=dict)  # The spellings of their entities.


@dataclass
class _Part(Parts):
    counts: dict[str, Ints] = field(default_factory=dict)
    sizes: Ints = field(default_factory=lambda: ints(()))
    confusions: Counter[tuple[str, str]] = field(default_factory=Counter)
    written: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Surveying(Analyses):
    """Fills `survey`, and adds the threshold curve if every prediction has a score."""

    survey: Survey = field(default_factory=Survey)

    def read(
        self,
        cases: Cases,
        categories: Categories,
        labels: Labels,
        keys: Hashes,
        gold_ids: Spellings,
        run_ids: Spellings,
    ) -> Parts:
        batch, wrong = cases.batch, categories["disambiguation.all"].errors

        def count(*masks: Bools | slice) -> Ints:
            columns = [np.bincount(cases.document[m], minlength=len(batch.pairs)) for m in masks]
            return np.column_stack(columns).astype(np.int32)

        part = _Part(
            **vars(super().read(cases, categories, labels, keys, gold_ids, run_ids)),
            counts={name: count(*masks) for name, masks in slices(cases, categories).items()},
            sizes=np.column_stack([count(slice(None)), batch.evaluated.length * bool(batch.text)]),
            confusions=Counter(zip(cases.gold[wrong], cases.predicted[wrong], strict=True)),
            written=as_written(cases.predicted[wrong], cases.written_predicted[wrong], run_ids)
            | as_written(cases.gold[wrong], cases.written_gold[wrong], gold_ids),
        )
        scores = (m.score for pair in batch.pairs for m in pair.predictions if m.entity)
        if not self.curve and all(score is not None and score == score for score in scores):
            part.curve = [read_curve(cases)]
        return part

    def finish(self, batches: Sequence[Parts], signature: Signature, ranked: bool) -> Findings:
        findings = super().finish(batches, signature, ranked)
        parts = [part for part in batches if isinstance(part, _Part)]
        positions = np.concatenate([part.documents[0].position for part in parts])
        order = np.argsort(findings.evidence.documents.rank[positions])
        survey, confusions = self.survey, Counter[tuple[str, str]]()
        for name in parts[0].counts:
            survey.counts[name] = np.concatenate([part.counts[name] for part in parts])[order]
        survey.sizes = np.concatenate([part.sizes for part in parts])[order]
        for part in parts:
            confusions.update(part.confusions)
        survey.confusions = sorted(confusions.items(), key=lambda c: (-c[1], c[0]))[:MAX_CONFUSIONS]
        keys = [key for pair, _ in survey.confusions for key in pair]
        survey.written = {k: p.written[k] for p in parts for k in keys if k in p.written}
        if not all(part.curve for part in parts):
            return findings
        found = curve([part.curve[0] for part in parts], signature.settings.protocol == "recipe")
        return findings._replace(curve=found if found.points else None)
