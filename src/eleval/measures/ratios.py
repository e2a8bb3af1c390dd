"""Precision, recall and F1 of many sets of counts at once."""

import numpy as np

from eleval.measures.arrays import Floats

RATIOS = ("precision", "recall", "f1")


def ratios(counts: Floats) -> Floats:
    """Along the last axis, from ptp, fp, rtp and fn. NaN where a ratio is undefined.

    ptp and rtp are the true positives as precision and recall count them; mostly they are equal.
    """
    ptp, fp, rtp, fn = np.moveaxis(counts, -1, 0)
    predicted, gold = ptp + fp, rtp + fn
    with np.errstate(invalid="ignore", divide="ignore"):
        harmonic = 2 * ptp * rtp / (ptp * gold + rtp * predicted)
        f1 = np.where(ptp * rtp > 0, harmonic, 0 / (predicted + gold))
        return np.stack([ptp / predicted, rtp / gold, f1], axis=-1)
