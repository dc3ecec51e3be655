"""Splitting one data set again and again: the interval narrows, but around what?"""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
from sklearn.model_selection import ShuffleSplit

from lcdlab.checks import check_confidence, check_counts, check_fraction
from lcdlab.data.world import DEFAULT_WORLD
from lcdlab.randomness import Seed
from lcdlab.results import Design
from lcdlab.stats.choosing import fitting_method
from lcdlab.studies.splits.audit import checked_trials
from lcdlab.studies.splits.judging import Judge
from lcdlab.studies.splits.run import AuditRun
from lcdlab.studies.splits.worlds import World

MAX_REPEATS = 100_000


def repeated_splits(
    learners: Mapping[Any, Any],
    *,
    repeats: Sequence[int] = (2, 5, 10, 30, 100),
    test_share: float = 1 / 3,
    world: World = DEFAULT_WORLD,
    n: int = 300,
    confidence: float = 0.95,
    n_trials: int = 200,
    rng: Seed = None,
    n_jobs: int | None = None,
) -> pd.DataFrame:
    """Width and coverage of the paired and the corrected interval, as random splits are added.

    Each trial keeps to one data set, and more repeats extend the same splits.

    Parameters
    ----------
    learners : mapping
        Two ``{name: classifier}``.
    repeats : sequence of int, default (2, 5, 10, 30, 100)
        The numbers of splits, up to 100,000, and up to 60 million when multiplied by `n`.
    test_share : float, default 1/3
        The part of the data that each split tests on.
    world, n, confidence, n_trials, rng, n_jobs
        As in `audit`.

    Returns
    -------
    DataFrame
        The columns of ``audit(...).table``, indexed by (repeats, method).

    Examples
    --------
    >>> import lcdlab as lab
    >>> table = lab.repeated_splits(lab.twins("naive_bayes"), repeats=[5, 50], n_trials=40, rng=0)
    >>> width = table["mean_width"]
    >>> bool(width[50, "paired"] < width[5, "paired"] / 2)
    True
    """
    counts = check_counts("repeats", repeats, least=2, most=MAX_REPEATS)
    check_fraction("test_share", test_share, ends_allowed=False)
    check_confidence(confidence)
    trials = checked_trials(learners, world, n, ShuffleSplit(counts[-1], test_size=test_share))
    if len(learners) != 2:
        raise ValueError("repeated_splits compares two learners. Try twins('naive_bayes').")
    judges = []
    for count in counts:
        first_splits = Design(n_splits=count, test_train_ratio=trials.design.test_train_ratio)
        for name in ("paired", "corrected"):
            method = fitting_method(name, "splits", first_splits)
            judges.append(Judge((count, name), method, first_splits, confidence))
    table = AuditRun(trials, judges, n_trials=n_trials, rng=rng).finish(n_jobs).table
    return table.set_axis(pd.MultiIndex.from_tuples(table.index, names=["repeats", "method"]))
