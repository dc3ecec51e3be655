"""Student's t for the mean of k values, beside the normal that it tends to."""

from dataclasses import dataclass

import numpy as np
from scipy import stats

from lcdlab.checks import check_count
from lcdlab.stats.tails import Tails
from lcdlab.studies.demos.demo import check_between

MOST_K = 100


@dataclass(frozen=True, kw_only=True)
class TAndZ:
    k: int = 5
    confidence: float = 0.95

    def __post_init__(self) -> None:
        check_count("k", self.k, least=2, most=MOST_K)
        check_between("confidence", self.confidence, 0.8, 0.99)

    @property
    def t(self) -> float:
        return self._tails.quantile(self.k - 1)

    @property
    def z(self) -> float:
        return self._tails.quantile()

    @property
    def coverage_with_z(self) -> float:
        """Of mean +- z standard errors, for k independent normal values."""
        return float(1 - self._tails.pvalue_of(self.z, self.k - 1))

    def density(self, x: np.ndarray) -> np.ndarray:
        return stats.t.pdf(x, self.k - 1)

    def quantiles(self) -> tuple[np.ndarray, np.ndarray]:
        """Each k up to this one, and its t."""
        sizes, tails = np.arange(2, self.k + 1), self._tails
        return sizes, np.array([tails.quantile(k - 1) for k in sizes.tolist()])

    @property
    def _tails(self) -> Tails:
        return Tails(self.confidence, "two-sided")
