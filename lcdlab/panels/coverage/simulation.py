"""A hundred test sets, an interval from each, and how many of them hold the true error."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, ClassVar

import numpy as np
from scipy import stats

from lcdlab.checks import warnings_silenced
from lcdlab.panels.common.demo import RandomDemo
from lcdlab.panels.common.examples import Rule
from lcdlab.panels.common.settings import Menu, Slider, hundredths
from lcdlab.stats import Estimate, error_interval
from lcdlab.studies.examples.coverage import exact_coverage

N_INTERVALS = 100
SIZES = (10, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 300, 500, 1000)
LEVELS = (0.5, 0.68, 0.8, 0.9, 0.95, 0.98, 0.99)
METHOD_NAMES = {"normal": "normal", "wilson": "Wilson", "exact": "exact"}
SIDES = {"two-sided": "two-sided", "less": "upper bound", "greater": "lower bound"}


@dataclass(frozen=True, kw_only=True)
class Coverage(RandomDemo):
    """A hundred intervals fall across the true `error`. How many hold it?"""

    n: Annotated[int, Slider("n", "Examples in each test set.", SIZES)] = 30
    error: Annotated[
        float, Slider("True error", "The model's true error.", hundredths(1, 50), secret=True)
    ] = 0.12
    confidence: Annotated[
        float, Slider("Confidence", "What each interval promises.", LEVELS, limits=(0.5, 0.999))
    ] = 0.95
    method: Annotated[str, Menu("Method", "As in `error_interval`.", METHOD_NAMES)] = "normal"
    alternative: Annotated[str, Menu("Sides", "As in `error_interval`.", SIDES)] = "two-sided"
    rule: ClassVar[Rule] = Rule(
        "the number of misses is within 2 of its average, but not the promised number",
        uses=("n", "error", "confidence", "method", "alternative"),
        n_stored=2000,
        n_live=200,
        also_stored=({"n": 100, "error": 0.3},),
    )

    @property
    def meets_rule(self) -> bool:
        # Near the method's real average, so that the choice cannot hide poor coverage.
        near_expected = abs(self.n_missed - N_INTERVALS * (1 - self.exact)) <= 2
        return near_expected and self.n_missed != self.promised_misses

    @property
    def n_missed(self) -> int:
        return int(np.sum(~self.covered))

    @property
    def promised_misses(self) -> int:
        return round(N_INTERVALS * (1 - self.confidence))

    @property
    def chances_of_misses(self) -> np.ndarray:
        """The probability of 0, 1, 2, ... misses, for intervals that keep their promise."""
        return stats.binom.pmf(np.arange(N_INTERVALS + 1), N_INTERVALS, 1 - self.confidence)

    @cached_property
    def n_errors(self) -> np.ndarray:
        # A row for each example, so a larger n adds examples to the same test sets.
        luck = np.random.default_rng(self.seed).random((self.n, N_INTERVALS))
        return (luck < self.error).sum(axis=0)

    @cached_property
    def intervals(self) -> Estimate:
        with warnings_silenced():
            return error_interval(self.n_errors, self.n, **self._recipe)

    @property
    def covered(self) -> np.ndarray:
        return self.intervals.covers(self.error)

    @property
    def running_coverage(self) -> np.ndarray:
        return self.covered.cumsum() / np.arange(1, N_INTERVALS + 1)

    @cached_property
    def exact(self) -> float:
        return exact_coverage(self.error, self.n, **self._recipe)

    @property
    def _recipe(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("method", "confidence", "alternative")}
