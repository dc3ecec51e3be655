"""Equally good rivals against one baseline, on one data set and on many."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, ClassVar

import numpy as np

from lcdlab.panels.common.demo import SlowDemo
from lcdlab.panels.common.examples import Rule
from lcdlab.panels.common.family import CONFIDENCE, CORRECTION, TEST, Family, against_row
from lcdlab.panels.common.settings import Slider
from lcdlab.studies.splits.rivals import pvalues_against_first, rival_fold_errors, summarise_family

RIVALS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 35, 40)
N_DATA_SETS, DATA_SETS_PER_STEP = 200, 20


@dataclass
class Contests:
    """Fold errors of shape (data sets, learners, folds), and what has been worked out from them."""

    errors: np.ndarray
    _pvalues: dict[str, np.ndarray] = field(default_factory=dict)
    _rows: dict[tuple[int, str, str], dict[str, float]] = field(default_factory=dict)

    def summary(self, n_rivals: int, method: str, correction: str) -> dict[str, float]:
        if method not in self._pvalues:
            self._pvalues[method] = pvalues_against_first(self.errors, method)
        if (key := (n_rivals, method, correction)) not in self._rows:
            pvalues, means = self._pvalues[method], self.errors[:, : n_rivals + 1].mean(axis=-1)
            self._rows[key] = summarise_family(pvalues[:, :n_rivals], means, correction, CONFIDENCE)
        return self._rows[key]


@dataclass(frozen=True, kw_only=True)
class ManyAlgorithms(SlowDemo):
    """Add equally good rivals: false alarms and the winner's optimism climb.

    This is the study of `many_rivals`: naive Bayes, 300 examples, 10-fold cross-validation.
    """

    n_rivals: Annotated[int, Slider("Rivals", "How many face the baseline.", RIVALS)] = 10
    correction: Annotated[str, CORRECTION] = "none"
    method: Annotated[str, TEST] = "paired"
    rule: ClassVar[Rule] = Rule(
        "with no adjustment, the data set on the left has a false alarm",
        uses=("n_rivals", "method"),
        n_stored=2000,
        n_live=100,
    )

    @property
    def meets_rule(self) -> bool:
        errors = next(self._data_sets())[: self.n_rivals + 1]
        return bool(against_row(errors, 0, self.method, "none").significant.any())

    @property
    def rate_if_independent(self) -> float:
        """The chance of any false alarm, if the tests were independent and exact."""
        return 1 - CONFIDENCE**self.n_rivals

    @property
    def sum_of_levels(self) -> float:
        return self.n_rivals * (1 - CONFIDENCE)

    def _data_sets(self) -> Iterator[np.ndarray]:
        return rival_fold_errors(
            "naive_bayes", RIVALS[-1] + 1, n=300, n_folds=10, n_trials=N_DATA_SETS, rng=self.seed
        )

    def steps(self) -> Iterator[tuple[float, Contests]]:
        found = []
        for errors in self._data_sets():
            found.append(errors)
            if len(found) % DATA_SETS_PER_STEP == 0:
                yield len(found) / N_DATA_SETS, Contests(np.array(found))

    @property
    def n_data_sets(self) -> int:
        return len(self.job.results.errors) if self.job.results else 0

    @cached_property
    def first(self) -> Family:
        """The comparisons on the first data set."""
        errors = self.job.results.errors[0, : self.n_rivals + 1]
        return against_row(errors, 0, self.method, self.correction)

    @property
    def counts(self) -> list[int]:
        """Numbers of rivals on the way to `n_rivals`."""
        return [*(count for count in RIVALS if count < self.n_rivals), self.n_rivals]

    def curve(self, column: str) -> np.ndarray:
        """A column of the table of `many_rivals`, at each of `counts`."""
        correction = "holm" if self.correction == "none" else self.correction
        summary = self.job.results.summary
        return np.array([summary(count, self.method, correction)[column] for count in self.counts])
