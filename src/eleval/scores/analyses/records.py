"""The results of the analyses, named as in the JSON output."""

from eleval.scores.records import PRF, Record


class NelevalScore(Record, frozen=True):
    """As in neleval, 0/0 is 0, and precision and recall each have their own true positives."""

    precision: float
    recall: float
    f1: float
    ptp: float
    fp: float
    rtp: float
    fn: float
    signature: str | None = None
    # Under --by: each document or type alone, the means over them, and their summed counts.
    groups: "dict[str, NelevalScore] | None" = None
    macro: "NelevalScore | None" = None
    micro: "NelevalScore | None" = None


class GerbilScore(Record, frozen=True):
    """The ratios are None only where neither side has a mention of the kind."""

    precision: float | None
    recall: float | None
    f1: float | None
    macro_precision: float | None
    macro_recall: float | None
    macro_f1: float | None
    tp: int
    fp: int
    fn: int
    empty_documents: int  # Each scores 1 in the macro averages.
    signature: str


class TunedScore(GerbilScore, frozen=True):
    """An oracle: the threshold is the best one on the scored data."""

    threshold: float | None  # The highest score that is dropped.


class Point(Record, frozen=True):
    """The linking score under `--threshold`."""

    threshold: float
    linking: PRF


class Curve(Record, frozen=True):
    points: list[Point]  # From the highest threshold down.
    oracle: Point | None  # The best F1 on the scored data.


class CandidateRecall(Record, frozen=True):
    gold: int
    at: dict[str, float | None]  # By k; None where the candidates are not ranked.
    any: float | None


class ProtocolScore(Record, frozen=True):
    protocol: str
    nil: str
    linking: PRF
    signature: str


class RuleEffect(Record, frozen=True):
    """The score once this rule is added to those before it, and the verdicts that it changes."""

    rule: str
    linking: PRF
    labels: int
    predictions: int


class Protocols(Record, frozen=True):
    scores: list[ProtocolScore]
    rules: list[RuleEffect]
