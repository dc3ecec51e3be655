"""Learners' scores on the splits of one data set."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from typing import Any, Self

import numpy as np
import pandas as pd

from lcdlab.metrics.names import label_for
from lcdlab.results.base import Results, check_direction
from lcdlab.results.counters import check_no_counter, known_to_be_results
from lcdlab.results.splits import saved
from lcdlab.results.splits.design import Design
from lcdlab.results.splits.failures import Failure, about_failures, failed_cells
from lcdlab.results.splits.scale import scale_of
from lcdlab.results.tables import as_table, check_no_gaps
from lcdlab.text import counted


class Scores(Results):
    """Scores of several learners on the same splits of one data set.

    Parameters
    ----------
    table : DataFrame or mapping
        A row for each split and a column for each learner. A NaN stands for a failed fit. A
        column that only numbers the rows, such as ``fold``, is refused.
    higher_is_better : bool
        True for a score such as accuracy, and False for an error.
    test_train_ratio : float, optional
        Test size over training size: 1/9 for 10-fold. It becomes part of the design, and is
        refused if the design says otherwise.
    design : Design, optional
        What is known about the splits.
    metric : str, default "score"
        What was measured.
    outcomes : mapping, optional
        ``outcomes[name][i]`` is True for each test example of split i that the learner got wrong.
    groups_checked : bool, default False
        Whether the splits were checked against the groups, and cut none. `evaluate` sets it.
    tuned : list, optional
        The learners that are known to have been tuned within each training set. `evaluate` sets it.
    failures : list of (learner, split, error), optional
        The fits that failed, as ``evaluate(..., error_score=)`` records them. Whatever the table
        holds for such a fit, it counts as `missing`, so its learner has no mean and no rank.

    Attributes
    ----------
    table, learners, means, metric, higher_is_better, missing, notes
        As for all results, which also have `len`, `select`, `==` and `save`. `means` leaves out
        any extra splits, which train on less data.
    design, outcomes, groups_checked, tuned, failures
        As given.

    Examples
    --------
    >>> import lcdlab as lab
    >>> table = {"svm": [0.90, 0.88, 0.92], "tree": [0.85, 0.86, 0.84]}
    >>> lab.Scores(table, higher_is_better=True, design=lab.Design.k_fold(3), metric="accuracy")
    2 learners on 3-fold cross-validation: accuracy, where higher is better.
           mean  lowest  highest
    svm  0.9000  0.8800   0.9200
    tree 0.8500  0.8400   0.8600
    """

    rows, row_noun = "splits", "split"
    if_missing = "Mend the failed fit, or compare other learners."
    if_numbered = "The splits are described by design, as in design=Design.k_fold(5, n_repeats=2)."
    saved_as = saved.FORMAT

    def __init__(
        self,
        table: Any,
        *,
        higher_is_better: bool,
        test_train_ratio: float | None = None,
        design: Design | None = None,
        metric: str = "score",
        outcomes: Mapping[Hashable, tuple[np.ndarray, ...]] | None = None,
        groups_checked: bool = False,
        tuned: Iterable[Hashable] = (),
        failures: Iterable[tuple[Hashable, int, str]] = (),
    ) -> None:
        self.higher_is_better = check_direction(higher_is_better)
        self.table = as_table(table, self.row_noun)
        if isinstance(table, Mapping):
            check_no_gaps(table, self.table.index)
        check_no_counter(zip(self.learners, self.table.to_numpy().T, strict=True), self.if_numbered)
        self.design = design or Design(n_splits=len(self))
        self._check_design()
        if test_train_ratio is not None:
            self.test_train_ratio = test_train_ratio
        tuned = list(tuned)
        self.failures = tuple(Failure(*failure) for failure in failures)
        self.check_known([*tuned, *(failure.learner for failure in self.failures)])
        self.tuned = tuple(name for name in self.learners if name in tuned)
        self.metric = label_for(metric, self.measured.to_numpy(), self.higher_is_better)
        self.outcomes = None if outcomes is None else dict(outcomes)
        self.groups_checked = groups_checked

    @property
    def test_train_ratio(self) -> float | None:
        """Test size over training size, as the design knows it."""
        return self.design.test_train_ratio

    @test_train_ratio.setter
    def test_train_ratio(self, ratio: float | None) -> None:
        self.design = replace(self.design, test_train_ratio=ratio)

    @property
    def measured(self) -> pd.DataFrame:
        """The table, with NaN in place of the stand-in for each failed fit."""
        if not self.failures:
            return self.table
        return self.table.mask(failed_cells(self.failures, self.table))

    @property
    def means(self) -> pd.Series:
        return self._main_rows.mean(skipna=False).rename(self.metric)

    @property
    def are_runs(self) -> bool:
        """Whether the rows are labelled as runs, with nothing to say that their splits differ."""
        design = self.design
        return self.table.index.names[-1] == "run" and not (design.n_folds or design.test_sizes)

    @property
    def has_design(self) -> bool:
        """Whether the source or the caller said how the data were split."""
        design = self.design
        known = design.test_train_ratio or design.n_disjoint or design.has_extra_splits
        return bool(known) and not self.are_runs

    def describe_rows(self) -> str:
        if self.has_design:
            return str(self.design)
        return f"{counted(len(self), 'run' if self.are_runs else 'row')} of unstated design"

    def layout(self, names: Iterable[Hashable]) -> Design:
        self._check_design()
        values, sizes = self.measured.to_numpy(), self.design.test_sizes
        return self.design.scored_on(scale_of(values, self.metric, self.higher_is_better, sizes))

    def to_fields(self) -> dict[str, Any]:
        self._check_design()
        return saved.to_fields(**self._arguments())

    @classmethod
    @known_to_be_results()
    def from_fields(cls, fields: dict[str, Any]) -> Self:
        return cls(**saved.from_fields(fields))

    def _data(self) -> dict[str, Any]:
        return super()._data() | {"tuned": self.tuned, "failures": self.failures}

    def _with_only(self, names: list[Hashable]) -> Self:
        table = self.table.iloc[:, self._columns_of(names)]
        outcomes = {name: each for name, each in (self.outcomes or {}).items() if name in names}
        changes: dict[str, Any] = {"table": table, "outcomes": outcomes or None}
        changes["tuned"] = [name for name in self.tuned if name in names]
        changes["failures"] = [failure for failure in self.failures if failure.learner in names]
        return type(self)(**self._arguments() | changes)

    def _arguments(self) -> dict[str, Any]:
        return {
            "table": self.table,
            "higher_is_better": self.higher_is_better,
            "design": self.design,
            "metric": self.metric,
            "outcomes": self.outcomes,
            "groups_checked": self.groups_checked,
            "tuned": self.tuned,
            "failures": self.failures,
        }

    def _contents(self) -> dict[str, Any]:
        return super()._contents() | {
            "design": self.design,
            "row numbers": self.design.splits,
            "check of the groups": self.groups_checked,
            "record of tuning": [name in self.tuned for name in self.learners],
            "failures": [
                [(split, error) for learner, split, error in self.failures if learner == name]
                for name in self.learners
            ],
            "outcomes": [(self.outcomes or {}).get(name) for name in self.learners],
        }

    def _check_design(self) -> None:
        """Again before each use, since the table and the design can both be replaced."""
        if self.design.n_splits != len(self):
            raise ValueError(
                f"The design has {self.design.n_splits} splits, but the table has {len(self)} "
                "rows. Each row must be one split. To use some of the splits, build a new Scores "
                "from them."
            )

    @property
    def _main_rows(self) -> pd.DataFrame:
        fits = len(self) == self.design.n_splits
        return self.measured.iloc[self.design.main_splits] if fits else self.measured

    def _parts(self) -> tuple[str, pd.DataFrame, Iterable[str]]:
        table, notes = self.shown_as.sign * self._main_rows, (*self.notes, *self.shown_as.notes)
        notes += tuple(about_failures(self.failures))
        if extra := len(self) - len(table):
            notes += (f"Not counted here: {extra:,} extra splits, which train on less data.",)
        summary = {"mean": table.mean(skipna=False)}
        if len(table) > 1:
            summary |= {"lowest": table.min(), "highest": table.max()}
        return self.heading, pd.DataFrame(summary), notes
