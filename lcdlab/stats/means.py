"""The t interval for a mean, and the three t tests of two learners' scores."""

from dataclasses import replace
from typing import Any

import numpy as np

from lcdlab.checks import check_count, check_positive, warn
from lcdlab.stats import spread
from lcdlab.stats.estimate import Estimate
from lcdlab.stats.inputs import as_sample, as_two_samples
from lcdlab.stats.tails import Tails


def mean_interval(
    values: Any, *, confidence: float = 0.95, alternative: str = "two-sided"
) -> Estimate:
    """The t interval for the mean of independent values."""
    values = as_sample("values", values)
    result = _t_on_mean("mean", values, Tails(confidence, alternative))
    constant = spread.is_constant(values)
    result = spread.with_sign_test(
        result, where=constant, identical=False, n_signs=values.shape[-1]
    )
    return replace(result, statistic=None, pvalue=None)


def unpaired_t(
    a: Any,
    b: Any,
    *,
    confidence: float = 0.95,
    alternative: str = "two-sided",
    n_disjoint: int | None = None,
) -> Estimate:
    """The difference of two means, a - b, with pooled variance. It ignores any pairing.

    `n_disjoint` is as in `paired_t`.
    """
    tails = Tails(confidence, alternative)
    a, b = as_two_samples(a, b, paired=False)
    k_a, k_b = a.shape[-1], b.shape[-1]
    mean_a, mean_b = a.mean(axis=-1), b.mean(axis=-1)
    variance_a, variance_b = a.var(axis=-1, ddof=1), b.var(axis=-1, ddof=1)

    df = k_a + k_b - 2
    variance = ((k_a - 1) * variance_a + (k_b - 1) * variance_b) / df
    stderr = np.sqrt(variance / k_a + variance / k_b)

    terms = {"k_a": k_a, "mean_a": mean_a, "variance_a": variance_a, "variance": variance}
    terms |= {"k_b": k_b, "mean_b": mean_b, "variance_b": variance_b}
    result = spread.t_estimate("unpaired", mean_a - mean_b, stderr, df, tails, **terms)

    flat = spread.is_constant(a) & spread.is_constant(b)
    identical = spread.are_identical(a, b) if k_a == k_b else False
    if np.any(identical & ~flat):
        warn("The scores are identical on every split. That is no proof of equal learners.")
    return spread.with_sign_test(
        result,
        where=flat,
        identical=flat & spread.are_identical(a[..., :1], b[..., :1]),
        n_signs=_count_signs(n_disjoint, min(k_a, k_b)),
    )


def paired_t(
    a: Any,
    b: Any,
    *,
    confidence: float = 0.95,
    alternative: str = "two-sided",
    n_disjoint: int | None = None,
) -> Estimate:
    """The t interval and test for the mean of a - b, where both were scored on the same splits.

    Series are paired by label. If the differences have no spread, the sign test stands in; it
    counts `n_disjoint` test sets, by default all of them.
    """
    return _t_on_differences("paired", a, b, Tails(confidence, alternative), None, n_disjoint)


def corrected_t(
    a: Any,
    b: Any,
    *,
    test_train_ratio: float,
    confidence: float = 0.95,
    alternative: str = "two-sided",
    n_disjoint: int | None = None,
) -> Estimate:
    """`paired_t` with Nadeau and Bengio's allowance for splits that share their data.

    The variance factor 1/k becomes 1/k + `test_train_ratio`, where k counts splits, not
    examples. The ratio is test size over training size: 1/9 for 10-fold, however often repeated.
    """
    ratio = check_positive("test_train_ratio", test_train_ratio)
    return _t_on_differences("corrected", a, b, Tails(confidence, alternative), ratio, n_disjoint)


def _t_on_mean(method: str, values: np.ndarray, tails: Tails, ratio: float = 0.0) -> Estimate:
    k = values.shape[-1]
    mean = values.mean(axis=-1)
    variance = values.var(axis=-1, ddof=1)
    stderr = np.sqrt(variance * (1 / k + ratio))
    terms = {"k": k, "total": k * mean, "squares": (k - 1) * variance, "variance": variance}
    return spread.t_estimate(method, mean, stderr, k - 1, tails, ratio=ratio, **terms)


def _t_on_differences(
    method: str, a: Any, b: Any, tails: Tails, ratio: float | None, n_disjoint: int | None
) -> Estimate:
    a, b = as_two_samples(a, b, paired=True)
    k = a.shape[-1]
    return spread.with_sign_test(
        _t_on_mean(method, a - b, tails, ratio or 0.0),
        where=spread.differ_by_a_constant(a, b),
        identical=spread.are_identical(a, b),
        n_signs=_count_signs(n_disjoint, k, ratio),
    )


def _count_signs(n_disjoint: int | None, k: int, ratio: float | None = None) -> int:
    if n_disjoint is None:
        return spread.count_disjoint(k, ratio)
    return check_count("n_disjoint", n_disjoint, most=k)
