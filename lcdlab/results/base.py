"""What `Scores`, `Predictions` and `Benchmark` share."""

import json
from collections.abc import Hashable, Iterable, Mapping, Sequence
from os import PathLike
from types import MappingProxyType
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from lcdlab.checks import option
from lcdlab.metrics.names import MetricName, name_of
from lcdlab.results.counters import known_to_be_results
from lcdlab.results.json_files import SavedFormat, as_json, json_path
from lcdlab.text import Shown, counted, listed
from lcdlab.writing import write_files


class Results(Shown):
    """Several learners' results on the same splits, examples or data sets.

    Attributes
    ----------
    table : DataFrame
        A row for each split, example or data set, and a column for each learner.
    learners : list
        Their names, in the table's order.
    means : Series
        Each learner's score over all the rows.
    metric, higher_is_better : str, bool
        What was measured, and which way is better.
    missing : dict
        Maps each learner that lacks a result to the rows that it has none on.
    notes : tuple of str
        How a reader understood its source. They are neither compared nor saved.
    where : mapping
        The reader's `where` filter: each column, with the values whose rows were kept, as text.
        Reports state it. It is saved, but not compared.

    Examples
    --------
    >>> import lcdlab as lab
    >>> results = lab.Benchmark({"a": [0.5, 1.0], "b": [0.5, 0.5]}, higher_is_better=True)
    >>> len(results), results.learners, results.means.to_dict()
    (2, ['a', 'b'], {'a': 0.75, 'b': 0.5})
    """

    rows: ClassVar[str]  # "splits", "examples" or "datasets"
    row_noun: ClassVar[str]
    learner_noun: ClassVar[str] = "learner"
    if_missing: ClassVar[str] = ""  # What to do about a missing result.
    if_numbered: ClassVar[str]  # What else to do about a column that numbers the rows.
    saved_as: ClassVar[SavedFormat]

    table: pd.DataFrame
    metric: str
    higher_is_better: bool
    notes: tuple[str, ...] = ()
    where: Mapping[str, list[str]] = MappingProxyType({})

    _properties = (
        *("rows", "metric", "higher_is_better", "learners"),
        *("means", "missing", "where", "notes", "table"),
    )

    @property
    def learners(self) -> list[Hashable]:
        return list(self.table.columns)

    @property
    def names(self) -> list[Hashable]:
        """The same as `learners`. Students' saved notebooks use this name."""
        return self.learners

    @property
    def means(self) -> pd.Series:
        return self.table.mean(skipna=False).rename(self.metric)

    @property
    def measured(self) -> pd.DataFrame:
        """The table, with NaN in place of any stand-in for a score."""
        return self.table

    @property
    def missing(self) -> dict[Hashable, list[Hashable]]:
        gaps, learners = ~np.isfinite(self.measured.to_numpy()), self.learners
        return {
            learners[column]: self.table.index[gaps[:, column]].tolist()
            for column in np.flatnonzero(gaps.any(axis=0))
        }

    def __len__(self) -> int:
        return len(self.table)

    def select(self, names: Iterable[Hashable]) -> Self:
        """The same results for some of the learners, in the order given.

        Parameters
        ----------
        names : list
            The learners to keep. Choose them without looking at their scores, or the tests that
            follow will not allow for the choice.

        Returns
        -------
        Scores, Predictions or Benchmark
            Of the same kind, with the same rows, design, clusters and runs.

        Examples
        --------
        >>> import lcdlab as lab
        >>> table = {"svm": [0.9, 0.8], "bayes": [0.8, 0.8], "tree": [0.7, 0.6]}
        >>> lab.Scores(table, higher_is_better=True).select(["tree", "svm"]).learners
        ['tree', 'svm']
        """
        if isinstance(names, str) or not isinstance(names, Iterable):
            raise TypeError(f"select takes a list of names, as in select([{names!r}]).")
        names = list(names)
        if not names:
            raise ValueError("select needs the name of at least one learner.")
        self.check_known(names)
        check_unique(pd.Index(names, tupleize_cols=False))
        with known_to_be_results():
            selected = self._with_only(names)
        selected.notes, selected.where = self.notes, dict(self.where)
        return selected

    def save(self, path: str | PathLike[str]) -> None:
        """Write a JSON file that this kind's reader, such as `read_scores`, reads back equal.

        Parameters
        ----------
        path : str or Path
            Where to write. An existing file is replaced, but only once the new one is complete.
            What would not read back equal, such as a function as the metric, is refused first.

        Examples
        --------
        >>> import lcdlab as lab, pathlib, tempfile
        >>> scores = lab.Scores({"a": [0.9, 0.8], "b": [0.7, 0.8]}, higher_is_better=True)
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     scores.save(pathlib.Path(folder, "scores.json"))
        ...     lab.read_scores(pathlib.Path(folder, "scores.json")) == scores
        True
        """
        path = json_path(path)
        where = {"where": dict(self.where)} if self.where else {}
        content = as_json(self.saved_as, self.to_fields() | where)
        if changed := self._differences(self.from_fields(json.loads(content))):
            raise ValueError(
                f"Nothing was saved, because the {listed(changed)} would not read back the same. "
                f"Build a new {type(self).__name__}, with names and labels that are text or "
                "numbers."
            )
        write_files({path: content})

    def __eq__(self, other: object) -> bool:
        """The same in every part, and in the same order. Missing results equal each other."""
        if not isinstance(other, Results) or other.rows != self.rows:
            return NotImplemented
        return not self._differences(other)

    def check_known(self, names: Iterable[Hashable]) -> None:
        """Refuse a name that is not one of the learners."""
        known = set(self.learners)
        if unknown := [x for x in names if not isinstance(x, Hashable) or x not in known]:
            choices = listed(map(repr, self.learners), "or")
            raise ValueError(f"There is no learner {unknown[0]!r}. Choose from {choices}.")

    def check_complete(self, names: Sequence[Hashable]) -> None:
        """Refuse to judge a learner that is unknown or lacks a result, or a doubtful direction."""
        self.check_known(names)
        if None in names:
            raise ValueError("None cannot name a learner, since it means 'no winner'. Use 'None'.")
        self._check_sign()
        missing = self.missing
        for name in names:
            if rows := missing.get(name):
                raise ValueError(
                    f"Learner {name!r} has no result on {self.row_noun} {listed(rows)}. "
                    f"{self.if_missing}"
                )

    def scores_of(self, names: Sequence[Hashable]) -> np.ndarray:
        """The table's numbers, with a row for each of these learners."""
        return self.measured.to_numpy().T[self._columns_of(names)]

    def layout(self, names: Sequence[Hashable]) -> Any:
        """What a method must know about the rows, to compare these learners."""
        return self

    @property
    def shown_as(self) -> MetricName:
        """How the scores are put into words."""
        return name_of(self.metric)

    @property
    def shows_a_loss(self) -> bool:
        """Whether lower is better for the metric as it is shown."""
        return self.shown_as.is_negated or not self.higher_is_better

    @property
    def direction(self) -> str:
        return "lower" if self.shows_a_loss else "higher"

    @property
    def heading(self) -> str:
        """What these results are, in a sentence."""
        return (
            f"{counted(len(self.learners), self.learner_noun)} on {self.describe_rows()}: "
            f"{self.shown_as.name}, where {self.direction} is better."
        )

    def describe_rows(self) -> str:
        """As in "10-fold cross-validation" or "20 data sets"."""
        return counted(len(self), self.row_noun)

    def describe_filter(self) -> str:
        """As in "the rows where script is 'plain'", or "" if they were read without `where`."""
        parts = [f"{name} is {' or '.join(map(repr, kept))}" for name, kept in self.where.items()]
        return f"the rows where {' and '.join(parts)}" if parts else ""

    def to_fields(self) -> dict[str, Any]:
        """The fields of the saved file."""
        raise NotImplementedError

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> Self:
        """The results that a saved file's fields describe."""
        raise NotImplementedError

    def _check_sign(self) -> None:
        """A negated loss that is read the wrong way round would let the worst learner win."""
        if not self.shown_as.is_negated:
            return
        if not self.higher_is_better:
            raise ValueError(
                f"{self.metric} is minus the {self.shown_as.name}, so higher is better. Pass "
                f"{option('higher_is_better', True)}."
            )
        if (self.means > 0).any():
            raise ValueError(
                f"{self.metric} is never positive, but these scores are. If they are the "
                f"{self.shown_as.name} itself, pass {option('higher_is_better', False)}."
            )

    def _columns_of(self, names: Sequence[Hashable]) -> list[int]:
        """Positions, since pandas would read names such as True or (1, 2) in other ways."""
        column = {name: position for position, name in enumerate(self.learners)}
        return [column[name] for name in names]

    def _with_only(self, names: list[Hashable]) -> Self:
        raise NotImplementedError

    def _contents(self) -> dict[str, Any]:
        """What `==` compares besides the metric and the names, under a word for each part."""
        return {f"{self.row_noun}s' labels": self.table.index, "scores": self.table.to_numpy(float)}

    def _differences(self, other: "Results") -> list[str]:
        mine, theirs = (
            {
                "direction": each.higher_is_better,
                "metric": each.metric,
                "learners' names": pd.Index(each.learners, dtype=object, tupleize_cols=False),
                **each._contents(),
            }
            for each in (self, other)
        )
        return [part for part in mine if not _same(mine[part], theirs[part])]


def check_kind(results: Any) -> None:
    if not isinstance(results, Results):
        raise TypeError(
            f"The results must be a Scores, Predictions or Benchmark, not {type(results).__name__}"
            ". For a row per split, use evaluate, read_scores or Scores(table, higher_is_better="
            "True, test_train_ratio=1/9). For a row per example, use Predictions. For a row per "
            "data set, use Benchmark."
        )


def check_direction(higher_is_better: Any) -> bool:
    if not isinstance(higher_is_better, bool | np.bool_):
        raise TypeError(
            "higher_is_better must be True (as for accuracy) or False (as for error), "
            f"not {higher_is_better!r}."
        )
    return bool(higher_is_better)


def check_unique(learners: pd.Index) -> None:
    if learners.has_duplicates:
        repeated = learners[learners.duplicated()].unique()
        raise ValueError(f"Each learner needs its own name; repeated: {listed(repeated)}.")


def _same(a: Any, b: Any) -> bool:
    """For arrays of any lengths, nested in lists and mappings."""
    if isinstance(a, dict) and isinstance(b, dict):
        return list(a) == list(b) and all(map(_same, a.values(), b.values()))
    if all(isinstance(x, Sequence) and not isinstance(x, str) for x in (a, b)):
        return len(a) == len(b) and all(map(_same, a, b))
    if isinstance(a, pd.Index):
        return a.equals(b)
    are_floats = all(isinstance(x, np.ndarray) and x.dtype.kind == "f" for x in (a, b))
    return np.array_equal(a, b, equal_nan=are_floats)
