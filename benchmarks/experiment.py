"""The SVM experiment and true error, against the same work done plainly in scikit-learn."""

import time
from collections.abc import Iterator

import joblib
import numpy as np
from scipy import stats
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC

import lcdlab as lab
from benchmarks.measuring import Figure, cpu_time, memory_of, race, speed_up, times_faster
from lcdlab.studies import SVMExperiment


def plain_svm(given: SVMExperiment, C: float, sigma2: float) -> tuple[np.ndarray, float, list]:
    X, y, population = given.data.X, given.data.y, given.population
    ((train, test),) = given.holdout_scores.design.splits or ()
    svm = SVC(C=C, gamma=1 / (2 * sigma2))
    folds = 1 - cross_val_score(svm, X, y, cv=given.scores.design.splits)
    holdout = 1 - svm.fit(X[train], y[train]).score(X[test], y[test])
    svm.fit(X, y)
    return folds, holdout, [1 - svm.score(X, y), 1 - svm.score(population.X, population.y)]


def plain_experiment(given: SVMExperiment, n_jobs: int = 1) -> dict[str, np.ndarray]:
    """The five tables on the same data and splits. It skips the holdout's and folds' truths."""
    ((_, test),) = given.holdout_scores.design.splits or ()
    svms = (joblib.delayed(plain_svm)(given, *setting) for setting in given.cv.index)
    folds, holdout, whole = zip(*joblib.Parallel(n_jobs, prefer="threads")(svms), strict=True)

    errors, e = np.array(folds), np.array(holdout)
    best = errors.mean(axis=1).round(12).argmin()
    rivals, baseline = np.delete(errors, best, axis=0), errors[[best]]
    tests = {
        "cv": stats.ttest_1samp(errors, 0, axis=1),
        "unpaired": stats.ttest_ind(rivals, baseline, axis=1),
        "paired": stats.ttest_1samp(rivals - baseline, 0, axis=1),
    }
    tables = {
        "true_error": np.array(whole),
        "holdout": np.column_stack([e, stats.norm.ppf(0.975) * np.sqrt(e * (1 - e) / len(test))]),
    }
    for name, result in tests.items():
        low, high = result.confidence_interval()
        tables[name] = np.column_stack([(high + low) / 2, (high - low) / 2])
    return tables


def with_tables(n_jobs: int = 1) -> tuple[SVMExperiment, dict[str, np.ndarray]]:
    result = lab.svm_experiment(rng=0, n_jobs=n_jobs)
    names = ("true_error", "holdout", "cv", "unpaired", "paired")
    return result, {name: getattr(result, name).to_numpy() for name in names}


def ratios() -> Iterator[Figure]:
    result, _ = with_tables()
    (plain, expected), (fast, (_, tables)) = race(
        lambda: plain_experiment(result), with_tables, rounds=3
    )
    for name, table in tables.items():
        np.testing.assert_allclose(table, expected[name], rtol=0, atol=1e-12, err_msg=name)
    yield speed_up("SVM experiment", plain, fast, goal=10)

    # The reference's baseline has about the fewest support vectors, so `predict` is at its best.
    svm, population = SVC(C=16, gamma=1 / 128).fit(result.data.X, result.data.y), result.population
    (plain, wrong), (fast, error) = race(
        lambda: np.sum(svm.predict(population.X) != population.y),
        lambda: lab.true_error(svm, population),
        rounds=5,
        repeats=51,
    )
    unseen = iter([lab.Dataset(population.X, population.digit) for _ in range(5)])
    first, _ = cpu_time(lambda: lab.true_error(svm, next(unseen)), repeats=5)
    np.testing.assert_equal(error, wrong / len(population))
    yield speed_up("One SVM's true error", plain, fast, goal=500)
    yield Figure("  first call on a population, which indexes it", times_faster(plain, first))


def other_figures() -> Iterator[Figure]:
    yield memory_of("SVM experiment, with imports", "str(lab.svm_experiment(rng=0))", most=500)
    # Time by the clock means little unless the machine is otherwise idle, so it fails nothing.
    cores = joblib.cpu_count()
    fast, (result, _) = cpu_time(lambda: with_tables(cores), repeats=3, clock=time.perf_counter)
    plain, _ = cpu_time(lambda: plain_experiment(result, cores), clock=time.perf_counter)
    yield Figure(f"  by the clock, with {cores} threads on both sides", times_faster(plain, fast))
