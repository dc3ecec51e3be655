"""One fitted model's decisions at any threshold, where zeros are common or rare."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Annotated, Any, ClassVar

import numpy as np
from sklearn.linear_model import LogisticRegression

from lcdlab.checks import warnings_silenced
from lcdlab.data import LCD, true_score
from lcdlab.data.patterns import decode, encode
from lcdlab.metrics import confusion
from lcdlab.panels.common.demo import RandomDemo
from lcdlab.panels.common.examples import Rule
from lcdlab.panels.common.settings import Slider, hundredths
from lcdlab.results import Predictions
from lcdlab.stats import Estimate, error_interval, interval

N_IRRELEVANT = 2
TRAINING_SIZE = 1000
SHARES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5)
SIZES = (100, 200, 500, 1000, 2000, 5000, 10_000)
SHARE = "The share of the digits that are zeros, where the model is tested."
THRESHOLD = "The model says zero if its score is at least this."


@dataclass(frozen=True)
class Matrix:
    """A confusion matrix of counts or of probabilities. Arrays hold one for each threshold."""

    tp: Any
    fn: Any
    fp: Any
    tn: Any

    @property
    def zeros(self) -> Any:
        return self.tp + self.fn

    @property
    def others(self) -> Any:
        return self.fp + self.tn

    @property
    def said(self) -> Any:
        return self.tp + self.fp

    @property
    def accuracy(self) -> Any:
        return (self.tp + self.tn) / (self.zeros + self.others)

    @property
    def precision(self) -> Any:
        return confusion.precision(self.tp, self.zeros, self.said)

    @property
    def recall(self) -> Any:
        return confusion.recall(self.tp, self.zeros, self.said)

    @property
    def false_positive_rate(self) -> Any:
        return self.fp / self.others


@dataclass(frozen=True)
class Ranking:
    """Scores from the highest down, with the running totals of zeros and of other digits."""

    scores: np.ndarray
    zeros: np.ndarray
    others: np.ndarray

    def at(self, threshold: Any) -> Matrix:
        n_above = np.searchsorted(-self.scores, -threshold, side="right")
        tp, fp = self.zeros[n_above], self.others[n_above]
        return Matrix(tp, self.zeros[-1] - tp, fp, self.others[-1] - fp)

    @property
    def curve(self) -> Matrix:
        """At each threshold where a decision changes, starting with never saying zero."""
        return self.at(np.r_[np.inf, np.unique(self.scores)[::-1]])


def ranked(scores: np.ndarray, zeros: np.ndarray, others: np.ndarray) -> Ranking:
    order = np.argsort(-scores)
    return Ranking(scores[order], np.r_[0, zeros[order].cumsum()], np.r_[0, others[order].cumsum()])


@dataclass(frozen=True, kw_only=True)
class Thresholds(RandomDemo):
    """One model's confusion matrix, ROC curve and precision-recall curve.

    The model was trained where half of the digits are zeros, and no setting changes it.
    """

    zero_share: Annotated[float, Slider("Share of zeros", SHARE, SHARES)] = 0.05
    threshold: Annotated[float, Slider("Threshold", THRESHOLD, hundredths(1, 99))] = 0.5
    n: Annotated[int, Slider("Test set size", "Examples in the test set.", SIZES)] = 5000
    rule: ClassVar[Rule] = Rule(
        "the intervals for recall and precision both hold the truth",
        uses=("zero_share", "threshold", "n"),
        n_stored=1000,
        n_live=20,
    )

    @property
    def meets_rule(self) -> bool:
        pairs = (self.recall, self.truth.recall), (self.precision, self.truth.precision)
        return all(result is not None and result.covers(truth) for result, truth in pairs)

    @property
    def ranking(self) -> Ranking:
        return _tested(self.zero_share, self.n, self.seed)[0]

    @property
    def auc(self) -> Estimate | None:
        """DeLong's interval, unless the test set has no zero."""
        return _tested(self.zero_share, self.n, self.seed)[1]

    @property
    def true_ranking(self) -> Ranking:
        return _true_ranking(self.zero_share)

    @property
    def true_auc(self) -> float:
        return _true_auc()

    @cached_property
    def seen(self) -> Matrix:
        return self.ranking.at(self.threshold)

    @cached_property
    def truth(self) -> Matrix:
        return self.true_ranking.at(self.threshold)

    @cached_property
    def precision(self) -> Estimate | None:
        return _share(self.seen.tp, self.seen.said)

    @cached_property
    def recall(self) -> Estimate | None:
        return _share(self.seen.tp, self.seen.zeros)


def _share(count: int, total: int) -> Estimate | None:
    """Wilson's interval, unless there is nothing to take a share of."""
    return error_interval(count, total) if total else None


def _world(zero_share: float) -> LCD:
    return LCD(n_irrelevant=N_IRRELEVANT, zero_share=zero_share)


@cache
def fitted_model() -> LogisticRegression:
    data = _world(0.5).sample(TRAINING_SIZE, rng=0)
    return LogisticRegression().fit(data.X, data.y)


@cache
def _scores_by_code() -> np.ndarray:
    d = _world(0.5).n_attributes
    return fitted_model().predict_proba(decode(np.arange(2**d), d))[:, 1]


@cache
def _true_auc() -> float:
    """It is the same at every share of zeros."""
    return true_score(fitted_model(), _world(0.5), "roc_auc")


@lru_cache(maxsize=len(SHARES))
def _true_ranking(zero_share: float) -> Ranking:
    codes, zeros, others = _world(zero_share)._tally
    return ranked(_scores_by_code()[codes], zeros, others)


# Only the latest test set is kept, for moves of the threshold.
@lru_cache(maxsize=1)
def _tested(zero_share: float, n: int, seed: int) -> tuple[Ranking, Estimate | None]:
    # A seed of two numbers, so that no test set repeats the training set.
    test = _world(zero_share).sample(n, rng=np.random.default_rng([seed, 1]))
    scores = _scores_by_code()[encode(test.X)]
    ranking = ranked(scores, test.y == 1, test.y == 0)
    if not test.y.any():
        return ranking, None
    with warnings_silenced():
        return ranking, interval(Predictions(test.y, {"": scores}, metric="roc_auc"), "")
