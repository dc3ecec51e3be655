"""Scores that do not vary: how to recognise them, and what then stands in for the formula."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from lcdlab.checks import check_count
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.tails import is_significant

# Relative sizes: what arithmetic leaves over, and what saving a score to a file does.
ARITHMETIC_NOISE = 1e-13
STORAGE_NOISE = 1e-4
SIGNIFICANT_FIGURES = 10


def noise_floor(*samples: np.ndarray) -> Any:
    """Differences below this are floating-point rounding."""
    return ARITHMETIC_NOISE * sum(np.abs(sample).max(axis=-1) for sample in samples)


def is_constant(values: np.ndarray) -> np.ndarray:
    return np.ptp(values, axis=-1) <= noise_floor(values)


def are_unequal(test_sizes: Any, k: int) -> bool:
    """Whether the k test sets are known to differ in size."""
    if test_sizes is not None and np.shape(test_sizes) != (k,):
        raise ValueError(f"test_sizes needs a size for each of the {k} splits.")
    return test_sizes is not None and np.ptp(np.asarray(test_sizes)) > 0


def are_identical(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.abs(a - b).max(axis=-1) <= noise_floor(a, b)


def differ_by_a_constant(a: np.ndarray, b: np.ndarray, test_sizes: Any = None) -> np.ndarray:
    differences = a - b
    # Scores that vary, with a gap that varies 10,000 times less, were rounded on their way here.
    scale = np.minimum(np.abs(differences.mean(axis=-1)), np.ptp(a, axis=-1))
    flat = np.ptp(differences, axis=-1) <= np.maximum(noise_floor(a, b), STORAGE_NOISE * scale)
    if are_unequal(test_sizes, a.shape[-1]):
        # One example's difference on every fold is no spread, though 1/100 is not 1/101.
        sizes = np.asarray(test_sizes)
        flat = flat | differ_by_a_constant(a * sizes, b * sizes)
    return flat


def or_sign_test(
    result: Estimate, *samples: np.ndarray, n_signs: int, flat: Any = None
) -> Estimate:
    """`result`, or the sign test where there is no spread, since t would be noise over zero.

    `samples` are what it came from, and `n_signs` counts their independent parts. By default,
    there is no spread where the standard error is zero but for rounding.
    """
    where = result.stderr <= noise_floor(*samples) if flat is None else flat
    if not np.any(where):
        return result
    identical = where & are_identical(*samples) if len(samples) == 2 else False
    result = result.noting(*_about_no_spread(where, identical, result.procedure.row))
    tails = result.tails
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


def for_one_learner(
    result: Estimate, values: np.ndarray, limits: tuple[float, float], if_flat: str
) -> Estimate:
    """One learner's interval has no test, and with no spread it rules out no possible value."""
    flat = result.stderr <= noise_floor(values)
    low, high = np.where(flat, -np.inf, result.low), np.where(flat, np.inf, result.high)
    low, high = result.tails.bounds(low, high, limits)
    result = replace(result, low=low, high=high, no_spread=flat, statistic=None, pvalue=None)
    return result.noting(if_flat) if np.any(flat) else result


def count_signs(n_disjoint: int | None, k: int) -> int:
    """Of k test sets, only those that can be disjoint count. By default, all can."""
    return k if n_disjoint is None else check_count("n_disjoint", n_disjoint, most=k)


def _about_no_spread(where: Any, identical: Any, row: str) -> Iterator[str]:
    def among(cases: Any) -> str:
        return f" (in {np.sum(cases):,} of {np.size(where):,} cases)" if np.ndim(where) else ""

    if np.any(identical):
        yield (
            f"The scores are identical on every {row}{among(identical)}. "
            "An interval of [0, 0] is no proof that the learners are equal."
        )
    shifted = np.logical_and(where, np.logical_not(identical))
    if np.any(shifted):
        yield (
            f"There is no spread to estimate{among(shifted)}, so the sign test stands in for t. "
            "It speaks of the direction, not of the size."
        )


def rounded(values: Any) -> np.ndarray:
    """So that a difference of 0.81 - 0.80 does not count as beyond a margin of 0.01."""
    short = [float(f"{value:.{SIGNIFICANT_FIGURES}g}") for value in np.ravel(values)]
    return np.reshape(short, np.shape(values))
