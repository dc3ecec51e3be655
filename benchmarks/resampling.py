"""The bootstrap against SciPy's around scikit-learn's metric, and its memory at scale."""

from collections.abc import Iterator

import numpy as np
from scipy import stats
from sklearn.metrics import f1_score, matthews_corrcoef, roc_auc_score

import lcdlab as lab
from benchmarks.measuring import Figure, memory_of, race, speed_up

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
    "100 models on 10,000 questions, report": "lab.report(models(10**4, 'accuracy', 100))",
    "100 models on 10,000 questions, all pairs": "lab.compare_all(models(10**4, 'accuracy', 100))",
    "100 models on 10,000 examples, best F1": "lab.best_set(models(10**4, 'f1', 100), rng=0)",
}


def models(n: int, metric: str, count: int = 2) -> lab.Predictions:
    rng = np.random.default_rng(0)
    y, shared = rng.integers(2, size=n), rng.normal(size=n)
    skills = np.linspace(2.5, 2.3, count)
    scores = [skill * (y - 0.5) + shared + rng.normal(size=n) for skill in skills]
    answers = scores if metric == "roc_auc" else [(each > 0).astype(int) for each in scores]
    return lab.Predictions(y, dict(enumerate(answers)), metric=metric)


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


def ratios() -> Iterator[Figure]:
    return map(against_scipy, GOALS)


def other_figures() -> Iterator[Figure]:
    setup = "from benchmarks.resampling import models"
    for label, statement in LARGE.items():
        yield memory_of(label, statement, most=1000, setup=setup)
