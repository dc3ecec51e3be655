"""The unpaired t test: compare two learners' mean scores, whichever splits they came from."""

from typing import Any

import numpy as np

from lcdlab.results import Design
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.inputs import about_units, as_two_samples
from lcdlab.stats.core.method import register
from lcdlab.stats.core.spread import (
    are_identical,
    are_unequal,
    count_signs,
    is_constant,
    or_sign_test,
)
from lcdlab.stats.core.student import t_test
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.splits.base import OnSplits
from lcdlab.stats.splits.paired import options_for
from lcdlab.stats.wording.steps import T_ENDING
from lcdlab.stats.wording.working import Step


def unpaired_t(
    a: Any,
    b: Any,
    *,
    confidence: float = 0.95,
    alternative: str = "two-sided",
    n_disjoint: int | None = None,
    test_sizes: Any = None,
) -> Estimate:
    """The difference of two means, a - b, with pooled variance. It ignores any pairing.

    Parameters
    ----------
    a, b : array_like
        Each learner's scores, along the last axis. Their numbers may differ.
    confidence : float, default 0.95
        The confidence level. A test's significance level is 1 minus this.
    alternative : {"two-sided", "less", "greater"}, default "two-sided"
        "less" gives an upper bound alone, and "greater" a lower bound.
    n_disjoint, test_sizes : int and sequence of int, optional
        Used only for scores with no spread, as in `paired_t`.

    Returns
    -------
    Estimate
        The difference of the means, with its interval and p-value.

    Notes
    -----
    The test assumes two independent, roughly normal samples with one variance. Scores from the
    same folds rise and fall together, so on those it usually misses differences that `paired_t`
    finds.

    References
    ----------
    The test is Student's.

    .. [1] SciPy, ``scipy.stats.ttest_ind``.

    Examples
    --------
    >>> import lcdlab as lab
    >>> a = [0.81, 0.84, 0.79, 0.88, 0.83, 0.86, 0.80, 0.85, 0.82, 0.87]
    >>> b = [0.80, 0.81, 0.80, 0.85, 0.80, 0.85, 0.77, 0.85, 0.79, 0.85]
    >>> result = lab.unpaired_t(a, b)
    >>> round(result.low, 4), round(result.high, 4), round(result.pvalue, 4)
    (-0.0104, 0.0464, 0.1998)
    """
    tails = Tails(confidence, alternative)
    a, b = as_two_samples(a, b, paired=False)

    k_a, k_b = a.shape[-1], b.shape[-1]
    mean_a, mean_b = a.mean(axis=-1), b.mean(axis=-1)
    variance_a, variance_b = a.var(axis=-1, ddof=1), b.var(axis=-1, ddof=1)
    df = k_a + k_b - 2
    variance = ((k_a - 1) * variance_a + (k_b - 1) * variance_b) / df
    stderr = np.sqrt(variance / k_a + variance / k_b)
    t = tails.quantile(df)

    terms = {"k_a": k_a, "mean_a": mean_a, "variance_a": variance_a, "variance": variance}
    terms |= {"k_b": k_b, "mean_b": mean_b, "variance_b": variance_b}
    result = t_test(UNPAIRED, mean_a - mean_b, stderr, t, df, tails, **terms)
    result = result.noting(*about_units(a, b))

    # Each learner's own spread counts here, so there is none only if neither varies.
    k, flat = min(k_a, k_b), is_constant(a) & is_constant(b)
    if k_a == k_b and are_unequal(test_sizes, k):
        sizes = np.asarray(test_sizes)
        flat = flat | (is_constant(a * sizes) & is_constant(b * sizes))
    if k_a == k_b and np.any(are_identical(a, b) & ~flat):
        result = result.noting(
            "The scores are identical on every split. That is no proof of equal learners."
        )
    n_signs = count_signs(n_disjoint, k)
    return or_sign_test(result, a[..., :k], b[..., :k], flat=flat, n_signs=n_signs)


STEPS = (
    Step(
        "estimate",
        "Subtract the mean scores. Which split each score came from is ignored.",
        r"d = \bar a - \bar b = @mean_a - (@mean_b) = @estimate",
    ),
    Step(
        "variance",
        "Pool the two sample variances, weighting each by its degrees of freedom.",
        r"s^2 = \frac{(@k_a - 1) \times @variance_a + (@k_b - 1) \times @variance_b}{@df}"
        " = @variance",
    ),
    Step(
        "stderr",
        "Treat the two means as independent, so that their variances add.",
        r"\mathrm{se} = \sqrt{\frac{@variance}{@k_a} + \frac{@variance}{@k_b}} = @stderr",
    ),
    *T_ENDING,
)


class Unpaired(OnSplits):
    """`unpaired_t` as a method for `Scores`.

    References
    ----------
    .. [1] SciPy, ``scipy.stats.ttest_ind``.
    """

    name = "unpaired"
    title = "unpaired t test"
    steps = STEPS
    assumes_disjoint = True
    in_full = "unpaired t tests with pooled variance"
    caveat = "the test ignores both the pairing and the overlap of training sets"

    def difference(self, a: np.ndarray, b: np.ndarray, design: Design, tails: Tails) -> Estimate:
        return unpaired_t(a, b, **options_for(design, tails))

    def details(self, design: Design) -> str:
        return f"{2 * design.n_splits - 2:,} degrees of freedom"


UNPAIRED = register(Unpaired())
