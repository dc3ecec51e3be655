"""The t test on examples' losses, with a standard error that allows for clusters."""

from typing import Any

import numpy as np
from scipy import sparse

from lcdlab.results.examples.marked import MarkedSet
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.method import register
from lcdlab.stats.core.student import t_test
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.examples.base import NOTHING_VARIES, FromSpread, OneModel
from lcdlab.stats.wording.steps import CLIPPED_INTERVAL, T_ENDING, T_QUANTILE
from lcdlab.stats.wording.working import Step


def unit_totals(values: np.ndarray, clusters: Any) -> np.ndarray:
    if clusters is None:
        return values
    return values @ sparse.csr_array((np.ones(len(clusters)), (np.arange(len(clusters)), clusters)))


SPREAD = Step(
    "variance",
    "There are $G = @g$ independent units: the clusters if any were given, and otherwise the "
    "examples. In each, add up the examples' deviations from the mean. Call that total $u_g$.",
    r"\sum u_g^2 = @squares",
)
STANDARD_ERROR = Step(
    "stderr",
    "Units are independent, so the variances of their totals add.",
    r"\mathrm{se} = \frac{1}{n} \sqrt{\frac{G}{G - 1} \sum u_g^2}"
    r" = \frac{1}{@n} \sqrt{\frac{@g}{@g - 1} \times @squares} = @stderr",
)
MEAN_DIFFERENCE = Step(
    "mean",
    "On each of the $n = @n$ examples take the difference $d_i$, A minus B. Average them.",
    r"\bar d = \frac{\sum d_i}{n} = \frac{@total}{@n} = @estimate",
)
MEAN = Step(
    "mean", "Average the scores of the $n = @n$ examples.", r"\frac{@total}{@n} = @estimate"
)


class PairedOnExamples(FromSpread):
    """Student's t on the examples' scores, with the cluster-robust standard error.

    References
    ----------
    .. [1] statsmodels, ``statsmodels.stats.sandwich_covariance.cov_cluster``.
    """

    name = "paired"
    title = "paired t test on examples"
    steps: tuple[Step, ...] = (MEAN_DIFFERENCE, SPREAD, STANDARD_ERROR, *T_ENDING)
    needs = "a metric that is a mean over the examples, and one run of each model"
    in_full = "paired t tests on the examples' scores"
    caveat = "the mean difference is taken to be roughly normal"

    def formula(self, values: np.ndarray, marked: MarkedSet, tails: Tails) -> Estimate:
        """Without clusters this is the usual s / sqrt(n), on n - 1 degrees of freedom."""
        n, g = marked.n, marked.n_units
        mean = values.mean(axis=-1)
        totals = unit_totals(values - mean[..., None], marked.clusters)
        squares = np.sum(totals**2, axis=-1)
        stderr = np.sqrt(g / (g - 1) * squares) / n
        t = tails.quantile(df=g - 1)
        return t_test(
            self, mean, stderr, t, g - 1, tails, n=n, g=g, total=n * mean, squares=squares
        )

    def fits(self, marked: MarkedSet) -> bool:
        return marked.metric.is_mean and not marked.has_runs

    def details(self, marked: MarkedSet) -> str:
        robust = "" if marked.clusters is None else "cluster-robust standard errors, "
        return f"{robust}{marked.n_units - 1:,} degrees of freedom"


class MeanOfExamples(OneModel, PairedOnExamples):
    """One model's interval, by the method of `PairedOnExamples`, which names the source."""

    name = "mean"
    title = "t interval"
    steps = (MEAN, SPREAD, STANDARD_ERROR, T_QUANTILE, CLIPPED_INTERVAL)
    no_spread_steps = (MEAN, NOTHING_VARIES)


register(PairedOnExamples())
register(MeanOfExamples())
