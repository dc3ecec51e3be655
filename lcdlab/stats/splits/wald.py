"""The Wald interval of Bayle and others: one k-fold, with each example as one observation."""

from typing import Any

import numpy as np

from lcdlab.results import Design
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.method import register
from lcdlab.stats.core.student import t_test
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.splits.base import WITH_OUTCOMES, OneLearner, OnSplits, has_independent_examples
from lcdlab.stats.wording.sentences import difference_sentence
from lcdlab.stats.wording.steps import CLIPPED_INTERVAL, INTERVAL, TEST, Z_QUANTILE
from lcdlab.stats.wording.working import Step

MEAN = r"\bar x = \frac{\sum x_i}{n} = \frac{@total}{@n} = @estimate"
SPREAD = (
    Step(
        "variance",
        "Measure how much they vary from example to example.",
        r"s^2 = \frac{\sum (x_i - \bar x)^2}{n} = @variance",
    ),
    Step(
        "stderr",
        "Treat the examples as independent. They nearly are if the learning is stable, so that "
        "one training example changes few predictions.",
        r"\mathrm{se} = \sqrt{\frac{s^2}{n}} = \sqrt{\frac{@variance}{@n}} = @stderr",
    ),
    Z_QUANTILE,
)
EACH_DIFFERENCE = (
    "Each of the $n = @n$ examples was tested once. Let $x_i$ be 1 if A alone got it wrong, -1 if "
    "B alone did, and otherwise 0. Average them."
)
EACH_ERROR = (
    "Each of the $n = @n$ examples was tested once. Let $x_i$ be 1 if it was mislabelled, and "
    "otherwise 0. Average them."
)


class Wald(OnSplits):
    """The interval of Bayle, Bayle, Janson and Mackey (2020).

    References
    ----------
    .. [1] The R package mlr3inferr, ``mlr_measures_ci.wald_cv``.
    """

    name = "wald"
    title = "Wald test"
    target = "the difference in mean true error of the models fitted on these folds"
    steps: tuple[Step, ...] = (Step("mean", EACH_DIFFERENCE, MEAN), *SPREAD, INTERVAL, TEST)
    needs = f"one k-fold, such as cv=10, {WITH_OUTCOMES}"
    uses_outcomes = True
    in_full = "Wald tests on each example's outcome, after Bayle and others"
    caveat = (
        "the test is about the models fitted on these folds, and is overconfident for unstable "
        "learners"
    )
    about_table = (
        "The Wald test is about the models fitted on these folds, not about the algorithms."
    )

    def formula(self, losses: np.ndarray, design: Design, tails: Tails) -> Estimate:
        n = losses.shape[-1]
        mean = losses.mean(axis=-1)
        variance = losses.var(axis=-1)
        stderr = np.sqrt(variance / n)
        z = tails.quantile()
        return t_test(self, mean, stderr, z, None, tails, n=n, total=n * mean, variance=variance)

    def difference(self, a: np.ndarray, b: np.ndarray, design: Design, tails: Tails) -> Estimate:
        return self.difference_of_outcomes(a, b, design, tails, n_signs=design.n_splits)

    def fits(self, design: Design) -> bool:
        return design.n_repeats == 1 and has_independent_examples(design)

    def sentence(self, result: Estimate) -> str:
        return difference_sentence(result, self.title, about="the models fitted on these folds")

    def details(self, design: Any) -> str:
        return f"{sum(design.test_sizes):,} examples"


class WaldInterval(OneLearner, Wald):
    """One learner's interval, by the method of `Wald`, which names the source."""

    title = "Wald interval"
    target = "the mean true error of the models fitted on these folds"
    truth = "the mean true {} of the models fitted on these folds"
    steps = (Step("mean", EACH_ERROR, MEAN), *SPREAD, CLIPPED_INTERVAL)


register(Wald())
register(WaldInterval())
