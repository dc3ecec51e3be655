"""The two tests for five repeats of 2-fold cross-validation, listed repeat by repeat."""

import numpy as np
from scipy import special

from lcdlab.stats import spread
from lcdlab.stats.estimate import Estimate
from lcdlab.stats.inputs import as_two_samples
from lcdlab.stats.tails import Tails


def five_by_two_t(a: np.ndarray, b: np.ndarray, tails: Tails) -> Estimate:
    """Dietterich's test. Only the first fold's difference enters the numerator."""
    a, b = as_two_samples(a, b, paired=True)
    differences = a - b
    variance = _variance_within_repeats(differences)
    terms = {"variance": variance, "mean": differences.mean(axis=-1)}
    result = spread.t_estimate("5x2cv", differences[..., 0], np.sqrt(variance), 5, tails, **terms)
    return _allowing_for_no_spread(result, a, b)


def five_by_two_f(a: np.ndarray, b: np.ndarray, tails: Tails) -> Estimate:
    """Alpaydin's test, which uses all ten differences but squares away their direction."""
    if tails.alternative != "two-sided":
        raise ValueError(
            f"The 5x2cv F test has no direction, so alternative={tails.alternative!r} does not "
            "apply. Use 'two-sided', or method='5x2cv'."
        )
    a, b = as_two_samples(a, b, paired=True)
    differences = a - b
    variance = _variance_within_repeats(differences)
    mean_square = np.mean(differences**2, axis=-1)
    statistic = mean_square / np.where(variance > 0, variance, np.nan)
    result = Estimate(
        method="5x2cv_f",
        estimate=differences.mean(axis=-1),
        df=(10, 5),
        statistic=statistic,
        pvalue=special.fdtrc(10, 5, statistic),
        confidence=tails.confidence,
        terms={"variance": variance, "mean_square": mean_square},
    )
    return _allowing_for_no_spread(result, a, b)


def _variance_within_repeats(differences: np.ndarray) -> np.ndarray:
    by_repeat = differences.reshape(*differences.shape[:-1], 5, 2)
    return by_repeat.var(axis=-1, ddof=1).mean(axis=-1)


def _allowing_for_no_spread(result: Estimate, a: np.ndarray, b: np.ndarray) -> Estimate:
    flat_within_repeats = np.sqrt(result.terms["variance"]) <= spread.noise_floor(a, b)
    return spread.with_sign_test(
        result,
        where=flat_within_repeats | spread.differ_by_a_constant(a, b),
        identical=spread.are_identical(a, b),
        n_signs=2,
    )
