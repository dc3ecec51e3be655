"""The one tally: how often a method's intervals held the truth, and how often it rejected.

Every rate is a share of all the trials, whether or not the method warned or gave an interval.
"""

from typing import Any

import numpy as np

from lcdlab.stats import Estimate, error_interval
from lcdlab.stats.core.estimate import holds

# What one method said in one trial. The ends are NaN if it gave no interval.
VERDICT = np.dtype(
    [
        ("estimate", float),
        ("low", float),
        ("high", float),
        ("rejected", bool),
        ("no_spread", bool),
        ("only_a_test", bool),  # It gave a p-value, and no interval.
    ]
)
# A method that is run on one trial at a time can also be watched for warnings.
WATCHED_VERDICT = np.dtype([*VERDICT.descr, ("warned", bool)])


def verdicts_from_ends(estimate: Any, low: Any, high: Any) -> np.ndarray:
    """The verdicts of a method that rejects when its interval leaves out zero."""
    verdicts = np.zeros(np.shape(estimate), dtype=VERDICT)
    verdicts["estimate"], verdicts["low"], verdicts["high"] = estimate, low, high
    verdicts["rejected"] = (verdicts["low"] > 0) | (verdicts["high"] < 0)
    return verdicts


def verdicts_from(result: Estimate) -> np.ndarray:
    """A verdict for each of the estimates in `result`. Its own test decides, if it has one."""
    numbers = (result.estimate, result.low, result.high)
    verdicts = verdicts_from_ends(*(np.nan if number is None else number for number in numbers))
    verdicts["no_spread"] = result.no_spread
    if result.pvalue is not None:
        verdicts["rejected"] = result.significant
        verdicts["only_a_test"] = result.low is None
    return verdicts


def covered(verdicts: np.ndarray, truth: Any) -> np.ndarray:
    """Whether each interval holds the truth. No interval holds nothing."""
    return holds(verdicts["low"], verdicts["high"], truth)


def tally(verdicts: np.ndarray, truth: Any, *, one_learner: bool = False) -> dict[str, float]:
    """One method's row of `Audit.table`. `truth` is a number, or a number for each trial."""
    low, high, rejected = verdicts["low"], verdicts["high"], verdicts["rejected"]
    held = covered(verdicts, truth)
    coverage = rate_with_interval("coverage", held)

    # A student's interval need not surround the estimate, so its own side names the winner.
    side = np.select([low > 0, high < 0], [1, -1], verdicts["estimate"])
    rejections = rate_with_interval("rejection_rate", rejected)
    rejections["wrong_way"] = np.mean(rejected & (side * truth < 0))

    # A test promises no coverage. A method that gives neither test nor interval covers 0%.
    row = _blank(coverage) if verdicts["only_a_test"].all() else coverage
    row |= _blank(rejections) if one_learner else rejections
    bounded = np.isfinite(low) & np.isfinite(high)
    row["mean_width"] = np.mean(high[bounded] - low[bounded]) if bounded.any() else np.nan
    row["no_spread"] = int(verdicts["no_spread"].sum())
    row["no_interval"] = int(np.sum(np.isnan(low) | np.isnan(high)))
    if verdicts.dtype == WATCHED_VERDICT:
        silent = np.mean(~held & ~verdicts["warned"])
        row["warned"] = verdicts["warned"].mean()
        row["silent_misses"] = np.nan if verdicts["only_a_test"].all() else silent
    return row | {"n_trials": len(verdicts)}


def rate_with_interval(name: str, happened: np.ndarray) -> dict[str, float]:
    """The share of trials in which something happened, with its 95% Monte Carlo interval."""
    rate = error_interval(happened.sum(), len(happened), method="wilson")
    return dict(zip(rate_columns(name), (rate.estimate, rate.low, rate.high), strict=True))


def rate_columns(name: str) -> list[str]:
    """The columns of a rate and of its interval's ends."""
    stem = "rejection" if name == "rejection_rate" else name
    return [name, f"{stem}_low", f"{stem}_high"]


def _blank(columns: dict[str, float]) -> dict[str, float]:
    return dict.fromkeys(columns, np.nan)
