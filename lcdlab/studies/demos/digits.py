"""A few digits from an LCD world, and the least error that the world allows."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from lcdlab.checks import check_count
from lcdlab.data import LCD, Dataset
from lcdlab.data.world import CLEAN_DIGITS, N_SEGMENTS
from lcdlab.studies.demos.demo import RandomDemo, check_between

N_DIGITS = 16
MOST_NOISE = 0.5


@dataclass(frozen=True, kw_only=True)
class Digits(RandomDemo):
    noise: float = 0.125
    n_irrelevant: int = 10

    def __post_init__(self) -> None:
        check_between("noise", self.noise, 0, MOST_NOISE)
        check_count("n_irrelevant", self.n_irrelevant, least=0, most=20)

    @property
    def world(self) -> LCD:
        return LCD(noise=self.noise, n_irrelevant=self.n_irrelevant)

    @cached_property
    def data(self) -> Dataset:
        return self.world.sample(N_DIGITS, rng=self.seed)

    @property
    def n_flipped(self) -> int:
        return int((self.data.X[:, :N_SEGMENTS] != CLEAN_DIGITS[self.data.digit]).sum())

    @cached_property
    def bayes_error(self) -> float:
        return self.world.bayes_error


@cache
def bayes_curve() -> tuple[np.ndarray, np.ndarray]:
    noises = np.linspace(0, MOST_NOISE, 101)
    return noises, np.array([LCD(noise=noise).bayes_error for noise in noises])
