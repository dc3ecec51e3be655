"""Judging a t interval by its middle and its half-width, so that a mistake in either is named."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import stats

from lcdlab.course.labs.attempts import as_numbers, match, require


def wrong_half_widths(right: float, k: int, confidence: float) -> dict[str, float]:
    """What the usual slips make of a half-width that rests on `k` values."""
    area = (1 + confidence) / 2
    stderr = right / stats.t.ppf(area, k - 1)
    return {
        "NumPy's `std` and `var` need `ddof=1`, to divide by one less than the count.": right
        * np.sqrt(1 - 1 / k),
        "You leave out the t quantile.": stderr,
        "You use the normal quantile. Use t's, with one degree of freedom fewer than there are "
        "values.": stderr * stats.norm.ppf(area),
        "Your quantile is one-sided. Leave half of the rest in each tail.": (
            stderr * stats.t.ppf(confidence, k - 1)
        ),
        "You halve the tails twice. `stats.t.interval` takes the confidence itself.": (
            stderr * stats.t.ppf((1 + area) / 2, k - 1)
        ),
        "The degrees of freedom are one fewer than the values.": stderr * stats.t.ppf(area, k),
        "You always use 95%. Use `confidence`.": stderr * stats.t.ppf(0.975, k - 1),
    }


def match_interval(answer: Any, middle: float, half: float, wrong: Mapping[str, float]) -> None:
    low, high = as_numbers(answer, (2,), "two numbers, `(low, high)`")
    require(not low > high, "Return the low end first. A lower quantile is negative.")
    reversed_sign = {"The sign is reversed. Subtract the second from the first.": -middle}
    otherwise = "The interval should be centred on the mean difference."
    match((low + high) / 2, middle, "the interval's middle", reversed_sign, otherwise)
    otherwise = "Print your standard error and your quantile, and check each against the formula."
    match((high - low) / 2, half, "half of the interval's width", wrong, otherwise)
