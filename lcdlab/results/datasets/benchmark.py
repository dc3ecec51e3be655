"""Learners' scores on many data sets: the results whose rows are data sets."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Self

import numpy as np
import pandas as pd

from lcdlab.metrics.names import label_for
from lcdlab.results.base import Results, check_direction
from lcdlab.results.counters import check_no_counter, known_to_be_results
from lcdlab.results.json_files import (
    SavedFormat,
    axis_from_json,
    axis_to_json,
    label_from_json,
    label_to_json,
)
from lcdlab.results.splits.scores import Scores
from lcdlab.results.tables import as_table
from lcdlab.text import listed

PARTS_OF_A_DATA_SET = {"split", "fold", "repeat", "run", "seed"}
AVERAGE_FIRST = (
    "Folds and runs of one data set are not further data sets. Average them first, as "
    "Benchmark.from_scores does."
)


class Benchmark(Results):
    """Scores of several learners on the same data sets, with one score for each data set.

    `interval`, `compare`, `compare_all`, `best_set`, `friedman` and `posterior` take it.

    Parameters
    ----------
    table : DataFrame or mapping
        A row for each data set and a column for each learner. A NaN is a missing result. A
        column that only numbers the rows is refused.
    higher_is_better : bool
        True for a score such as accuracy, and False for an error.
    metric : str, default "score"
        What was measured.

    Attributes
    ----------
    table, learners, means, metric, higher_is_better, missing, notes
        As for all results, which also have `len`, `select`, `==` and `save`.

    Notes
    -----
    Conclusions are about the learners on problems like these. The data sets must be independent
    of each other, so several versions of one data set belong in one row.

    Examples
    --------
    >>> import lcdlab as lab
    >>> table = {"forest": [0.95, 0.71, 0.88], "tree": [0.93, 0.64, 0.89]}
    >>> lab.Benchmark(table, higher_is_better=True, metric="accuracy")
    2 learners on 3 data sets: accuracy, where higher is better.
            median  lowest  highest
    forest  0.8800  0.7100   0.9500
    tree    0.8900  0.6400   0.9300
    """

    rows, row_noun = "datasets", "data set"
    if_missing = (
        "Fill that in, or build a Benchmark from the other rows and say so: leaving out the data "
        "sets that a learner failed on flatters it."
    )
    if_numbered = f"Each row must be a different data set. {AVERAGE_FIRST}"
    saved_as = SavedFormat(
        "lcdlab benchmark results", version=1, holds="benchmark results", reader="read_benchmark"
    )

    def __init__(self, table: Any, *, higher_is_better: bool, metric: str = "score") -> None:
        self.higher_is_better = check_direction(higher_is_better)
        if isinstance(table, Scores):
            raise TypeError(f"A Benchmark needs a row for each data set. {AVERAGE_FIRST}")
        self.table = as_table(table, self.row_noun)
        _check_datasets(self.table)
        check_no_counter(zip(self.learners, self.table.to_numpy().T, strict=True), self.if_numbered)
        self.metric = label_for(metric, self.table.to_numpy(), self.higher_is_better)

    @classmethod
    def from_scores(cls, scores: Mapping[Hashable, Scores]) -> Self:
        """A benchmark of each learner's mean score over the splits of each data set.

        Parameters
        ----------
        scores : mapping
            ``{data set's name: Scores}``, all with one metric. A learner that is absent from a
            data set, or that failed on any of its splits, has a missing result there.

        Returns
        -------
        Benchmark

        Examples
        --------
        >>> import lcdlab as lab
        >>> iris = lab.Scores({"a": [1.0, 0.5], "b": [0.5, 0.5]}, higher_is_better=True)
        >>> wine = lab.Scores({"a": [0.25, 0.75], "b": [1.0, 1.0]}, higher_is_better=True)
        >>> lab.Benchmark.from_scores({"iris": iris, "wine": wine}).table
                 a    b
        iris  0.75  0.5
        wine  0.50  1.0
        """
        given = list(scores.values()) if isinstance(scores, Mapping) else []
        if not given or not all(isinstance(each, Scores) for each in given):
            raise TypeError(f"from_scores takes {{data set's name: Scores}}, not {scores!r:.60}.")
        kinds = {(s.shown_as.name, s.higher_is_better): name for name, s in scores.items()}
        if len(kinds) > 1:
            found = listed(
                f"{name!r} has {scores[name].metric} ({'higher' if higher else 'lower'} is better)"
                for (_, higher), name in kinds.items()
            )
            raise ValueError(f"Every data set needs the same metric, but {found}.")
        means = [each.means for each in given]
        table = pd.DataFrame(means).set_axis(pd.Index(list(scores), tupleize_cols=False))
        with known_to_be_results():
            return cls(table, higher_is_better=given[0].higher_is_better, metric=given[0].metric)

    @known_to_be_results()
    def some_rows(self, chosen: np.ndarray) -> Self | None:
        """The data sets where `chosen` is True, or None if they are too few to be compared."""
        if chosen.sum() < 2:
            return None
        return type(self)(
            self.table[chosen], higher_is_better=self.higher_is_better, metric=self.metric
        )

    def to_fields(self) -> dict[str, Any]:
        return {
            "metric": self.metric,
            "higher_is_better": self.higher_is_better,
            "learners": axis_to_json(self.table.columns),
            "datasets": axis_to_json(self.table.index),
            "scores": [list(map(label_to_json, row)) for row in self.table.to_numpy()],
        }

    @classmethod
    @known_to_be_results()
    def from_fields(cls, fields: dict[str, Any]) -> Self:
        table = pd.DataFrame([list(map(label_from_json, row)) for row in fields["scores"]])
        table.index = axis_from_json(fields["datasets"])
        table.columns = axis_from_json(fields["learners"])
        return cls(table, higher_is_better=fields["higher_is_better"], metric=fields["metric"])

    def _with_only(self, names: list[Hashable]) -> Self:
        table = self.table.iloc[:, self._columns_of(names)]
        return type(self)(table, higher_is_better=self.higher_is_better, metric=self.metric)

    def _parts(self) -> tuple[str, pd.DataFrame, Iterable[str]]:
        known = self.shown_as.sign * self.table.where(np.isfinite(self.table))
        summary = {"median": known.median(), "lowest": known.min(), "highest": known.max()}
        gaps = [f"{name} has no result on {listed(sets)}." for name, sets in self.missing.items()]
        return self.heading, pd.DataFrame(summary), (*gaps, *self.notes, *self.shown_as.notes)


def check_benchmark(benchmark: Any) -> None:
    if not isinstance(benchmark, Benchmark):
        raise TypeError(
            f"This takes a Benchmark, with a row for each data set, not {type(benchmark).__name__}."
        )


def _check_datasets(table: pd.DataFrame) -> None:
    datasets = table.index
    if datasets.has_duplicates:
        repeated = listed(datasets[datasets.duplicated()].unique())
        raise ValueError(f"There are several rows for {repeated}. {AVERAGE_FIRST}")
    for heading in (*datasets.names, *table.columns):
        if str(heading).lower() in PARTS_OF_A_DATA_SET:
            raise ValueError(f"The rows are labelled by {heading!r}. {AVERAGE_FIRST}")
