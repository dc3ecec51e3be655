"""Twins on a few data sets, each split at random again and again."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from sklearn.model_selection import ShuffleSplit

from lcdlab.checks import check_choice, check_count, doubts_silenced
from lcdlab.data import LCD
from lcdlab.evaluation.splitting import draw_splits
from lcdlab.randomness import draw_seeds
from lcdlab.stats import Estimate, corrected_t, paired_t
from lcdlab.studies.demos.demo import RandomDemo
from lcdlab.studies.trials import error_rates, find_mistakes
from lcdlab.studies.twinning import NAMED_LEARNERS, twins

REPEATS = (2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300)
# One data set may happen to favour neither twin, so the lesson needs several.
N_DATA_SETS = 10


@dataclass(frozen=True, kw_only=True)
class RepeatedSplits(RandomDemo):
    """Each split tests on a third. The twins' expected difference in true error is exactly 0."""

    repeats: int = 100
    learner: str = "nearest_neighbor"
    n: int = 300

    def __post_init__(self) -> None:
        check_count("repeats", self.repeats, least=REPEATS[0], most=REPEATS[-1])
        check_choice("learner", self.learner, NAMED_LEARNERS)
        check_count("n", self.n, least=100, most=600)

    @property
    def training_size(self) -> int:
        return self.n - self.n // 3

    @property
    def differences(self) -> np.ndarray:
        a, b = _split_errors(self.learner, self.n, self.seed)
        return (a - b)[0, : self.repeats]

    @property
    def counts(self) -> list[int]:
        """Numbers of splits on the way to `repeats`."""
        return [*(count for count in REPEATS if count < self.repeats), self.repeats]

    def after(self, count: int) -> tuple[Estimate, Estimate]:
        """The plain and the corrected interval from the first `count` splits of each data set."""
        return _intervals(self.learner, self.n, self.seed, count)


@lru_cache(maxsize=16)
def _split_errors(learner: str, n: int, seed: int) -> np.ndarray:
    """By twin, data set and split."""
    split_seed, *data_seeds = draw_seeds(seed, 1 + N_DATA_SETS)
    samples = [LCD().sample(n, rng=each) for each in data_seeds]
    X, y = np.array([data.X for data in samples]), np.array([data.y for data in samples])
    splitter = ShuffleSplit(REPEATS[-1], test_size=n // 3)
    splits = draw_splits(splitter, X[0], y[0], seed=split_seed)
    mistakes = [
        find_mistakes(name, twin, X, y, splits, seed) for name, twin in twins(learner).items()
    ]
    return np.array([error_rates(wrong) for wrong in mistakes])


@lru_cache(maxsize=256)
def _intervals(learner: str, n: int, seed: int, count: int) -> tuple[Estimate, Estimate]:
    a, b = _split_errors(learner, n, seed)[..., :count]
    ratio = (n // 3) / (n - n // 3)
    with doubts_silenced():
        return paired_t(a, b), corrected_t(a, b, test_train_ratio=ratio)
