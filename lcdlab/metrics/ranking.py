"""Metrics of how well scores put positives above negatives. Each sorts the scores only once."""

import numpy as np
from scipy.stats import rankdata

from lcdlab.metrics.metric import Scorer


def roc_auc(truth: np.ndarray, scores: np.ndarray) -> Scorer:
    """The chance that a positive outscores a negative, with a tie counting half."""
    positives, negatives = _rising(scores, truth == 1), _rising(scores, truth == 0)
    below = np.searchsorted(scores[negatives], scores[positives], side="left")
    not_above = np.searchsorted(scores[negatives], scores[positives], side="right")
    has_ties = not np.array_equal(below, not_above)

    def score(weights: np.ndarray) -> np.ndarray:
        of_positives = weights.take(positives, axis=-1)
        lowest_negatives = _running_total(weights.take(negatives, axis=-1))
        beaten = lowest_negatives.take(below, axis=-1)
        if has_ties:
            beaten = (beaten + lowest_negatives.take(not_above, axis=-1)) / 2
        pairs = of_positives.sum(axis=-1) * lowest_negatives[..., -1]
        return np.vecdot(of_positives, beaten) / np.where(pairs > 0, pairs, np.nan)

    return score


def average_precision(truth: np.ndarray, scores: np.ndarray) -> Scorer:
    """The precision at each positive's own score as the threshold, averaged over the positives."""
    falling = -scores
    positives, negatives = _rising(falling, truth == 1), _rising(falling, truth == 0)
    hits_at = np.searchsorted(falling[positives], falling[positives], side="right")
    alarms_at = np.searchsorted(falling[negatives], falling[positives], side="right")

    def score(weights: np.ndarray) -> np.ndarray:
        of_positives = weights.take(positives, axis=-1)
        hits = _running_total(of_positives).take(hits_at, axis=-1)
        said = hits + _running_total(weights.take(negatives, axis=-1)).take(alarms_at, axis=-1)
        precision = hits / np.where(said > 0, said, np.inf)
        total = of_positives.sum(axis=-1)
        return np.vecdot(of_positives, precision) / np.where(total > 0, total, np.nan)

    return score


def one_against_rest(truth: np.ndarray, scores: np.ndarray, *, by_size: bool) -> Scorer:
    """The mean over classes of the AUC of each one's own column. Large classes may count more."""
    aucs, members = _auc_of_each_class(truth, scores), _members(truth, scores)

    def score(weights: np.ndarray) -> np.ndarray:
        sizes = weights @ members
        return np.average(aucs(weights), axis=-1, weights=sizes if by_size else None)

    return score


def one_against_one(truth: np.ndarray, scores: np.ndarray, *, by_size: bool) -> Scorer:
    """The mean AUC over all pairs of classes. With `by_size`, a pair counts as its examples do."""
    aucs, members = _auc_of_each_class(truth, scores), _members(truth, scores)

    def score(weights: np.ndarray) -> np.ndarray:
        sizes = weights @ members
        # If all classes weigh the same, an AUC against the rest is the mean of those against each.
        against_each = aucs(weights / np.where(sizes > 0, sizes, np.nan).take(truth, axis=-1))
        if not by_size:
            return against_each.mean(axis=-1)
        # A pair counts once by the size of its positive class, and once by that of the other.
        shares, n_others = sizes / sizes.sum(axis=-1, keepdims=True), sizes.shape[-1] - 1
        by_other = np.vecdot(1 - shares, aucs(weights)) / n_others
        return (np.vecdot(shares, against_each) + by_other) / 2

    return score


def _auc_of_each_class(truth: np.ndarray, scores: np.ndarray) -> Scorer:
    scorers = [roc_auc(truth == number, column) for number, column in enumerate(scores.T)]
    return lambda weights: np.stack([score(weights) for score in scorers], axis=-1)


def _members(truth: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return (truth[:, None] == np.arange(scores.shape[1])).astype(float)


def placements(truth: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """For each example, the share of the other class that the scores put on its proper side."""
    positive = truth == 1
    # An example's rank among all, less its rank in its own class, counts the others below it.
    below = rankdata(scores)
    for members in (positive, ~positive):
        below[members] -= rankdata(scores[members])
    return np.where(positive, below / np.sum(~positive), 1 - below / np.sum(positive))


def _rising(scores: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    rows = np.flatnonzero(chosen)
    return rows[np.argsort(scores[rows])]


def _running_total(weights: np.ndarray) -> np.ndarray:
    """Entry i is the sum of the first i weights."""
    totals = np.zeros((*weights.shape[:-1], weights.shape[-1] + 1), dtype=weights.dtype)
    np.cumsum(weights, axis=-1, out=totals[..., 1:])
    return totals
