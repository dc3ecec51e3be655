"""Intervals for an error rate, and for the difference of two on separate test sets."""

from typing import Any

import numpy as np
from scipy import special, stats

from lcdlab.checks import check_choice, warn
from lcdlab.evaluation.scores import ERROR_RATE
from lcdlab.stats.estimate import Estimate, is_significant
from lcdlab.stats.inputs import as_counts, check_part_of
from lcdlab.stats.tails import Tails

INTERVAL_METHODS = ("normal", "wilson", "exact")


def error_interval(
    n_errors: Any,
    n: Any,
    *,
    method: str = "wilson",
    confidence: float = 0.95,
    alternative: str = "two-sided",
) -> Estimate:
    """An interval for one model's true error, from `n_errors` on `n` independent test examples.

    `"normal"` is the textbook's e +- z sqrt(e(1 - e)/n), `"wilson"` also works for few errors,
    and `"exact"` (Clopper-Pearson) never covers less than promised. `alternative="less"` gives
    an upper bound alone.
    """
    check_choice("method", method, INTERVAL_METHODS)
    tails = Tails(confidence, alternative)
    r, n = as_counts(n_errors=n_errors, n=n)
    check_part_of("n_errors", r, "n", n)
    error, z = r / n, tails.quantile()
    terms = {"r": r, "n": n, "quantile": z}
    stderr = None

    if method == "normal":
        _warn_unless_nearly_normal(r, n, remedy="Use method='wilson'.")
        stderr = np.sqrt(_variance(error, n))
        low, high = error - z * stderr, error + z * stderr
    elif method == "wilson":
        centre, half = _wilson(r, n, z)
        terms |= {"z2": z**2, "centre": centre, "half": half}
        # At the edges the formula gives 0 and 1 only up to rounding.
        low = np.where((r == 0) & (z >= 0), 0, centre - half)
        high = np.where((r == n) & (z >= 0), 1, centre + half)
    else:
        low, high = exact_lower_limit(r, n, tails.area), 1 - exact_lower_limit(n - r, n, tails.area)

    low, high = tails.bounds(low, high, limits=(0, 1))
    return Estimate(
        method=method,
        metric=ERROR_RATE,
        estimate=error,
        low=low,
        high=high,
        stderr=stderr,
        no_spread=stderr is not None and stderr == 0,
        confidence=confidence,
        alternative=alternative,
        terms=terms,
    )


def two_hypotheses(
    n_errors_1: Any,
    n_1: Any,
    n_errors_2: Any,
    n_2: Any,
    *,
    confidence: float = 0.95,
    alternative: str = "two-sided",
) -> Estimate:
    """The first model's true error minus the second's, from two independent test sets.

    For two models tested on the same examples, use `mcnemar`.
    """
    tails = Tails(confidence, alternative)
    r1, n1, r2, n2 = as_counts(n_errors_1=n_errors_1, n_1=n_1, n_errors_2=n_errors_2, n_2=n_2)
    check_part_of("n_errors_1", r1, "n_1", n1)
    check_part_of("n_errors_2", r2, "n_2", n2)
    _warn_unless_nearly_normal(
        np.stack([r1, r2]), np.stack([n1, n2]), remedy="Treat the result as rough."
    )
    e1, e2, z = r1 / n1, r2 / n2, tails.quantile()

    difference = e1 - e2
    stderr = np.sqrt(_variance(e1, n1) + _variance(e2, n2))
    no_spread = stderr == 0
    statistic = difference / np.where(no_spread, np.nan, stderr)
    low, high = difference - z * stderr, difference + z * stderr
    pvalue = tails.pvalue_of(statistic)

    if no_spread.any():
        # Both errors are 0 or 1. Newcombe's interval and Fisher's test need no standard error.
        (c1, h1), (c2, h2) = _wilson(r1, n1, z), _wilson(r2, n2, z)
        low = np.where(no_spread, difference - np.hypot(e1 - c1 + h1, c2 + h2 - e2), low)
        high = np.where(no_spread, difference + np.hypot(c1 + h1 - e1, e2 - c2 + h2), high)
        null = stats.hypergeom(n1 + n2, r1 + r2, n1)
        pvalue = np.where(no_spread, tails.pvalue(null.cdf(r1), null.sf(r1 - 1)), pvalue)
        # On a handful of examples the interval would otherwise claim more than the test.
        undecided = no_spread & ~is_significant(pvalue, confidence)
        low = np.where(undecided, np.minimum(low, 0), low)
        high = np.where(undecided, np.maximum(high, 0), high)

    low, high = tails.bounds(low, high, limits=(-1, 1))
    return Estimate(
        method="two_hypotheses",
        metric=ERROR_RATE,
        estimate=difference,
        low=low,
        high=high,
        stderr=stderr,
        statistic=statistic,
        pvalue=pvalue,
        no_spread=no_spread,
        confidence=confidence,
        alternative=alternative,
        terms={"r1": r1, "n1": n1, "e1": e1, "r2": r2, "n2": n2, "e2": e2, "quantile": z},
    )


def exact_lower_limit(r: Any, n: Any, area: Any) -> np.ndarray:
    """The rate under which `r` or more out of `n` has probability `area`."""
    return np.where(r == 0, 0, special.betaincinv(np.maximum(r, 1), n - r + 1, area))


def _variance(error: np.ndarray, n: np.ndarray) -> np.ndarray:
    return error * (1 - error) / n


def _wilson(r: np.ndarray, n: np.ndarray, z: float) -> tuple[np.ndarray, np.ndarray]:
    centre = (r + z**2 / 2) / (n + z**2)
    half = z * np.sqrt(r * (1 - r / n) + z**2 / 4) / (n + z**2)
    return centre, half


def _warn_unless_nearly_normal(r: np.ndarray, n: np.ndarray, *, remedy: str) -> None:
    if (doubtful := (n < 30) | (r * (1 - r / n) < 5)).any():
        warn(
            f"With {r[doubtful].flat[0]} errors in {n[doubtful].flat[0]} the normal approximation "
            f"is poor: it needs n >= 30 and n e (1 - e) >= 5. {remedy}"
        )
