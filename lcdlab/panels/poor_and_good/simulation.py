"""The difference of means and the paired t test, on the same fold errors."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, ClassVar

import numpy as np

from lcdlab.checks import warnings_silenced
from lcdlab.panels.common.demo import RandomDemo
from lcdlab.panels.common.examples import Rule
from lcdlab.panels.common.fold_models import cross_validate
from lcdlab.panels.common.settings import Menu, Slider, Switch
from lcdlab.results import Design
from lcdlab.stats import Estimate, mean_interval
from lcdlab.stats.choosing import find_method
from lcdlab.stats.core.tails import Tails

SIZES = (300, 500, 1000, 1500, 2000, 3000)
HANDICAPS = {"": "nothing", "f": "segment f", "b": "segment b", "g": "segment g"}


@dataclass(frozen=True, kw_only=True)
class PoorAndGood(RandomDemo):
    """The unpaired and the paired interval from the same fold errors.

    The learners are naive Bayes twins. Breaking the pairing keeps B's fold errors, but matches
    them with the wrong folds.
    """

    n: Annotated[int, Slider("Examples", "The size of the data set.", SIZES, slow=True)] = 1000
    k: Annotated[int, Slider("Folds", "The number of folds.", (3, 5, 10, 15, 20), slow=True)] = 10
    handicap: Annotated[
        str, Menu("B is blind to", "The segment that B cannot see.", HANDICAPS, secret=True)
    ] = "b"
    break_pairing: Annotated[bool, Switch("Break the pairing", "Shuffle B's fold errors.")] = False
    show_tests: Annotated[bool, Switch("Tests", "Join the folds, and show both tests.")] = True
    rule: ClassVar[Rule] = Rule(
        "the learners' intervals overlap, and only the paired test finds the winner",
        uses=("n", "k", "handicap"),
        n_stored=400,
        n_live=20,
    )

    @property
    def meets_rule(self) -> bool:
        paired = replace(self, break_pairing=False).paired
        # With no handicap the twins are equal, and there is no winner to find.
        finds_it = self.handicap and paired.significant and paired.estimate * self.truth > 0
        return bool(finds_it and self.intervals_overlap and not self.unpaired.significant)

    @cached_property
    def own_intervals(self) -> tuple[Estimate, Estimate]:
        """Each learner's 95% t interval, from its own fold errors alone."""
        with warnings_silenced():
            return mean_interval(self.a), mean_interval(self.b)

    @property
    def intervals_overlap(self) -> bool:
        a, b = self.own_intervals
        return bool(a.low <= b.high and b.low <= a.high)

    @property
    def a(self) -> np.ndarray:
        return self._folds_of_a[1]

    @cached_property
    def b(self) -> np.ndarray:
        errors = self._folds_of_b[1]
        if self.break_pairing:
            return np.random.default_rng(self.seed).permutation(errors)
        return errors

    @property
    def truth(self) -> float:
        """A minus B in the mean true error of the fold models."""
        return float(self._folds_of_a[2].mean() - self._folds_of_b[2].mean())

    @cached_property
    def unpaired(self) -> Estimate:
        return self._test("unpaired")

    @cached_property
    def paired(self) -> Estimate:
        return self._test("paired")

    def _test(self, method: str) -> Estimate:
        # The sizes matter: one more mistake on every fold is no spread, even if folds are unequal.
        sizes = self._folds_of_a[0]
        design = Design(
            n_splits=self.k,
            n_folds=self.k,
            train_sizes=tuple((self.n - sizes).tolist()),
            test_sizes=tuple(sizes.tolist()),
        )
        with warnings_silenced():
            return find_method(method).difference(self.a, self.b, design, Tails(0.95, "two-sided"))

    @property
    def _folds_of_a(self) -> tuple[np.ndarray, ...]:
        return cross_validate(self.n, self.k, self.seed)

    @property
    def _folds_of_b(self) -> tuple[np.ndarray, ...]:
        return cross_validate(self.n, self.k, self.seed, half=1, hidden=self.handicap)
