"""Metrics of the confusion matrix.

Each needs three counts for every class, along the last axis: how many examples are `actual`
members, how many the model `said` were, and how many are both (`hits`).
"""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from lcdlab.metrics.metric import Prepare, Scorer
from lcdlab.metrics.totals import OfTotals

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


def macro(per_class: Formula) -> Formula:
    """The plain average over the classes that occur, in the truth or in the answers."""
    return lambda hits, actual, said: (
        per_class(hits, actual, said).sum(axis=-1) / (actual + said > 0).sum(axis=-1)
    )


def micro(per_class: Formula) -> Formula:
    """The formula on the counts of all the classes together."""
    return lambda hits, actual, said: per_class(hits.sum(-1), actual.sum(-1), said.sum(-1))


def weighted(per_class: Formula) -> Formula:
    """The average in which each class counts as often as it is the true one."""
    return lambda hits, actual, said: _ratio(
        np.vecdot(actual, per_class(hits, actual, said)), actual.sum(axis=-1)
    )


def counting_positives(per_class: Formula) -> Prepare:
    def prepare(truth: np.ndarray, labels: np.ndarray) -> Scorer:
        actual, said = truth == 1, labels == 1
        table = np.array([actual & said, actual, said], dtype=float)
        return OfTotals(table, lambda counts, _: per_class(*counts.T))

    return prepare


def counting(formula: Formula) -> Prepare:
    def prepare(truth: np.ndarray, labels: np.ndarray) -> Scorer:
        n, k = len(truth), max(truth.max(), labels.max(), 1) + 1
        # A column for each example, with a 1 in the row of each count that it adds to.
        rows = np.column_stack([truth, k + truth, 2 * k + labels]).ravel()
        adds = np.column_stack([labels == truth, np.ones(n), np.ones(n)]).ravel()
        table = sparse.csc_array((adds, rows, 3 * np.arange(n + 1)), (3 * k, n))
        return OfTotals(table, lambda counts, _: formula(*np.split(counts, 3, axis=-1)))

    return prepare


def _ratio(top: np.ndarray, bottom: np.ndarray) -> np.ndarray:
    """0/0 counts as 0, as in scikit-learn."""
    return top / np.where(bottom > 0, bottom, np.inf)
