"""Audits against a loop over mlxtend's k-fold test, and how they scale."""

import warnings
from collections.abc import Iterator
from unittest import mock

import numpy as np
import pandas as pd
from mlxtend.evaluate import paired_ttest_kfold_cv
from sklearn.model_selection import KFold

import lcdlab as lab
from benchmarks.measuring import Figure, memory_of, race, speed_up
from lcdlab.studies import neighbours
from lcdlab.studies.splits.trials import error_rates, find_mistakes

LOOPED_TRIALS, AUDITED_TRIALS = 40, 2000
TWINS = {
    "naive_bayes": "naive Bayes",
    "least_squares": "least-squares",
    "nearest_neighbor": "nearest-neighbour",
}
GOALS = {"naive_bayes": 800}


def looped(learners: dict) -> list[float]:
    pvalues = []
    for seed in range(LOOPED_TRIALS):
        data = lab.LCD().sample(300, rng=seed)
        _, pvalue = paired_ttest_kfold_cv(
            *learners.values(), data.X, data.y, cv=10, shuffle=True, random_seed=seed
        )
        pvalues.append(pvalue)
    return pvalues


def check_agreement(learners: dict, pvalues: list[float]) -> None:
    """On the loop's own data sets and folds, the batched route must give the same p-values."""
    for seed, expected in enumerate(pvalues):
        data = lab.LCD().sample(300, rng=seed)
        folds = list(KFold(10, shuffle=True, random_state=seed).split(data.X))
        a, b = (
            error_rates(find_mistakes(name, learner, data.X[None], data.y[None], folds, 0))[0]
            for name, learner in learners.items()
        )
        if not (result := lab.paired_t(a, b)).no_spread:
            np.testing.assert_allclose(result.pvalue, expected, rtol=1e-9)


def per_trial(learner: str) -> tuple[float, float]:
    learners = lab.twins(learner)
    (plain, pvalues), (fast, _) = race(
        lambda: looped(learners),
        lambda: lab.audit(learners, n_trials=AUDITED_TRIALS, rng=0).table,
        rounds=5,
        repeats=1,
    )
    check_agreement(learners, pvalues)
    return plain / LOOPED_TRIALS, fast / AUDITED_TRIALS


def ranking_against_searching() -> Figure:
    """What it is worth to rank the neighbours once for all the splits."""

    def ranking() -> pd.DataFrame:
        twins = lab.twins("nearest_neighbor")
        return lab.audit(twins, cv=lab.NestedIntervalKFold(), n_trials=200, rng=0).table

    def searching() -> pd.DataFrame:
        with mock.patch.object(neighbours, "COST_OF_RANKING", np.inf):
            return ranking()

    (plain, expected), (fast, table) = race(searching, ranking, rounds=5, repeats=1)
    pd.testing.assert_frame_equal(table, expected)
    return speed_up("Nested CV audit, ranked neighbours", plain, fast)


def ratios() -> Iterator[Figure]:
    warnings.simplefilter("ignore")
    for learner, name in TWINS.items():
        yield speed_up(f"Audit, {name} twins", *per_trial(learner), goal=GOALS.get(learner))
    yield ranking_against_searching()


def other_figures() -> Iterator[Figure]:
    for learner in TWINS:
        for n_trials, n in ((2000, 300), (20_000, 300), (2000, 3000)):
            yield memory_of(
                f"  {learner}, {n_trials:,} trials at n = {n:,}",
                f"lab.audit(lab.twins({learner!r}), n={n}, n_trials={n_trials}, rng=0).table",
            )
    yield memory_of(
        "best_set, 1,000 x 100",
        "lab.best_set(lab.Scores(np.random.default_rng(0).normal(0.2, 0.02, (100, 1000)), "
        "higher_is_better=False, test_train_ratio=1 / 9))",
        most=500,
    )
