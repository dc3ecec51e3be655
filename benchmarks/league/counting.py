"""From a setting's blocks of trials to the rows of docs/league.csv."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.league import plan
from benchmarks.league.playing import ALONE, Block
from lcdlab.stats.core.tails import Tails
from lcdlab.studies.tally import tally, verdicts_from_ends


def count_all(played: dict[plan.Setting, tuple[dict[int, Any], list[Block]]]) -> pd.DataFrame:
    return pd.DataFrame(row for setting, each in played.items() for row in rows_of(setting, *each))


def rows_of(
    setting: plan.Setting, handicaps: dict[int, Any], blocks: list[Block]
) -> Iterator[dict]:
    verdicts, means, on_all = (
        {key: np.concatenate([part[key] for part in parts]) for key in parts[0]}
        for parts in zip(*blocks, strict=True)
    )
    for (gap, design, method), trials in verdicts.items():
        # A mean test error is unbiased for the expected true error at its training size, so the
        # trials give their own target. The nested interval aims at training on all the data.
        nested = method == "nested_cv"
        target = 0.0 if gap == 0 else (on_all[gap] if nested else means[gap, design]).mean()
        fits = plan.DESIGNS[design].get_n_splits()
        row = {"role": setting.role, "world": setting.world, "learner": setting.learner}
        row |= {"n": setting.n, "gap": gap, "hidden": _in_brief(handicaps.get(gap, ""))}
        row |= {"design": design, "method": method, "fits": fits, "trials": len(trials)}
        row |= {"target": round(target, 4), **_rates(trials, target, alone=gap == ALONE)}
        if gap not in (0, ALONE):
            row["oracle"] = oracle_power(
                trials["estimate"] if nested else means[gap, design], target
            )
            row["share_of_oracle"] = row["rate"] / row["oracle"] if row["oracle"] else np.nan
        if gap != ALONE and method in plan.TUNABLE:
            df = fits - 1 if method in ("paired", "corrected") else None
            for level in plan.OTHER_LEVELS:
                rates = _rates(at_level(trials, level, df), target)
                row |= {f"{name}_{level}": rates[name] for name in ("coverage", "rate")}
        yield row


def _rates(trials: np.ndarray, target: float, *, alone: bool = False) -> dict[str, float]:
    """`rate` is of false alarms, or if there is a gap, of naming the better learner."""
    row = tally(trials, target, one_learner=alone)
    rate = row["rejection_rate"] - row["wrong_way"]
    return {"coverage": row["coverage"], "rate": rate, "width": row["mean_width"]}


def oracle_power(estimates: np.ndarray, target: float) -> float:
    """Of a z test that is told the true standard deviation of the estimate."""
    bar = Tails(0.95, "two-sided").quantile() * estimates.std(ddof=1)
    return np.mean(np.sign(target) * estimates > bar)


def at_level(trials: np.ndarray, level: int, df: int | None) -> np.ndarray:
    """95% t or z intervals, as they would be at another level."""
    wanted, given = (Tails(each / 100, "two-sided").quantile(df) for each in (level, 95))
    estimate, margin = trials["estimate"], (trials["high"] - trials["low"]) / 2 * wanted / given
    return verdicts_from_ends(estimate, estimate - margin, estimate + margin)


def _in_brief(hidden: Any) -> str:
    return hidden if isinstance(hidden, str) else f"{hidden[0]} to {hidden[-1]}"
