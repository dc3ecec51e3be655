"""The difference of two models' error rates, measured on separate test sets."""

from typing import Any

import numpy as np
from scipy import stats

from lcdlab.metrics.metric import ERROR_RATE
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.inputs import as_counts, check_errors
from lcdlab.stats.core.method import Method
from lcdlab.stats.core.tails import Tails, is_significant
from lcdlab.stats.counts.error_rate import unless_nearly_normal, variance_of_rate, wilson_terms
from lcdlab.stats.wording.sentences import difference_sentence
from lcdlab.stats.wording.steps import CLIPPED_INTERVAL, TEST, Z_QUANTILE
from lcdlab.stats.wording.working import Step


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

    Parameters
    ----------
    n_errors_1, n_1, n_errors_2, n_2 : int or array_like of int
        Each model's number of errors, and the size of its test set.
    confidence : float, default 0.95
        The confidence level. A test's significance level is 1 minus this.
    alternative : {"two-sided", "less", "greater"}, default "two-sided"
        "less" gives an upper bound alone, and "greater" a lower bound.

    Returns
    -------
    Estimate
        The difference of the sample errors, with its normal interval and p-value.

    Notes
    -----
    The variances add only because the test sets are independent. For two models tested on the
    same examples, use `mcnemar`. It warns when a test set is too small for the normal curve.

    References
    ----------
    This is the Wald interval for two proportions. Where it fails, the interval is Newcombe's.

    .. [1] statsmodels, ``statsmodels.stats.proportion.confint_proportions_2indep``.

    Examples
    --------
    >>> import lcdlab as lab
    >>> result = lab.two_hypotheses(30, 100, 20, 100)
    >>> round(result.stderr, 4), round(result.statistic, 2), result.significant
    (0.0608, 1.64, False)
    """
    tails = Tails(confidence, alternative)
    r1, n1, r2, n2 = as_counts(n_errors_1=n_errors_1, n_1=n_1, n_errors_2=n_errors_2, n_2=n_2)
    check_errors("n_errors_1", r1, "n_1", n1)
    check_errors("n_errors_2", r2, "n_2", n2)
    notes = unless_nearly_normal(
        np.stack([r1, r2]), np.stack([n1, n2]), remedy="Treat the result as rough."
    )
    e1, e2, z = r1 / n1, r2 / n2, tails.quantile()

    difference = e1 - e2
    stderr = np.sqrt(variance_of_rate(e1, n1) + variance_of_rate(e2, n2))
    no_spread = stderr == 0
    statistic = difference / np.where(no_spread, np.nan, stderr)
    low, high = difference - z * stderr, difference + z * stderr
    pvalue = tails.pvalue_of(statistic)

    if no_spread.any():
        # Both errors are 0 or 1. Newcombe's interval and Fisher's test need no standard error.
        (c1, h1), (c2, h2) = wilson_terms(r1, n1, z), wilson_terms(r2, n2, z)
        low = np.where(no_spread, difference - np.hypot(e1 - c1 + h1, c2 + h2 - e2), low)
        high = np.where(no_spread, difference + np.hypot(c1 + h1 - e1, e2 - c2 + h2), high)
        null = stats.hypergeom(n1 + n2, r1 + r2, n1)
        pvalue = np.where(no_spread, tails.pvalue(null.cdf(r1), null.sf(r1 - 1)), pvalue)
        # On a handful of examples the interval would otherwise claim more than the test.
        undecided = no_spread & ~is_significant(pvalue, confidence)
        low = np.where(undecided, np.minimum(low, 0), low)
        high = np.where(undecided, np.maximum(high, 0), high)

    low, high = tails.bounds(low, high, limits=(-1, 1))
    return (
        TwoHypotheses()
        .result(
            tails,
            metric=ERROR_RATE,
            estimate=difference,
            low=low,
            high=high,
            stderr=stderr,
            statistic=statistic,
            pvalue=pvalue,
            no_spread=no_spread,
            terms={"r1": r1, "n1": n1, "e1": e1, "r2": r2, "n2": n2, "e2": e2, "quantile": z},
        )
        .noting(*notes)
    )


SUBTRACT = Step(
    "estimate",
    "Subtract the sample errors.",
    r"d = e_1 - e_2 = \frac{@r1}{@n1} - \frac{@r2}{@n2} = @estimate",
)
STANDARD_ERROR = Step(
    "stderr",
    "The test sets are independent, so the variances add.",
    r"\mathrm{se} = \sqrt{\frac{@e1 \times (1 - @e1)}{@n1}"
    r" + \frac{@e2 \times (1 - @e2)}{@n2}} = @stderr",
)
FISHER = Step(
    "test",
    "Each sample error is 0 or 1, so the usual standard error would be zero. Combine the two "
    "Wilson intervals instead, and take $p$ from Fisher's exact test.",
    r"[@low,\, @high], \quad p = @pvalue",
)


class TwoHypotheses(Method):
    """The z test of `two_hypotheses`."""

    name = "two_hypotheses"
    title = "z test for separate test sets"
    target = "the difference in true error of these two fitted models"
    steps = (SUBTRACT, STANDARD_ERROR, Z_QUANTILE, CLIPPED_INTERVAL, TEST)
    no_spread_steps = (SUBTRACT, FISHER)

    def sentence(self, result: Estimate) -> str:
        about, stand_in = "these two fitted models", "Fisher's exact test"
        return difference_sentence(result, self.title, about=about, stand_in=stand_in)
