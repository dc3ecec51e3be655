"""A default needs no warning. A textbook method warns where the audit shows it failing."""

import numpy as np
import pytest
from sklearn.metrics import f1_score

import lcdlab as lab


def results(metric, *, n=2000, share=0.5, skill=2.0, own_luck=1.0, **options):
    rng = np.random.default_rng(0)
    y, shared = 1 * (np.arange(n) < share * n), rng.normal(size=n)
    scores = {m: skill * (y - 0.5) + shared + own_luck * rng.normal(size=n) for m in "ab"}
    if metric in ("roc_auc", "average_precision", "log_loss", "mae", "rmse"):
        answers = {m: 1 / (1 + np.exp(-s)) for m, s in scores.items()}
    else:
        answers = {m: 1 * (s > 0) for m, s in scores.items()}
    return lab.Predictions(y, answers, metric=metric, **options)


def both_verbs(given, **options):
    options |= {"n_resamples": 199, "rng": 0}
    yield lambda: lab.compare(given, "a", "b", **options)
    yield lambda: lab.interval(given, "a", **options)


@pytest.mark.parametrize("clusters", [None, np.arange(2000) % 400])
@pytest.mark.parametrize(
    "metric",
    ["error", "f1", "recall", "precision", "roc_auc", "average_precision", "log_loss", "rmse"],
)
def test_an_ordinary_test_set_gets_no_warning(metric, clusters, recwarn):
    for verb in both_verbs(results(metric, clusters=clusters)):
        verb()
    assert not recwarn


HARD = [
    (results("f1", share=0.005), r"examples of the rarest class \(here 10\)"),
    (results(f1_score, n=500, share=0.02, higher_is_better=True), "here 10"),
    (results("error", clusters=np.arange(2000) % 8), r"50 clusters.*here 8"),
    (results("error", clusters=np.minimum(np.arange(2000), 200)), r"uneven.*here 1\)"),
    (results("f1", clusters=np.arange(2000) // 30), r"clusters of the rarest class \(here 34"),
    (results("mae", n=30), r"test examples \(here 30"),
]


@pytest.mark.parametrize(("given", "message"), HARD)
def test_the_bootstrap_warns_where_the_default_has_no_need_to(given, message, recwarn):
    assert not any(verb().notes for verb in both_verbs(given)) and not recwarn
    for verb in both_verbs(given, method="bootstrap"):
        with pytest.warns(lab.StatisticsWarning, match=message):
            verb()


def test_the_exact_methods_need_no_warning(recwarn):
    for verb in both_verbs(results("error", n=20)):
        verb()
    lab.compare(results("f1", share=0.005), "a", "b", method="permutation", rng=0)
    assert not recwarn


def test_a_leaderboard_keeps_the_warning_and_five_clusters_can_show_nothing():
    given = results("error", clusters=np.arange(2000) % 5)
    assert any("here 5" in each for each in lab.report(given, method="paired").warnings)
    with pytest.warns(lab.StatisticsWarning, match="no result could be significant"):
        lab.compare(given, "a", "b", method="permutation", rng=0)
