"""Fit one learner on one split, and score it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import is_classifier
from sklearn.compose import ColumnTransformer, make_column_selector
from sklearn.utils import get_tags
from sklearn.utils.multiclass import type_of_target

from lcdlab.fitting.inner_splits import GroupsAtRisk, fit_with_groups, needs_groups
from lcdlab.fitting.seeding import seeded_copy
from lcdlab.fitting.splitting import about_missing_classes
from lcdlab.frames import as_pandas
from lcdlab.results.splits.failures import Failure
from lcdlab.results.splits.row_numbers import Split, count_rows


@dataclass(frozen=True)
class Fit:
    """A learner on a split. With `records_failures`, an error is a result and is not raised."""

    name: Hashable
    learner: Any
    number: int
    split: Split
    seed: int
    records_failures: bool = False

    def scores(self, X: Any, y: Any, groups: Any, scorers: Sequence[Any]) -> list[Any]:
        """For each scorer, a score or a `Failure`. The scorer None marks each test example."""
        try:
            model, X_test = self._fitted(X, y, groups)
        except GroupsAtRisk as error:  # A fault in the call, and not bad luck in one fit.
            raise ValueError(f"Learner {self.name!r} cannot be used with groups. {error}") from None
        except Exception as error:
            return [self._failed(error, y, groups)] * len(scorers)
        scores = []
        for scorer in scorers:
            try:
                scores.append(_score(model, X_test, _take(y, self.split[1]), scorer))
            except Exception as error:
                scores.append(self._failed(error, y, groups))
        return scores

    def _fitted(self, X: Any, y: Any, groups: Any) -> tuple[Any, Any]:
        """The model, and the test examples in the form that it takes."""
        train, test = self.split
        model = seeded_copy(self.learner, self.seed)
        if hasattr(X, "columns") and _needs_pandas(model):
            X = as_pandas(X)
        X_train, X_test = _take(X, train), _take(X, test)
        if hasattr(model, "__sklearn_tags__") and get_tags(model).input_tags.pairwise:
            X_train, X_test = _take_columns(X_train, train), _take_columns(X_test, train)
        y_train = _take(y, train)
        if groups is None:
            model.fit(X_train, y_train)
        else:
            stratify = classifies(model) and type_of_target(y) in ("binary", "multiclass")
            fit_with_groups(model, X_train, y_train, _take(groups, train), stratify=stratify)
        return model, X_test

    def _failed(self, error: Exception, y: Any, groups: Any) -> Failure:
        problem = f"{type(error).__name__}: {error}"
        if groups is None and needs_groups(self.learner):
            problem += " Pass groups to evaluate."
        elif classifies(self.learner):
            problem += about_missing_classes(y, self.split)
        if self.records_failures:
            return Failure(self.name, self.number, problem)
        where = f"Learner {self.name!r} failed on split {self.number}"
        raise ValueError(f"{where}: {problem}") from error


def _score(model: Any, X: Any, y: Any, scorer: Any) -> Any:
    if scorer is None:
        # With several labels an example, it is wrong if any of them is.
        labels = np.asarray(y).reshape(count_rows(y), -1)
        return (np.asarray(model.predict(X)).reshape(labels.shape) != labels).any(axis=1)
    score = float(scorer(model, X, y))
    if not np.isfinite(score):
        raise ValueError(f"its score is {score}.")
    return score


def classifies(learner: Any) -> bool:
    try:
        return is_classifier(learner)
    except AttributeError:  # It, or a learner within it, has no scikit-learn tags.
        return False


def _needs_pandas(learner: Any) -> bool:
    """scikit-learn's make_column_selector takes no other kind of table."""
    parts = learner.get_params().values() if hasattr(learner, "get_params") else ()
    return any(
        isinstance(columns, make_column_selector)
        for part in parts
        if isinstance(part, ColumnTransformer)
        for *_, columns in part.transformers
    )


def _take(values: Any, rows: np.ndarray) -> Any:
    if values is None:
        return None
    if not hasattr(values, "shape"):
        return [values[row] for row in rows.tolist()]
    is_array = isinstance(values, np.ndarray) or not hasattr(values, "take")
    return values[rows] if is_array else values.take(rows)


def _take_columns(X: Any, columns: np.ndarray) -> Any:
    if isinstance(X, pd.DataFrame):
        return X.iloc[:, columns]
    return (np.asarray(X) if isinstance(X, list) else X)[:, columns]
