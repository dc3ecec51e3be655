"""From an estimate and its standard error to a t interval, and what to do with no spread."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from lcdlab.checks import warn
from lcdlab.stats.estimate import Estimate, is_significant
from lcdlab.stats.tails import Tails

# Relative sizes: what arithmetic leaves over, and what saving a score to a file does.
ARITHMETIC_NOISE = 1e-13
STORAGE_NOISE = 1e-4


def t_estimate(
    method: str, estimate: Any, stderr: Any, df: int, tails: Tails, **terms: Any
) -> Estimate:
    """estimate +- t * stderr, and the test that the true value is zero."""
    t = tails.quantile(df)
    low, high = tails.bounds(estimate - t * stderr, estimate + t * stderr, (-np.inf, np.inf))
    statistic = estimate / np.where(stderr > 0, stderr, np.nan)
    return Estimate(
        method=method,
        estimate=estimate,
        low=low,
        high=high,
        stderr=stderr,
        df=df,
        statistic=statistic,
        pvalue=tails.pvalue_of(statistic, df),
        confidence=tails.confidence,
        alternative=tails.alternative,
        terms=terms | {"quantile": t},
    )


def noise_floor(*samples: np.ndarray) -> Any:
    """Differences below this are floating-point rounding."""
    return ARITHMETIC_NOISE * sum(np.abs(sample).max(axis=-1) for sample in samples)


def is_constant(values: np.ndarray) -> np.ndarray:
    return np.ptp(values, axis=-1) <= noise_floor(values)


def are_identical(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.abs(a - b).max(axis=-1) <= noise_floor(a, b)


def differ_by_a_constant(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    differences = a - b
    # Scores that vary, with a gap that varies 10,000 times less, were rounded on their way here.
    scale = np.minimum(np.abs(differences.mean(axis=-1)), np.ptp(a, axis=-1))
    return np.ptp(differences, axis=-1) <= np.maximum(noise_floor(a, b), STORAGE_NOISE * scale)


def count_disjoint(n_splits: int, test_train_ratio: float | None) -> int:
    """How many test sets of this size fit side by side: 10 at a ratio of 1/9."""
    if test_train_ratio is None:
        return n_splits
    # The allowance lets a ratio typed as 0.112 mean a tenth.
    return min(n_splits, math.floor(1.01 * (1 + 1 / test_train_ratio)))


def with_sign_test(result: Estimate, *, where: Any, identical: Any, n_signs: int) -> Estimate:
    """Replace the t test where there is no spread, since t would be rounding noise over zero."""
    if not np.any(where):
        return result
    _warn_of_no_spread(where, identical)
    tails = Tails(result.confidence, result.alternative)
    estimate = np.where(identical, 0.0, result.estimate)
    all_one_way = 0.5**n_signs
    pvalue = tails.pvalue(
        at_most=np.where(estimate < 0, all_one_way, 1),
        at_least=np.where(estimate > 0, all_one_way, 1),
    )
    changes = {"pvalue": pvalue, "statistic": np.nan}
    if result.low is not None:
        enough_signs = is_significant(tails.pvalue(all_one_way, all_one_way), tails.confidence)
        reach = np.where(identical | enough_signs, 0, np.inf)
        low, high = tails.bounds(estimate - reach, estimate + reach, (-np.inf, np.inf))
        changes |= {"low": low, "high": high, "stderr": 0.0}
    merged: dict[str, Any] = {
        name: new if np.all(where) else np.where(where, new, getattr(result, name))
        for name, new in changes.items()
    }
    terms = {**result.terms, "identical": identical, "n_signs": n_signs}
    return replace(result, estimate=estimate, no_spread=where, terms=terms, **merged)


def _warn_of_no_spread(where: Any, identical: Any) -> None:
    def among(cases: Any) -> str:
        return f" (in {np.sum(cases):,} of {np.size(where):,} cases)" if np.ndim(where) else ""

    if np.any(identical):
        warn(
            f"The scores are identical on every split{among(identical)}. "
            "An interval of [0, 0] is no proof that the learners are equal."
        )
    if np.any(shifted := np.logical_and(where, np.logical_not(identical))):
        warn(
            f"There is no spread to estimate{among(shifted)}, so the sign test stands in for t. "
            "It speaks of the direction, not of the size."
        )
