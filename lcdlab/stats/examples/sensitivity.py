"""All that the padded jackknife needs to know about a model, or about the gap between two."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from lcdlab.results.examples.marked import MarkedSet
from lcdlab.stats.core.spread import noise_floor
from lcdlab.stats.examples.extremes import why_no_interval
from lcdlab.stats.examples.paired import unit_totals
from lcdlab.stats.examples.pulls import pulls_of, shares_of
from lcdlab.stats.examples.unseen import enlarged, share_hidden, unseen_steps


def measure(
    marked: MarkedSet, runs: Sequence[np.ndarray], scores: np.ndarray, groups: np.ndarray | None
) -> np.ndarray:
    """One model's row of numbers, which `Sensitivity.from_row` reads. Its runs are averaged."""
    if why_no_interval(marked):
        n_groups = marked.n if groups is None else groups.max() + 1
        return np.hstack(
            [scores.mean(), np.full(4 + sum(_sizes_across(marked)) + 2 * n_groups, np.nan)]
        )
    each_run = []
    for answers in runs:
        pulls = pulls_of(marked, answers, groups)
        kept = 1 - shares_of(marked, len(pulls))
        # Where two models' totals are equal, they gave the same answers.
        totals = np.zeros(len(pulls))
        if not marked.has_labels and answers.dtype.kind in "biuf":
            totals = unit_totals(answers.reshape(marked.n, -1)[:, 0], groups)
        across = [pulls_of(marked, answers, grouping) for grouping in marked.crossing]
        steps = unseen_steps(marked, answers, kept * pulls)
        each_run.append(np.hstack([steps, *across, pulls, totals]))
    stderr = scores.std(ddof=1) / np.sqrt(len(runs)) if len(runs) > 1 else 0
    return np.hstack([scores.mean(), stderr, len(runs), np.mean(each_run, axis=0)])


def _sizes_across(marked: MarkedSet) -> list[int]:
    return [grouping.max() + 1 for grouping in marked.crossing]


@dataclass(frozen=True, kw_only=True)
class Sensitivity:
    """A score, and what moves it. The units of the test set lie along the last axis.

    Attributes
    ----------
    pulls : array
        The score minus the score without each unit.
    across : list of array
        The same for each grouping in the test set's `crossing`.
    down, up : float
        How far one more unit, of a kind that was not seen, could move it each way.
    runs : list of (variance, df)
        The luck of training, for each model that has several runs.
    training : float
        Where there are no runs to show that luck, a share of the variance to add for it.
    most_df : float
        A limit on the degrees of freedom, where the variance rests on only some of the units.
    terms : dict
        Further numbers for the working.
    """

    score: Any
    pulls: np.ndarray
    across: list[np.ndarray]
    down: Any
    up: Any
    limits: tuple[float, float]
    runs: list[tuple[Any, Any]] = field(default_factory=list)
    totals: Any = None
    training: float = 0
    most_df: float = np.inf
    terms: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def from_row(cls, row: np.ndarray, marked: MarkedSet) -> Self:
        score, stderr, n_runs, down, up = np.moveaxis(row[..., :5], -1, 0)
        *across, rest = np.split(row[..., 5:], np.cumsum(_sizes_across(marked), dtype=int), axis=-1)
        pulls, totals = np.split(rest, 2, axis=-1)
        return cls(
            score=score,
            pulls=pulls,
            across=across,
            down=down,
            up=up,
            runs=[(stderr**2, np.maximum(n_runs - 1, 1))] if marked.has_runs else [],
            totals=totals,
            limits=marked.metric.limits,
        )

    def minus(self, other: Self, marked: MarkedSet) -> "Sensitivity":
        """An unseen unit could help one model and harm the other."""
        score, pulls = self.score - other.score, self.pulls - other.pulls
        rounding = noise_floor(np.expand_dims(self.score, -1), np.expand_dims(other.score, -1))
        score = np.where(np.abs(score) <= rounding, 0, score)
        up, down = self.up + other.down, self.down + other.up
        if not marked.has_labels:
            # Numbers from like models differ little, and the longest pulls show by how much.
            # They show less where the models mostly give the very same answer.
            ties = np.mean(self.totals == other.totals, axis=-1)
            hidden = np.maximum(ties, share_hidden(marked))
            kept = 1 - shares_of(marked, pulls.shape[-1])
            seen = enlarged(kept * pulls, marked)
            up = np.maximum(hidden * up, seen.max(axis=-1))
            down = np.maximum(hidden * down, -seen.min(axis=-1))
            # If the gap is the same in every unit, the unit that was not seen would reverse it.
            reversal = np.where(up + down <= rounding, 2 * np.abs(score) / len(kept), 0)
            up, down = up + reversal, down + reversal
        widest = self.limits[1] - self.limits[0]
        return Sensitivity(
            score=score,
            pulls=pulls,
            across=[a - b for a, b in zip(self.across, other.across, strict=True)],
            down=down,
            up=up,
            runs=self.runs + other.runs,
            totals=self.totals,
            limits=(-widest, widest),
        )
