"""One data set cut into k folds."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lcdlab.checks import check_count, doubts_silenced
from lcdlab.stats import Estimate, mean_interval
from lcdlab.studies.demos.demo import RandomDemo
from lcdlab.studies.demos.fold_models import cross_validate


@dataclass(frozen=True, kw_only=True)
class Folds(RandomDemo):
    k: int = 10
    n: int = 300

    def __post_init__(self) -> None:
        check_count("k", self.k, least=2, most=20)
        check_count("n", self.n, least=100, most=2000)

    @property
    def sizes(self) -> np.ndarray:
        return cross_validate(self.n, self.k, self.seed)[0]

    @property
    def errors(self) -> np.ndarray:
        return cross_validate(self.n, self.k, self.seed)[1]

    @property
    def truth(self) -> float:
        """The mean true error of the fold models."""
        return float(cross_validate(self.n, self.k, self.seed)[2].mean())

    @cached_property
    def interval(self) -> Estimate:
        with doubts_silenced():
            return mean_interval(self.errors)

    @property
    def overlap(self) -> float:
        """The share of one training set that is in another, on average."""
        return (self.k - 2) / (self.k - 1)
