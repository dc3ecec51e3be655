"""Reading an interval against a margin: the largest difference that does not matter."""

from typing import Any

import numpy as np

from lcdlab.checks import check_positive, option
from lcdlab.stats.core.analysis import Analysis


def check_margin(margin: Any, analysis: Analysis) -> float:
    margin = check_positive(option("margin"), margin)
    if not analysis.method.has_interval:
        raise ValueError(
            f"A margin is read against an interval, and the {analysis.method.title} gives none. "
            "Leave the method to its default."
        )
    if margin >= 1 and np.abs(analysis.means).max() <= 1:
        analysis.note(
            f"The margin of {margin:g} is larger than any of these scores. "
            f"If you meant {margin:g} percentage points, pass {margin / 100:g}."
        )
    return margin


def against_margin(result: Any, margin: float, higher_is_better: bool) -> dict[str, Any]:
    """`practical` and `no_worse`, for anything with `low`, `high` and `no_spread`."""
    # With no spread the sign test spoke, and it says nothing about size.
    if result.no_spread or result.low is None:
        return {"practical": "undecided", "no_worse": False}
    # The least and the most by which the first learner can be better than the second.
    least, most = (result.low, result.high) if higher_is_better else (-result.high, -result.low)
    return {"practical": practical_verdict(least, most, margin), "no_worse": least >= -margin}


def practical_verdict(least: float, most: float, margin: float) -> str:
    if least > margin:
        return "better"
    if most < -margin:
        return "worse"
    if -margin <= least and most <= margin:
        return "equivalent"
    return "undecided"
