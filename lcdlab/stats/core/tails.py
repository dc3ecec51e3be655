"""One tail or two: how a confidence level becomes a quantile, an interval and a p-value."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import special

from lcdlab.checks import check_choice, check_confidence

ALTERNATIVES = ("two-sided", "less", "greater")


@dataclass(frozen=True)
class Tails:
    """As in SciPy, "less" gives an upper bound and "greater" a lower bound."""

    confidence: float
    alternative: str = "two-sided"

    def __post_init__(self) -> None:
        check_confidence(self.confidence)
        check_choice("alternative", self.alternative, ALTERNATIVES)

    @property
    def keywords(self) -> dict[str, Any]:
        """As the public functions take them."""
        return {"confidence": self.confidence, "alternative": self.alternative}

    @property
    def alpha(self) -> float:
        return 1 - self.confidence

    @property
    def area(self) -> float:
        """The probability left outside each bounded end."""
        return self.alpha / 2 if self.alternative == "two-sided" else self.alpha

    @property
    def fewest_signs(self) -> int:
        """How many signs it takes to be significant: n agree by luck with probability 1 / 2^n."""
        return math.ceil(round(-math.log2(self.area), 9))

    def quantile(self, df: float | None = None) -> float:
        """Student's t with `df` degrees of freedom, or without them the normal z."""
        return -float(special.ndtri(self.area) if df is None else special.stdtrit(df, self.area))

    def bounds(self, low: Any, high: Any, limits: tuple[float, float]) -> tuple[Any, Any]:
        """Keep the ends within `limits`, and open the one that is not asked for."""
        low, high = np.clip(low, *limits), np.clip(high, *limits)
        if self.alternative == "less":
            low = np.full_like(low, limits[0])
        if self.alternative == "greater":
            high = np.full_like(high, limits[1])
        return low, high

    def pvalue(self, at_most: Any, at_least: Any) -> Any:
        """From the null probabilities of a result at most, and at least, the observed one."""
        if self.alternative == "two-sided":
            return np.minimum(1, 2 * np.minimum(at_most, at_least))
        return at_most if self.alternative == "less" else at_least

    def pvalue_of(self, statistic: Any, df: int | None = None) -> Any:
        """Of a t statistic, or without `df` of a z statistic."""
        into_the_tail = {"two-sided": -np.abs(statistic), "less": statistic, "greater": -statistic}
        x = into_the_tail[self.alternative]
        area = special.ndtr(x) if df is None else special.stdtr(df, x)
        return 2 * area if self.alternative == "two-sided" else area


def is_significant(pvalue: Any, confidence: float) -> Any:
    # Rounded, because 1 - 0.95 is not exactly 0.05 in floating point.
    return pvalue <= float(f"{1 - confidence:.12g}")
