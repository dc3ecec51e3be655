"""Resampling against loops of scikit-learn's metrics, and its memory at scale."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy import stats
from sklearn.metrics import f1_score, matthews_corrcoef, roc_auc_score, root_mean_squared_error

import lcdlab as lab
from benchmarks.measuring import Figure, cpu_time, in_brief, memory_of, race, speed_up, times_faster
from lcdlab.checks import warnings_silenced
from lcdlab.metrics.borrowed import BORROWED

N, N_RESAMPLES = 10_000, 9999
# The baseline's time is in proportion to its resamples, so it does a tenth and is scaled up.
PLAIN_RESAMPLES = 1000
GOALS = {"f1": (f1_score, 2000), "mcc": (matthews_corrcoef, 2000), "roc_auc": (roc_auc_score, 30)}
LARGE = {
    "A million examples, F1": "lab.compare(models(10**6, 'f1'), 0, 1, rng=0)",
    "A million examples, AUC": "lab.compare(models(10**6, 'roc_auc'), 0, 1)",
    "A million examples, AUC, 199 resamples": (
        "lab.compare(models(10**6, 'roc_auc'), 0, 1, method='bootstrap', n_resamples=199, rng=0)"
    ),
}
LEADERBOARDS = {
    f"100 by 10,000, report on {metric}{', clusters' if size else ''}": (
        f"lab.report(models(10**4, {metric!r}, 100, cluster_size={size}))"
    )
    for metric in ("accuracy", "f1", "grade")
    for size in (None, 5)
} | {
    "100 by 10,000, all pairs": "lab.compare_all(models(10**4, 'accuracy', 100))",
    "100 by 10,000, best F1": "lab.best_set(models(10**4, 'f1', 100), rng=0)",
    "100 by 10,000, report on f1, bootstrap": (
        "lab.report(models(10**4, 'f1', 100), method='bootstrap')"
    ),
}

N_SMALL = 177  # A test set of 40% of scikit-learn's diabetes data.
FUNCTIONS = {name: function for name, (function, _) in BORROWED.items()} | {
    "rmse": root_mean_squared_error,
    "f1_macro": partial(f1_score, average="macro"),
}
OF_CHANCES = [name for name in BORROWED if name.startswith("roc_auc")]
OF_LABELS = [n for n in FUNCTIONS if n.startswith(("precision", "recall", "f1", "jaccard"))]
OF_VALUES = [name for name in FUNCTIONS if name not in OF_CHANCES + OF_LABELS]
# A row with several scorers shows the one that gains least.
SCORERS = {
    "RMSE": ["rmse"],
    "R²": ["r2"],
    "other scorers of values": [name for name in OF_VALUES if name not in ("rmse", "r2")],
    "macro F1": ["f1_macro"],
    "micro and weighted averages": [name for name in OF_LABELS if name != "f1_macro"],
    "AUCs of five classes": OF_CHANCES,
}


def models(n: int, metric: str, count: int = 2, cluster_size: int | None = None) -> lab.Predictions:
    rng = np.random.default_rng(0)
    y, shared = rng.integers(2, size=n), rng.normal(size=n)
    skills = np.linspace(2.5, 2.3, count)
    scores = [skill * (y - 0.5) + shared + rng.normal(size=n) for skill in skills]
    clusters = np.arange(n) // cluster_size if cluster_size else None
    if metric == "grade":
        grades = dict(enumerate(scores + skills[:, None]))
        return lab.Predictions.from_scores(grades, higher_is_better=True, clusters=clusters)
    answers = scores if metric == "roc_auc" else [(each > 0).astype(int) for each in scores]
    return lab.Predictions(y, dict(enumerate(answers)), metric=metric, clusters=clusters)


def against_scipy(metric: str) -> Figure:
    function, goal = GOALS[metric]
    given = models(N, metric)
    y, (a, b) = given.y_true, given.predicted.values()

    def with_scipy():
        options = {"paired": True, "method": "percentile", "batch": 100, "rng": 0}
        gap = lambda y, a, b: function(y, a) - function(y, b)  # noqa: E731
        return stats.bootstrap((y, a, b), gap, n_resamples=PLAIN_RESAMPLES, **options)

    def with_lcdlab():
        results = lab.Predictions(y, {"a": a, "b": b}, metric=metric)
        return lab.compare(results, "a", "b", method="bootstrap", n_resamples=N_RESAMPLES, rng=0)

    (plain, theirs), (fast, ours) = race(with_scipy, with_lcdlab, rounds=2)
    # A 2.5% quantile of 1,000 draws has a standard error of 0.085 standard deviations.
    np.testing.assert_allclose(
        [ours.low, ours.high], theirs.confidence_interval, rtol=0, atol=4 * 0.09 * ours.stderr
    )
    plain *= N_RESAMPLES / PLAIN_RESAMPLES
    return speed_up(f"Paired bootstrap, {given.metric}", plain, fast, goal=goal)


def plain_loop(metric: str, y: np.ndarray, answers: list, n_resamples: int) -> np.ndarray:
    """Each model's score on each resample."""
    function, rng = FUNCTIONS.get(metric) or GOALS[metric][0], np.random.default_rng(0)
    picks = (rng.integers(len(y), size=len(y)) for _ in range(n_resamples))
    return np.array([[function(y[rows], each[rows]) for each in answers] for rows in picks])


def best_of_40(method: str | None) -> Figure:
    given, n_plain = models(N, "f1", 40), 25
    y, answers = given.y_true, list(given.predicted.values())

    def with_lcdlab():
        results = lab.Predictions(y, given.predicted, metric="f1")
        return lab.best_set(results, method=method, n_resamples=N_RESAMPLES, rng=0)

    (plain, _), (fast, best) = race(
        lambda: plain_loop("f1", y, answers, n_plain), with_lcdlab, rounds=2
    )
    np.testing.assert_allclose(best.table["mean"].sort_index(), [f1_score(y, a) for a in answers])
    label = f"Best of 40 by F1, {method or 'default method'}"
    return speed_up(label, plain * N_RESAMPLES / n_plain, fast, goal=2000)


def two_models(metric: str, n: int) -> tuple[np.ndarray, list[np.ndarray]]:
    rng = np.random.default_rng(0)
    if metric in OF_VALUES:
        y = rng.gamma(4, 40, size=n)
        return y, [y * rng.lognormal(sigma=sigma, size=n) for sigma in (0.3, 0.35)]
    y = rng.integers(5, size=n)
    odds = [np.exp(skill * np.eye(5)[y] + rng.normal(size=(n, 5))) for skill in (2, 1.8)]
    if metric in OF_LABELS:
        return y, [each.argmax(axis=1) for each in odds]
    return y, [each / each.sum(axis=1, keepdims=True) for each in odds]


def bootstrap_of(metric: str, y: np.ndarray, answers: list[np.ndarray]) -> lab.Estimate:
    results = lab.Predictions(y, dict(enumerate(answers)), metric=metric)
    with warnings_silenced():  # The classes are small for a bootstrap.
        return lab.compare(results, 0, 1, method="bootstrap", n_resamples=N_RESAMPLES, rng=0)


def against_a_loop(metric: str, n: int = N_SMALL, n_plain: int = 100) -> tuple[float, float]:
    """The seconds of the loop, scaled up to all the resamples, and of lcdlab."""
    y, answers = two_models(metric, n)
    (plain, theirs), (fast, ours) = race(
        partial(plain_loop, metric, y, answers, n_plain), partial(bootstrap_of, metric, y, answers)
    )
    # A standard deviation of 100 draws is itself off by about 7%.
    np.testing.assert_allclose(ours.stderr, np.diff(theirs).std(), rtol=0.35)
    return plain * N_RESAMPLES / n_plain, fast


def ratios() -> Iterator[Figure]:
    yield from map(against_scipy, GOALS)
    yield from map(best_of_40, (None, "bootstrap"))
    for label, metrics in SCORERS.items():
        plain, fast = min(map(against_a_loop, metrics), key=lambda times: times[0] / times[1])
        yield speed_up(f"{N_SMALL} examples, {label}", plain, fast)


def times_of_scorers() -> Iterator[Figure]:
    """The goal for each is the time of RMSE, or for classes that of macro F1."""
    seconds = {
        metric: cpu_time(partial(bootstrap_of, metric, *two_models(metric, N_SMALL)), repeats=5)[0]
        for metric in FUNCTIONS
    }
    for metric in BORROWED:
        like = "rmse" if metric in OF_VALUES else "f1_macro"
        times = in_brief(seconds[metric] / seconds[like])
        text = f"{1000 * seconds[metric]:.0f} ms, {times} times as long as {like}"
        yield Figure(f"{N_SMALL} examples, {metric}", text)
    for metric in ("rmse", "r2", "neg_median_absolute_error", "f1_weighted", "roc_auc_ovr"):
        yield Figure(f"{N:,} examples, {metric}", times_faster(*against_a_loop(metric, N)))


def other_figures() -> Iterator[Figure]:
    yield from times_of_scorers()
    setup = "from benchmarks.resampling import models"
    for jobs, most in ((LARGE, 1000), (LEADERBOARDS, 600)):
        for label, statement in jobs.items():
            yield memory_of(label, statement, most=most, setup=setup)
