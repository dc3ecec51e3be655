"""Two fixed models, tested on separate test sets and on a shared one."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, ClassVar

import numpy as np

from lcdlab.checks import warnings_silenced
from lcdlab.panels.common.demo import RandomDemo
from lcdlab.panels.common.examples import Rule
from lcdlab.panels.common.settings import Slider, Switch, hundredths
from lcdlab.stats import Estimate, mcnemar, two_hypotheses

SIZES = (30, 50, 75, 100, 150, 200, 300, 500, 1000, 2000)
ERRORS = hundredths(5, 30)
OVERLAP = "The share of the better model's mistakes that the other makes too."


@dataclass(frozen=True, kw_only=True)
class TwoHypotheses(RandomDemo):
    """Two models on separate test sets of `n` examples, and on a shared one."""

    n: Annotated[int, Slider("Test set size", "Examples in each test set.", SIZES)] = 300
    overlap: Annotated[float, Slider("Shared mistakes", OVERLAP, hundredths(0, 100)[::5])] = 0.9
    error_a: Annotated[
        float, Slider("True error of A", "Model A's true error.", ERRORS, secret=True)
    ] = 0.2
    error_b: Annotated[
        float, Slider("True error of B", "Model B's true error.", ERRORS, secret=True)
    ] = 0.15
    show_shared: Annotated[bool, Switch("Shared set", "Show the test on the shared set.")] = True
    rule: ClassVar[Rule] = Rule(
        "the shared set finds the better model, and separate sets cannot tell",
        uses=("n", "overlap", "error_a", "error_b"),
        n_stored=2000,
        n_live=50,
    )

    @property
    def meets_rule(self) -> bool:
        finds_it = self.shared.significant and self.shared.estimate * self.truth > 0
        return bool(finds_it and not self.separate.significant)

    @property
    def truth(self) -> float:
        return self.error_a - self.error_b

    @cached_property
    def mistakes(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """A's and B's on the shared test set, and B's on a test set of its own."""
        for_a, for_b, elsewhere = np.random.default_rng(self.seed).random((self.n, 3)).T
        a = for_a < self.error_a
        if_a_wrong = self._both_wrong / self.error_a
        if_a_right = (self.error_b - self._both_wrong) / (1 - self.error_a)
        return a, for_b < np.where(a, if_a_wrong, if_a_right), elsewhere < self.error_b

    @cached_property
    def table(self) -> np.ndarray:
        """Counts on the shared set. Rows: A right, A wrong. Columns: B right, B wrong."""
        a, b, _ = self.mistakes
        return np.bincount(2 * a + b, minlength=4).reshape(2, 2)

    @cached_property
    def separate(self) -> Estimate:
        a, _, b = self.mistakes
        with warnings_silenced():
            return two_hypotheses(a.sum(), self.n, b.sum(), self.n)

    @cached_property
    def shared(self) -> Estimate:
        return mcnemar(self.table[1, 0], self.table[0, 1], n=self.n)

    @property
    def exact_sds(self) -> tuple[float, float]:
        """Of the observed difference: on separate test sets, and on a shared one."""
        a, b = self.error_a, self.error_b
        variance, covariance = a * (1 - a) + b * (1 - b), self._both_wrong - a * b
        return (variance / self.n) ** 0.5, (max(0, variance - 2 * covariance) / self.n) ** 0.5

    @property
    def _both_wrong(self) -> float:
        return self.overlap * min(self.error_a, self.error_b)
