"""Partial credit for a wrong type, from neleval's file of weights."""

from collections.abc import Collection
from contextlib import suppress

from eleval.files.source import Source
from eleval.problems import InputError, quote

TypeWeights = dict[tuple[str, str], float]


def read_type_weights(source: Source) -> TypeWeights:
    """By gold type and predicted type. A repeated pair keeps its largest weight."""
    weights: TypeWeights = {}
    for line, text in source.text_lines():
        if text.strip():
            gold, predicted, weight = _cells(text.strip(), source, line)
            weights[gold, predicted] = max(weight, weights.get((gold, predicted), 0))
    if not weights:
        raise InputError("the file has no type weights; check how it was written", source.name)
    return weights


def check_letter_case(weights: TypeWeights, types: Collection[str]) -> None:
    """Types are exact strings, so a weight in another letter case would silently do nothing."""
    folded = {name.casefold(): name for name in types}
    for name in sorted({name for pair in weights for name in pair}.difference(types)):
        if meant := folded.get(name.casefold()):
            cause = f"--type-weights has {quote(name)} where the mentions have {quote(meant)}"
            raise InputError(f"{cause}; write the types alike")


def _cells(text: str, source: Source, line: int) -> tuple[str, str, float]:
    with suppress(ValueError):
        gold, predicted, cell = (cell.strip().strip('"') for cell in text.split("\t"))
        if 0 <= (weight := float(cell.replace(",", "."))) <= 1:
            return gold, predicted, weight
    cure = "write a gold type, a predicted type and a number from 0 to 1, with tabs between"
    raise InputError(f"{quote(text)} is no type weight; {cure}", source.name, line)
