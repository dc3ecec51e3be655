"""Two models on one test set: McNemar's test, and an interval that agrees with it."""

from typing import Any

import numpy as np
from scipy import special, stats
from scipy.optimize import elementwise

from lcdlab.evaluation.scores import ERROR_RATE
from lcdlab.stats.estimate import Estimate
from lcdlab.stats.inputs import as_counts, check_part_of
from lcdlab.stats.rates import exact_lower_limit
from lcdlab.stats.tails import Tails

QUADRATURE_POINTS = 96


def mcnemar(
    only_a_wrong: Any,
    only_b_wrong: Any,
    *,
    n: Any = None,
    confidence: float = 0.95,
    alternative: str = "two-sided",
) -> Estimate:
    """McNemar's exact test, from the counts of examples that just one of two models gets wrong.

    With `n`, the size of the test set, the estimate is A's error rate minus B's, and comes with
    an interval that leaves out zero exactly when the test is significant. Without `n` it is the
    difference of the two counts.
    """
    tails = Tails(confidence, alternative)
    counts = {"only_a_wrong": only_a_wrong, "only_b_wrong": only_b_wrong}
    only_a, only_b, *size = as_counts(**counts, **({} if n is None else {"n": n}))
    m = only_a + only_b
    at_most, at_least = stats.binom.cdf(only_a, m, 0.5), stats.binom.cdf(only_b, m, 0.5)
    terms = {"only_a": only_a, "only_b": only_b, "m": m, "at_most": at_most, "at_least": at_least}

    estimate, low, high = only_a - only_b, None, None
    if size:
        n = terms["n"] = size[0]
        check_part_of("only_a_wrong + only_b_wrong", m, "n", n)
        estimate = estimate / n
        low = _lower_limit(only_a, only_b, n, tails.area)
        high = -_lower_limit(only_b, only_a, n, tails.area)
        low, high = tails.bounds(low, high, limits=(-1, 1))
    return Estimate(
        method="mcnemar",
        metric=ERROR_RATE,
        estimate=estimate,
        low=low,
        high=high,
        statistic=only_a,
        pvalue=tails.pvalue(at_most, at_least),
        confidence=confidence,
        alternative=alternative,
        terms=terms,
    )


def _lower_limit(only_a: np.ndarray, only_b: np.ndarray, n: np.ndarray, area: float) -> np.ndarray:
    """Fay and Lumbard's melded limit.

    The difference in error is rate * (2 * share - 1), where `rate` is how often the models
    disagree and `share` is how often A is then the wrong one. Let each factor vary as its exact
    one-sided limit does over all levels, and take the `area` quantile of the product.
    """
    tables, table_of = np.unique(
        np.stack([only_a, only_b, n], axis=-1).reshape(-1, 3), axis=0, return_inverse=True
    )
    a, b, size = tables.T[:, :, None]
    m = a + b
    nodes, weights = np.polynomial.legendre.leggauss(QUADRATURE_POINTS)
    levels, weights = (nodes + 1) / 2, weights / 2
    # A positive difference is least at a low rate, and a negative one at a high rate.
    positive = exact_lower_limit(a, m, area) > 0.5
    rates = np.where(
        positive, exact_lower_limit(m, size, levels), 1 - exact_lower_limit(size - m, size, levels)
    )

    def excess_below(difference: np.ndarray, row: np.ndarray) -> np.ndarray:
        share = np.clip((1 + difference[:, None] / rates[row]) / 2, 0, 1)
        return special.betainc(np.maximum(a[row], 1), b[row] + 1, share) @ weights - area

    limit = elementwise.find_root(excess_below, (-1.0, 1.0), args=(np.arange(len(m)),)).x
    # If A is never alone in being wrong, its share's limit is 0 and only the rate is in doubt.
    without_a = exact_lower_limit(size - m, size, area) - 1
    return np.where(a[:, 0] == 0, without_a[:, 0], limit)[table_of].reshape(n.shape)
