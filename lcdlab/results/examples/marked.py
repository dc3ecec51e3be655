"""A test set as the statistics see it: numbers only, with identical examples merged on request."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from lcdlab.metrics.metric import Metric
from lcdlab.metrics.ranking import roc_auc
from lcdlab.text import counted


@dataclass(frozen=True, kw_only=True, eq=False)
class MarkedSet:
    """`columns[name]` has an array for each training run, which `metric.prepare` takes.

    `clusters` numbers each example's cluster from 0. A *unit* is what counts as independent: a
    cluster if there are clusters, and otherwise an example.
    """

    metric: Metric
    truth: np.ndarray
    columns: Mapping[Hashable, Sequence[np.ndarray]]
    clusters: np.ndarray | None = None

    @property
    def n(self) -> int:
        return len(self.truth)

    @property
    def n_units(self) -> int:
        return self.n if self.clusters is None else int(self.clusters.max()) + 1

    @cached_property
    def units_of_rarest_class(self) -> int:
        """How many independent units hold an example of the class that is in the fewest."""
        classes = pd.factorize(self.truth)[0]
        if self.clusters is not None:
            classes = pd.unique(classes * self.n_units + self.clusters) // self.n_units
        return int(np.unique(classes, return_counts=True)[1].min())

    @property
    def has_runs(self) -> bool:
        return any(len(runs) > 1 for runs in self.columns.values())

    @property
    def with_one_run(self) -> list[Hashable]:
        """The models that have a single run, where others have several."""
        single = [name for name, runs in self.columns.items() if len(runs) == 1]
        return single if self.has_runs else []

    @cached_property
    def is_right_or_wrong(self) -> bool:
        """Whether the score is the mean of a 0 or 1 for each example."""
        return self.metric.is_mean and all(map(are_marks, self.all_columns()))

    @property
    def is_roc_auc(self) -> bool:
        return self.metric.prepare is roc_auc

    @cached_property
    def run_scores(self) -> dict[Hashable, np.ndarray]:
        ones = np.ones(self.n)
        return {
            name: np.array([self.metric.prepare(self.truth, run)(ones) for run in runs])
            for name, runs in self.columns.items()
        }

    def all_columns(self) -> list[np.ndarray]:
        return [run for runs in self.columns.values() for run in runs]

    def only(self, names: Sequence[Hashable]) -> "MarkedSet":
        columns = {name: runs for name, runs in self.columns.items() if name in names}
        return MarkedSet(
            metric=self.metric, truth=self.truth, columns=columns, clusters=self.clusters
        )

    def merged(self) -> tuple["MarkedSet", np.ndarray]:
        """One example of each kind, and how many are like it.

        Two classifiers on two classes make only eight kinds, however large the test set.
        """
        kind = np.zeros(self.n, dtype=np.int64) if self.clusters is None else self.clusters
        # A mean of losses no longer depends on the truth.
        arrays = self.all_columns() if self.metric.is_mean else [self.truth, *self.all_columns()]
        for array in arrays:
            for column in array.reshape(self.n, -1).T:
                codes, distinct = pd.factorize(column)
                kind, kinds = pd.factorize(kind * len(distinct) + codes)
                if len(kinds) > self.n / 4:
                    return self, np.ones(self.n, dtype=np.int64)
        example = np.empty(len(kinds), dtype=np.int64)
        example[kind] = np.arange(self.n)
        merged = MarkedSet(
            metric=self.metric,
            truth=self.truth[example],
            columns={name: [run[example] for run in runs] for name, runs in self.columns.items()},
            clusters=None if self.clusters is None else self.clusters[example],
        )
        return merged, np.bincount(kind)

    def __str__(self) -> str:
        text = counted(self.n, "test example")
        if self.clusters is not None:
            text += f" in {self.n_units:,} clusters"
        if self.has_runs:
            fewest, most = (f(map(len, self.columns.values())) for f in (min, max))
            runs = f"{most}" if fewest == most else f"{fewest} to {most}"
            text += f", with {runs} training runs each"
        return text


def are_marks(values: np.ndarray) -> bool:
    return bool(((values == 0) | (values == 1)).all())
