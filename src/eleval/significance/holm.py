"""Holm's (1979) correction for testing several hypotheses."""

from collections.abc import Sequence


def holm(p_values: Sequence[float]) -> list[float]:
    adjusted, highest = list(p_values), 0.0
    for rank, at in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[at] = highest = max(highest, min((len(p_values) - rank) * p_values[at], 1.0))
    return adjusted
