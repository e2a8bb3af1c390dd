"""Intervals and tests: known values, their error rates, and full enumeration."""

from fractions import Fraction
from itertools import product
from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import eleval
from eleval.significance.holm import holm
from eleval.significance.resampling import bootstrap, interval, randomisation
from tests.documents import doc

ALL_MATCH = "neleval:strong_all_match"


def documents(outcomes):
    """A run and its gold, from each document's right, spurious and missed links."""
    words = [("[a|Q1] " * tp, fp, fn) for tp, fp, fn in outcomes]
    return (
        [
            doc(f"{right}{'a ' * fn}{'[b|Q2] ' * fp}", at) | {"text": None}
            for at, (right, fp, fn) in enumerate(words)
        ],
        [doc(f"{right}{'[a|Q1] ' * fn}b b b", at) for at, (right, _, fn) in enumerate(words)],
    )


def simulated(generator, size, recalls):
    """ptp, fp, rtp and fn for each document and run. Some documents are harder for all."""
    gold, ease = generator.poisson(5, (size, 1)), generator.uniform(0.6, 1, (size, 1))
    tp, fp = generator.binomial(gold, ease * recalls), generator.poisson(1, (size, len(recalls)))
    return np.stack([tp, fp, tp, gold - tp], axis=-1, dtype=float)


def test_the_interval_of_refined_on_msnbc(data):
    folder = data / "neleval/msnbc"
    (run,) = eleval.compare(
        folder / "refined.tsv", folder / "gold.tsv", measures=ALL_MATCH, resamples=20_000
    ).runs
    assert run.measures[ALL_MATCH].f1 == pytest.approx(0.705, abs=0.0005)
    assert run.interval[ALL_MATCH] == pytest.approx((0.664, 0.753), abs=0.002)


@pytest.mark.parametrize(
    ("benchmark", "p", "within"),
    [
        ("kore50", 0.55, 0.01),
        ("msnbc", 0.004, 0.001),
        ("derczynski", 0.022, 0.002),
        ("oke-2016-eval", 0.035, 0.002),
    ],
)
def test_ambiverse_against_refined(data, benchmark, p, within):
    folder = data / "neleval" / benchmark
    runs = [folder / "ambiverse.tsv", folder / "refined.tsv"]
    (pair,) = eleval.compare(runs, folder / "gold.tsv", measures=ALL_MATCH, resamples=100_000).pairs
    assert pair.p == pytest.approx(p, abs=within)


def test_one_test_in_twenty_rejects_where_there_is_no_difference():
    generator = np.random.default_rng(0)
    p_values = [
        randomisation(simulated(generator, 40, [0.8, 0.8]), [(0, 1)], 499, seed)[0]
        for seed in range(2000)
    ]
    assert 0.035 <= np.mean(np.array(p_values) <= 0.05) <= 0.065


def test_intervals_cover_the_true_score():
    generator = np.random.default_rng(0)
    truth = 2 * 3.2 / (3.2 + 1 + 5)  # 3.2 right and 1 spurious link for each 5 labels.
    intervals = [
        interval(bootstrap(simulated(generator, 100, [0.8]), 499, seed)[:, 0, 2], 0.95)
        for seed in range(600)
    ]
    assert 0.92 <= np.mean([low <= truth <= high for low, high in intervals]) <= 0.97


@pytest.mark.parametrize("copies", [5, 500])
def test_resampling_many_equal_documents_follows_the_binomial(copies):
    right, wrong = [1, 0, 1, 0], [0, 1, 0, 1]
    counts = np.array([[right, wrong]] * (copies + 3) + [[wrong, right]] * copies, float)
    size = len(counts)
    scores = bootstrap(counts, 20_000, 0)[:, 0, 2]
    assert scores.std() == pytest.approx((copies * (copies + 3) / size**3) ** 0.5, rel=0.02)
    # The sign test: only the two most even splits give a smaller gap than 3.
    expected = 1 - 2 * comb(size, size // 2) / 2**size
    assert randomisation(counts, [(0, 1)], 5000, 0)[0] == pytest.approx(expected, abs=0.02)


def enumerated(ours, theirs):
    """The share of all ways to swap documents that part the two F1 at least as far."""

    def f1(rows):
        tp, fp, fn = map(sum, zip(*rows, strict=True))
        return Fraction(2 * tp, 2 * tp + fp + fn)

    ways = product(*([(a, b), (b, a)] for a, b in zip(ours, theirs, strict=True)))
    gaps = [abs(f1([a for a, _ in way]) - f1([b for _, b in way])) for way in ways]
    return sum(gap >= gaps[0] for gap in gaps) / len(gaps)


@given(st.lists(st.tuples(*[st.integers(0, 3)] * 4), min_size=1, max_size=7))
def test_on_tiny_inputs_p_is_that_of_full_enumeration(rows):
    ours, theirs = ([(row[at], row[at + 1], 3 - row[at]) for row in rows] for at in (0, 2))
    (a, gold), (b, _) = documents(ours), documents(theirs)
    (pair,) = eleval.compare({"a": a, "b": b}, gold, resamples=200).pairs
    assert pair.p == enumerated(ours, theirs)


def test_random_swaps_come_close_to_full_enumeration():
    counts = simulated(np.random.default_rng(3), 16, [0.9, 0.75])
    (exact,), (sampled,) = (randomisation(counts, [(0, 1)], n, 0) for n in (2**16, 10_000))
    assert 0.01 < exact < 0.9
    assert sampled != exact
    assert sampled == pytest.approx(exact, abs=0.015)


def test_holms_correction():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.6, 0.7]) == [1, 1]
