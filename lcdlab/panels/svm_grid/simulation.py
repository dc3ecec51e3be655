"""The nine SVMs of the reference experiment, each against a baseline."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Annotated, Any, ClassVar

import numpy as np
import pandas as pd

from lcdlab.panels.common.demo import SlowDemo
from lcdlab.panels.common.examples import Rule
from lcdlab.panels.common.family import CORRECTION, TEST, Family, against_row
from lcdlab.panels.common.settings import Menu, NumberMenu
from lcdlab.studies.svm.experiment import svm_experiment
from lcdlab.studies.svm.fitting import Setting
from lcdlab.studies.svm.results import checked_baseline

VALUES = (4, 16, 64)
GRID: list[Setting] = list(product(VALUES, VALUES))
NAMES = {None: "lowest CV error"} | {(C, sigma2): f"C = {C}, σ² = {sigma2}" for C, sigma2 in GRID}


class BaselineMenu(Menu):
    def checked(self, name: str, value: Any) -> Setting | None:
        return None if value is None else checked_baseline(value, pd.Index(GRID))


@dataclass(frozen=True, kw_only=True)
class SVMGrid(SlowDemo):
    """Nine SVMs against a baseline, with each interval beside the true difference."""

    baseline: Annotated[
        Setting | None,
        BaselineMenu("Baseline", "A (C, sigma2), or None for the lowest CV error.", NAMES),
    ] = None
    method: Annotated[str, TEST] = "paired"
    correction: Annotated[str, CORRECTION] = "none"
    n: Annotated[int, NumberMenu("Examples", "The size of the data set.", (300, 500, 1000))] = 500
    rule: ClassVar[Rule] = Rule(
        "the SVM with the lowest CV error is 0.1 points or more behind the true best",
        uses=("n",),
        n_stored=100,
        n_live=6,
    )

    @property
    def meets_rule(self) -> bool:
        fitted = self.opening()
        return bool(fitted.behind_best[fitted.winners].min() >= 0.001)

    @property
    def winners(self) -> np.ndarray:
        """The rows with the lowest cross-validation error. Ties are common."""
        means = self.fold_errors.mean(axis=1).round(12)
        return np.flatnonzero(means == means.min())

    @property
    def behind_best(self) -> np.ndarray:
        return self.true_errors - self.true_errors.min()

    @property
    def job_settings(self) -> Hashable:
        return self.seed, self.n

    def steps(self) -> Iterator[tuple[float, tuple[np.ndarray, np.ndarray] | None]]:
        errors, truths = np.empty((3, 3, 10)), np.empty((3, 3))
        # One kernel width a step. The seed gives each step the same data and the same folds.
        for column, sigma2 in enumerate(VALUES):
            part = svm_experiment(n=self.n, C=VALUES, sigma2=[sigma2], rng=self.seed)
            errors[:, column], truths[:, column] = part.scores.table.T, part.truth["cv"]
            if sigma2 != VALUES[-1]:
                yield (column + 1) / len(VALUES), None
        yield 1, (errors.reshape(len(GRID), -1), truths.ravel())

    @property
    def fold_errors(self) -> np.ndarray:
        return self.job.results[0]

    @property
    def true_errors(self) -> np.ndarray:
        """The mean true error of each SVM's fold models."""
        return self.job.results[1]

    @property
    def baseline_row(self) -> int:
        if self.baseline is None:
            return int(self.winners[0])
        return GRID.index(self.baseline)

    @property
    def rival_rows(self) -> np.ndarray:
        return np.delete(np.arange(len(GRID)), self.baseline_row)

    @cached_property
    def family(self) -> Family:
        return against_row(self.fold_errors, self.baseline_row, self.method, self.correction)

    @property
    def true_differences(self) -> np.ndarray:
        return self.true_errors[self.rival_rows] - self.true_errors[self.baseline_row]
