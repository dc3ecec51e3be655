"""Student's t interval for a mean."""

from dataclasses import replace
from typing import Any

import numpy as np

from lcdlab.results import Design
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.inputs import as_sample
from lcdlab.stats.core.method import Method, register
from lcdlab.stats.core.spread import is_constant, or_sign_test
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.splits.base import OneLearner
from lcdlab.stats.splits.paired import STANDARD_ERROR, t_of_mean
from lcdlab.stats.wording.sentences import interval_sentence
from lcdlab.stats.wording.steps import CLIPPED_INTERVAL, INTERVAL, NO_SPREAD, T_QUANTILE
from lcdlab.stats.wording.working import Step


def mean_interval(
    values: Any, *, confidence: float = 0.95, alternative: str = "two-sided"
) -> Estimate:
    """The t interval for the mean of independent values.

    Parameters
    ----------
    values : array_like
        Two or more values along the last axis.
    confidence : float, default 0.95
        The confidence level. A test's significance level is 1 minus this.
    alternative : {"two-sided", "less", "greater"}, default "two-sided"
        "less" gives an upper bound alone, and "greater" a lower bound.

    Returns
    -------
    Estimate
        The mean, with its interval. It has no p-value.

    Notes
    -----
    The values must be independent and roughly normal. One learner's cross-validation scores are
    not independent, so for those the interval holds the truth less often than it promises:
    use `interval`.

    References
    ----------
    The interval is Student's.

    .. [1] SciPy, ``scipy.stats.ttest_1samp``.

    Examples
    --------
    >>> import lcdlab as lab
    >>> lab.mean_interval([4, 6, 5, 9])
    The sample mean is 6.0; at 95% confidence the true mean is between 2.6 and 9.4 (t interval).
    """
    tails = Tails(confidence, alternative)
    values = as_sample("values", values)

    result = t_of_mean(MeanOfValues(), values, tails)
    result = or_sign_test(result, values, flat=is_constant(values), n_signs=values.shape[-1])
    return replace(result, statistic=None, pvalue=None)


MEAN = Step("mean", "Average the $k = @k$ values.", r"\bar y = \frac{@total}{@k} = @estimate")
VARIANCE = Step(
    "variance",
    "Measure how much they vary.",
    r"s^2 = \frac{\sum (y_i - \bar y)^2}{k - 1} = \frac{@squares}{@k - 1} = @variance",
)
MEAN_OF_SCORES = replace(MEAN, remark="Average the scores on the $k = @k$ splits.")
INDEPENDENT = replace(
    STANDARD_ERROR, remark="A mean of $k$ independent values has $1/k$ of their variance."
)
AS_IF_INDEPENDENT = replace(
    STANDARD_ERROR,
    remark="Treat the scores as independent, although the splits share their training data.",
)
ALL_THE_SAME = Step(
    "no_spread",
    "All @k values are the same. The interval is that value if so many equal signs would be "
    "significant at this confidence, and unbounded if not.",
    r"[@low,\, @high]",
)


class MeanOfValues(Method):
    """The interval of `mean_interval`."""

    name = "mean"
    title = "t interval"
    target = "the mean of the distribution that the values came from"
    steps = (MEAN, VARIANCE, INDEPENDENT, T_QUANTILE, INTERVAL)
    no_spread_steps = (NO_SPREAD, ALL_THE_SAME)

    def sentence(self, result: Estimate) -> str:
        return interval_sentence(result, self.title, quantity="mean")


class MeanOfSplits(OneLearner):
    """The same interval for one learner's `Scores`.

    References
    ----------
    .. [1] SciPy, ``scipy.stats.ttest_1samp``.
    """

    name = "mean"
    title = "plain t interval"
    steps = (MEAN_OF_SCORES, VARIANCE, AS_IF_INDEPENDENT, T_QUANTILE, CLIPPED_INTERVAL)
    assumes_disjoint = True

    def formula(self, scores: np.ndarray, design: Design, tails: Tails) -> Estimate:
        return t_of_mean(self, scores, tails)


register(MeanOfSplits())
