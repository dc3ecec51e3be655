"""The difference of means and the paired t test, on the same fold errors."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lcdlab.checks import check_choice, check_count, doubts_silenced
from lcdlab.stats import Estimate, paired_t, unpaired_t
from lcdlab.studies.demos.demo import RandomDemo, check_switch
from lcdlab.studies.demos.fold_models import cross_validate

HANDICAPS = ("", "f", "b", "g")


@dataclass(frozen=True, kw_only=True)
class PoorAndGood(RandomDemo):
    """Naive Bayes twins, of which B cannot see the segments in `handicap`.

    `break_pairing` shuffles B's fold errors: the same numbers, matched with the wrong folds.
    """

    n: int = 1000
    k: int = 10
    handicap: str = "b"
    break_pairing: bool = False

    def __post_init__(self) -> None:
        check_count("n", self.n, least=300, most=3000)
        check_count("k", self.k, least=3, most=20)
        check_choice("handicap", self.handicap, HANDICAPS)
        check_switch("break_pairing", self.break_pairing)

    @property
    def a(self) -> np.ndarray:
        return self._folds_of_a[1]

    @cached_property
    def b(self) -> np.ndarray:
        errors = self._folds_of_b[1]
        if self.break_pairing:
            return np.random.default_rng(self.seed).permutation(errors)
        return errors

    @property
    def truth(self) -> float:
        """A minus B in the mean true error of the fold models."""
        return float(self._folds_of_a[2].mean() - self._folds_of_b[2].mean())

    @cached_property
    def unpaired(self) -> Estimate:
        with doubts_silenced():
            return unpaired_t(self.a, self.b)

    @cached_property
    def paired(self) -> Estimate:
        with doubts_silenced():
            return paired_t(self.a, self.b)

    @property
    def _folds_of_a(self) -> tuple[np.ndarray, ...]:
        return cross_validate(self.n, self.k, self.seed)

    @property
    def _folds_of_b(self) -> tuple[np.ndarray, ...]:
        return cross_validate(self.n, self.k, self.seed, half=1, hidden=self.handicap)
