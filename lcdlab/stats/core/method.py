"""What every method provides. Each is a small class, in the same file as its formula."""

from collections.abc import Hashable, Iterable, Sequence
from copy import copy
from typing import Any, Self, TypeVar

import numpy as np

from lcdlab.metrics.names import name_of
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.resampling import Resampling
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.wording.sentences import as_shown, difference_sentence, margin_sentence
from lcdlab.stats.wording.steps import IDENTICAL, NEGATED, SIGN_TEST, filled_in
from lcdlab.stats.wording.working import Step, Working
from lcdlab.text import level


class Method:
    """How a result is named and put into words.

    Attributes
    ----------
    name, title : str
        What a program calls it, as in "paired", and what a sentence does: "paired t test".
    target : str
        The true quantity that its interval or test is about.
    steps, no_spread_steps : tuple of Step
        The working for `explain`, and the steps that replace it for data with no spread.
    rows, row : str
        The kind of results that it takes, if any, and what a sentence calls one row of them.
    """

    name: str
    title: str
    target: str
    steps: tuple[Step, ...]
    no_spread_steps: tuple[Step, ...] = SIGN_TEST
    rows: str | None = None
    row = "split"

    @property
    def label(self) -> str:
        """The title, shortened for a legend."""
        return self.title.removesuffix(" test")

    def result(self, tails: Tails, **numbers: Any) -> Estimate:
        """An `Estimate` made by this method."""
        return Estimate(
            procedure=self, method=self.name, rows=self.rows, **tails.keywords, **numbers
        )

    def sentence(self, result: Estimate) -> str:
        """The finding and the verdict."""
        return difference_sentence(result, self.title)

    def in_words(self, result: Estimate) -> str:
        """`sentence` under the metric's readable name, and then the verdict against any margin."""
        result = as_shown(result)
        return self.sentence(result) + margin_sentence(result)

    def explain(self, result: Estimate) -> Working:
        """The steps, with the result's numbers in them."""
        steps = self.no_spread_steps if result.no_spread else self.steps
        if result.terms.get("identical"):
            steps = IDENTICAL
        elif result.is_estimate_only:
            steps = steps[:1]
        elif name_of(result.metric).is_negated:
            steps = (NEGATED, *steps)
        names = result.names or ()
        subject = ("", " for {}", " of A = {} and B = {}")[len(names)].format(*names)
        subject = " of A and B" if names == ("A", "B") else subject
        title = f"The {self.title}{subject}, at {level(result.confidence)} confidence"
        return Working(title, filled_in(steps, result), result.sentence, result.notes)


class OnResults(Method):
    """A method that `compare` and the other verbs can take. Each kind of results has a subclass.

    A *layout* is what the method must know about the rows: a `Design` for splits, a `MarkedSet`
    for examples, and for data sets the `Benchmark` itself.

    Attributes
    ----------
    needs : str
        In words, what `fits` asks for.
    alone : bool
        Whether it gives one learner's `interval`, and not a `difference`.
    has_interval : bool
        Whether it gives an interval as well as a p-value.
    ranks : bool
        Whether it bounds the difference of the mean scores, as `best_set` requires.
    uses_outcomes : bool
        Whether it needs more than the table of `Scores`: each test example's outcome.
    uses_checks : bool
        Whether it corrects a judge's marks by checked ones. No other method may take those.
    allows_for_time : bool
        Whether it holds for examples in time order.
    in_full, caveat, about_table : str
        For a report, the tests' full name and their weak point; and what a reader of
        `compare_all`'s table must be told.
    """

    rows: str
    needs = ""
    alone = False
    has_interval = True
    ranks = True
    uses_outcomes = uses_checks = allows_for_time = False
    in_full = caveat = about_table = ""
    resampling = Resampling()

    def fits(self, layout: Any) -> bool:
        """Whether it can be used on such rows."""
        return True

    def values(self, results: Any, learners: Sequence[Hashable]) -> np.ndarray:
        """A row for each learner, of the numbers that the formula works on."""
        return results.scores_of(learners)

    def means(self, values: np.ndarray, layout: Any, learners: Sequence[Hashable]) -> np.ndarray:
        """Each learner's own score."""
        return values.mean(axis=-1)

    def difference(self, a: np.ndarray, b: np.ndarray, layout: Any, tails: Tails) -> Estimate:
        """The estimate of a - b, along the last axis."""
        raise NotImplementedError

    def interval(self, values: np.ndarray, layout: Any, tails: Tails) -> Estimate:
        """The estimate of one learner's score."""
        raise NotImplementedError

    def cautions(self, values: np.ndarray, layout: Any) -> Iterable[str]:
        """A note for each way in which audits show it to fail on such results."""
        return ()

    def out_of_reach(self, values: np.ndarray, layout: Any, tails: Tails) -> Iterable[str]:
        """Why no result could be significant at this level, if that is so."""
        return ()

    def details(self, layout: Any) -> str:
        """Its settings, for a report."""
        raise NotImplementedError

    def using(self, resampling: Resampling) -> Self:
        """A copy that draws any resamples with these options."""
        method = copy(self)
        method.resampling = resampling
        return method


METHODS: list[OnResults] = []
Registered = TypeVar("Registered", bound=OnResults)


def register(method: Registered) -> Registered:
    """Offer the method under its name to every function that takes one."""
    METHODS.append(method)
    return method
