"""How the report rounds, so that a printed bound never claims more than the exact one."""

import math
from dataclasses import dataclass
from decimal import ROUND_CEILING, Decimal

import numpy as np
import pandas as pd

from lcdlab.metrics.names import name_of
from lcdlab.stats import BestSet


@dataclass(frozen=True)
class Figures:
    decimals: int
    sign: int = 1  # -1 turns a negated loss back.

    @classmethod
    def for_table(cls, best: BestSet) -> "Figures":
        """Three figures of a typical mean, two of a typical bound, and all of the margin."""
        table, of_margin = best.table, _all_decimals(best.margin)
        means, bounds = _decimals(table["mean"], 3), _decimals(table["behind_at_most"], 2)
        return cls(max(0, of_margin, means, bounds), name_of(best.metric).sign)

    @classmethod
    def for_intervals(cls, table: pd.DataFrame, margin: float | None = None) -> "Figures":
        """Three figures of a typical mean, two of a typical interval's width, all of the margin."""
        widths, means = _decimals(table["high"] - table["low"], 2), _decimals(table["mean"], 3)
        return cls(max(widths, means, _all_decimals(margin)))

    def mean(self, value: float) -> str:
        """One that would round to zero keeps its sign and two figures."""
        value = self.sign * value
        text = f"{value:z.{self.decimals}f}"
        return f"{value:.2g}" if float(text) == 0 and abs(value) > 1e-12 else text

    def span(self, low: float | None, high: float | None) -> str:
        if low is None or high is None or math.isnan(low):
            return "no interval"
        if math.isinf(low) and math.isinf(high):
            return "unknown"
        return " to ".join(map(self.mean, (low, high)[:: self.sign]))

    def bound(self, value: float) -> str:
        """Rounded up, so that it is within the margin exactly when the true bound is."""
        if math.isinf(value):
            return "no bound"
        units = Decimal(repr(float(value))).scaleb(self.decimals).to_integral_value(ROUND_CEILING)
        return f"{units.scaleb(-self.decimals):z.{self.decimals}f}"


def _all_decimals(margin: float | None) -> int:
    return len(np.format_float_positional(margin or 0, 6, fractional=False).split(".")[1])


def _decimals(values: pd.Series, figures: int) -> int:
    sizes = values[np.isfinite(values) & (values != 0)].abs()
    # A low quantile, since a few hopeless learners should not coarsen the leaders' figures.
    return figures - 1 - math.floor(math.log10(sizes.quantile(0.1))) if len(sizes) else 0
