"""The bootstrap and the paired randomisation test, over documents.

`counts` has ptp, fp, rtp and fn for each document and run. Documents with equal counts are
interchangeable, so a resample only says how often it takes each distinct row. Its sums are then
one matrix product.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from eleval.align.columns import Bools, Ints
from eleval.measures.arrays import Floats, one_of_each, places_in_runs, ranks, value_ranks
from eleval.measures.ratios import ratios
from eleval.progress import progress_bar

Pair = tuple[int, int]

_BLOCK_CELLS = 2**17
# To draw how often a row is taken costs about as much as to draw this many documents.
_ROW_COST = 20
# Differences that are equal on paper may differ in their last bits.
_TOLERANCE = 1e-12
_QUIET_CELLS = 10**8  # Less work than this needs no progress bar.


def bootstrap(counts: Floats, resamples: int, seed: int) -> Floats:
    """Precision, recall and F1 for each resample and run. All runs get the same documents."""
    rows, uses = _distinct(counts)
    generator, documents = np.random.default_rng([seed, 0]), len(counts)
    by_row = documents >= _ROW_COST * len(rows)
    rows = rows if by_row else counts

    def times_taken(size: int) -> Ints:
        if by_row:
            return generator.multinomial(documents, uses / documents, size)
        taken = generator.integers(documents, size=(size, documents))
        taken += np.arange(size)[:, None] * documents
        return np.bincount(taken.ravel(), minlength=taken.size).reshape(taken.shape)

    sizes = _blocks(resamples, len(rows), "Bootstrap")
    return np.concatenate([ratios(np.tensordot(times_taken(size), rows, 1)) for size in sizes])


def interval(values: Floats, confidence: float) -> tuple[float, float] | None:
    """The central percentiles of the resamples on which the value is defined."""
    defined = values[~np.isnan(values)]
    if not len(defined):
        return None
    low, high = np.quantile(defined, [(1 - confidence) / 2, (1 + confidence) / 2], method="weibull")
    return float(low), float(high)


def randomisation(counts: Floats, pairs: Sequence[Pair], resamples: int, seed: int) -> list[float]:
    """For each pair of runs, the two-sided p-value of the difference in F1.

    It is exact where there are no more ways to swap the documents than `resamples`.
    """
    totals, p = counts.sum(axis=0), {}
    for pair in pairs:
        differ = differing(counts, pair)
        if (size := int(differ.sum())) < resamples.bit_length():
            every_way = np.arange(2**size)[:, None] >> np.arange(size) & 1
            p[pair] = _hits(totals, counts[differ], [every_way], [pair])[0] / 2**size
    if rest := [pair for pair in pairs if pair not in p]:
        rows, uses = _distinct(counts[(counts != counts[:, :1]).any(axis=(1, 2))])
        rows, coins = _coin_masks(rows, uses)
        bits = np.random.default_rng([seed, 1]).bit_generator.random_raw
        swaps = (
            np.bitwise_count(bits((size, len(coins))) & coins).astype(np.int64)
            for size in _blocks(resamples, len(rows) + 4 * len(rest), "Randomisation")
        )
        p |= zip(rest, (_hits(totals, rows, swaps, rest) + 1) / (resamples + 1), strict=True)
    return [float(p[pair]) for pair in pairs]


def differing(counts: Floats, pair: Pair) -> Bools:
    """The documents on which two runs have different counts. Only these bear on the test."""
    differ: Bools = (counts[:, pair[0]] != counts[:, pair[1]]).any(axis=1)
    return differ


def _hits(totals: Floats, rows: Floats, swaps: Iterable[Ints], pairs: Sequence[Pair]) -> Ints:
    """How many swaps give a difference at least as large as the real one."""
    a, b = np.array(pairs).T

    def gap(shift: Floats | float) -> Floats:
        ours, theirs = ratios(totals[a] - shift)[..., 2], ratios(totals[b] + shift)[..., 2]
        return np.abs(np.nan_to_num(ours) - np.nan_to_num(theirs))

    observed, hits = gap(0), np.zeros(len(pairs), np.int64)
    for times in swaps:
        swapped = np.tensordot(times, rows, 1)
        hits += (gap(swapped[:, a] - swapped[:, b]) >= observed - _TOLERANCE).sum(axis=0)
    return hits


def _distinct(counts: Floats) -> tuple[Floats, Ints]:
    """The distinct rows in sorted order, and how many documents have each."""
    kind = np.zeros(len(counts), np.int64)
    for column in counts.reshape(len(counts), -1).T:
        kind = ranks(kind, value_ranks(column))
    return counts[one_of_each(kind)], np.bincount(kind)


def _coin_masks(rows: Floats, uses: Ints) -> tuple[Floats, NDArray[np.uint64]]:
    """A bit for each document, in words of up to 64 equal ones, and the row of each word."""
    row = np.repeat(np.arange(len(rows)), -(-uses // 64))
    width = np.minimum(uses[row] - 64 * places_in_runs(row), 64)
    return rows[row], np.uint64(2**64 - 1) >> (64 - width).astype(np.uint64)


def _blocks(resamples: int, width: int, label: str) -> Iterator[int]:
    """The sizes of blocks of resamples that fit in memory."""
    size = max(_BLOCK_CELLS // width, 1)
    sizes = [min(size, resamples - done) for done in range(0, resamples, size)]
    if resamples * width < _QUIET_CELLS:
        yield from sizes
        return
    with progress_bar(label, resamples) as advance:
        for size in sizes:
            yield size
            advance(size)
