"""The defaults for splits of examples that are in time order."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from lcdlab.metrics.catalogue import ready_made
from lcdlab.metrics.metric import ERROR_RATE
from lcdlab.results import Design
from lcdlab.results.examples.marked import MarkedSet
from lcdlab.results.splits.recognising import run_forward
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.method import register
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.examples.diebold_mariano import DIEBOLD_MARIANO, DIEBOLD_MARIANO_INTERVAL, STEADY
from lcdlab.stats.examples.drift import in_blocks
from lcdlab.stats.examples.jackknife_steps import TEST, TO_INTERVAL, VARIANCE
from lcdlab.stats.examples.sensitivity import measure
from lcdlab.stats.splits.base import (
    SHUFFLED_DATES,
    WITH_OUTCOMES,
    OneLearner,
    OnSplits,
    as_losses,
    has_independent_examples,
)
from lcdlab.stats.wording.sentences import shown
from lcdlab.stats.wording.working import Step

# Learners that were trained on other data would score otherwise, and one history cannot show by
# how much. So the variance is enlarged by this share, which the audit in benchmarks/ supports.
LUCK_OF_TRAINING = 1.0
POOLED = Step(
    "estimate",
    "Put the $n = @n$ test examples of all the splits in time order, and work out the figure on "
    "them all together.",
    "@estimate",
)
TRAINING = Step(
    "training",
    "Other training data would have given other models. For that luck, add @of_training to the "
    "variance.",
)
FOR_ONE = (POOLED, *VARIANCE, TRAINING, *TO_INTERVAL)
NO_TEST = (
    "These splits are in time order, and one score for each cannot show how alike neighbouring "
    "periods are. So there is no interval and no winner. For an error rate, use evaluate with "
    "scoring=None, no groups, and the rows sorted by time. Otherwise gather each example's "
    "prediction in a Predictions with time_ordered=True."
)


class NoTest(OnSplits):
    """Only the mean difference, since every test of scores alone takes the splits to be random.

    References
    ----------
    .. [1] scikit-learn, ``sklearn.model_selection.TimeSeriesSplit``, makes such splits.
    """

    name = "no_test"
    title = "mean difference"
    target = "the two algorithms' difference in score, in these periods only"
    steps = (Step("estimate", "Average over the $k = @k$ splits.", "@estimate"),)
    needs = "splits in time order, or of dated examples"
    in_full = "their means alone"
    caveat = "no test is made"

    def fits(self, design: Design) -> bool:
        return design.time_ordered or design.shuffles_dates

    def formula(self, values: np.ndarray, design: Design, tails: Tails) -> Estimate:
        numbers = dict.fromkeys(
            ("low", "high") if self.alone else ("low", "high", "pvalue"), np.nan
        )
        values = values[..., design.main_splits]
        terms = {"k": values.shape[-1]}
        return self.result(tails, estimate=values.mean(axis=-1), terms=terms, **numbers)

    def difference(self, a: np.ndarray, b: np.ndarray, design: Design, tails: Tails) -> Estimate:
        return self.formula(a - b, design, tails)

    def cautions(self, values: np.ndarray, design: Design) -> Iterator[str]:
        yield SHUFFLED_DATES if design.shuffles_dates else NO_TEST

    def details(self, design: Design) -> str:
        return "with no test"


class NoInterval(NoTest):
    """Only one learner's mean, for the reason in `NoTest`, which names the source."""

    alone = True
    title = "mean score"
    target = "the algorithm's score, in these periods only"

    def interval(self, values: np.ndarray, design: Design, tails: Tails) -> Estimate:
        return self.formula(values, design, tails)

    def sentence(self, result: Estimate) -> str:
        (name,) = result.names or ("the learner",)
        return (
            f"The mean {result.metric} of {name} is {shown(result.estimate, result)}. These data "
            "can give no interval for it."
        )


class DieboldMarianoOnSplits(OnSplits):
    """Diebold and Mariano's test on each example's outcome, widened for the luck of training.

    References
    ----------
    .. [1] ``lcdlab.stats.examples.diebold_mariano`` has the test, and names its sources.
    """

    name = DIEBOLD_MARIANO.name
    title = DIEBOLD_MARIANO.title
    target = f"the two algorithms' difference in error when trained on the past, {STEADY}"
    steps: tuple[Step, ...] = (*FOR_ONE, TEST)
    needs = f"splits in time order, rows sorted by time, {WITH_OUTCOMES}"
    in_full = f"{DIEBOLD_MARIANO.in_full}, on each example's outcome"
    caveat = DIEBOLD_MARIANO.caveat
    uses_outcomes = allows_for_time = True
    on_test_set: Any = DIEBOLD_MARIANO

    def fits(self, design: Design) -> bool:
        # The row numbers stand for the times, so the rows must be sorted.
        is_sorted = design.splits is None or run_forward(design.splits)
        return design.time_ordered and is_sorted and has_independent_examples(design)

    def difference(self, a: np.ndarray, b: np.ndarray, design: Design, tails: Tails) -> Estimate:
        return self._pooled([as_losses(a, design), as_losses(b, design)], design, tails)

    def _pooled(self, learners: list[np.ndarray], design: Design, tails: Tails) -> Estimate:
        marked = _as_test_set(design, len(learners))
        blocks = in_blocks(marked)

        def measured(wrong: np.ndarray) -> np.ndarray:
            return measure(blocks, [wrong], wrong.mean(keepdims=True), blocks.clusters)

        rows = [np.apply_along_axis(measured, -1, wrong) for wrong in learners]
        found = replace(self.on_test_set.sensitivity(rows, marked), training=LUCK_OF_TRAINING)
        return replace(
            self.on_test_set.formula(found, marked, tails), procedure=self, rows=self.rows
        )

    def cautions(self, values: np.ndarray, design: Design) -> Iterator[str]:
        yield from ()

    def details(self, design: Design) -> str:
        return "leaving out blocks of time in turn, and allowing for the luck of training"


class DieboldMarianoOfOne(OneLearner, DieboldMarianoOnSplits):
    """One learner's interval, by the method of `DieboldMarianoOnSplits`.

    References
    ----------
    .. [1] ``lcdlab.stats.examples.diebold_mariano`` has the test, and names its sources.
    """

    title = DIEBOLD_MARIANO_INTERVAL.title
    target = f"the algorithm's error when trained on the past, {STEADY}"
    truth = "its long-run {} when trained on the past"
    steps = FOR_ONE
    on_test_set = DIEBOLD_MARIANO_INTERVAL

    def interval(self, values: np.ndarray, design: Design, tails: Tails) -> Estimate:
        return self._pooled([as_losses(values, design)], design, tails)

    def cautions(self, values: np.ndarray, design: Design) -> Iterator[str]:
        # A season or a trend moves one learner's error in full. In a difference much cancels.
        yield (
            "These splits are in time order. The interval allows for neighbours being alike, but "
            "not for a season or a trend that outlasts the splits, so later periods may lie "
            "outside it. Look at the error in each period too."
        )


def _as_test_set(design: Design, n_learners: int) -> MarkedSet:
    """All the test examples, with stand-ins for the marks. Tests of one row share its period."""
    periods = np.arange(sum(design.test_sizes or ()))
    if design.splits is not None:
        rows = np.concatenate([test for _, test in design.splits])
        periods = np.unique(rows, return_inverse=True)[1]
    blank = np.zeros(len(periods))
    return MarkedSet(
        metric=ready_made(ERROR_RATE, higher_is_better=False, are_shares=True),
        truth=blank,
        columns=dict.fromkeys(range(n_learners), (blank,)),
        periods=periods,
    )


NO_TEST_OF_TWO, NO_INTERVAL = register(NoTest()), register(NoInterval())
IN_TIME, IN_TIME_INTERVAL = register(DieboldMarianoOnSplits()), register(DieboldMarianoOfOne())
