"""Metrics of regression as scikit-learn defines them, for one output. See `for_each_output`."""

from collections.abc import Callable

import numpy as np
from scipy import special

from lcdlab.metrics.metric import Prepare, Scorer
from lcdlab.metrics.totals import OfTotals

Loss = Callable[[np.ndarray, np.ndarray], np.ndarray]

# A difference of two sums that is smaller than this share of them has lost too many digits.
CANCELLED = 1e-3


def absolute_error(truth: np.ndarray, values: np.ndarray) -> np.ndarray:
    return np.abs(values - truth)


def squared_error(truth: np.ndarray, values: np.ndarray) -> np.ndarray:
    return (values - truth) ** 2


def relative_error(truth: np.ndarray, values: np.ndarray) -> np.ndarray:
    return np.abs(values - truth) / np.maximum(np.abs(truth), np.finfo(float).eps)


def squared_log_error(truth: np.ndarray, values: np.ndarray) -> np.ndarray:
    return (np.log1p(values) - np.log1p(truth)) ** 2


def poisson_deviance(truth: np.ndarray, values: np.ndarray) -> np.ndarray:
    return 2 * (special.xlogy(truth, truth / values) - truth + values)


def gamma_deviance(truth: np.ndarray, values: np.ndarray) -> np.ndarray:
    return 2 * (np.log(values / truth) + truth / values - 1)


def mean_of(loss: Loss, *, power: float = 1) -> Prepare:
    """The mean loss, or with a power of 0.5 its root."""

    def prepare(truth: np.ndarray, values: np.ndarray) -> Scorer:
        with np.errstate(all="ignore"):
            losses = loss(truth, values)
        # A made-up example may have no loss. That must spoil only the scores that it counts in.
        has_none = ~np.isfinite(losses)
        return OfTotals(
            np.array([np.where(has_none, 0, losses), has_none]),
            lambda totals, n: np.where(totals[..., 1] > 0, np.nan, totals[..., 0] / n) ** power,
        )

    return prepare


def r2(truth: np.ndarray, values: np.ndarray) -> Scorer:
    errors, spread = squared_error(truth, values), _sum_of_squares(truth)
    return _of_two_or_more(lambda weights: _share_explained(weights @ errors, spread(weights)))


def explained_variance(truth: np.ndarray, values: np.ndarray) -> Scorer:
    """As R², but an error that is the same on every example costs nothing."""
    left, spread = _sum_of_squares(truth - values), _sum_of_squares(truth)
    return lambda weights: _share_explained(left(weights), spread(weights))


def d2_absolute_error(truth: np.ndarray, values: np.ndarray) -> Scorer:
    """As R², with absolute errors, against a model that always answers the median."""
    errors, median = absolute_error(truth, values), _median(truth)

    def score(weights: np.ndarray) -> np.ndarray:
        distances = truth - median(weights)[..., None]
        spread = np.vecdot(weights, np.abs(distances, out=distances))
        return _share_explained(weights @ errors, spread)

    return _of_two_or_more(score)


def median_absolute_error(truth: np.ndarray, values: np.ndarray) -> Scorer:
    return _median(absolute_error(truth, values))


def max_error(truth: np.ndarray, values: np.ndarray) -> Scorer:
    errors = absolute_error(truth, values)
    falling = np.argsort(-errors)
    return lambda weights: errors[falling[(weights > 0).take(falling, axis=-1).argmax(axis=-1)]]


def for_each_output(of_one: Prepare) -> Prepare:
    """With a column for each of several outputs, the score is the mean of their scores."""

    def prepare(truth: np.ndarray, values: np.ndarray) -> Scorer:
        columns = (each.astype(float).reshape(len(each), -1).T for each in (truth, values))
        scorers = [of_one(*pair) for pair in zip(*columns, strict=True)]
        if len(scorers) == 1:
            return scorers[0]
        return lambda weights: np.mean([score(weights) for score in scorers], axis=0)

    return prepare


def _sum_of_squares(values: np.ndarray) -> Scorer:
    """Of the distances from the weighted mean."""
    shifted = values - np.median(values)  # So that a large offset does not swamp the spread.
    powers = np.array([np.ones(len(values)), shifted, shifted**2])

    def total(weights: np.ndarray) -> np.ndarray:
        rows = np.atleast_2d(weights)
        n, first, second = powers @ rows.T
        squares = second - first**2 / n
        if (lost := squares < CANCELLED * second).any():
            # Measure from one of the sample's own values, so that a constant gives exactly 0.
            rows = rows[lost]
            own = values - values[rows.argmax(axis=1), None]
            squares[lost] = np.vecdot(rows, (own - (np.vecdot(rows, own) / n[lost])[:, None]) ** 2)
        return squares.reshape(weights.shape[:-1])

    return total


def _median(values: np.ndarray) -> Scorer:
    """If exactly half of the weight is on each side of a gap, the median is its middle."""
    order = np.argsort(values)
    rising = values[order]

    def median(weights: np.ndarray) -> np.ndarray:
        so_far = weights.take(order, axis=-1).cumsum(axis=-1)
        half = so_far[..., -1:] / 2
        return (rising[(so_far >= half).argmax(-1)] + rising[(so_far > half).argmax(-1)]) / 2

    return median


def _share_explained(left: np.ndarray, spread: np.ndarray) -> np.ndarray:
    """As in scikit-learn, if the truth is constant a perfect model scores 1, and any other 0."""
    return np.where(spread > 0, 1 - left / np.where(spread > 0, spread, 1), left == 0)


def _of_two_or_more(score: Scorer) -> Scorer:
    """scikit-learn gives no R² or D² for a single example."""

    def guarded(weights: np.ndarray) -> np.ndarray:
        is_single = weights.sum(axis=-1) == 1
        if is_single.any():  # Probabilities also sum to 1.
            is_single &= weights.max(axis=-1) == 1
        return np.where(is_single, np.nan, score(weights))

    return guarded
