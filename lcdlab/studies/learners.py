"""Three simple classifiers that can also run on many data sets and splits at once.

Each tells two classes apart. In the batched methods X has shape (data sets, examples,
attributes), and y, which is 0 or 1, has shape (data sets, examples).
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets, type_of_target
from sklearn.utils.validation import check_is_fitted, validate_data

from lcdlab.checks import check_positive
from lcdlab.results.splits.row_numbers import Split
from lcdlab.studies.neighbours import as_signs, nearest, nearest_labels

# A decision within this of zero is a tie, whichever way rounding went. The first class wins.
TIE = 1e-9
ROWS_COUNTED_AT_ONCE = 100  # So that a count fits in a byte.
SPLITS_AT_ONCE = 5


class _TwoClassLearner(ClassifierMixin, BaseEstimator):
    decide_batch: Callable[..., Iterable[np.ndarray]]

    def predict_batch(
        self, X: np.ndarray, y: np.ndarray, splits: Sequence[Split]
    ) -> list[np.ndarray]:
        """For each split, the predictions on its test rows in every data set."""
        return [decisions > TIE for decisions in self.decide_batch(X, y, splits)]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        tags.classifier_tags.poor_score = True  # On continuous data, which it reads as on or off.
        return tags

    def _read_training_set(self, X: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
        X, y = validate_data(self, X, y)
        check_classification_targets(y)
        if type_of_target(y) != "binary":
            raise ValueError("Only binary classification is supported. Fit on data.y.")
        self.classes_, labels = np.unique(y, return_inverse=True)
        return X, labels

    def _read_inputs(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return validate_data(self, X, reset=False)


class NaiveBayes(_TwoClassLearner):
    """Bernoulli naive Bayes with add-one smoothing: a learner of low variance.

    It is a scikit-learn classifier with no parameters, which `audit` can run on thousands of data
    sets at once. It reads an attribute as on if it is positive, and tells two classes apart.

    Examples
    --------
    >>> import lcdlab as lab
    >>> data = lab.LCD(noise=0, n_irrelevant=0).sample(200, rng=0)
    >>> model = lab.studies.NaiveBayes().fit(data.X, data.y)
    >>> model.predict([[1, 1, 1, 1, 1, 1, -1]])  # The digit 0.
    array([1])
    """

    def fit(self, X: Any, y: Any) -> Self:
        X, labels = self._read_training_set(X, y)
        in_class = np.stack([labels == 0, labels == 1]).astype(float)
        self.weights_, self.bias_ = _log_odds(in_class @ (X > 0), in_class.sum(axis=1))
        return self

    def predict(self, X: Any) -> np.ndarray:
        odds = (self._read_inputs(X) > 0) @ self.weights_ + self.bias_
        return self.classes_[(odds > TIE).astype(int)]

    @staticmethod
    def decide_batch(X: np.ndarray, y: np.ndarray, splits: Sequence[Split]) -> Iterator[np.ndarray]:
        """For each split, the log odds of its test rows in every data set."""
        # Training is counting. Data sets go last, which gives NumPy long runs to work on.
        n_sets, n, d = X.shape
        on = np.empty((n, d + 1, n_sets), dtype=np.uint8)
        np.greater(X.transpose(1, 2, 0), 0, out=on[:, :d].view(bool))
        on[:, d] = 1  # An attribute that is always on counts the examples.
        second = np.ascontiguousarray(y.T > 0).view(np.uint8)
        by_split = _training_sums(partial(_count, on, second), n, splits)
        for start in range(0, len(splits), SPLITS_AT_ONCE):
            counts = np.stack(list(islice(by_split, SPLITS_AT_ONCE)), axis=2, dtype=float)
            weights, bias = _log_odds(counts[:, :d], counts[:, d])
            for i, (_, test) in enumerate(splits[start : start + SPLITS_AT_ONCE]):
                yield (np.einsum("eas,as->es", on[test, :d], weights[:, i]) + bias[i]).T


class NearestNeighbor(_TwoClassLearner):
    """One nearest neighbour, with ties to the earliest training example: high variance.

    It is a scikit-learn classifier with no parameters, which `audit` can run on thousands of data
    sets at once. It reads an attribute as on if it is positive, and tells two classes apart.

    Examples
    --------
    >>> import lcdlab as lab
    >>> data = lab.LCD(noise=0, n_irrelevant=0).sample(200, rng=0)
    >>> model = lab.studies.NearestNeighbor().fit(data.X, data.y)
    >>> model.predict([[1, 1, 1, 1, 1, 1, -1]])  # The digit 0.
    array([1])
    """

    def fit(self, X: Any, y: Any) -> Self:
        X, self.labels_ = self._read_training_set(X, y)
        self.examples_ = as_signs(X)
        return self

    def predict(self, X: Any) -> np.ndarray:
        rows = nearest(as_signs(self._read_inputs(X))[None], self.examples_[None])[0]
        return self.classes_[self.labels_[rows]]

    @staticmethod
    def decide_batch(X: np.ndarray, y: np.ndarray, splits: Sequence[Split]) -> list[np.ndarray]:
        """For each split, the nearest label to each of its test rows in every data set."""
        return nearest_labels(as_signs(X), y, splits)


class LeastSquares(_TwoClassLearner):
    """A linear classifier, fitted by ridge regression on -1 and +1: a learner of low variance.

    It predicts as scikit-learn's ``RidgeClassifier`` does on two classes, and `audit` can run it
    on many data sets at once. It takes attributes as the numbers that they are.

    Parameters
    ----------
    alpha : float, default 1.0
        The penalty on the squared weights. It must be positive.

    Examples
    --------
    >>> import lcdlab as lab
    >>> lab.studies.LeastSquares().fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[2], [3]])
    array([0, 1])
    """

    def __init__(self, alpha: float = 1.0) -> None:
        self.alpha = alpha

    def fit(self, X: Any, y: Any) -> Self:
        X, labels = self._read_training_set(X, y)
        self.centre_ = X.mean(axis=0, dtype=float)
        table = _with_bias_and_target(X - self.centre_, labels)
        solution = self._solve(table.T @ table)
        self.weights_, self.bias_ = solution[:-1], solution[-1]
        return self

    def predict(self, X: Any) -> np.ndarray:
        decision = (self._read_inputs(X) - self.centre_) @ self.weights_ + self.bias_
        return self.classes_[(decision > TIE).astype(int)]

    def decide_batch(
        self, X: np.ndarray, y: np.ndarray, splits: Sequence[Split]
    ) -> Iterator[np.ndarray]:
        """For each split, the fitted value of 2y - 1 on its test rows in every data set."""
        # Centring changes only the bias, and keeps large attributes from swamping the sums.
        table = _with_bias_and_target(X - X.mean(axis=1, keepdims=True, dtype=float), y)

        def products(rows: np.ndarray) -> np.ndarray:
            part = table.take(rows, axis=1)
            return part.swapaxes(1, 2) @ part

        by_split = _training_sums(products, X.shape[1], splits)
        for sums, (_, test) in zip(by_split, splits, strict=True):
            yield (table.take(test, axis=1)[..., :-1] @ self._solve(sums)[..., None])[..., 0]

    def _solve(self, products: np.ndarray) -> np.ndarray:
        """The weights and then the bias, which has no penalty, from the normal equations."""
        penalty = [check_positive("alpha", self.alpha)] * (products.shape[-1] - 2) + [0]
        inputs, with_target = products[..., :-1, :-1], products[..., :-1, -1:]
        return np.linalg.solve(inputs + np.diag(penalty), with_target)[..., 0]


def _with_bias_and_target(X: np.ndarray, labels: np.ndarray) -> np.ndarray:
    table = np.ones((*labels.shape, X.shape[-1] + 2))
    table[..., :-2], table[..., -1] = X, 2.0 * labels - 1
    return table


def _training_sums(
    add_up: Callable[[np.ndarray], np.ndarray], n: int, splits: Sequence[Split]
) -> Iterator[np.ndarray]:
    """`add_up` on each training set: as the total minus the rows left out, if those are fewer."""
    total = add_up(np.arange(n))
    for train, _ in splits:
        left_out = np.flatnonzero(np.bincount(train, minlength=n) == 0)
        no_row_twice = len(train) + len(left_out) == n
        yield total - add_up(left_out) if no_row_twice and len(left_out) < n / 2 else add_up(train)


def _count(on: np.ndarray, second: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """For each class, how often each attribute is on in these rows of each data set."""
    if len(rows) > ROWS_COUNTED_AT_ONCE:
        blocks = np.array_split(rows, math.ceil(len(rows) / ROWS_COUNTED_AT_ONCE))
        return np.array([_count(on, second, block) for block in blocks], np.int32).sum(axis=0)
    part, counts = on.take(rows, axis=0), np.empty((2, *on.shape[1:]), dtype=np.uint8)
    np.einsum("eas,es->as", part, second.take(rows, axis=0), out=counts[1])
    np.subtract(part.sum(axis=0, dtype=np.uint8), counts[1], out=counts[0])
    return counts


def _log_odds(on_counts: np.ndarray, class_sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The second class's log odds, as weights and a bias. Counts are by class, then attribute."""
    on, off = on_counts + 1, (class_sizes + 1)[:, None] - on_counts
    if_on, if_off = np.log(on[1] / on[0]), np.log(off[1] / off[0])
    # Each attribute's probability is such a count over the class's size plus two.
    with np.errstate(divide="ignore"):  # A class that was never seen is never predicted.
        first, second = np.log(class_sizes) - len(if_on) * np.log(class_sizes + 2)
    return if_on - if_off, second - first + if_off.sum(axis=0)
