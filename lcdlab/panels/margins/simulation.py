"""Two fitted models on one test set, judged by an interval, a p-value and a posterior."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, ClassVar

import numpy as np

from lcdlab.checks import warnings_silenced
from lcdlab.metrics.metric import ERROR_RATE
from lcdlab.panels.common.demo import RandomDemo
from lcdlab.panels.common.examples import Rule
from lcdlab.panels.common.settings import Slider
from lcdlab.results import Predictions
from lcdlab.stats import Estimate, Posterior, compare, posterior

# The share of the examples that just one of the two models gets wrong.
DISAGREEMENT = 0.1
SIZES = (100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000)
GAPS = [half_points / 200 for half_points in range(11)]
MARGINS = GAPS[1:9]
GAP = "A's true error minus B's."
MARGIN = "The largest difference that does not matter."


@dataclass(frozen=True, kw_only=True)
class Margins(RandomDemo):
    """One test set's interval, p-value and posterior, with a practical margin."""

    n: Annotated[int, Slider("Test set size", "Examples in the test set.", SIZES)] = 200
    gap: Annotated[float, Slider("True gap", GAP, GAPS, secret=True)] = 0.01
    margin: Annotated[float, Slider("Margin", MARGIN, MARGINS)] = 0.02
    rule: ClassVar[Rule] = Rule(
        f"p is 0.05 to 0.5, and {SIZES[-1]:,} examples settle both verdicts",
        uses=("n", "gap", "margin"),
        n_stored=200,
        n_live=20,
    )

    @property
    def meets_rule(self) -> bool:
        if not 0.05 < self.result.pvalue < 0.5:
            return False
        largest = replace(self, n=SIZES[-1]).result
        return bool(largest.significant and largest.practical != "undecided")

    @cached_property
    def mistakes(self) -> dict[str, np.ndarray]:
        """Mistakes that both models make change none of the three results, so there are none."""
        luck = np.random.default_rng(self.seed).random(self.n)
        only_a, only_b = (DISAGREEMENT + self.gap) / 2, (DISAGREEMENT - self.gap) / 2
        return {"A": luck < only_a, "B": luck > 1 - only_b}

    @property
    def counts(self) -> tuple[int, int]:
        """Of the examples that only A gets wrong, and that only B does."""
        return int(self.mistakes["A"].sum()), int(self.mistakes["B"].sum())

    @cached_property
    def marks(self) -> Predictions:
        return Predictions.from_scores(self.mistakes, higher_is_better=False, metric=ERROR_RATE)

    @cached_property
    def result(self) -> Estimate:
        with warnings_silenced():
            return compare(self.marks, "A", "B", margin=self.margin)

    @cached_property
    def belief(self) -> Posterior:
        return posterior(self.marks, "A", "B", margin=self.margin, rng=self.seed)
