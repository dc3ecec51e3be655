"""The ending that every t test shares: its statistic, its p-value and its result."""

from typing import Any

import numpy as np

from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.method import Method
from lcdlab.stats.core.tails import Tails


def t_test(
    method: Method, estimate: Any, stderr: Any, t: float, df: int | None, tails: Tails, **terms: Any
) -> Estimate:
    """The interval estimate ± t × stderr, and the test that the true value is zero.

    With no degrees of freedom, `t` is a normal quantile and this is a z test.
    """
    low, high = tails.bounds(estimate - t * stderr, estimate + t * stderr, (-np.inf, np.inf))
    statistic = estimate / np.where(stderr > 0, stderr, np.nan)
    return method.result(
        tails,
        estimate=estimate,
        low=low,
        high=high,
        stderr=stderr,
        df=df,
        statistic=statistic,
        pvalue=tails.pvalue_of(statistic, df),
        terms=terms | {"quantile": t},
    )
