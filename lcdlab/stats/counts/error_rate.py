"""Three intervals for one model's error rate."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy import special

from lcdlab.checks import check_choice
from lcdlab.metrics.metric import ERROR_RATE
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.inputs import as_counts, check_errors
from lcdlab.stats.core.method import Method
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.wording.sentences import interval_sentence
from lcdlab.stats.wording.steps import CLIPPED_INTERVAL, Z_QUANTILE
from lcdlab.stats.wording.working import Step


def error_interval(
    n_errors: Any,
    n: Any,
    *,
    method: str = "wilson",
    confidence: float = 0.95,
    alternative: str = "two-sided",
) -> Estimate:
    """An interval for one model's true error, from `n_errors` on `n` independent test examples.

    Parameters
    ----------
    n_errors, n : int or array_like of int
        How many test examples the model got wrong, and how many there were.
    method : {"wilson", "normal", "exact"}, default "wilson"
        "normal" is the textbook's e ± z sqrt(e(1 - e)/n). "wilson" also works for few errors.
        "exact" (Clopper and Pearson's) never covers less often than promised, and is wider.
    confidence : float, default 0.95
        The confidence level. A test's significance level is 1 minus this.
    alternative : {"two-sided", "less", "greater"}, default "two-sided"
        "less" gives an upper bound alone, and "greater" a lower bound.

    Returns
    -------
    Estimate
        The sample error, with its interval.

    Notes
    -----
    The test examples must have played no part in training or choosing the model.

    References
    ----------
    The intervals are Wilson's (1927), and Clopper and Pearson's (1934).

    .. [1] SciPy, ``scipy.stats.binomtest`` and its result's ``proportion_ci``.

    Examples
    --------
    >>> import lcdlab as lab
    >>> lab.error_interval(12, 40)
    The sample error is 30.0%; at 95% confidence the true error is between 18.1% and 45.4%
    (Wilson interval).
    """
    check_choice("method", method, INTERVALS)
    tails = Tails(confidence, alternative)
    r, n = as_counts(n_errors=n_errors, n=n)
    check_errors("n_errors", r, "n", n)
    error, z = r / n, tails.quantile()
    terms = {"r": r, "n": n, "quantile": z}
    stderr, notes = None, []
    if method == "normal":
        notes = unless_nearly_normal(r, n, remedy="Use method='wilson'.")
        stderr = np.sqrt(variance_of_rate(error, n))
        low, high = error - z * stderr, error + z * stderr
    elif method == "wilson":
        centre, half = wilson_terms(r, n, z)
        terms |= {"z2": z**2, "centre": centre, "half": half}
        # At the edges the formula gives 0 and 1 only up to rounding.
        low = np.where((r == 0) & (z >= 0), 0, centre - half)
        high = np.where((r == n) & (z >= 0), 1, centre + half)
    else:
        low, high = exact_lower_limit(r, n, tails.area), 1 - exact_lower_limit(n - r, n, tails.area)

    low, high = tails.bounds(low, high, limits=(0, 1))
    return (
        INTERVALS[method]
        .result(
            tails,
            metric=ERROR_RATE,
            estimate=error,
            low=low,
            high=high,
            stderr=stderr,
            no_spread=stderr is not None and stderr == 0,
            terms=terms,
        )
        .noting(*notes)
    )


def exact_lower_limit(r: Any, n: Any, area: Any) -> np.ndarray:
    """The rate under which `r` or more out of `n` has probability `area`."""
    return np.where(r == 0, 0, special.betaincinv(np.maximum(r, 1), n - r + 1, area))


def variance_of_rate(error: np.ndarray, n: np.ndarray) -> np.ndarray:
    return error * (1 - error) / n


def wilson_terms(r: np.ndarray, n: np.ndarray, z: float) -> tuple[np.ndarray, np.ndarray]:
    centre = (r + z**2 / 2) / (n + z**2)
    half = z * np.sqrt(r * (1 - r / n) + z**2 / 4) / (n + z**2)
    return centre, half


def unless_nearly_normal(r: np.ndarray, n: np.ndarray, *, remedy: str) -> list[str]:
    doubtful = (n < 30) | (r * (1 - r / n) < 5)
    if not doubtful.any():
        return []
    return [
        f"With {r[doubtful].flat[0]} errors in {n[doubtful].flat[0]} the normal approximation "
        f"is poor: it needs n >= 30 and n e (1 - e) >= 5. {remedy}"
    ]


def steps_of(method: str, first: str, quantity: str, count: str) -> tuple[Step, ...]:
    """The working in the caller's words: its `first` remark, and its rate's and count's names."""
    rate = Step("estimate", first, r"e = \frac{@r}{@n} = @estimate")
    stderr = Step(
        "stderr",
        f"The {count} is binomial. Estimate the standard error of $e$, with $e$ standing in for "
        f"the unknown true {quantity}.",
        r"\mathrm{se} = \sqrt{\frac{e(1 - e)}{n}}"
        r" = \sqrt{\frac{@estimate \times (1 - @estimate)}{@n}} = @stderr",
    )
    centre = Step(
        "centre",
        f"Keep every true {quantity} that lies within $z$ of its own standard errors of $e$. "
        "These form an interval whose centre is pulled towards one half.",
        r"c = \frac{r + z^2/2}{n + z^2} = \frac{@r + @z2/2}{@n + @z2} = @centre",
    )
    half_width = Step(
        "half_width",
        "Its half-width is not zero even when $e$ is.",
        r"h = \frac{z \sqrt{n\,e(1 - e) + z^2/4}}{n + z^2} = \frac{@quantile "
        r"\sqrt{@n \times @estimate \times (1 - @estimate) + @z2/4}}{@n + @z2} = @half",
    )
    around_centre = Step(
        "interval",
        "Go that far @way the centre.",
        r"c @sign h \quad \text{gives} \quad [@low,\, @high]",
    )
    not_ruled_out = Step(
        "interval",
        f"Rule out each true {quantity} under which the observed count would fall in a binomial "
        "tail of less than @area, looking at @tails. This is what remains.",
        r"[@low,\, @high]",
    )
    return {
        "normal": (rate, stderr, Z_QUANTILE, CLIPPED_INTERVAL),
        "wilson": (rate, Z_QUANTILE, centre, half_width, around_centre),
        "exact": (rate, not_ruled_out),
    }[method]


TITLES = {
    "normal": "normal interval",
    "wilson": "Wilson interval",
    "exact": "exact binomial interval",
}


class RateInterval(Method):
    """The textbook's, Wilson's, or Clopper and Pearson's interval for a rate.

    References
    ----------
    .. [1] SciPy, ``scipy.stats.binomtest`` and its result's ``proportion_ci``.
    """

    target = "this fitted model's true error"
    wording = ("The sample error is $r$ errors out of $n$.", "error", "count of errors")

    def __init__(self, name: str) -> None:
        self.name, self.title = name, TITLES[name]
        self.steps = self.no_spread_steps = steps_of(name, *self.wording)

    def sentence(self, result: Estimate) -> str:
        return interval_sentence(result, self.title)

    def interval(self, marks: np.ndarray, layout: Any, tails: Tails) -> Estimate:
        """From a 0 or 1 for each example."""
        r, n = marks.sum(axis=-1), marks.shape[-1]
        result = error_interval(r, n, method=self.name, **tails.keywords)
        return replace(result, procedure=self, rows=self.rows)


INTERVALS = {name: RateInterval(name) for name in TITLES}
