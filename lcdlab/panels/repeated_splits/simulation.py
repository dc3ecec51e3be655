"""Twins on a few data sets, each split at random again and again."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, ClassVar

import numpy as np
from sklearn.model_selection import ShuffleSplit

from lcdlab.checks import warnings_silenced
from lcdlab.data import LCD
from lcdlab.fitting.splitting import draw_splits
from lcdlab.panels.common.demo import RandomDemo
from lcdlab.panels.common.examples import Rule
from lcdlab.panels.common.settings import Menu, Slider
from lcdlab.randomness import draw_seeds
from lcdlab.stats import Estimate, corrected_t, paired_t
from lcdlab.studies.splits.trials import error_rates, find_mistakes
from lcdlab.studies.twinning import twins

NAMES = {"nearest_neighbor": "1-NN", "naive_bayes": "naive Bayes"}
SIZES = (150, 300, 450, 600)
REPEATS = (2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300)
# One data set may happen to favour neither twin, so the lesson needs several.
N_DATA_SETS = 10
FEW, MANY = 3, 100


@dataclass(frozen=True, kw_only=True)
class RepeatedSplits(RandomDemo):
    """Split one data set again and again: the plain interval closes on the wrong number.

    Each split tests on a third. The twins' expected difference in true error is exactly 0.
    """

    repeats: Annotated[int, Slider("Splits", "The number of random splits.", REPEATS)] = 100
    learner: Annotated[str, Menu("Learners", "The twins' algorithm.", NAMES)] = "nearest_neighbor"
    n: Annotated[
        int, Slider("Examples", "The size of each data set.", SIZES, limits=(100, 600), slow=True)
    ] = 300
    rule: ClassVar[Rule] = Rule(
        (f"only the plain interval misses 0 from {MANY} splits on, having held it at {FEW}"),
        uses=("learner", "n"),
        n_stored=300,
        n_live=15,
    )

    @property
    def meets_rule(self) -> bool:
        def held(count: int) -> list[bool]:
            both = _intervals(self.learner, self.n, self.seed, count, n_sets=1)
            return [bool(interval.covers(0)[0]) for interval in both]

        later = (count for count in REPEATS if count >= MANY)
        return all(held(FEW)) and all(held(count) == [False, True] for count in later)

    @property
    def training_size(self) -> int:
        return self.n - self.n // 3

    @property
    def differences(self) -> np.ndarray:
        a, b = _split_errors(self.learner, self.n, self.seed, N_DATA_SETS)
        return (a - b)[0, : self.repeats]

    @property
    def counts(self) -> list[int]:
        """Numbers of splits on the way to `repeats`."""
        return [*(count for count in REPEATS if count < self.repeats), self.repeats]

    def after(self, count: int) -> tuple[Estimate, Estimate]:
        """The plain and the corrected interval from the first `count` splits of each data set."""
        return _intervals(self.learner, self.n, self.seed, count)


@lru_cache(maxsize=16)
def _split_errors(learner: str, n: int, seed: int, n_sets: int) -> np.ndarray:
    """By twin, data set and split."""
    split_seed, *data_seeds = draw_seeds(seed, 1 + n_sets)
    samples = [LCD().sample(n, rng=each) for each in data_seeds]
    X, y = np.array([data.X for data in samples]), np.array([data.y for data in samples])
    splitter = ShuffleSplit(REPEATS[-1], test_size=n // 3)
    splits = draw_splits(splitter, X[0], y[0], seed=split_seed)
    mistakes = [
        find_mistakes(name, twin, X, y, splits, seed) for name, twin in twins(learner).items()
    ]
    return np.array([error_rates(wrong) for wrong in mistakes])


@lru_cache(maxsize=256)
def _intervals(
    learner: str, n: int, seed: int, count: int, n_sets: int = N_DATA_SETS
) -> tuple[Estimate, Estimate]:
    a, b = _split_errors(learner, n, seed, n_sets)[..., :count]
    ratio = (n // 3) / (n - n // 3)
    with warnings_silenced():
        return paired_t(a, b), corrected_t(a, b, test_train_ratio=ratio)
