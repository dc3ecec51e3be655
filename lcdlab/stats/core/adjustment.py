"""Adjusting p-values for having made many tests."""

from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import check_choice
from lcdlab.frames import as_pandas
from lcdlab.stats.core.inputs import as_numbers

CORRECTIONS = ("holm", "bonferroni", "sidak", "fdr")


def adjust_pvalues(pvalues: Any, *, method: str = "holm", shares: Any = None) -> Any:
    """P-values that can each be compared with the significance level of the whole family.

    Parameters
    ----------
    pvalues : array_like
        One family of p-values along the last axis. A NaN stays NaN, and still counts as a test.
    method : {"holm", "bonferroni", "sidak", "fdr"}, default "holm"
        "holm" and "bonferroni" bound the chance of any false alarm, whatever the dependence
        between the tests. "sidak" does so for independent tests. "fdr" (Benjamini and Hochberg's)
        bounds only the expected share of false alarms among the discoveries.
    shares : array_like, optional
        Divides Bonferroni's budget unequally. Choose the shares before seeing the data.

    Returns
    -------
    ndarray or Series
        The adjusted p-values, in the same order.

    References
    ----------
    The corrections are Holm's, Bonferroni's, Sidak's, and Benjamini and Hochberg's (1995).

    .. [1] SciPy, ``scipy.stats.false_discovery_control``.
    .. [2] statsmodels, ``statsmodels.stats.multitest.multipletests``.

    Examples
    --------
    >>> import lcdlab as lab
    >>> lab.adjust_pvalues([0.01, 0.04, 0.03])
    array([0.03, 0.06, 0.06])
    """
    check_choice("method", method, CORRECTIONS)
    if isinstance(table := as_pandas(pvalues), pd.DataFrame) and table.shape[1] == 1:
        raise ValueError(
            "Each row of a table counts as a family. Pass the column: table['pvalue']."
        )
    given = as_numbers("pvalues", pvalues)
    outside = (given < 0) | (given > 1)
    if outside.any():
        raise ValueError(f"A p-value lies between 0 and 1, but one is {given[outside].flat[0]:g}.")
    p = np.atleast_1d(np.nan_to_num(given, nan=1.0))
    m = p.shape[-1]

    if shares is not None:
        adjusted = _with_unequal_shares(p, _checked_shares(shares, pvalues, m, method))
    elif method == "bonferroni":
        adjusted = m * p
    elif method == "sidak":
        with np.errstate(divide="ignore"):
            adjusted = -np.expm1(m * np.log1p(-p))  # 1 - (1 - p)^m, accurate for tiny p
    else:
        order = np.argsort(p, axis=-1)
        ascending, rank = np.take_along_axis(p, order, axis=-1), np.arange(1, m + 1)
        if method == "holm":
            stepped = np.maximum.accumulate(ascending * (m - rank + 1), axis=-1)
        else:
            stepped = np.minimum.accumulate((ascending * m / rank)[..., ::-1], axis=-1)[..., ::-1]
        adjusted = np.empty_like(p)
        np.put_along_axis(adjusted, order, stepped, axis=-1)

    adjusted = np.where(np.isnan(given), np.nan, np.minimum(adjusted, 1).reshape(given.shape))
    if isinstance(pvalues, pd.Series):
        return pd.Series(adjusted, index=pvalues.index, name=pvalues.name)
    return adjusted


def _with_unequal_shares(p: np.ndarray, shares: np.ndarray) -> np.ndarray:
    # A test with no share of the budget can never be significant.
    return np.divide(p, shares, out=np.ones_like(p), where=shares > 0)


def _checked_shares(shares: Any, pvalues: Any, m: int, method: str) -> np.ndarray:
    if method != "bonferroni":
        raise ValueError(f"shares apply to method='bonferroni', not to {method!r}.")
    if isinstance(shares, pd.Series) and isinstance(pvalues, pd.Series):
        shares = shares.reindex(pvalues.index)
    weights = as_numbers("shares", shares)
    if weights.shape != (m,) or not (weights >= 0).all() or not 0 < weights.sum() < np.inf:
        raise ValueError(
            f"shares needs a number of 0 or more for each of the {m} p-values, not {weights}. "
            "Only their proportions matter."
        )
    return weights / weights.sum()
