"""Audits against a loop over mlxtend's k-fold test, and how they scale."""

import warnings

import numpy as np
from mlxtend.evaluate import paired_ttest_kfold_cv
from sklearn.model_selection import KFold

import lcdlab as lab
from benchmarks.measuring import cpu_time, in_fresh_process, ratio, report
from lcdlab.studies.splits.trials import error_rates, find_mistakes

LOOPED_TRIALS, AUDITED_TRIALS = 40, 2000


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
    plain, pvalues = cpu_time(lambda: looped(learners))
    check_agreement(learners, pvalues)
    fast, _ = cpu_time(lambda: lab.audit(learners, n_trials=AUDITED_TRIALS, rng=0), repeats=3)
    return plain / LOOPED_TRIALS, fast / AUDITED_TRIALS


def main() -> bool:
    warnings.simplefilter("ignore")
    plain, fast = per_trial("naive_bayes")
    met = report(
        "Audit trial, naive Bayes twins", ratio(plain, fast), goal="800x", met=plain >= 800 * fast
    )
    report("Audit trial, nearest-neighbour twins", ratio(*per_trial("nearest_neighbor")))
    report("Audit trial, least-squares twins", ratio(*per_trial("least_squares")))
    for learner in ("naive_bayes", "nearest_neighbor", "least_squares"):
        for n_trials, n in ((2000, 300), (20_000, 300), (2000, 3000)):
            seconds, megabytes = in_fresh_process(
                f"lab.audit(lab.twins({learner!r}), n={n}, n_trials={n_trials}, rng=0).table"
            )
            label = f"  {learner}, {n_trials:,} trials at n = {n:,}"
            report(label, f"{seconds:.2f} s, {megabytes:.0f} MB")

    seconds, megabytes = in_fresh_process(
        "lab.best_set(lab.Scores(np.random.default_rng(0).normal(0.2, 0.02, (100, 1000)), "
        "higher_is_better=False, test_train_ratio=1 / 9))"
    )
    figure = f"{seconds:.1f} s, {megabytes:.0f} MB"
    return met & report("best_set, 1,000 x 100", figure, goal="500 MB", met=megabytes < 500)


if __name__ == "__main__":
    raise SystemExit(not main())
