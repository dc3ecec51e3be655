"""Nadeau and Bengio's corrected t test: the paired test, for splits that share their data."""

from typing import Any

import numpy as np

from lcdlab.checks import check_positive
from lcdlab.results import Design
from lcdlab.results.splits.design import ratios_agree
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.inputs import about_units, as_two_samples
from lcdlab.stats.core.method import Method, register
from lcdlab.stats.core.spread import count_signs, differ_by_a_constant, or_sign_test
from lcdlab.stats.core.student import t_test
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.splits.base import OneLearner, OnSplits
from lcdlab.stats.splits.mean import MEAN_OF_SCORES, VARIANCE
from lcdlab.stats.splits.paired import MEAN_AND_SPREAD, options_for, sums
from lcdlab.stats.wording.steps import CLIPPED_INTERVAL, T_ENDING, T_QUANTILE
from lcdlab.stats.wording.working import Step


def corrected_t(
    a: Any,
    b: Any,
    *,
    test_train_ratio: float,
    confidence: float = 0.95,
    alternative: str = "two-sided",
    n_disjoint: int | None = None,
    test_sizes: Any = None,
) -> Estimate:
    """`paired_t` with Nadeau and Bengio's allowance for splits that share their data.

    The variance factor 1/k becomes 1/k + `test_train_ratio`, where k counts splits, not examples.

    Parameters
    ----------
    a, b : array_like
        Each learner's score on each split, along the last axis. Series are paired by label.
    test_train_ratio : float
        Test size over training size: 1/9 for 10-fold, however often it is repeated. If a split
        leaves some of the n examples unused, pass n_test / (n - n_test).
    confidence : float, default 0.95
        The confidence level. A test's significance level is 1 minus this.
    alternative : {"two-sided", "less", "greater"}, default "two-sided"
        "less" gives an upper bound alone, and "greater" a lower bound.
    n_disjoint, test_sizes : int and sequence of int, optional
        Used only for scores with no spread, as in `paired_t`.

    Returns
    -------
    Estimate
        The mean of a - b, with its interval and p-value.

    Notes
    -----
    The examples must be independent and the splits random. The correction is a heuristic: it is
    often conservative, but far too sure where two learners seldom disagree.

    References
    ----------
    The correction is Nadeau and Bengio's (1999).

    .. [1] The R package mlr3inferr, ``mlr_measures_ci.cor_t``.

    Examples
    --------
    >>> import lcdlab as lab
    >>> a = [0.81, 0.84, 0.79, 0.88, 0.83, 0.86, 0.80, 0.85, 0.82, 0.87]
    >>> b = [0.80, 0.81, 0.80, 0.85, 0.80, 0.85, 0.77, 0.85, 0.79, 0.85]
    >>> result = lab.corrected_t(a, b, test_train_ratio=1 / 9)
    >>> round(result.low, 4), round(result.high, 4), round(result.pvalue, 4)
    (0.0027, 0.0333, 0.0263)
    """
    ratio = check_positive("test_train_ratio", test_train_ratio)
    tails = Tails(confidence, alternative)
    a, b = as_two_samples(a, b, paired=True)

    result = corrected_mean(CORRECTED, a - b, ratio, tails).noting(*about_units(a, b))
    if n_disjoint is None:
        n_disjoint = Design(n_splits=a.shape[-1], test_train_ratio=ratio).disjoint_test_sets
    flat = differ_by_a_constant(a, b, test_sizes)
    return or_sign_test(result, a, b, flat=flat, n_signs=count_signs(n_disjoint, a.shape[-1]))


def corrected_mean(method: Method, values: np.ndarray, ratio: float, tails: Tails) -> Estimate:
    """`values` has a score, or a difference of two, for each split."""
    k = values.shape[-1]
    mean = values.mean(axis=-1)
    variance = values.var(axis=-1, ddof=1)
    stderr = np.sqrt(variance * (1 / k + ratio))
    t = tails.quantile(df=k - 1)
    return t_test(method, mean, stderr, t, k - 1, tails, **sums(k, mean, variance, ratio))


def standard_error(values: str) -> Step:
    return Step(
        "stderr",
        f"The splits share data, so the {values} are not independent. Allow for that by "
        "adding the ratio of test size to training size. Unused examples count as training.",
        r"\mathrm{se} = \sqrt{\left(\frac{1}{k} + \frac{n_{\text{test}}}{n_{\text{train}}}"
        r"\right) s^2} = \sqrt{\left(\frac{1}{@k} + @ratio\right) \times @variance} = @stderr",
    )


class Corrected(OnSplits):
    """`corrected_t`, of Nadeau and Bengio, as a method for `Scores`.

    References
    ----------
    .. [1] The R package mlr3inferr, ``mlr_measures_ci.cor_t``.
    """

    name = "corrected"
    title = "corrected t test"
    steps: tuple[Step, ...] = (*MEAN_AND_SPREAD, standard_error("differences"), *T_ENDING)
    needs = (
        f"{OnSplits.needs}, and their test_train_ratio (test size over training size: "
        "1/9 for 10-fold)"
    )
    in_full = "paired t tests with Nadeau and Bengio's variance correction"
    caveat = "the correction for overlapping training sets is an approximation"

    def fits(self, design: Design) -> bool:
        return super().fits(design) and design.test_train_ratio is not None

    def difference(self, a: np.ndarray, b: np.ndarray, design: Any, tails: Tails) -> Estimate:
        ratio = design.overlap_ratio
        return corrected_t(a, b, test_train_ratio=ratio, **options_for(design, tails))

    def details(self, design: Any) -> str:
        all_used = ratios_agree(design.overlap_ratio, design.test_train_ratio)
        sizes = "test/train" if all_used else "tested/untested"
        return f"{sizes} ratio {design.overlap_ratio:.3g}, {super().details(design)}"


class CorrectedInterval(OneLearner, Corrected):
    """One learner's interval, by the method of `Corrected`, which names the source."""

    title = "corrected t interval"
    steps = (MEAN_OF_SCORES, VARIANCE, standard_error("scores"), T_QUANTILE, CLIPPED_INTERVAL)

    def formula(self, scores: np.ndarray, design: Any, tails: Tails) -> Estimate:
        return corrected_mean(self, scores, design.overlap_ratio, tails)


CORRECTED = register(Corrected())
register(CorrectedInterval())
