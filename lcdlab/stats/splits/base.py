"""What the methods for `Scores` share."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

import numpy as np

from lcdlab.checks import option
from lcdlab.results import Design, Scores
from lcdlab.results.splits.saved import right_or_wrong
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.method import OnResults
from lcdlab.stats.core.spread import for_one_learner, or_sign_test
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.wording.sentences import shown, span
from lcdlab.stats.wording.working import Step
from lcdlab.text import counted, level

ALGORITHMS = "the two algorithms' expected difference in score, at this training size"
ALGORITHM = "the algorithm's expected score, at this training size"
WITH_OUTCOMES = "the outcome of each example (scoring=None), and no groups"
FEWEST_EVENTS = 10
NOTHING_VARIES = Step(
    "no_spread",
    "The scores show no spread, so there is no standard error to rule a value out by.",
    r"[@low,\, @high]",
)


class OnSplits(OnResults):
    """A method for `Scores`. Unless it says otherwise, it takes any two or more splits."""

    rows = "splits"
    target = ALGORITHMS
    needs = "two or more splits, such as cv=10"
    assumes_disjoint = False  # Whether it goes wrong when test sets overlap.

    def fits(self, design: Design) -> bool:
        # Extra splits train on less data, so it makes no sense to average them with the rest.
        return design.n_splits > 1 and not design.has_extra_splits

    def values(self, scores: Scores, learners: Sequence[Hashable]) -> np.ndarray:
        if self.uses_outcomes:
            return np.array([outcomes_of(scores, name) for name in learners])
        return scores.scores_of(learners)

    def formula(self, values: np.ndarray, design: Design, tails: Tails) -> Estimate:
        """The estimate from one learner's values, or from the differences between two."""
        raise NotImplementedError

    def difference_of_outcomes(
        self, a: np.ndarray, b: np.ndarray, design: Design, tails: Tails, *, n_signs: int
    ) -> Estimate:
        """`formula` on the differences between two learners' outcomes."""
        a, b = as_losses(a, design), as_losses(b, design)
        result = self.formula(a - b, design, tails)
        result = result.noting(*about_rare(a - b, result.terms["n"], "The learners disagree"))
        return or_sign_test(result, a, b, n_signs=n_signs)

    def cautions(self, values: np.ndarray, design: Design) -> Iterator[str]:
        if self.assumes_disjoint and design.test_sets_overlap:
            yield (
                f"The test sets of these {design.n_splits} splits overlap, but the {self.title} "
                "treats them as independent, so its interval shrinks with every repeat though no "
                f"data are added. Use {option('method', 'cautious')}."
            )
        yield from about_time_order(design)

    def details(self, design: Design) -> str:
        return f"{counted(design.n_splits - 1, 'degree')} of freedom"


class OneLearner(OnSplits):
    """Put first among a class's parents, it turns a test's `formula` into one learner's interval.

    `truth` is what the sentence says that the interval is for, with {} for the metric.
    """

    alone = True
    target = ALGORITHM
    truth = "its expected {} at this training size"
    no_spread_steps = (NOTHING_VARIES,)

    def interval(self, values: np.ndarray, design: Design, tails: Tails) -> Estimate:
        values = as_losses(values, design) if self.uses_outcomes else values
        result = self.formula(values, design, tails)
        if self.uses_outcomes:
            result = result.noting(*about_rare(values, result.terms["n"], "The learner is wrong"))
        if_flat = "The scores show no spread, so their uncertainty cannot be estimated."
        return for_one_learner(result, values, (-np.inf, np.inf), if_flat)

    def sentence(self, result: Estimate) -> str:
        (name,) = result.names or ("the learner",)
        reach, basis = span(result), self.title
        if result.no_spread:
            reach, basis = "could be anything", "no spread, so there is no standard error"
        return (
            f"The estimated {result.metric} of {name} is {shown(result.estimate, result)}; at "
            f"{level(result.confidence)} confidence {self.truth.format(result.metric)} {reach} "
            f"({basis})."
        )


def has_independent_examples(design: Design) -> bool:
    return design.test_sizes is not None and not design.grouped


SHUFFLED_DATES = (
    "The examples have dates, but these splits train on later ones than they test on. If "
    "neighbours in time are alike, the scores are too hopeful and any test is too sure, so the "
    "default names no winner. Sort by date and pass cv=TimeSeriesSplit(5), or if time does not "
    "matter, drop the dates from the index."
)


def about_time_order(design: Design) -> Iterator[str]:
    if design.shuffles_dates:
        yield SHUFFLED_DATES
    if design.time_ordered:
        yield (
            "These splits are in time order: each trains on earlier rows than it tests on. This "
            "method is for random splits of independent examples, so its confidence and p-value "
            "are not guaranteed. The default allows for time order, or else names no winner."
        )


def outcomes_of(scores: Scores, name: Hashable) -> np.ndarray:
    """Whether the learner got each test example wrong, split after split."""
    per_split = (scores.outcomes or {}).get(name)
    if per_split is None:
        raise ValueError(f"This method needs each example's outcome, and {name!r} has none.")
    wrong = [right_or_wrong(name, outcomes) for outcomes in per_split]
    if scores.higher_is_better or not _are_behind_the_table(wrong, scores, name):
        raise ValueError(
            f"This method works on each example's outcome, but the scores of {name!r} are not the "
            "error rates of its outcomes on these splits. Use evaluate with scoring=None."
        )
    return np.concatenate(wrong)


def _are_behind_the_table(wrong: list[np.ndarray], scores: Scores, name: Hashable) -> bool:
    if scores.design.n_splits == 1:  # Then nothing is read from the table or the sizes.
        return len(wrong) == 1
    column = scores.scores_of([name])[0]
    fit_the_splits = tuple(map(len, wrong)) == scores.design.test_sizes
    return fit_the_splits and np.allclose([each.mean() for each in wrong], column, atol=1e-3)


def as_losses(values: Any, design: Design) -> np.ndarray:
    """Refuse a score for each split where a loss for each test example is due."""
    losses, n = np.asarray(values, dtype=float), sum(design.test_sizes or ())
    if losses.shape[-1] != n:
        raise ValueError(
            f"This method needs the outcome of each of the {n:,} test examples, split after split, "
            f"but was given {losses.shape[-1]:,} numbers."
        )
    return losses


def about_rare(losses: np.ndarray, n: Any, event: str) -> Iterator[str]:
    """A z interval needs more than a handful of the n examples to count for anything."""
    n = int(np.max(n))
    counts = n * np.mean(losses != 0, axis=-1)
    rare = (counts > 0) & (counts < FEWEST_EVENTS)
    if np.any(rare):
        yield (
            f"{event} on only {counts[rare].flat[0]:.3g} of the {n:,} examples. Below "
            f"{FEWEST_EVENTS}, the normal approximation is poor and the interval may be too narrow."
        )
