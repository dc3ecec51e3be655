"""The variance of a score whose examples are in time order, so that neighbours are alike.

Time is cut into blocks, and each block pulls the score as a cluster does. Neighbouring blocks are
alike too, so only the slowest swings of their pulls show how far the whole score could be off.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import fft

from lcdlab.checks import option
from lcdlab.metrics.behaviour import Behaviour
from lcdlab.results.examples.marked import MarkedSet
from lcdlab.stats.examples.pulls import joined_at_random

# These were chosen with the audit in benchmarks/beyond_luck.
MOST_WAVES, WAVES_PER_ROOT = 16, 0.6
BLOCKS_PER_WAVE = 4
MOST_CORRELATION = 0.9
LONGEST_SPELL = 4  # In blocks.
FEW_PERIODS = 30
SLOW_DRIFT = 0.7
DRIFTS = (
    "The scores drift so slowly that this test set holds only a few separate spells, or a lasting "
    "change. The interval may then be too narrow. Plot them against time, and test for longer."
)


def count_waves(n_periods: int) -> int:
    """Fewer waves are slower, so they allow for a longer memory, but give fewer df."""
    return min(MOST_WAVES, round(WAVES_PER_ROOT * np.sqrt(n_periods)))


def about_few_periods(marked: MarkedSet) -> Iterator[str]:
    if 0 < marked.n_periods < min(FEW_PERIODS, marked.n / 3):
        yield (
            f"The {marked.n:,} examples have only {marked.n_periods} different times, and those "
            "with one time count together, so the interval is very wide. If time does not matter, "
            f"pass {option('time_ordered', False)}."
        )


def in_blocks(marked: MarkedSet) -> MarkedSet:
    """The same test set with blocks of time as its clusters, if it is in time order."""
    if marked.periods is None:
        return marked
    periods, clusters = marked.periods, marked.clusters
    if clusters is not None and (stretches := _as_stretches(clusters, periods)) is not None:
        periods, clusters = stretches, None
    n_blocks = BLOCKS_PER_WAVE * count_waves(marked.n_periods)
    if marked.behaviour is Behaviour.JUMPS:  # A median moves only if much is left out.
        n_blocks //= 2
    blocks = _numbered(periods * n_blocks // (periods.max() + 1))
    groupings = () if clusters is None else (clusters, _numbered(clusters * n_blocks + blocks))
    return replace(marked, clusters=blocks, crossing=tuple(map(joined_at_random, groupings)))


def _numbered(labels: np.ndarray) -> np.ndarray:
    return np.unique(labels, return_inverse=True)[1]


def _as_stretches(clusters: np.ndarray, periods: np.ndarray) -> np.ndarray | None:
    """Number the clusters by time, if they follow each other as weeks do. Shops would not."""
    first, last = np.full(clusters.max() + 1, periods.max()), np.zeros(clusters.max() + 1, int)
    np.minimum.at(first, clusters, periods)
    np.maximum.at(last, clusters, periods)
    if np.array_equal(first, last):  # Each lies within one period.
        return periods
    order = np.argsort(first)
    return np.argsort(order)[clusters] if all(last[order][:-1] < first[order][1:]) else None


def df_over_time(shares: np.ndarray, n_waves: int) -> float:
    """One for each wave, and fewer if the examples crowd into a few stretches of time."""
    stretches = np.bincount(np.arange(len(shares)) * n_waves // len(shares), shares)
    return round(1 / float(stretches @ stretches))


def variance_over_time(pulls: np.ndarray, n_periods: int) -> tuple[Any, int, Any]:
    """From the blocks' pulls: the variance, its df, and the correlation of neighbouring blocks."""
    g = pulls.shape[-1]
    n_waves = min(count_waves(n_periods), g - 1)
    swings = fft.dct(pulls, norm="ortho")[..., 1 : n_waves + 1]

    squares = np.vecdot(pulls, pulls)
    r = np.vecdot(pulls[..., 1:], pulls[..., :-1]) / np.where(squares > 0, squares, np.inf)
    # A correlation from few blocks comes out too low, by about this much.
    r = np.clip(r + (1 + 3 * r) / g, 0, MOST_CORRELATION)[..., None]
    # If each block keeps a share r of the last, an endless wave swings this much more than these.
    angles = np.pi * np.arange(1, n_waves + 1) / (2 * g)
    shortfall = 1 + 4 * r * np.sin(angles) ** 2 / (1 - r) ** 2
    variance = (g - 1) ** 2 / g * np.mean(shortfall * swings**2, axis=-1)
    return variance, n_waves, r[..., 0]
