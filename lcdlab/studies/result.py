"""How often each method kept its promise."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.results import Design
from lcdlab.stats import error_interval
from lcdlab.studies.splits.target import Target
from lcdlab.text import Shown, level

ABOUT_TESTS = ["rejection_rate", "rejection_low", "rejection_high", "wrong_way"]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Audit(Shown):
    """The result of `audit`: how often each method kept its promise.

    Attributes
    ----------
    table : DataFrame
        A row for each method. `coverage` is how often its interval held the target.
        `rejection_rate` counts false alarms if the target is zero, and is otherwise the power.
        `wrong_way` is the part of that rate in which the worse learner was named the winner.
        `mean_width` is over the bounded intervals. `no_spread` counts the trials whose
        differences did not vary. The `_low` and `_high` columns are 95% Wilson intervals.
        For one learner there is no test, and so no rejection.
    trials : DataFrame
        Each trial's interval, by (method, trial), and its `truth` if each has its own target.
    target : Target
        What the intervals should hold: its `value`, `stderr` and `training_size`.
    names, n, design, confidence, n_trials
        What was audited.
    interrupted : bool
        Whether these are only the trials that had finished.

    Examples
    --------
    >>> import lcdlab as lab
    >>> result = lab.audit(lab.twins("naive_bayes"), n_trials=50, rng=0)
    >>> print(result.target)
    The expected difference in true error at training size 270 is exactly 0.
    """

    names: tuple[Hashable, ...]
    n: int
    design: Design
    confidence: float
    target: Target
    verdicts: dict[str, np.ndarray]
    truths: np.ndarray | None = None
    without_interval: tuple[str, ...] = ()
    interrupted: bool = False

    @property
    def n_trials(self) -> int:
        return len(next(iter(self.verdicts.values())))

    @cached_property
    def table(self) -> pd.DataFrame:
        rows = [self._summarise(*named) for named in self.verdicts.items()]
        index = pd.Index(list(self.verdicts), name="method", tupleize_cols=False)
        return pd.DataFrame(rows, index).drop(columns=ABOUT_TESTS if self.target.alone else [])

    @cached_property
    def trials(self) -> pd.DataFrame:
        own = {} if self.truths is None else {"truth": self.truths}
        frames = {
            method: pd.DataFrame(verdicts).assign(covered=self._covered(verdicts), **own)
            for method, verdicts in self.verdicts.items()
        }
        trials = pd.concat(frames, names=["method", "trial"])
        return trials.drop(columns="rejected") if self.target.alone else trials

    @property
    def _truth(self) -> Any:
        return self.target.value if self.truths is None else self.truths

    def _covered(self, verdicts: np.ndarray) -> np.ndarray:
        return (verdicts["low"] <= self._truth) & (self._truth <= verdicts["high"])

    def _summarise(self, method: str, verdicts: np.ndarray) -> dict[str, float]:
        hits = [self._covered(verdicts).sum(), verdicts["rejected"].sum()]
        rates = error_interval(hits, len(verdicts))
        coverage = np.array([rates.estimate[0], rates.low[0], rates.high[0]])
        if method in self.without_interval:
            coverage[:] = np.nan
        # A student's interval need not surround the estimate, so its own side decides.
        side = np.select([verdicts["low"] > 0, verdicts["high"] < 0], [1, -1], verdicts["estimate"])
        bounded = verdicts[np.isfinite(verdicts["low"]) & np.isfinite(verdicts["high"])]
        return {
            **dict(zip(("coverage", "coverage_low", "coverage_high"), coverage, strict=True)),
            "rejection_rate": rates.estimate[1],
            "rejection_low": rates.low[1],
            "rejection_high": rates.high[1],
            "wrong_way": np.mean(verdicts["rejected"] & (side * self._truth < 0)),
            "mean_width": np.mean(bounded["high"] - bounded["low"]) if len(bounded) else np.nan,
            "no_spread": int(verdicts["no_spread"].sum()),
        }

    def _parts(self) -> tuple[str, pd.DataFrame, Iterable[str]]:
        lead = f"{self._subject}, each by {self.design}. {self.target}"
        return lead, self._shown(), (self._promise, *self._notes())

    @property
    def _subject(self) -> str:
        learners = " minus ".join(map(str, self.names))
        return f"{learners} on {self.n_trials:,} data sets of {self.n:,} examples"

    def _shown(self) -> pd.DataFrame:
        shown = {"coverage": _rates(self.table[["coverage", "coverage_low", "coverage_high"]])}
        if not self.target.alone:
            real = "power" if self.truths is None else "winners named"
            shown["false alarms" if self.target.is_zero else real] = _rates(
                self.table[ABOUT_TESTS[:3]]
            )
        shown["mean width"] = [_width(each, self.target) for each in self.table["mean_width"]]
        return pd.DataFrame(shown, self.table.index)

    @property
    def _promise(self) -> str:
        alarms = f", and {level(1 - self.confidence)} false alarms between equal learners"
        return (
            f"The promise is {level(self.confidence)} coverage"
            f"{'' if self.target.alone or self.truths is not None else alarms}. "
            "Brackets hold 95% Monte Carlo intervals."
        )

    def _notes(self) -> Iterable[str]:
        is_power = self.truths is None and not (self.target.alone or self.target.is_zero)
        if is_power and abs(self.target.value) < 2 * self.target.stderr:
            yield "The target cannot be told from zero, so this 'power' may be false alarms."
        if self.design.n_splits > 1 and (flat := self.table["no_spread"].max()):
            what = "scores" if self.target.alone else "differences"
            yield f"In {flat:,} of the trials the {what} had no spread."
        for method, rate in self.table["wrong_way"].items() if is_power else ():
            if rate >= 0.0005:
                yield f"Of {method}'s power, {100 * rate:.1f} points are won by the worse learner."
        for method, verdicts in self.verdicts.items():
            undefined = (np.isnan(verdicts["low"]) | np.isnan(verdicts["high"])).sum()
            if undefined and method not in self.without_interval:
                yield f"{method} gave NaN in {undefined:,} of the trials; these count as misses."
        if self.interrupted:
            yield "Interrupted: these are the trials that had finished."


class Audits(Shown, Mapping[Any, Audit]):
    """The result of `audit` for several designs: each design's `Audit`, by its label.

    Attributes
    ----------
    table : DataFrame
        Their tables, indexed by (design, method), with the `fits` for each learner and the
        `target`, which depends on the design's training size.

    Examples
    --------
    >>> import lcdlab as lab
    >>> both = lab.audit(lab.twins("naive_bayes"), cv={"five": 5, "ten": 10}, n_trials=50, rng=0)
    >>> both["five"].target.training_size, len(both.table)
    (240, 6)
    """

    def __init__(self, audits: Mapping[Any, Audit]) -> None:
        self._audits = dict(audits)

    def __getitem__(self, label: Any) -> Audit:
        return self._audits[label]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._audits)

    def __len__(self) -> int:
        return len(self._audits)

    @cached_property
    def table(self) -> pd.DataFrame:
        return self._stacked(with_target(a).assign(fits=a.design.n_splits) for a in self.values())

    def _stacked(self, tables: Iterable[pd.DataFrame]) -> pd.DataFrame:
        rows = [(label, method) for label, audit in self.items() for method in audit.verdicts]
        return pd.concat(tables).set_axis(
            pd.MultiIndex.from_tuples(rows, names=["design", "method"])
        )

    def _parts(self) -> tuple[str, pd.DataFrame, Iterable[str]]:
        first = next(iter(self.values()))
        shown = self._stacked(a._shown().assign(fits=a.design.n_splits) for a in self.values())
        notes = [
            f"{label}: {note}"
            for label, audit in self.items()
            for note in ([] if audit.target.is_zero else [audit.target]) + list(audit._notes())
        ]
        return f"{first._subject}, for each design.", shown, (first._promise, *notes)


def with_target(audit: Audit) -> pd.DataFrame:
    target = audit.target
    return audit.table.assign(
        target=target.value, target_stderr=target.stderr, n_trials=audit.n_trials
    )


def _rates(columns: pd.DataFrame) -> list[str]:
    return [
        "no interval" if np.isnan(rate) else f"{rate:.1%} ({100 * low:.1f} to {100 * high:.1f})"
        for rate, low, high in columns.to_numpy()
    ]


def _width(width: float, target: Target) -> str:
    if np.isnan(width):
        return ""
    return f"{width:.3g}" if target.squared else f"{100 * width:.1f} points"
