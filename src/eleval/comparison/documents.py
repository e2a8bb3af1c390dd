"""The documents of several runs on one gold, paired by their content."""

from collections.abc import Sequence

import numpy as np

from eleval.align.columns import NONE
from eleval.measures.arrays import Floats
from eleval.scores.analyses.request import Evidence


class JointDocuments:
    """Where the gold cannot list documents without labels, each run may bring its own."""

    def __init__(self, evidence: Sequence[Evidence]) -> None:
        self.evidence = evidence
        keys = np.unique(np.concatenate([run.documents.key for run in evidence]))
        self.rows = [np.searchsorted(keys, run.documents.key) for run in evidence]
        self.id = np.empty(len(keys), np.dtypes.StringDType())
        for run, rows in zip(evidence[::-1], self.rows[::-1], strict=True):
            self.id[rows] = run.documents.id
        self.position = np.full(len(keys), NONE)  # In the first run's gold.
        self.position[self.rows[0]] = evidence[0].documents.position

    def __len__(self) -> int:
        return len(self.id)

    def counts(self, metric: str) -> Floats:
        """ptp, fp, rtp and fn for each document and run."""
        counts = np.zeros((len(self), len(self.evidence), 4))
        for at, (run, rows) in enumerate(zip(self.evidence, self.rows, strict=True)):
            own = {"f1": run.documents.linking, "accuracy": run.documents.accuracy}
            counts[rows, at] = own[metric] if metric in own else run.per_document[metric]
        return counts
