"""The parts of a comparison, named as in the JSON output."""

from eleval.problems import InputError
from eleval.scores.records import PRF, Record

MAX_RESAMPLES = 1_000_000


class Method(Record, frozen=True):
    resamples: int
    confidence: float
    seed: int
    baseline: str | None
    test: str
    correction: str

    def __post_init__(self) -> None:
        if not 1 <= self.resamples <= MAX_RESAMPLES:
            cure = f"give a number from 1 to {MAX_RESAMPLES:,}"
            raise InputError(f"--resamples is {self.resamples}; {cure}")
        if not 0 < self.confidence < 1:
            raise InputError(f"--confidence is {self.confidence:g}; give a fraction, such as 0.95")
        if self.seed < 0:
            raise InputError(f"--seed is {self.seed}; give a number from 0 up")

    @property
    def alpha(self) -> float:
        return round(1 - self.confidence, 12)


class Place(Record, frozen=True):
    """A mention and its label. The texts are None where the gold has none."""

    document: str
    start: int
    end: int
    before: str | None
    text: str | None
    after: str | None
    gold: str | None
    gold_name: str | None


class Change(Record, frozen=True):
    category: str
    place: Place
    before: str | None  # The two runs' answers.
    after: str | None


class ChangeCount(Record, frozen=True):
    mentions: int
    categories: dict[str, int]  # Commonest first.
    examples: list[Change]


class Changes(Record, frozen=True):
    """From one run to the other. `fixed` goes by the earlier error, the rest by the later."""

    before: str
    after: str
    fixed: ChangeCount
    broken: ChangeCount
    still_wrong: ChangeCount


class Pair(Record, frozen=True):
    a: str
    b: str
    benchmark: str
    metric: str
    difference: float | None  # a less b.
    interval: tuple[float, float] | None
    p: float
    p_adjusted: float
    significant: bool
    documents_differing: int


class Agreement(Record, frozen=True):
    """The F1 of one run's predictions against the other's."""

    a: str
    b: str
    shared: int
    f1: float | None


class Union(Record, frozen=True):
    """What a perfect choice among the runs' predictions would score."""

    found: int
    gold: int
    recall: float | None
    f1: float | None


class Majority(Record, frozen=True):
    linking: PRF
    headline: float | None


class Suspect(Record, frozen=True):
    """Most runs give the same answer here, and it counts as wrong."""

    place: Place
    answer: str
    answer_name: str | None
    systems: list[str]
    with_gold: int  # The runs that have the label right.


class Benchmark(Record, frozen=True):
    """What the runs on one gold show together."""

    name: str
    systems: list[str]
    documents: int
    testable: bool  # False: no difference, however large, could be significant.
    changes: list[Changes]
    agreement: list[Agreement]
    union: Union | None
    majority: Majority | None
    suspected_gold_errors: int
    suspects: list[Suspect]
