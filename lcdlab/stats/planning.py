"""Planning a test set: how many examples it takes to show a gap, or that there is no large one."""

import math
from collections.abc import Callable

import numpy as np
from scipy import optimize, special, stats

from lcdlab.checks import check_confidence, check_count, check_fraction, check_number
from lcdlab.stats.counts.error_rate import exact_lower_limit
from lcdlab.stats.counts.mcnemar import QUADRATURE_POINTS

MAX_EXAMPLES = 100_000_000
COUNTED_ONE_BY_ONE = 500
MOST_TERMS = 61
# With fewer, the default test is so cautious that the design effect promises too much.
FEWEST_CLUSTERS = 40


def examples_needed(
    gap: float,
    *,
    disagreement: float,
    power: float = 0.8,
    confidence: float = 0.95,
    margin: float | None = None,
    cluster_size: float = 1,
    correlation: float = 0.0,
) -> int:
    """How many test examples it takes to find a gap in error rate, or to show "no worse".

    Parameters
    ----------
    gap : float
        The true difference between the two models' error rates: 0.02 for 2 points. With a
        `margin`, it is by how much the new model is truly better: usually 0, and negative if the
        new model is a little worse.
    disagreement : float
        The share of examples that just one of the two gets wrong. Estimate it on any data at
        hand. It is at least the gap, and at most the sum of the two error rates.
    power : float, default 0.8
        The wanted chance of a significant result, or with a `margin`, of showing "no worse".
    confidence : float, default 0.95
        The level of the two-sided test.
    margin : float, optional
        Plan to show that the new model is no worse by more than this, as `no_worse` of
        ``compare(..., margin=)`` and the gate of ``lcdlab compare`` decide it.
    cluster_size : float, default 1
        The examples in each cluster, such as the questions on one passage. If sizes vary, give
        the mean over examples of the size of their cluster, ``sum(sizes**2) / sum(sizes)``.
    correlation : float, default 0.0
        From 0 to 1: that of the two models' difference, between two examples of one cluster.

    Returns
    -------
    int
        The size that has that power. The normal formula's answer is usually a little smaller.

    Notes
    -----
    Clusters multiply the size by the design effect, 1 + (cluster_size - 1) * correlation. The
    answer is never less than 40 clusters, since a few say little, however large they are.

    References
    ----------
    The power is summed exactly, for McNemar's exact test [1]_.

    .. [1] statsmodels, ``statsmodels.stats.contingency_tables.mcnemar``.

    Examples
    --------
    >>> import lcdlab as lab
    >>> lab.examples_needed(0.02, disagreement=0.10)
    2043
    >>> lab.examples_needed(0, disagreement=0.10, margin=0.02)
    2069
    >>> lab.examples_needed(0.02, disagreement=0.10, cluster_size=5, correlation=0.25)
    4086
    """
    alpha = _checked_alpha(disagreement, power, confidence, margin)
    effect = _design_effect(cluster_size, correlation)
    gap = _checked_gap(gap, disagreement, margin)
    if margin is None:
        n = _to_find_a_gap(gap, disagreement, alpha, power)
    else:
        n = _to_show_no_worse(gap, disagreement, alpha, power, margin)
    n = max(math.ceil(round(n * effect, 6)), _fewest_examples(cluster_size))
    if n > MAX_EXAMPLES:
        raise _too_many(gap)
    return n


def _checked_gap(gap: float, disagreement: float, margin: float | None) -> float:
    if margin is None:
        if check_number("gap", gap) == 0:
            raise ValueError(
                "No test set can find a gap of 0. To show that a model is no worse, pass margin=."
            )
        check_fraction("gap", gap, ends_allowed=False)
    elif check_number("gap", gap) <= -margin:
        raise ValueError(
            f"With gap={gap:g} the new model is truly worse by the margin of {margin:g} or more, "
            "so no test set should show otherwise. A positive gap means that it is better."
        )
    if not abs(gap) <= disagreement:
        raise ValueError(
            f"A gap of {gap:g} needs the models to disagree on at least that share of the "
            f"examples, but disagreement={disagreement:g}."
        )
    return float(gap)


def _too_many(gap: float) -> ValueError:
    return ValueError(f"With a gap of {gap:g}, this would take over {MAX_EXAMPLES:,} examples.")


def _to_find_a_gap(gap: float, disagreement: float, alpha: float, power: float) -> int:
    z_alpha, z_power = special.ndtri(1 - alpha / 2), special.ndtri(power)
    spread = z_alpha * math.sqrt(disagreement) + z_power * math.sqrt(disagreement - gap**2)
    if spread > gap * math.sqrt(MAX_EXAMPLES):
        raise _too_many(gap)

    def is_enough(n: int) -> bool:
        return mcnemar_power(n, gap, disagreement, alpha) >= power

    # The exact test is a little less keen than the formula. For a large n, close in by halving.
    too_few = max(1, math.ceil((spread / gap) ** 2)) - 1
    enough = too_few + math.ceil(4 / gap)
    if is_enough(too_few):  # The formula asks for too many when one model wins nearly every time.
        too_few, enough = 0, too_few
    n = _close_in(is_enough, too_few, enough, COUNTED_ONE_BY_ONE)[0] + 1
    while not is_enough(n):
        n += 1
    return n


def _to_show_no_worse(
    gap: float, disagreement: float, alpha: float, power: float, margin: float
) -> int:
    def is_enough(n: int) -> bool:
        return no_worse_power(n, gap, disagreement, alpha, margin) >= power

    room, z = gap + margin, special.ndtri(1 - alpha / 2) + special.ndtri(power)
    spread = z * math.sqrt(disagreement - gap**2)
    # Even models that never disagree need some examples, to show that disagreements are rare.
    if spread > room * math.sqrt(MAX_EXAMPLES) or room * MAX_EXAMPLES < 1:
        raise _too_many(gap)
    too_few, enough = 0, math.ceil((spread / room) ** 2 + 4 / room)
    while not is_enough(enough):
        too_few, enough = enough, 2 * enough
    return _close_in(is_enough, too_few, enough, max(1, enough // 1000))[1]


def _close_in(
    is_enough: Callable[[int], bool], too_few: int, enough: int, within: int
) -> tuple[int, int]:
    while enough - too_few > within:
        middle = (too_few + enough) // 2
        too_few, enough = (too_few, middle) if is_enough(middle) else (middle, enough)
    return too_few, enough


def detectable_gap(
    n: int,
    *,
    disagreement: float,
    power: float = 0.8,
    confidence: float = 0.95,
    margin: float | None = None,
    cluster_size: float = 1,
    correlation: float = 0.0,
) -> float:
    """The smallest true gap in error rate that McNemar's exact test finds on `n` examples.

    Parameters
    ----------
    n : int
        The number of test examples.
    disagreement, power, confidence, margin, cluster_size, correlation : float
        As in `examples_needed`.

    Returns
    -------
    float
        The gap, as a fraction. Smaller ones are found with less than that power. With a `margin`,
        it is the least by which the new model must truly be better, to be shown "no worse". If it
        is negative, even a model that much worse would be.

    References
    ----------
    The power is summed exactly, for McNemar's exact test [1]_.

    .. [1] statsmodels, ``statsmodels.stats.contingency_tables.mcnemar``.

    Examples
    --------
    >>> import lcdlab as lab
    >>> round(lab.detectable_gap(500, disagreement=0.10), 3)
    0.041
    >>> round(lab.detectable_gap(5000, disagreement=0.10, margin=0.02), 3)
    -0.007
    """
    n = check_count("n", n, most=MAX_EXAMPLES)
    alpha = _checked_alpha(disagreement, power, confidence, margin)
    independent = max(1, int(n / _design_effect(cluster_size, correlation) + 1e-9))
    if n < _fewest_examples(cluster_size):
        raise ValueError(
            f"{n:,} examples make fewer than {FEWEST_CLUSTERS} clusters of {cluster_size:g}. That "
            "is too few to plan for, since the test then has less power than the formula gives."
        )

    def shortfall(gap: float) -> float:
        if margin is None:
            return mcnemar_power(independent, gap, disagreement, alpha) - power
        return no_worse_power(independent, gap, disagreement, alpha, margin) - power

    if shortfall(disagreement) < 0:
        raise ValueError(
            f"On {n:,} examples the models would disagree about {n * disagreement:.3g} times. "
            f"That is too few for a power of {power:g}, even if one model won every time."
        )
    least = 0 if margin is None else -min(margin, disagreement)
    if shortfall(least) >= 0:  # They disagree so seldom that even losing every time would do.
        return least + 0.0
    return float(optimize.brentq(shortfall, least, disagreement))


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


def no_worse_power(n: int, gap: float, disagreement: float, alpha: float, margin: float) -> float:
    """The chance that McNemar's interval lies above -margin, summed over the disagreements, m."""
    fewest, most = map(int, stats.binom.interval(1 - 1e-5, n, disagreement))
    # Of very many terms, evenly spaced ones will do. The step is odd, to see odd and even m alike.
    m = np.arange(fewest, most + 1, (most - fewest) // MOST_TERMS | 1)
    share = np.clip((1 + gap / disagreement) / 2, 0, 1) if disagreement else 0.5
    shown = stats.binom.sf(wins_needed(m, n, alpha, margin) - 1, m, share)
    return float(np.average(shown, weights=stats.binom.pmf(m, n, disagreement)))


def wins_needed(m: np.ndarray, n: int, alpha: float, margin: float) -> np.ndarray:
    """Of m disagreements, the fewest that the new model must win. It is m + 1 if none will do.

    `mcnemar` searches for the end of its interval. This only asks on which side of -margin it is.
    """
    levels, weights = special.roots_sh_legendre(QUADRATURE_POINTS)
    rates = 1 - exact_lower_limit(n - m[:, None], n, levels)
    shares = np.clip((1 - margin / rates) / 2, 0, 1)
    too_few, enough = np.zeros_like(m), m + 1
    while (enough - too_few > 1).any():
        wins = np.maximum((too_few + enough) // 2, 1)
        losses = np.maximum(m - wins, 0)
        will_do = special.betainc(wins[:, None], losses[:, None] + 1, shares) @ weights <= alpha / 2
        is_open = enough - too_few > 1
        too_few = np.where(is_open & ~will_do, wins, too_few)
        enough = np.where(is_open & will_do, wins, enough)
    return np.where(1 - exact_lower_limit(n - m, n, alpha / 2) <= margin, 0, enough)


def _design_effect(cluster_size: float, correlation: float) -> float:
    if not 1 <= check_number("cluster_size", cluster_size) <= MAX_EXAMPLES:
        raise ValueError(f"cluster_size must be from 1 to {MAX_EXAMPLES:,}, not {cluster_size:g}.")
    return 1 + (cluster_size - 1) * check_fraction("correlation", correlation)


def _fewest_examples(cluster_size: float) -> int:
    return math.ceil(FEWEST_CLUSTERS * cluster_size) if cluster_size > 1 else 1


def _checked_alpha(
    disagreement: float, power: float, confidence: float, margin: float | None
) -> float:
    if margin is not None:
        check_fraction("margin", margin, ends_allowed=False)
    if check_fraction("disagreement", disagreement) == 0 and margin is None:
        raise ValueError("Models that never disagree have no gap. disagreement must be above 0.")
    alpha = 1 - check_confidence(confidence)
    if check_fraction("power", power, ends_allowed=False) <= alpha:
        raise ValueError(f"power must be above the significance level, {alpha:.3g}, not {power:g}.")
    return alpha
