"""What the methods for one test set share."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lcdlab.results import Predictions
from lcdlab.results.examples.marked import MarkedSet
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.method import OnResults
from lcdlab.stats.core.spread import for_one_learner, or_sign_test
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.examples.cautions import about_runs, about_size, about_time_order
from lcdlab.stats.wording.sentences import difference_sentence, score_sentence
from lcdlab.stats.wording.steps import ONE_SIDED_SIGNS
from lcdlab.stats.wording.working import Step

MODELS = "the difference in true score of these two fitted models"
ONE_MODEL = "this fitted model's true score"
SCORE = Step("estimate", "Score the model on the $n = @n$ test examples.", "@estimate")
SUBTRACT = Step(
    "estimate", "Score both models on the $n = @n$ test examples, and subtract.", "d = @estimate"
)
NOTHING_VARIES = Step(
    "no_spread",
    "Nothing varies within this test set, so there is no standard error to rule a value out by.",
    r"[@low,\, @high]",
)
SIGNS_OF_UNITS = (
    Step(
        "no_spread",
        "The difference is the same throughout the test set, so there is no standard error.",
    ),
    Step(
        "test",
        "Use its sign alone. It rests on @n_signs independent units; treat each as the toss of a "
        "fair coin, and ask how often the signs would be this one-sided.",
        ONE_SIDED_SIGNS,
    ),
)


class OnExamples(OnResults):
    """A method for `Predictions`. Unless it says otherwise, it takes each example's own score."""

    rows = "examples"
    row = "part of the test set"
    target = MODELS
    no_spread_steps: tuple[Step, ...] = SIGNS_OF_UNITS

    def values(self, predictions: Predictions, learners: Sequence[Hashable]) -> np.ndarray:
        return np.array([predictions.marked.columns[name][0] for name in learners])

    def means(self, values: np.ndarray, marked: MarkedSet, learners: Any) -> np.ndarray:
        return np.array([marked.run_scores[name].mean() for name in learners])

    def cautions(self, values: np.ndarray, marked: MarkedSet) -> Iterator[str]:
        yield from about_runs(marked)
        yield from about_time_order(marked, self.title)

    def sentence(self, result: Estimate) -> str:
        about = "these two fitted models"
        if result.terms.get("mixes_runs"):
            about = "a fitted model against a training recipe"
        elif result.terms.get("has_runs"):
            about = "these two training recipes"
        return difference_sentence(result, self.title, about=about)


class FromSpread(OnExamples):
    """A textbook method, which takes the spread that it sees and so fails if it sees little."""

    def formula(self, values: np.ndarray, marked: MarkedSet, tails: Tails) -> Estimate:
        """The estimate from one model's values, or from the differences between two."""
        raise NotImplementedError

    def subtract(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return a - b

    def difference(self, a: np.ndarray, b: np.ndarray, marked: MarkedSet, tails: Tails) -> Estimate:
        result = self.formula(self.subtract(a, b), marked, tails)
        # A metric of the classes, such as recall, may rest on the rarer class alone.
        n_signs = marked.units_of_rarest_class if marked.metric.by_class else marked.n_units
        result = or_sign_test(result, a, b, n_signs=n_signs)
        most = marked.metric.limits[1] - marked.metric.limits[0]
        low, high = tails.bounds(result.low, result.high, (-most, most))
        return replace(result, low=low, high=high)

    def cautions(self, values: np.ndarray, marked: MarkedSet) -> Iterator[str]:
        yield from super().cautions(values, marked)
        yield from about_size(marked, self.title)


class OneModel(FromSpread):
    """Put first among a class's parents, it turns a test's `formula` into one model's interval."""

    alone = True
    target = ONE_MODEL

    def interval(self, values: np.ndarray, marked: MarkedSet, tails: Tails) -> Estimate:
        result = self.formula(values, marked, tails)
        if_flat = "The score does not vary within this test set, so its spread cannot be estimated."
        return for_one_learner(result, values, marked.metric.limits, if_flat)

    def sentence(self, result: Estimate) -> str:
        return score_sentence(result, self.title)
