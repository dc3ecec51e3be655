"""Planning a test set: how many examples it takes to show a gap between two models."""

import math

import numpy as np
from scipy import optimize, special, stats

from lcdlab.checks import check_confidence, check_count, check_fraction

MAX_EXAMPLES = 100_000_000
COUNTED_ONE_BY_ONE = 500


def examples_needed(
    gap: float, *, disagreement: float, power: float = 0.8, confidence: float = 0.95
) -> int:
    """How many test examples McNemar's exact test needs to find a true gap in error rate.

    Parameters
    ----------
    gap : float
        The true difference between the two models' error rates: 0.02 for 2 points.
    disagreement : float
        The share of examples that just one of the two gets wrong. Estimate it on any data at
        hand. It is at least `gap`, and at most the sum of the two error rates.
    power : float, default 0.8
        The wanted chance of a significant result.
    confidence : float, default 0.95
        The level of the two-sided test.

    Returns
    -------
    int
        The first size with that power. The normal formula's answer is usually a little smaller.

    Notes
    -----
    The examples must be independent. Clustered ones carry less information, so more are needed.

    References
    ----------
    The power is summed exactly, for McNemar's exact test [1]_.

    .. [1] statsmodels, ``statsmodels.stats.contingency_tables.mcnemar``.

    Examples
    --------
    >>> import lcdlab as lab
    >>> lab.examples_needed(0.02, disagreement=0.10)
    2043
    """
    gap = check_fraction("gap", gap, ends_allowed=False)
    alpha = _checked_alpha(disagreement, power, confidence)
    if gap > disagreement:
        raise ValueError(
            f"A gap of {gap:g} needs the models to disagree on at least that share of the "
            f"examples, but disagreement={disagreement:g}."
        )
    z_alpha, z_power = special.ndtri(1 - alpha / 2), special.ndtri(power)
    spread = z_alpha * math.sqrt(disagreement) + z_power * math.sqrt(disagreement - gap**2)
    if spread > gap * math.sqrt(MAX_EXAMPLES):
        raise ValueError(f"A gap of {gap:g} would take over {MAX_EXAMPLES:,} examples.")

    def is_enough(n: int) -> bool:
        return mcnemar_power(n, gap, disagreement, alpha) >= power

    # The exact test is a little less keen than the formula. For a large n, close in by halving.
    too_few = max(1, math.ceil((spread / gap) ** 2)) - 1
    enough = too_few + math.ceil(4 / gap)
    if is_enough(too_few):  # The formula asks for too many when one model wins nearly every time.
        too_few, enough = 0, too_few
    while enough - too_few > COUNTED_ONE_BY_ONE:
        middle = (too_few + enough) // 2
        too_few, enough = (too_few, middle) if is_enough(middle) else (middle, enough)
    n = too_few + 1
    while not is_enough(n):
        n += 1
    return n


def detectable_gap(
    n: int, *, disagreement: float, power: float = 0.8, confidence: float = 0.95
) -> float:
    """The smallest true gap in error rate that McNemar's exact test finds on `n` examples.

    Parameters
    ----------
    n : int
        The number of independent test examples.
    disagreement, power, confidence : float
        As in `examples_needed`.

    Returns
    -------
    float
        The gap, as a fraction. Smaller ones are found with less than that power.

    References
    ----------
    The power is summed exactly, for McNemar's exact test [1]_.

    .. [1] statsmodels, ``statsmodels.stats.contingency_tables.mcnemar``.

    Examples
    --------
    >>> import lcdlab as lab
    >>> round(lab.detectable_gap(500, disagreement=0.10), 3)
    0.041
    """
    n = check_count("n", n, most=MAX_EXAMPLES)
    alpha = _checked_alpha(disagreement, power, confidence)

    def shortfall(gap: float) -> float:
        return mcnemar_power(n, gap, disagreement, alpha) - power

    if shortfall(disagreement) < 0:
        raise ValueError(
            f"On {n:,} examples the models would disagree about {n * disagreement:.3g} times. "
            f"That is too few for a power of {power:g}, even if one model won every time."
        )
    return float(optimize.brentq(shortfall, 0, disagreement))


def mcnemar_power(n: int, gap: float, disagreement: float, alpha: float) -> float:
    """The chance of a significant result, summed over the number of disagreements, m."""
    fewest, most = stats.binom.interval(1 - 1e-12, n, disagreement)
    m = np.arange(fewest, most + 1)
    # The test is significant if either model is the wrong one at most `limit` times of the m.
    limit = stats.binom.ppf(alpha / 2, m, 0.5)
    limit = np.where(stats.binom.cdf(limit, m, 0.5) <= alpha / 2, limit, limit - 1)
    share = min(1.0, (1 + gap / disagreement) / 2)
    significant = stats.binom.cdf(limit, m, 1 - share) + stats.binom.cdf(limit, m, share)
    return float(stats.binom.pmf(m, n, disagreement) @ significant)


def _checked_alpha(disagreement: float, power: float, confidence: float) -> float:
    if check_fraction("disagreement", disagreement) == 0:
        raise ValueError("Models that never disagree have no gap. disagreement must be above 0.")
    alpha = 1 - check_confidence(confidence)
    if check_fraction("power", power, ends_allowed=False) <= alpha:
        raise ValueError(f"power must be above the significance level, {alpha:.3g}, not {power:g}.")
    return alpha
