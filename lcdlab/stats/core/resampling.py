"""Resamples of a test set, as weights on its examples, a batch at a time to bound memory."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lcdlab.checks import check_count
from lcdlab.randomness import Seed, as_generator
from lcdlab.running import progress

MAX_RESAMPLES = 1_000_000
# Small enough to stay in the processor's cache.
WEIGHTS_AT_ONCE = 100_000


@dataclass(frozen=True)
class Resampling:
    """The caller's options, for the methods that need them."""

    n_resamples: int = 9999
    rng: Seed = None

    def __post_init__(self) -> None:
        check_count("n_resamples", self.n_resamples, most=MAX_RESAMPLES)
        as_generator(self.rng)


def batch_sizes(n_resamples: int, width: int) -> Iterator[int]:
    size = max(1, WEIGHTS_AT_ONCE // width)
    with progress(total=n_resamples, unit="resample") as bar:
        for start in range(0, n_resamples, size):
            yield min(size, n_resamples - start)
            bar.update(size)


def drawn_again(
    counts: np.ndarray, clusters: np.ndarray | None, size: int, rng: np.random.Generator
) -> np.ndarray:
    """How often each kind of example is in each of `size` samples drawn with replacement.

    `counts` says how many of each kind there are. With `clusters`, whole clusters are drawn.
    """
    if clusters is not None:
        return _times_drawn(clusters.max() + 1, size, rng)[:, clusters] * counts
    n = counts.sum()
    if n == len(counts):
        return _times_drawn(n, size, rng)
    # Drawing n examples and counting each kind is one multinomial draw, whatever n is.
    return rng.multinomial(n, counts / n, size=size)


def swapped(
    counts: np.ndarray, clusters: np.ndarray | None, size: int, rng: np.random.Generator
) -> np.ndarray:
    """How many of each kind are picked by a fair coin for each example, or each cluster."""
    if clusters is not None:
        return rng.integers(2, size=(size, clusters.max() + 1))[:, clusters] * counts
    if counts.max() == 1:
        return rng.integers(2, size=(size, len(counts)))
    return rng.binomial(counts, 0.5, size=(size, len(counts)))


def _times_drawn(n: int, size: int, rng: np.random.Generator) -> np.ndarray:
    picks = rng.integers(n, size=(size, n))
    picks += n * np.arange(size)[:, None]  # So that one count serves every sample.
    return np.bincount(picks.ravel(), minlength=size * n).reshape(size, n)
