"""Each metric on one test set of many data sets at once. A positive decision says "yes"."""

import numpy as np
from scipy.stats import rankdata

from lcdlab.studies.learners import TIE


def error_rate(y: np.ndarray, decisions: np.ndarray) -> np.ndarray:
    return np.mean((decisions > TIE) != y, axis=-1)


def balanced_accuracy(y: np.ndarray, decisions: np.ndarray) -> np.ndarray:
    said = decisions > TIE
    return ((said & y).sum(-1) / y.sum(-1) + (~said & ~y).sum(-1) / (~y).sum(-1)) / 2


def f1(y: np.ndarray, decisions: np.ndarray) -> np.ndarray:
    said = decisions > TIE
    return 2 * (said & y).sum(-1) / np.maximum(1, said.sum(-1) + y.sum(-1))


def roc_auc(y: np.ndarray, decisions: np.ndarray) -> np.ndarray:
    positives, rank_sum = y.sum(-1), (rankdata(decisions, axis=-1) * y).sum(-1)
    return (rank_sum - positives * (positives + 1) / 2) / (positives * (~y).sum(-1))


def log_loss(y: np.ndarray, log_odds: np.ndarray) -> np.ndarray:
    return np.logaddexp(0, np.where(y, -log_odds, log_odds)).mean(axis=-1)


def mse(y: np.ndarray, values: np.ndarray) -> np.ndarray:
    return np.mean((values - y) ** 2, axis=-1)


SCORERS = {
    "error rate": error_rate,
    "balanced accuracy": balanced_accuracy,
    "F1": f1,
    "ROC AUC": roc_auc,
    "log loss": log_loss,
    "MSE": mse,
    "MAE": lambda y, values: np.abs(values - y).mean(axis=-1),
    "RMSE": lambda y, values: np.sqrt(mse(y, values)),
    "R2": lambda y, values: 1 - mse(y, values) / y.var(axis=-1),
}
HIGHER_IS_BETTER = ("balanced accuracy", "F1", "ROC AUC", "R2")
# On a small test set these are biased for the true score, so their target needs large ones.
BIASED = ("F1", "RMSE", "R2")
