"""One data set cut into k folds."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, ClassVar

import numpy as np

from lcdlab.checks import warnings_silenced
from lcdlab.panels.common.demo import RandomDemo
from lcdlab.panels.common.examples import Rule
from lcdlab.panels.common.fold_models import cross_validate
from lcdlab.panels.common.settings import Slider, Switch
from lcdlab.stats import Estimate, mean_interval

SIZES = (100, 150, 200, 300, 450, 600, 1000, 2000)


@dataclass(frozen=True, kw_only=True)
class Folds(RandomDemo):
    """`n` examples in `k` folds: each fold's error, their mean, and the training sets' overlap."""

    k: Annotated[int, Slider("Folds, k", "The number of folds.", range(2, 21), slow=True)] = 10
    n: Annotated[int, Slider("Examples", "The size of the data set.", SIZES, slow=True)] = 300
    show_all: Annotated[bool, Switch("All folds", "Show every model, and not just one.")] = True
    rule: ClassVar[Rule] = Rule(
        "the fold errors spread five times as wide as the true errors, or more",
        uses=("k", "n"),
        n_stored=400,
        n_live=30,
    )

    @property
    def meets_rule(self) -> bool:
        return bool(np.ptp(self.errors) >= 5 * np.ptp(self.true_errors))

    @property
    def sizes(self) -> np.ndarray:
        return cross_validate(self.n, self.k, self.seed)[0]

    @property
    def errors(self) -> np.ndarray:
        return cross_validate(self.n, self.k, self.seed)[1]

    @property
    def true_errors(self) -> np.ndarray:
        return cross_validate(self.n, self.k, self.seed)[2]

    @property
    def truth(self) -> float:
        """The mean true error of the fold models."""
        return float(self.true_errors.mean())

    @cached_property
    def interval(self) -> Estimate:
        with warnings_silenced():
            return mean_interval(self.errors)

    @property
    def overlap(self) -> float:
        """The share of one training set that is in another, on average."""
        return (self.k - 2) / (self.k - 1)
