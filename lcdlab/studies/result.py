"""The one result of every audit: how often each method kept its promise."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.results import Design
from lcdlab.studies.tally import covered, rate_columns, tally
from lcdlab.text import Shown, level


@dataclass(frozen=True, kw_only=True)
class Target:
    """What an audit's intervals should hold: one learner's true score, or a true difference.

    `value` is exact if `n_draws` is 0, and otherwise has the standard error `stderr`. If each
    trial has a truth of its own, `value` is their mean.
    """

    value: float
    sentence: str
    stderr: float = 0.0
    n_draws: int = 0
    training_size: int | None = None
    varies_by_trial: bool = False
    has_a_winner: bool = False  # Even at zero, as a median can be when most problems tie.

    @property
    def is_zero(self) -> bool:
        """Whether it is known to be exactly zero, so that every rejection is a false alarm."""
        return self.value == 0 and not (self.n_draws or self.has_a_winner)

    def __str__(self) -> str:
        return self.sentence


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Audit(Shown):
    """How often each method kept its promise, by `audit`, `audit_examples` or `audit_datasets`.

    Attributes
    ----------
    table : DataFrame
        A row for each method, which `plots.rates` draws. Every rate is a share of all `n_trials`.

        - `coverage`: its interval held the truth. A trial with no interval counts as a miss. It is
          NaN for a method that is only a test.
        - `rejection_rate`: it named a winner. These are false alarms if the truth is zero, and
          otherwise the power. It is NaN for one learner.
        - The `_low` and `_high` columns are 95% Wilson intervals for those two rates.
        - `wrong_way`: the part of the rejection rate in which the worse learner won.
        - `mean_width`: over the bounded intervals.
        - `no_spread`, `no_interval`: the numbers of trials whose differences did not vary, and in
          which it gave no interval.
        - `warned`, `silent_misses`: it gave a `StatisticsWarning`, and it missed without one.
          `audit` runs a method on thousands of trials at once, so it lacks these two.
    trials : DataFrame
        Each trial's interval, by (method, trial), with its `truth` if that is not one number.
    truth : float
        The one learner's true score, or the first learner's minus the second's.
    target : Target
        The truth in full: its `value`, its `stderr`, and for `audit` its `training_size`.
    names, metric, n, confidence, n_trials
        What was audited.
    design : Design or None
        For `audit`, how each data set was split.
    interrupted : bool
        Whether these are only the trials that had finished.

    Examples
    --------
    >>> import lcdlab as lab
    >>> result = lab.audit(lab.twins("naive_bayes"), n_trials=50, rng=0)
    >>> print(result.target)
    The expected difference in true error at training size 270 is exactly 0.
    >>> result.table["n_trials"].to_dict()
    {'unpaired': 50, 'paired': 50, 'corrected': 50, 'cautious': 50}
    """

    names: tuple[Hashable, ...]
    metric: str
    n: int
    confidence: float
    target: Target
    verdicts: Mapping[Any, np.ndarray]
    # By method, where the truth is not the target's value: a number, or one for each trial.
    truths: Mapping[Any, Any] = field(default_factory=dict)
    design: Design | None = None
    samples: str  # What the trials drew, as in "test sets of 300 examples".
    in_points: bool  # Whether widths are shown in percentage points.
    notes: tuple[str, ...] = ()
    interrupted: bool = False

    @property
    def n_trials(self) -> int:
        return len(next(iter(self.verdicts.values())))

    @property
    def truth(self) -> float:
        return self.target.value

    @property
    def one_learner(self) -> bool:
        return len(self.names) == 1

    @cached_property
    def table(self) -> pd.DataFrame:
        rows = [
            tally(verdicts, self.truths.get(method, self.truth), one_learner=self.one_learner)
            for method, verdicts in self.verdicts.items()
        ]
        return pd.DataFrame(rows, pd.Index(list(self.verdicts), name="method", tupleize_cols=False))

    @cached_property
    def trials(self) -> pd.DataFrame:
        frames = {}
        for method, verdicts in self.verdicts.items():
            truth = self.truths.get(method, self.truth)
            frame = pd.DataFrame(verdicts).assign(covered=covered(verdicts, truth))
            frames[method] = frame.assign(truth=truth) if self.truths else frame
        trials = pd.concat(frames, names=["method", "trial"]).drop(columns="only_a_test")
        if self.one_learner:
            del trials["rejected"]
        trials.attrs = {"metric": self.metric, "difference": not self.one_learner}  # For plots.
        return trials

    def _parts(self) -> tuple[str, pd.DataFrame, Iterable[str]]:
        how = "" if self.design is None else f", each by {self.design}"
        lead = f"{subject(self)}{how}. {self.target}"
        return lead, shown_rates(self), (promise(self), *remarks(self))


def with_target(audit: Audit) -> pd.DataFrame:
    """The table, ready to be stacked with those of audits that have other targets."""
    return audit.table.assign(target=audit.target.value, target_stderr=audit.target.stderr)


def subject(audit: Audit) -> str:
    return f"{' minus '.join(map(str, audit.names))} on {audit.n_trials:,} {audit.samples}"


def shown_rates(audit: Audit) -> pd.DataFrame:
    table = audit.table
    shown = {"coverage": _percentages(table, "coverage")}
    if not audit.one_learner:
        shown[_name_of_rejections(audit.target)] = _percentages(table, "rejection_rate")
    if "warned" in table:
        shown["warned"] = [f"{rate:.1%}" for rate in table["warned"]]
    shown["mean width"] = [_width(width, audit.in_points) for width in table["mean_width"]]
    return pd.DataFrame(shown, table.index)


def promise(audit: Audit) -> str:
    promised = f"{level(audit.confidence)} coverage"
    if not (audit.one_learner or audit.target.varies_by_trial):
        promised += f", and {level(1 - audit.confidence)} false alarms between equal learners"
    return f"The promise is {promised}. Brackets hold 95% Monte Carlo intervals."


def remarks(audit: Audit) -> Iterator[str]:
    """What a reader of the rates must also know."""
    table, target = audit.table, audit.target
    is_power = not (audit.one_learner or target.is_zero or target.varies_by_trial)
    if is_power and abs(target.value) < 2 * target.stderr:
        yield "The target cannot be told from zero, so this 'power' may be false alarms."
    is_holdout = audit.design is not None and audit.design.n_splits == 1
    if not is_holdout and (flat := table["no_spread"].max()):
        what = "scores" if audit.one_learner else "differences"
        yield f"In {flat:,} of the trials the {what} had no spread."
    for method, rate in table["wrong_way"].items():
        if is_power and rate >= 0.0005:
            yield f"Of {method}'s power, {100 * rate:.1f} points are won by the worse learner."
    for method, count in table.dropna(subset="coverage")["no_interval"].items():
        if count:
            yield f"{method} gave no interval in {count:,} of the trials; these count as misses."
    yield from audit.notes
    if audit.interrupted:
        yield "Interrupted: these are the trials that had finished."


def _name_of_rejections(target: Target) -> str:
    if target.varies_by_trial:
        return "winners named"
    return "false alarms" if target.is_zero else "power"


def _percentages(table: pd.DataFrame, name: str) -> list[str]:
    return [
        "no interval" if np.isnan(rate) else f"{rate:.1%} ({100 * low:.1f} to {100 * high:.1f})"
        for rate, low, high in table[rate_columns(name)].to_numpy()
    ]


def _width(width: float, in_points: bool) -> str:
    if np.isnan(width):
        return ""
    return f"{100 * width:.1f} points" if in_points else f"{width:.3g}"
