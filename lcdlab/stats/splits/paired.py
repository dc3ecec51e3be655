"""The paired t test: compare two learners split by split."""

from typing import Any

import numpy as np

from lcdlab.results import Design
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.inputs import about_units, as_two_samples
from lcdlab.stats.core.method import Method, register
from lcdlab.stats.core.spread import count_signs, differ_by_a_constant, or_sign_test
from lcdlab.stats.core.student import t_test
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.splits.base import OnSplits
from lcdlab.stats.wording.steps import T_ENDING
from lcdlab.stats.wording.working import Step


def paired_t(
    a: Any,
    b: Any,
    *,
    confidence: float = 0.95,
    alternative: str = "two-sided",
    n_disjoint: int | None = None,
    test_sizes: Any = None,
) -> Estimate:
    """The t interval and test for the mean of a - b, where both were scored on the same splits.

    Parameters
    ----------
    a, b : array_like
        Each learner's score on each split, along the last axis. Series are paired by label.
    confidence : float, default 0.95
        The confidence level. A test's significance level is 1 minus this.
    alternative : {"two-sided", "less", "greater"}, default "two-sided"
        "less" gives an upper bound alone, and "greater" a lower bound.
    n_disjoint : int, optional
        If the difference is the same on every split, the sign test stands in for t. It counts
        this many test sets, by default all of them. For 10 x 10-fold, pass 10.
    test_sizes : sequence of int, optional
        The sizes of the test sets, by which the same number of examples on folds of unequal size
        is recognised as the same difference.

    Returns
    -------
    Estimate
        The mean difference, with its interval and p-value.

    Notes
    -----
    The test assumes that the differences are independent and roughly normal. In cross-validation
    the training sets overlap, so it is only approximate. When the test sets overlap too, it raises
    far too many false alarms: use `corrected_t`.

    References
    ----------
    The test is Student's.

    .. [1] SciPy, ``scipy.stats.ttest_rel``.

    Examples
    --------
    >>> import lcdlab as lab
    >>> a = [0.81, 0.84, 0.79, 0.88, 0.83, 0.86, 0.80, 0.85, 0.82, 0.87]
    >>> b = [0.80, 0.81, 0.80, 0.85, 0.80, 0.85, 0.77, 0.85, 0.79, 0.85]
    >>> result = lab.paired_t(a, b)
    >>> round(result.low, 4), round(result.high, 4), round(result.pvalue, 4)
    (0.0074, 0.0286, 0.0039)
    """
    tails = Tails(confidence, alternative)
    a, b = as_two_samples(a, b, paired=True)

    result = t_of_mean(PAIRED, a - b, tails).noting(*about_units(a, b))
    flat = differ_by_a_constant(a, b, test_sizes)
    return or_sign_test(result, a, b, flat=flat, n_signs=count_signs(n_disjoint, a.shape[-1]))


def t_of_mean(method: Method, values: np.ndarray, tails: Tails) -> Estimate:
    """Student's t for the mean of `values`. For a pair of learners, they are the differences."""
    k = values.shape[-1]
    mean = values.mean(axis=-1)
    variance = values.var(axis=-1, ddof=1)
    stderr = np.sqrt(variance / k)
    t = tails.quantile(df=k - 1)
    # The interval is mean ± t × stderr, and the test statistic is mean / stderr.
    return t_test(method, mean, stderr, t, k - 1, tails, **sums(k, mean, variance))


def sums(k: int, mean: Any, variance: Any, ratio: float = 0.0) -> dict[str, Any]:
    """The numbers that the working shows on the way to a mean and a variance."""
    total, squares = k * mean, (k - 1) * variance
    return {"k": k, "total": total, "squares": squares, "variance": variance, "ratio": ratio}


def options_for(design: Design, tails: Tails) -> dict[str, Any]:
    """The keywords of a t test on these splits."""
    return tails.keywords | {
        "n_disjoint": design.disjoint_test_sets,
        "test_sizes": design.test_sizes,
    }


MEAN_AND_SPREAD = (
    Step(
        "mean",
        "On each of the $k = @k$ splits take the difference $d_i$, A minus B. Average them.",
        r"\bar d = \frac{\sum d_i}{k} = \frac{@total}{@k} = @estimate",
    ),
    Step(
        "variance",
        "Measure how much the differences vary.",
        r"s^2 = \frac{\sum (d_i - \bar d)^2}{k - 1} = \frac{@squares}{@k - 1} = @variance",
    ),
)
STANDARD_ERROR = Step(
    "stderr",
    "Treat the differences as independent, so their mean has $1/k$ of that variance.",
    r"\mathrm{se} = \sqrt{\frac{s^2}{k}} = \sqrt{\frac{@variance}{@k}} = @stderr",
)


class Paired(OnSplits):
    """`paired_t` as a method for `Scores`.

    References
    ----------
    .. [1] SciPy, ``scipy.stats.ttest_rel``.
    """

    name = "paired"
    title = "paired t test"
    steps = (*MEAN_AND_SPREAD, STANDARD_ERROR, *T_ENDING)
    assumes_disjoint = True
    in_full = "uncorrected paired t tests"
    caveat = "the test ignores the overlap of training sets, and so can be overconfident"

    def difference(self, a: np.ndarray, b: np.ndarray, design: Design, tails: Tails) -> Estimate:
        return paired_t(a, b, **options_for(design, tails))


PAIRED = register(Paired())
