"""Comparing two learners of a `Scores`."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lcdlab.evaluation.scores import Scores
from lcdlab.stats.estimate import Estimate
from lcdlab.stats.methods import Setting
from lcdlab.stats.tails import Tails
from lcdlab.text import listed


def compare(
    scores: Scores,
    a: Hashable,
    b: Hashable,
    *,
    method: str = "corrected",
    confidence: float = 0.95,
    alternative: str = "two-sided",
) -> Estimate:
    """Learner `a`'s score minus learner `b`'s, with `.winner` set if the data can tell.

    `method` is "corrected", "paired" or "unpaired" for two or more splits, "5x2cv" or "5x2cv_f"
    for five repeats of 2-fold, and "mcnemar" for one holdout split. `alternative` is about the
    sign of a - b, whichever direction is better.
    """
    tails = Tails(confidence, alternative)
    setting = setting_for(scores, method)
    for name in (a, b):
        check_complete(scores, name)
    setting.warn_of_overlap(method)
    values_a, values_b = values_for(scores, [a, b], method)
    result = setting.apply(method, values_a, values_b, tails)
    winner = better_of(scores, a, b, result.estimate) if result.significant else None
    return replace(result, names=(a, b), metric=scores.metric, winner=winner)


def setting_for(scores: Any, method: str) -> Setting:
    if not isinstance(scores, Scores):
        raise TypeError(
            f"scores must be a Scores, not {type(scores).__name__}. Get one from evaluate, or "
            "wrap a table: Scores(table, higher_is_better=True, test_train_ratio=1/9)."
        )
    setting = Setting(scores.design, scores.test_train_ratio, scores.outcomes is not None)
    setting.check(method)
    return setting


def values_for(scores: Scores, names: Sequence[Hashable], method: str) -> np.ndarray:
    """A row per learner, of whatever `method` works on."""
    if method == "mcnemar" and scores.outcomes is not None:
        return np.array([scores.outcomes[name][0] for name in names], dtype=bool)
    column = {name: position for position, name in enumerate(scores.names)}
    return scores.table.to_numpy().T[[column[name] for name in names]]


def better_of(scores: Scores, a: Hashable, b: Hashable, difference: float) -> Hashable | None:
    if difference == 0:
        return None
    return a if (difference > 0) == scores.higher_is_better else b


def check_complete(scores: Scores, name: Hashable) -> None:
    if name not in scores.names:
        raise ValueError(
            f"There is no learner {name!r}. Choose from {listed(map(repr, scores.names), 'or')}."
        )
    if failed := failed_splits(scores).get(name):
        raise ValueError(
            f"Learner {name!r} has no finite score on split {listed(failed)}. "
            "Mend the failed fit, or compare other learners."
        )


def failed_splits(scores: Scores) -> dict[Hashable, list[Hashable]]:
    missing = ~np.isfinite(scores.table.to_numpy())
    names = scores.names
    return {
        names[column]: scores.table.index[missing[:, column]].tolist()
        for column in np.flatnonzero(missing.any(axis=0))
    }
