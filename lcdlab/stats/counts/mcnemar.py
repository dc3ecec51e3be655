"""Two models on one test set: McNemar's test, and an interval that agrees with it."""

from functools import cache
from typing import Any

import numpy as np
from scipy import special, stats
from scipy.optimize import elementwise

from lcdlab.metrics.metric import ERROR_RATE
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.inputs import are_outcomes, as_counts, check_part_of
from lcdlab.stats.core.method import Method
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.counts.error_rate import exact_lower_limit
from lcdlab.stats.wording.sentences import difference_sentence
from lcdlab.stats.wording.working import Step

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

    Parameters
    ----------
    only_a_wrong, only_b_wrong : int or array_like of int
        How many test examples A got wrong and B right, and how many the other way round.
    n : int or array_like of int, optional
        The size of the test set.
    confidence : float, default 0.95
        The confidence level. A test's significance level is 1 minus this.
    alternative : {"two-sided", "less", "greater"}, default "two-sided"
        "less" gives an upper bound alone, and "greater" a lower bound.

    Returns
    -------
    Estimate
        With `n`, A's error rate minus B's, and an interval that leaves out zero exactly when the
        test is significant. Without `n`, the difference of the two counts, and no interval.

    Notes
    -----
    The test examples must be independent. The result is about these two fitted models, and not
    about the algorithms that made them.

    References
    ----------
    The test is McNemar's, and the interval is the melded one of Fay and Lumbard (2021).

    .. [1] The R package exact2x2, ``mcnemarExactDP``.

    Examples
    --------
    >>> import lcdlab as lab
    >>> lab.mcnemar(3, 12)
    Where they disagree, A is wrong on 3 examples and B on 12: the evidence is that A has the lower
    error rate (exact McNemar test, p = 0.0352, about these two fitted models).
    """
    tails = Tails(confidence, alternative)
    if n is None:
        only_a, only_b = as_counts(only_a_wrong=only_a_wrong, only_b_wrong=only_b_wrong)
    else:
        only_a, only_b, n = as_counts(only_a_wrong=only_a_wrong, only_b_wrong=only_b_wrong, n=n)
    if are_outcomes(np.maximum(only_a, only_b), n):
        raise ValueError(
            "mcnemar takes two counts, but these are a 0 or 1 for each example. With a and b True "
            "where each model is wrong, pass mcnemar((a > b).sum(), (b > a).sum(), n=len(a))."
        )
    return _exact_test(McNemar(), only_a, only_b, n, tails)


def _exact_test(
    method: Method, only_a: np.ndarray, only_b: np.ndarray, n: Any, tails: Tails
) -> Estimate:
    # If the models are equally good, each of the m disagreements is the toss of a fair coin.
    m = only_a + only_b
    at_most, at_least = stats.binom.cdf(only_a, m, 0.5), stats.binom.cdf(only_b, m, 0.5)
    terms = {"only_a": only_a, "only_b": only_b, "m": m, "at_most": at_most, "at_least": at_least}

    estimate, low, high = only_a - only_b, None, None
    if n is not None:
        terms["n"] = n
        check_part_of("only_a_wrong + only_b_wrong", m, "n", n)
        estimate = estimate / n
        # The upper limit for A minus B is minus the lower limit for B minus A.
        both_ways = np.stack([only_a, only_b]), np.stack([only_b, only_a]), np.stack([n, n])
        low, minus_high = _lower_limit(*both_ways, tails.area)
        low, high = tails.bounds(low, -minus_high, limits=(-1, 1))
    return method.result(
        tails,
        metric=ERROR_RATE,
        estimate=estimate,
        low=low,
        high=high,
        statistic=only_a,
        pvalue=tails.pvalue(at_most, at_least),
        terms=terms,
    )


@cache
def _quadrature() -> tuple[np.ndarray, np.ndarray]:
    """Points and weights for integrating from 0 to 1."""
    nodes, weights = np.polynomial.legendre.leggauss(QUADRATURE_POINTS)
    return (nodes + 1) / 2, weights / 2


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
    levels, weights = _quadrature()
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


DISAGREEMENTS = Step(
    "disagreements",
    "Only the examples on which the models disagree say which is better. A alone is wrong on "
    "@only_a, and B alone on @only_b.",
    "m = @only_a + @only_b = @m",
)
COINS = (
    Step(
        "tails",
        "If the models were equally good, each disagreement would be a fair coin toss. Let "
        "$X$ count the heads in $m$ tosses.",
        r"P(X \leq @only_a) = @at_most, \quad P(X \geq @only_a) = @at_least",
    ),
    Step("test", "The p-value is @which_tail.", "p = @pvalue"),
)


def interval_step(quantity: str) -> Step:
    return Step(
        "interval",
        f"The difference in {quantity} is the rate of disagreement times A's excess share of it. "
        "Combining the exact binomial limits of the two, numerically, gives an interval that "
        "agrees with $p$.",
        r"\frac{@only_a - @only_b}{@n} = @estimate, \quad [@low,\, @high]",
        only_if="n",
    )


class McNemar(Method):
    """McNemar's exact test, with the melded interval of Fay and Lumbard (2021).

    References
    ----------
    .. [1] The R package exact2x2, ``mcnemarExactDP``.
    """

    name = "mcnemar"
    title = "exact McNemar test"
    target = "the difference in true error of these two fitted models"
    steps = (DISAGREEMENTS, *COINS, interval_step("error"))

    def difference(self, a: np.ndarray, b: np.ndarray, layout: Any, tails: Tails) -> Estimate:
        """From a 0 or 1 for each example."""
        only_a, only_b, n = as_counts(a=(a > b).sum(axis=-1), b=(b > a).sum(axis=-1), n=a.shape[-1])
        return _exact_test(self, only_a, only_b, n, tails)

    def sentence(self, result: Estimate) -> str:
        only_a, only_b = result.terms["only_a"], result.terms["only_b"]
        counts = f"Where they disagree, A is wrong on {only_a} examples and B on {only_b}"
        opening, about = counts if result.low is None else "", "these two fitted models"
        return difference_sentence(result, self.title, about=about, opening=opening)
