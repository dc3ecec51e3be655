"""Two learners that differ on every data set, yet are exactly equal in expectation."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import joblib
import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, clone, is_regressor
from sklearn.frozen import FrozenEstimator
from sklearn.utils import RegressorTags, Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from lcdlab.checks import check_choice
from lcdlab.data.segments import N_SEGMENTS, SEGMENTS
from lcdlab.fitting.evaluating import check_learners
from lcdlab.studies.learners import LeastSquares, NaiveBayes, NearestNeighbor

NAMED_LEARNERS = {
    "naive_bayes": NaiveBayes,
    "nearest_neighbor": NearestNeighbor,
    "least_squares": LeastSquares,
}


class Twin(ClassifierMixin, BaseEstimator):
    """`estimator`, shown the segments and one `half` (0 or 1) of the irrelevant attributes.

    An odd attribute at the end goes to neither half. The segments named in `hidden` are withheld.
    On a `Population`, an audit shows it every column but those `hidden`, and coins of its own.
    """

    def __init__(self, estimator: Any, half: int = 0, hidden: str | Sequence[Any] = "") -> None:
        self.estimator = estimator
        self.half = half
        self.hidden = hidden

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        if predicts_numbers(self.estimator):
            tags.estimator_type, tags.classifier_tags = "regressor", None
            tags.regressor_tags = RegressorTags()
        return tags

    def columns(self, n_attributes: int) -> np.ndarray:
        if not isinstance(self.hidden, str):
            raise ValueError(
                "A handicap that lists columns is for audit(world=Population(X, y)). On LCD data, "
                "name the segments, as in handicap='e'."
            )
        if n_attributes < N_SEGMENTS:
            raise ValueError(f"Twins need LCD data, with 7 or more columns, not {n_attributes}.")
        each = (n_attributes - N_SEGMENTS) // 2
        segments = [column for column, name in enumerate(SEGMENTS) if name not in self.hidden]
        return np.array([*segments, *(N_SEGMENTS + self.half * each + np.arange(each))])

    def fit(self, X: Any, y: Any) -> Self:
        X = validate_data(self, X, accept_sparse="csr")
        self.estimator_ = clone(self.estimator).fit(X[:, self.columns(X.shape[1])], y)
        self.classes_ = np.unique(y)
        return self

    def predict(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        X = validate_data(self, X, accept_sparse="csr", reset=False)
        return self.estimator_.predict(X[:, self.columns(X.shape[1])])


def twins(learner: Any, *, handicap: str | Sequence[Any] = "") -> dict[str, Twin]:
    """One learner given the first half of the irrelevant attributes, and again given the second.

    By symmetry their expected errors are equal, so every significant difference is a false alarm.
    An `audit` on a `Population` makes the irrelevant attributes: five coin tosses for each twin.

    Parameters
    ----------
    learner : {"naive_bayes", "nearest_neighbor", "least_squares"} or estimator
        The named ones, which tell two classes apart, run far faster in an `audit`.
    handicap : str or list, optional
        What to hide from the second twin: segments, such as "e", or a list of a population's
        columns. The two then differ, which shows power.

    Returns
    -------
    dict
        ``{"twin A": estimator, "twin B": estimator}``, for `evaluate` or `audit`.

    Examples
    --------
    >>> import lcdlab as lab
    >>> list(lab.twins("nearest_neighbor"))
    ['twin A', 'twin B']
    """
    learner = as_estimator(learner, needs_classifier=False)
    if isinstance(handicap, list | tuple | range | np.ndarray | pd.Index):
        handicap = tuple(handicap) or ""
    elif not isinstance(handicap, str) or not set(handicap) < set(SEGMENTS):
        raise ValueError(
            "handicap must be some of the letters a to g, or a list of a population's columns, "
            f"not {handicap!r}."
        )
    return {"twin A": Twin(clone(learner), 0), "twin B": Twin(clone(learner), 1, handicap)}


def unwrapped(learner: Any) -> Any:
    return learner.estimator if type(learner) is Twin else learner


def predicts_numbers(learner: Any) -> bool:
    return hasattr(learner, "__sklearn_tags__") and is_regressor(learner)


def as_estimator(learner: Any, *, needs_classifier: bool = True) -> Any:
    if isinstance(learner, str):
        check_choice("learner", learner, NAMED_LEARNERS)
        return NAMED_LEARNERS[learner]()
    check_learners({"learner": learner}, needs_classifiers=needs_classifier)
    return learner


def are_equal_by_symmetry(learners: Mapping[Any, Any]) -> bool:
    """Whether two learners have the same recipe, apart from which half a twin sees."""
    if len(learners) != 2:
        return False
    recipes = [clone(learner) for learner in learners.values()]
    if all(type(recipe) is Twin and recipe.half in (0, 1) for recipe in recipes):
        recipes = [recipe.set_params(half=0) for recipe in recipes]
    return _same(*recipes)


def _same(a: Any, b: Any) -> bool:
    # A frozen model is more than its parameters.
    if a is b or type(a) is not type(b) or isinstance(a, FrozenEstimator):
        return a is b
    if hasattr(a, "get_params") and not isinstance(a, type):
        return _same(a.get_params(deep=False), b.get_params(deep=False))
    if isinstance(a, dict):
        return _same(list(a.items()), list(b.items()))
    if isinstance(a, list | tuple):
        return len(a) == len(b) and all(map(_same, a, b))
    # Two different functions are never the same; other values are if they would be saved alike.
    return not callable(a) and joblib.hash(a) == joblib.hash(b)
