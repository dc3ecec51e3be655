"""The exact coverage of an error-rate interval: a binomial sum, with no simulation."""

from typing import Any

import numpy as np
from scipy import stats

from lcdlab.checks import check_count, check_fraction, warnings_silenced
from lcdlab.stats import error_interval
from lcdlab.stats.core.inputs import as_numbers

MAX_TEST_EXAMPLES = 100_000


def exact_coverage(
    error: Any,
    n: int,
    *,
    method: str = "wilson",
    confidence: float = 0.95,
    alternative: str = "two-sided",
) -> Any:
    """The probability that `error_interval` on `n` test examples holds the true error.

    Parameters
    ----------
    error : float or array_like
        The true error rate.
    n : int
        The number of independent test examples, up to 100,000.
    method, confidence, alternative
        As in `error_interval`.

    Returns
    -------
    float or ndarray
        An exact binomial sum, with no simulation.

    Examples
    --------
    >>> import lcdlab as lab
    >>> round(lab.exact_coverage(0.05, 30, method="normal"), 3)
    0.782
    """
    n = check_count("n", n, most=MAX_TEST_EXAMPLES)
    rates = as_numbers("error", error)
    for extreme in (rates.min(initial=0), rates.max(initial=0)):
        check_fraction("error", extreme)
    with warnings_silenced():
        interval = error_interval(
            np.arange(n + 1), n, method=method, confidence=confidence, alternative=alternative
        )
    counts = np.arange(n + 1)
    sums = [stats.binom.pmf(counts[interval.covers(rate)], n, rate).sum() for rate in rates.flat]
    coverage = np.minimum(np.reshape(sums, rates.shape), 1)
    return coverage if rates.ndim else float(coverage)
