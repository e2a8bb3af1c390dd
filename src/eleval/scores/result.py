"""The scores of one run on one benchmark."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import msgspec

from eleval.align.columns import Ints
from eleval.display import Plotted
from eleval.problems import Note
from eleval.scores import records
from eleval.scores.examples import Example
from eleval.scores.records import PRF
from eleval.settings import Settings

if TYPE_CHECKING:
    import polars as pl

    from eleval.scores.analyses import records as analysis
    from eleval.scores.analyses.request import Evidence
    from eleval.scores.shards import Job

# Against the best run on the benchmark. `tied` is not significantly worse.
Standing = Literal["best", "tied", "worse"]

_JSON_KEYS = (
    *("system", "benchmark", "signature", "documents", "linking", "recognition", "macro"),
    *("disambiguation", "given_spans", "mention_types", "entity_types", "errors", "measures"),
    *("curve", "candidate_recall", "protocols", "interval", "standing", "speed", "notes"),
)
_ON_REQUEST = (
    *("given_spans", "curve", "candidate_recall", "protocols", "interval", "standing", "speed"),
)


@dataclass(frozen=True, eq=False, repr=False)
class Result(Plotted):
    """Attributes are named as in the JSON output. Ratios are fractions, or None if undefined."""

    system: str
    benchmark: str
    signature: str
    documents: records.Documents
    linking: PRF
    recognition: PRF
    macro: records.Macro
    disambiguation: records.Disambiguation
    given_spans: records.GivenSpans | None
    mention_types: records.MentionTypes | None
    entity_types: dict[str, PRF]
    errors: records.Errors
    speed: records.Speed | None
    measures: "dict[str, analysis.NelevalScore | analysis.GerbilScore]"
    curve: "analysis.Curve | None"
    candidate_recall: "analysis.CandidateRecall | None"
    protocols: "analysis.Protocols | None"
    notes: list[Note]

    job: "Job"  # As it was scored: with the offsets and language that its files proved.
    settings: Settings
    published: bool  # Added from the catalog for comparison.
    files: list[Path]  # The inputs, which no output may replace.
    examples: dict[str, Example]  # By category.
    type_names: dict[str, str]
    per_document: Ints
    case_batches: Callable[[], Iterator["pl.DataFrame"]]
    evidence: "Evidence | None"

    # From `eleval.compare`, by metric.
    interval: dict[str, tuple[float, float] | None] | None = None
    standing: dict[str, Standing | None] | None = None

    @property
    def headline(self) -> float | None:
        """Linking F1, or the accuracy on given spans under the disambiguation task."""
        return self.given_spans.accuracy if self.given_spans else self.linking.f1

    def value(self, metric: str) -> float | None:
        """`f1`, `accuracy`, or the F1 of the measure with this name."""
        if metric in self.measures:
            return self.measures[metric].f1
        return self.headline if metric == "accuracy" else self.linking.f1

    @cached_property
    def cases(self) -> "pl.DataFrame":
        """The case table. Scoring keeps no cases, so the first use reads the input again."""
        import polars as pl

        return pl.concat(self.case_batches())

    def to_dict(self) -> dict[str, Any]:
        """This run's entry in the JSON output."""
        keys = (key for key in _JSON_KEYS if key not in _ON_REQUEST or getattr(self, key))
        return {key: msgspec.to_builtins(getattr(self, key)) for key in keys}

    def __repr__(self) -> str:
        name = "accuracy" if self.given_spans else "F1"
        value = "undefined" if self.headline is None else f"{self.headline:.4f}"
        answered = f"answered {self.documents.answered} of {self.documents.gold}"
        return f"<{self.system} on {self.benchmark}: {name} {value}, {answered}, {self.signature}>"
