"""The ending that the tests on a `Benchmark` share: the median of a list, and an interval in it."""

from dataclasses import replace
from typing import Any

import numpy as np

from lcdlab.results import Benchmark
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.method import Method
from lcdlab.stats.core.spread import rounded
from lcdlab.stats.core.tails import Tails, is_significant


def middle_and_ends(values: np.ndarray, depth: int) -> np.ndarray:
    """The `depth`-th smallest of `values`, their median, and the `depth`-th largest.

    It reorders `values`: for 1,000 data sets, a sorted copy would take three times as long.
    """
    half, is_odd = divmod(values.shape[-1], 2)
    depth = min(depth, half)  # At 50% confidence it could pass the middle.
    values.partition(half)
    lower, upper = values[..., :half], values[..., half:]
    median = upper[..., 0].copy() if is_odd else (lower.max(axis=-1) + upper[..., 0]) / 2
    if depth == 0:
        return np.stack([median - np.inf, median, median + np.inf], axis=-1)
    lower.partition(depth - 1)
    upper.partition(-depth)
    return np.stack([lower[..., depth - 1], median, upper[..., -depth]], axis=-1)


def depth_for(at_most: np.ndarray, tails: Tails) -> int:
    """How many of the lowest counts are significant, given the probability of at most each."""
    both_tails = tails.pvalue(at_most, at_most)
    below_the_middle = np.round(at_most, 12) < 0.5
    return int(np.sum(is_significant(both_tails, tails.confidence) & below_the_middle))


def median_difference(
    method: Method,
    differences: np.ndarray,
    three: np.ndarray,
    benchmark: Benchmark,
    tails: Tails,
    *,
    statistic: Any,
    lead: Any,
    at_most: Any,
    at_least: Any,
    **terms: Any,
) -> Estimate:
    """Two learners' result. `lead` is the test's statistic less what luck would make it."""
    n = differences.shape[-1]
    above, below = np.sum(differences > 0, axis=-1), np.sum(differences < 0, axis=-1)
    wins, losses = (above, below) if benchmark.higher_is_better else (below, above)
    terms |= {"n": n, "wins": wins, "ties": n - wins - losses, "losses": losses, "lead": lead}
    result = median_estimate(method, three, tails, untied=wins + losses, **terms)

    # Without ties the ends already agree with the test. With ties, the test decides which side of
    # zero they are on. An end at zero includes it: where most data sets tie, zero is the truth.
    pvalue = tails.pvalue(at_most, at_least)
    significant = is_significant(pvalue, tails.confidence)
    is_above, is_below = significant & (lead > 0), significant & (lead < 0)
    low = np.where(is_above, np.maximum(result.low, 0), np.minimum(result.low, 0))
    high = np.where(is_below, np.minimum(result.high, 0), np.maximum(result.high, 0))
    moved = (low != result.low) | (high != result.high)
    return replace(
        result,
        estimate=np.clip(result.estimate, low, high),
        low=low,
        high=high,
        statistic=statistic,
        pvalue=pvalue,
        terms={**result.terms, "moved": moved},
    )


def median_estimate(method: Method, three: np.ndarray, tails: Tails, **terms: Any) -> Estimate:
    """From the `middle_and_ends` of what the method sorts. It holds even if nothing varies."""
    low, middle, high = np.moveaxis(rounded(three), -1, 0)
    low, high = tails.bounds(low, high, (-np.inf, np.inf))
    bounded = terms["depth"] > 0
    terms |= {"middle": middle, "lower": low, "upper": high}
    return method.result(
        tails,
        estimate=middle,
        low=low,
        high=high,
        terms=terms | {"bounded": bounded, "unbounded": not bounded},
    )
