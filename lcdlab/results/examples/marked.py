"""A test set as the statistics see it: numbers only, with identical examples merged on request."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.metrics.behaviour import Behaviour, behaviour_of
from lcdlab.metrics.kinds import are_labels, has_classes, kinds_of
from lcdlab.metrics.metric import Metric
from lcdlab.metrics.ranking import roc_auc
from lcdlab.results.examples.checked import FEWEST_CHECKED, corrected, terms_of
from lcdlab.text import counted

FAR_APART = "examples far apart in time are independent, that nothing changes for good"


@dataclass(frozen=True, kw_only=True, eq=False)
class MarkedSet:
    """`columns[name]` has an array for each training run, which `metric.prepare` takes.

    `clusters` numbers each example's cluster from 0. A *unit* is what counts as independent: a
    cluster if there are clusters, and otherwise an example.

    In time order, `periods` numbers each example's time from 0. Once blocks of time have become
    the clusters, `crossing` numbers any clusters that run across them, as shops do, and then each
    one's part in each block. If the columns are a judge's marks, `checked[name]` has the trusted
    ones, with NaN where there is none.
    """

    metric: Metric
    truth: np.ndarray
    columns: Mapping[Hashable, Sequence[np.ndarray]]
    clusters: np.ndarray | None = None
    periods: np.ndarray | None = None
    crossing: tuple[np.ndarray, ...] = ()
    checked: Mapping[Hashable, np.ndarray] | None = None

    @property
    def n(self) -> int:
        return len(self.truth)

    @property
    def n_units(self) -> int:
        return self.n if self.clusters is None else int(self.clusters.max()) + 1

    @property
    def n_periods(self) -> int:
        return 0 if self.periods is None else int(self.periods.max()) + 1

    @cached_property
    def effective_units(self) -> float:
        """The number of equal units that would share the examples as evenly."""
        if self.clusters is None:
            return self.n
        return self.n / np.bincount(self.clusters)[self.clusters].mean()

    @cached_property
    def class_sizes(self) -> np.ndarray:
        return np.bincount(pd.factorize(self.truth)[0])

    @cached_property
    def units_of_rarest_class(self) -> int:
        """How many independent units hold an example of the class that is in the fewest."""
        if self.clusters is None:
            return int(self.class_sizes.min())
        pairs = pd.unique(pd.factorize(self.truth)[0] * self.n_units + self.clusters)
        return int(np.bincount(pairs // self.n_units).min())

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

    @cached_property
    def has_classes(self) -> bool:
        """Whether the score sets classes against each other, so that a rare one counts for much."""
        return has_classes(self.truth) if self.metric.takes == "anything" else self.metric.by_class

    @cached_property
    def has_labels(self) -> bool:
        """Whether the answers are labels or marks, so that every possible answer can be listed."""
        if self.metric.takes == "anything":
            return all(are_labels(self.truth, answers) for answers in self.all_columns())
        return self.metric.takes == "labels" or self.is_right_or_wrong

    @cached_property
    def behaviour(self) -> Behaviour:
        """The least smooth that the metric is on any model's answers."""
        found = (behaviour_of(self.metric, self.truth, runs[0]) for runs in self.columns.values())
        return max(found, key=list(Behaviour).index)

    def marks_of_share(self, name: Hashable) -> np.ndarray | None:
        """If a model's score is a share of some examples, a 0 or 1 for each of those."""
        answers = self.columns[name][0]
        if self.metric.out_of:
            counted = self.metric.out_of(self.truth, answers)
            return (answers == self.truth)[counted].astype(float)
        return answers if self.is_right_or_wrong else None

    @property
    def is_roc_auc(self) -> bool:
        return self.metric.prepare is roc_auc

    @cached_property
    def run_scores(self) -> dict[Hashable, np.ndarray]:
        if self.checked:
            terms = (terms_of(self.columns[name][0], marks) for name, marks in self.checked.items())
            return dict(
                zip(self.checked, (corrected(each).score[None] for each in terms), strict=True)
            )
        ones = np.ones(self.n)
        return {
            name: np.array([self.metric.prepare(self.truth, run)(ones) for run in runs])
            for name, runs in self.columns.items()
        }

    def all_columns(self) -> list[np.ndarray]:
        return [run for runs in self.columns.values() for run in runs]

    def only(self, names: Sequence[Hashable]) -> "MarkedSet":
        columns = {name: runs for name, runs in self.columns.items() if name in names}
        checked = self.checked and {name: self.checked[name] for name in columns}
        return replace(self, columns=columns, checked=checked)

    def rows(self, chosen: np.ndarray) -> "MarkedSet":
        """Only some of the examples, with their clusters and times numbered afresh."""

        def numbered(numbers: Any) -> Any:
            return None if numbers is None else np.unique(numbers[chosen], return_inverse=True)[1]

        return MarkedSet(
            metric=self.metric,
            truth=self.truth[chosen],
            columns={name: [run[chosen] for run in runs] for name, runs in self.columns.items()},
            clusters=numbered(self.clusters),
            periods=numbered(self.periods),
            checked=self.checked and {name: marks[chosen] for name, marks in self.checked.items()},
        )

    @property
    def is_enough(self) -> bool:
        """Whether a part of a test set still has a score, and something to show its spread."""
        n_checked = [np.isfinite(marks).sum() for marks in (self.checked or {}).values()]
        if self.n_units < 2 or self.n_periods == 1 or any(n < FEWEST_CHECKED for n in n_checked):
            return False
        if self.metric.by_class and len(self.class_sizes) < 2:
            return False
        return all(np.isfinite(scores).all() for scores in self.run_scores.values())

    def merged(self) -> tuple["MarkedSet", np.ndarray]:
        """One example of each kind, and how many are like it.

        Two classifiers on two classes make only eight kinds, however large the test set.
        """
        # A mean of losses no longer depends on the truth.
        arrays = self.all_columns() if self.metric.is_mean else [self.truth, *self.all_columns()]
        kind, example = kinds_of(*([] if self.clusters is None else [self.clusters]), *arrays)
        if len(example) > self.n / 4:
            return self, np.ones(self.n, dtype=np.int64)
        merged = MarkedSet(
            metric=self.metric,
            truth=self.truth[example],
            columns={name: [run[example] for run in runs] for name, runs in self.columns.items()},
            clusters=None if self.clusters is None else self.clusters[example],
        )
        return merged, np.bincount(kind)

    @property
    def independence(self) -> str:
        """What every method must assume about these examples."""
        text = f"the {'test examples' if self.clusters is None else 'clusters'} are independent"
        if self.periods is not None:
            text = FAR_APART
        return text + (", that the checked ones were picked at random" if self.checked else "")

    def __str__(self) -> str:
        text = counted(self.n, "test example")
        if self.clusters is not None:
            text += f" in {self.n_units:,} clusters"
        if self.periods is not None:
            text += " in time order" if self.clusters is None else ", in time order"
        if self.checked:
            counts = [int(np.isfinite(marks).sum()) for marks in self.checked.values()]
            up_to = f" to {max(counts):,}" if np.ptp(counts) else ""
            text += f", marked by a judge and with {min(counts):,}{up_to} checked"
        if self.has_runs:
            fewest, most = (f(map(len, self.columns.values())) for f in (min, max))
            runs = f"{most}" if fewest == most else f"{fewest} to {most}"
            text += f", with {runs} training runs each"
        return text


def are_marks(values: np.ndarray) -> bool:
    return bool(((values == 0) | (values == 1)).all())


def are_shares(columns: Sequence[np.ndarray]) -> bool:
    """Whether the scores are marks or part marks, as when several answers were averaged."""
    least, most = min(map(np.min, columns)), max(map(np.max, columns))
    return bool(least >= 0 and (most == 1 or most == 0))
