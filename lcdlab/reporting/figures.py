"""How the report rounds, so that a printed bound never claims more than the exact one."""

import math
from dataclasses import dataclass
from decimal import ROUND_CEILING, Decimal

import numpy as np
import pandas as pd


@dataclass(frozen=True)
class Figures:
    decimals: int

    @classmethod
    def for_table(cls, table: pd.DataFrame, margin: float | None) -> "Figures":
        """Two significant figures of the smallest bound, and every decimal of the margin."""
        bounds = table["behind_at_most"].to_numpy()
        sizes = bounds[np.isfinite(bounds) & (bounds > 0)]
        smallest = sizes.min() if len(sizes) else table["mean"].abs().max() / 100 or 0.01
        of_margin = len(np.format_float_positional(margin or 0, 12).partition(".")[2])
        return cls(max(0, of_margin, 1 - math.floor(math.log10(smallest))))

    def mean(self, value: float) -> str:
        return f"{value:z.{self.decimals}f}"

    def bound(self, value: float) -> str:
        """Rounded up, so that it is within the margin exactly when the true bound is."""
        if math.isinf(value):
            return "no bound"
        units = Decimal(repr(float(value))).scaleb(self.decimals).to_integral_value(ROUND_CEILING)
        return f"{units.scaleb(-self.decimals):z.{self.decimals}f}"
