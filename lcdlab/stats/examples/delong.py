"""DeLong's standard error for the area under the ROC curve, and the test that it gives."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np
from scipy import special

from lcdlab.metrics.ranking import placements
from lcdlab.results import Predictions
from lcdlab.results.examples.marked import MarkedSet
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.method import Method, register
from lcdlab.stats.core.student import t_test
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.examples.base import NOTHING_VARIES, FromSpread, OneModel
from lcdlab.stats.examples.paired import unit_totals
from lcdlab.stats.wording.steps import CLIPPED_INTERVAL, TEST
from lcdlab.stats.wording.working import Step


def _from_placements(
    method: Method, values: np.ndarray, marked: MarkedSet, tails: Tails
) -> Estimate:
    positive = marked.truth == 1
    n_positive, n_negative = int(positive.sum()), int(np.sum(~positive))
    estimate = values[..., positive].mean(axis=-1)  # The negatives' mean is the same.
    influence = (values - estimate[..., None]) / np.where(positive, n_positive, n_negative)
    if marked.clusters is None:
        class_size, df = np.where(positive, n_positive, n_negative), None
        variance = influence**2 @ (class_size / np.maximum(class_size - 1, 1))
    else:
        g, df = marked.n_units, marked.n_units - 1
        variance = g / (g - 1) * np.sum(unit_totals(influence, marked.clusters) ** 2, axis=-1)

    terms = {"n_positive": n_positive, "n_negative": n_negative, "variance": variance}
    return t_test(method, estimate, np.sqrt(variance), tails.quantile(df), df, tails, **terms)


PLACE = (
    "Give each of the @n_positive positives the share of negatives that it outscores, and each "
    "of the @n_negative negatives the share of positives that outscore it. A tie counts half. "
    "In either class, the mean of these placements is the AUC."
)
STANDARD_ERROR = Step(
    "stderr",
    "The variance is that of the positives' mean plus that of the negatives' mean. If there are "
    "clusters, it comes from their totals.",
    r"\mathrm{se} = \sqrt{@variance} = @stderr",
)
QUANTILE = Step(
    "quantile",
    "Look up the quantile that leaves @area in @tails: the normal one, or with $G$ clusters, "
    "Student's on $G - 1$ degrees of freedom.",
    "q = @quantile",
)
AUC = Step("mean", PLACE, r"\mathrm{AUC} = @estimate")
LOG_ODDS = Step(
    "interval",
    "An AUC cannot pass 1, so make the interval for its log odds, whose standard error is "
    "se / (AUC (1 - AUC)). Then turn the ends back into AUCs.",
    r"@log_odds @sign @quantile \times @log_stderr \quad \text{gives} \quad [@low,\, @high]",
)


class DeLong(FromSpread):
    """The test of DeLong, DeLong and Clarke-Pearson for two areas under the ROC curve.

    References
    ----------
    The area is the Mann-Whitney statistic [1]_ over the number of pairs.

    .. [1] SciPy, ``scipy.stats.mannwhitneyu``.
    """

    name = "delong"
    title = "DeLong test"
    steps: tuple[Step, ...] = (
        Step(
            "mean", f"{PLACE} On each example, take A's placement minus B's.", r"\bar d = @estimate"
        ),
        STANDARD_ERROR,
        QUANTILE,
        CLIPPED_INTERVAL,
        TEST,
    )
    needs = "metric='roc_auc', and one run of each model"
    in_full = "DeLong tests"
    caveat = "the difference in AUC is taken to be roughly normal"

    def values(self, predictions: Predictions, learners: Sequence[Hashable]) -> np.ndarray:
        marked = predictions.marked
        return np.array([placements(marked.truth, marked.columns[name][0]) for name in learners])

    def formula(self, values: np.ndarray, marked: MarkedSet, tails: Tails) -> Estimate:
        return _from_placements(self, values, marked, tails)

    def fits(self, marked: MarkedSet) -> bool:
        return marked.is_roc_auc and not marked.has_runs

    def details(self, marked: MarkedSet) -> str:
        return f"{np.sum(marked.truth):,} positives"


class DeLongInterval(OneModel, DeLong):
    """One model's interval, by the method of `DeLong`, which names the source."""

    title = "DeLong interval"
    steps = (AUC, STANDARD_ERROR, QUANTILE, LOG_ODDS)
    no_spread_steps = (AUC, NOTHING_VARIES)

    def formula(self, values: np.ndarray, marked: MarkedSet, tails: Tails) -> Estimate:
        """An AUC near 1 can fall further than it can rise, so the interval is made in log odds."""
        result = _from_placements(self, values, marked, tails)
        auc = result.estimate
        if not 0 < auc < 1:
            return result
        log_odds, stderr = special.logit(auc), result.stderr / (auc * (1 - auc))
        reach = result.terms["quantile"] * stderr
        terms = {**result.terms, "log_odds": log_odds, "log_stderr": stderr}
        low, high = special.expit([log_odds - reach, log_odds + reach])
        return replace(result, low=low, high=high, terms=terms)


register(DeLong())
register(DeLongInterval())
