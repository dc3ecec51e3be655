"""What would settle an undecided gate."""

import math
from collections.abc import Hashable
from contextlib import suppress

import numpy as np
import pandas as pd
from scipy import special

from lcdlab.results import Predictions, Results
from lcdlab.stats import Comparisons, examples_needed
from lcdlab.stats.compare_all import confidence_of_each
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.examples.right_or_wrong import MCNEMAR_ON_EXAMPLES
from lcdlab.stats.splits.in_time import NO_TEST_OF_TWO
from lcdlab.text import counted

POWER = 0.8
# Past this many times the present size, the gap is too near the margin for a forecast.
FURTHEST = 1000


def how_to_settle(
    results: Results, baseline: Hashable, undecided: pd.DataFrame, pairs: Comparisons | None
) -> tuple[str, int | None]:
    """The advice, and the number of rows in it, if one can be given."""
    if pairs is None or results.missing:
        return "Fill in the missing scores, and run this again.", None
    if pairs.procedure.name == NO_TEST_OF_TWO.name:
        return "Train on the past, keep each prediction with its date, and compare those.", None
    if results.rows == "splits":
        return (
            "Test on more data. More splits of the same data narrow the interval only a little."
        ), None
    if isinstance(results, Predictions) and results.layout(results.learners).has_runs:
        return "Train more runs of each model, or test on more examples.", None
    if isinstance(results, Predictions) and results.checked is not None:
        return "Check more of the judge's marks, at random. More unchecked ones help little.", None
    if not np.isfinite(undecided[["low", "high"]]).all(axis=None):
        if results.rows == "datasets":
            return "Test on more data sets.", None
        return "Test on more examples, or use a metric that varies between them.", None

    size = _rows_needed(results, baseline, undecided, pairs)
    if size > FURTHEST * max(len(results), 1000 if results.rows == "examples" else 0):
        return "The gap is so near the margin that no practical test would settle it.", None
    needed = _two_figures_up(max(size, 1.2 * len(results)))
    has_clusters = isinstance(results, Predictions) and results.clusters is not None
    return (
        f"If the true gaps are as they look here, about {counted(needed, results.row_noun)} in all"
        f"{', in more clusters of this size,' if has_clusters else ''} would probably settle it. "
        f"There are now {len(results):,}."
    ), needed


def _rows_needed(
    results: Results, baseline: Hashable, undecided: pd.DataFrame, pairs: Comparisons
) -> float:
    """For the first learner to fail if any looks too bad, or else for the last one to pass."""
    margin = float(pairs.margin or 0)
    each = confidence_of_each(pairs.confidence, pairs.n_tests, pairs.interval_correction)
    gain, low, high = undecided[["gain", "low", "high"]].to_numpy().T
    room = gain + margin
    with np.errstate(divide="ignore", invalid="ignore"):
        too_wide = np.nan_to_num(
            np.where(room > 0, gain - low, high - gain) / abs(room), nan=np.inf
        )
    # A width falls as the root of n. A copy of the baseline has only padding, which falls as n.
    is_copy = [name in pairs.groups[baseline] for name in undecided.index]
    for_power = (1 + special.ndtri(POWER) / Tails(each).quantile()) ** 2
    sizes = len(results) * for_power * np.minimum(too_wide, 1e9) ** np.where(is_copy, 1, 2)
    if (room < 0).any():
        return sizes[room < 0].min()
    row = sizes.argmax()
    if isinstance(results, Predictions) and pairs.procedure.name == MCNEMAR_ON_EXAMPLES.name:
        ours, theirs = MCNEMAR_ON_EXAMPLES.values(results, [undecided.index[row], baseline])
        plan = {"disagreement": np.mean(ours != theirs), "power": POWER, "confidence": each}
        with suppress(ValueError):  # It would take too many, as the rough size will show too.
            return examples_needed(gain[row], margin=margin, **plan)
    return sizes[row]


def _two_figures_up(size: float) -> int:
    step = 10 ** max(0, math.floor(math.log10(size)) - 1)
    return step * math.ceil(size / step)
