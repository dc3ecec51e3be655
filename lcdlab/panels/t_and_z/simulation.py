"""Student's t for the mean of k values, beside the normal that it tends to."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from scipy import stats

from lcdlab.panels.common.demo import Demo
from lcdlab.panels.common.settings import Slider
from lcdlab.stats.core.tails import Tails

SIZES = (*range(2, 11), 12, 15, 20, 25, 30, 40, 50, 70, 100)
LEVELS = (0.8, 0.9, 0.95, 0.98, 0.99)


@dataclass(frozen=True, kw_only=True)
class TAndZ(Demo):
    """The t density and its quantile approach the normal's as the number of values grows."""

    k: Annotated[int, Slider("Values, k", "The number of values in the mean.", SIZES)] = 5
    confidence: Annotated[float, Slider("Confidence", "What the interval promises.", LEVELS)] = 0.95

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
