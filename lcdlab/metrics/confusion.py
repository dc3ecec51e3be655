"""Metrics of the confusion matrix.

Each needs three counts for every class, along the last axis: how many examples are `actual`
members, how many the model `said` were, and how many are both (`hits`).
"""

from collections.abc import Callable
from typing import Any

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
        n_classes = max(truth.max(), labels.max(), 1) + 1
        hits = _counting_towards(truth, n_classes, labels == truth)
        actual, said = (_counting_towards(each, n_classes, True) for each in (truth, labels))
        return lambda weights: formula(weights @ hits, weights @ actual, weights @ said)

    return prepare


def _counting_towards(classes: np.ndarray, n_classes: int, counts: Any) -> Any:
    """A row for each example, with a 1 in the column of its class if it counts."""
    n = len(classes)
    if n_classes == 2:
        return np.column_stack([(classes == 0) & counts, (classes == 1) & counts]).astype(float)
    return sparse.csr_array((np.ones(n) * counts, classes, np.arange(n + 1)), (n, n_classes))


def _ratio(top: np.ndarray, bottom: np.ndarray) -> np.ndarray:
    """0/0 counts as 0, as in scikit-learn."""
    return top / np.where(bottom > 0, bottom, np.inf)
