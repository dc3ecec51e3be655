"""Metrics of the confusion matrix.

Each needs three counts for every class, along the last axis: how many examples are `actual`
members, how many the model `said` were, and how many are both (`hits`).
"""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from lcdlab.metrics.metric import Scorer

Formula = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]


def precision(hits: np.ndarray, actual: np.ndarray, said: np.ndarray) -> np.ndarray:
    return _ratio(hits, said)


def recall(hits: np.ndarray, actual: np.ndarray, said: np.ndarray) -> np.ndarray:
    return _ratio(hits, actual)


def f1(hits: np.ndarray, actual: np.ndarray, said: np.ndarray) -> np.ndarray:
    return _ratio(2 * hits, actual + said)


def jaccard(hits: np.ndarray, actual: np.ndarray, said: np.ndarray) -> np.ndarray:
    return _ratio(hits, actual + said - hits)


def balanced_accuracy(hits: np.ndarray, actual: np.ndarray, said: np.ndarray) -> np.ndarray:
    return recall(hits, actual, said).sum(axis=-1) / (actual > 0).sum(axis=-1)


def mcc(hits: np.ndarray, actual: np.ndarray, said: np.ndarray) -> np.ndarray:
    """The correlation between the true classes and the predicted ones."""
    n = actual.sum(axis=-1)
    covariance = n * hits.sum(axis=-1) - (actual * said).sum(axis=-1)
    variance_actual = (actual * (n[..., None] - actual)).sum(axis=-1)
    variance_said = (said * (said.sum(axis=-1, keepdims=True) - said)).sum(axis=-1)
    return _ratio(covariance, np.sqrt(variance_actual * variance_said))


def of_positives(per_class: Formula) -> Formula:
    return lambda hits, actual, said: per_class(hits[..., 1], actual[..., 1], said[..., 1])


def macro(per_class: Formula) -> Formula:
    """The plain average over the classes that occur, in the truth or in the answers."""
    return lambda hits, actual, said: (
        per_class(hits, actual, said).sum(axis=-1) / (actual + said > 0).sum(axis=-1)
    )


def counting(formula: Formula) -> Callable[[np.ndarray, np.ndarray], Scorer]:
    def prepare(truth: np.ndarray, labels: np.ndarray) -> Scorer:
        n, k = len(truth), max(truth.max(), labels.max(), 1) + 1
        # A column for each example, with a 1 in the row of each count that it adds to.
        rows = np.column_stack([truth, k + truth, 2 * k + labels]).ravel()
        adds = np.column_stack([labels == truth, np.ones(n), np.ones(n)]).ravel()
        table = sparse.csc_array((adds, rows, 3 * np.arange(n + 1)), (3 * k, n))

        def score(weights: np.ndarray) -> np.ndarray:
            counts = (table @ weights.T).T
            return formula(counts[..., :k], counts[..., k : 2 * k], counts[..., 2 * k :])

        return score

    return prepare


def _ratio(top: np.ndarray, bottom: np.ndarray) -> np.ndarray:
    """0/0 counts as 0, as in scikit-learn."""
    return top / np.where(bottom > 0, bottom, np.inf)
