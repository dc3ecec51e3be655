"""Ties that floating point would break: 0.81 - 0.80 is not 0.71 - 0.70 to a computer."""

import numpy as np

from lcdlab.stats.core.spread import ARITHMETIC_NOISE


def rounding_noise(scores: np.ndarray) -> np.ndarray:
    """For each score on its own, since data sets may differ in scale."""
    # A small error that was worked out as 1 - accuracy keeps the noise of a number near 1.
    sizes = np.abs(scores)
    return ARITHMETIC_NOISE * np.maximum(sizes, min(1, sizes.max()) / 100)


def tied_differences(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """a - b, where sizes that differ only by rounding are equal, and near-zeros are zero."""
    differences = a - b
    noise = rounding_noise(a) + rounding_noise(b)
    sizes = np.where(np.abs(differences) <= noise, 0, np.abs(differences))
    return np.sign(differences) * with_ties_restored(sizes, np.where(sizes > 0, noise, 0)) + 0.0


def with_ties_restored(values: np.ndarray, noise: np.ndarray) -> np.ndarray:
    """Along the last axis, a value within `noise` of the next smaller one is made equal to it."""
    order = np.argsort(values, axis=-1)
    rising, noise = (np.take_along_axis(each, order, axis=-1) for each in (values, noise))
    is_new = np.ones(values.shape, dtype=bool)
    is_new[..., 1:] = np.diff(rising, axis=-1) > np.maximum(noise[..., 1:], noise[..., :-1])
    merged = np.maximum.accumulate(np.where(is_new, rising, -np.inf), axis=-1)
    restored = np.empty_like(merged)
    np.put_along_axis(restored, order, merged, axis=-1)
    return restored
