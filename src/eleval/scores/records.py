"""The parts of a result, named as in the JSON output. A ratio is None where it is undefined."""

from collections.abc import Iterator
from typing import Any

import msgspec


class Record(msgspec.Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True):
    """Fields can be read as attributes or, as in the JSON, by name."""

    def __getitem__(self, name: str) -> Any:
        if name not in self.__struct_fields__:
            raise KeyError(name)
        return getattr(self, name)

    def items(self) -> Iterator[tuple[str, Any]]:
        """The fields that have a value."""
        return ((name, self[name]) for name in self.__struct_fields__ if self[name] is not None)


class PRF(Record, frozen=True):
    """Micro averages: ratios of the summed counts."""

    tp: int
    fp: int
    fn: int
    precision: float | None
    recall: float | None
    f1: float | None


class Averaged(Record, frozen=True):
    """How many documents each macro average is over: those on which the ratio is defined."""

    precision: int
    recall: int
    f1: int


class MacroPRF(Record, frozen=True):
    """Means over documents. `f1` is the mean of their F1, not the F1 of the other two."""

    precision: float | None
    recall: float | None
    f1: float | None
    documents: Averaged


class Macro(Record, frozen=True):
    linking: MacroPRF
    recognition: MacroPRF


class Documents(Record, frozen=True):
    gold: int
    answered: int


class Disambiguation(Record, frozen=True):
    correct: int
    wrong: int
    accuracy: float | None
    error_rate: float | None


class GivenSpans(Record, frozen=True):
    accuracy: float | None
    in_kb_accuracy: float | None
    ignored: int  # Predictions outside the given spans.


class Speed(Record, frozen=True):
    """As `eleval link` recorded it, over the documents that have a time."""

    linker: str
    documents: int
    seconds: float
    seconds_per_document: float


class MentionTypes(Record, frozen=True):
    named: PRF
    non_named: PRF
    unknown: PRF
    nominal: PRF
    pronominal: PRF


class ErrorCount(Record, frozen=True):
    errors: int
    total: int | None  # The cases, or words, in which the error could have happened.


class Missed(Record, frozen=True):
    all: ErrorCount
    lowercased: ErrorCount | None
    partially_included: ErrorCount | None
    partial_overlap: ErrorCount | None
    other: ErrorCount | None


class FalseDetection(Record, frozen=True):
    all: ErrorCount
    lowercased: ErrorCount | None
    groundtruth_unknown: ErrorCount | None
    other: ErrorCount | None
    wrong_span: ErrorCount


class WrongEntity(Record, frozen=True):
    all: ErrorCount
    demonym: ErrorCount | None
    metonymy: ErrorCount | None
    partial_name: ErrorCount | None
    rare: ErrorCount | None
    other: ErrorCount | None
    undetermined: ErrorCount
    wrong_candidates: ErrorCount | None = None
    multiple_candidates: ErrorCount | None = None


class Hyperlink(Record, frozen=True):
    all: ErrorCount


class Coreference(Record, frozen=True):
    false_detection: ErrorCount
    undetected: ErrorCount
    wrong_mention_referenced: ErrorCount
    reference_wrongly_disambiguated: ErrorCount


class Errors(Record, frozen=True):
    missed: Missed
    false_detection: FalseDetection
    disambiguation: WrongEntity
    hyperlink: Hyperlink
    coreference: Coreference | None
