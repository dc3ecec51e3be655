"""Metrics in which each example has a loss of its own."""

import numpy as np

from lcdlab.metrics.metric import Scorer
from lcdlab.metrics.totals import OfTotals

# As in scikit-learn, so that a confident mistake costs about 36 and not infinity.
LEAST_PROBABILITY = np.finfo(float).eps


def mean(_truth: np.ndarray, losses: np.ndarray) -> Scorer:
    return OfTotals(losses[None], lambda totals, n: totals[..., 0] / n)


def root_mean(_truth: np.ndarray, losses: np.ndarray) -> Scorer:
    return OfTotals(losses[None], lambda totals, n: np.sqrt(totals[..., 0] / n))


def log_loss(truth: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    of_true_class = probabilities[np.arange(len(truth)), truth]
    return -np.log(np.clip(of_true_class, LEAST_PROBABILITY, 1 - LEAST_PROBABILITY))


def brier(truth: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    n_classes = probabilities.shape[1]
    squares = (probabilities - (truth[:, None] == np.arange(n_classes))) ** 2
    # With two classes the squares are equal, and by custom only one is counted.
    return squares[:, 1] if n_classes == 2 else squares.sum(axis=1)


def log_loss_if_wrong(loss: float) -> float:
    return -np.log(1 - np.exp(-loss))


def brier_if_wrong(loss: float) -> float:
    return (1 - np.sqrt(loss)) ** 2
