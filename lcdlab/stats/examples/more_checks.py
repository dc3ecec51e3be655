"""How many more of a judge's marks to check."""

import math
from typing import Any

import numpy as np

from lcdlab.checks import check_positive
from lcdlab.stats.core.estimate import Estimate


def checks_needed(result: Estimate, *, half_width: float) -> int:
    """About how many more examples to check, to narrow a judge's corrected interval.

    Parameters
    ----------
    result : Estimate
        From `compare` or `interval`, on `Predictions` with checked marks.
    half_width : float
        Half the width that the interval should have, in the metric's units.

    Returns
    -------
    int
        Pick that many more at random, and pass them with those already checked.

    Notes
    -----
    It supposes that the judge goes on erring as often as in the checks so far. Decide on the
    number once: checking a few more until the result is significant raises false alarms.

    References
    ----------
    .. [1] The package ppi-python, ``ppi_py.ppi_mean_ci``, has the variance that this rests on.

    Examples
    --------
    >>> import lcdlab as lab
    >>> judged, trusted = lab.studies.JudgedReaders().sample(2000, rng=0)
    >>> checked = trusted.sample(100, random_state=0)
    >>> results = lab.Predictions.from_scores(judged, higher_is_better=True, checked=checked)
    >>> lab.checks_needed(lab.compare(results, "A", "B"), half_width=0.04)
    274
    """
    if "n_checked" not in getattr(result, "terms", ()) or result.half_width is None:
        raise ValueError(
            "checks_needed takes a two-sided interval from compare or interval, on "
            "Predictions.from_scores(table, checked=...)."
        )
    share = check_positive("half_width", half_width) / result.half_width
    more = more_checks(result, min(share, 1))
    if math.isinf(more):
        raise ValueError(
            f"Even checking all {result.terms['n']:,} examples would not give a half-width of "
            f"{half_width:g}. That needs more examples."
        )
    return int(more)


def more_checks(result: Estimate, share: float) -> Any:
    """How many more would cut the interval to this share of its width. Infinite if none would."""
    terms = result.terms
    n, n_checked, unexplained = terms["n"], terms["n_checked"], terms["unexplained"]
    # With m checked, the variance is lasting + unexplained / m + padding / m².
    padding = n_checked**2 * np.maximum(0, (result.half_width / terms["z"]) ** 2 - result.stderr**2)
    lasting = np.maximum(result.stderr**2 - unexplained / n_checked, -unexplained / n)
    now = lasting + unexplained / n_checked + padding / n_checked**2
    room = share**2 * now - lasting
    room = np.where(room > 0, room, np.nan)
    needed = (unexplained + np.sqrt(unexplained**2 + 4 * padding * room)) / (2 * room)
    return np.where(needed <= n + 1e-6, np.ceil(needed - 1e-6) - n_checked, np.inf)
