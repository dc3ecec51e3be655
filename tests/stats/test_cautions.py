"""Warnings come where the audit shows failure, and not on an ordinary test set."""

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


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (results("f1", share=0.005), "rarest class is in only 10 test examples"),
        (results(f1_score, n=500, share=0.02, higher_is_better=True), "only 10 test examples"),
        (results("roc_auc", share=0.03), "below 200"),
        (results("error", clusters=np.arange(2000) % 8), "only 8 clusters"),
        (results("error", clusters=np.minimum(np.arange(2000), 200)), "201 clusters are so uneven"),
        (results("f1", clusters=np.arange(2000) // 30), "in only 34 clusters"),
        (results("mae", n=30), "only 30 test examples"),
        (results("f1", skill=8.5), "Fewer than 10 examples"),
        (results("recall", skill=8), "Fewer than 10 examples"),
        (results("roc_auc", skill=7), "Fewer than 10 examples|so near 1"),
    ],
)
def test_each_failure_is_named(given, message):
    for verb in both_verbs(given):
        with pytest.warns(lab.StatisticsWarning, match=message):
            verb()


def test_one_huge_loss_is_noticed():
    losses = {"a": np.r_[1e4, np.linspace(0, 1, 999)], "b": np.linspace(1, 0, 1000)}
    for verb in both_verbs(lab.Predictions.from_scores(losses, higher_is_better=False)):
        with pytest.warns(lab.StatisticsWarning, match="Fewer than [12]0 examples"):
            verb()


def test_the_exact_methods_need_no_warning(recwarn):
    for verb in both_verbs(results("error", n=20)):
        verb()
    lab.compare(results("f1", share=0.005), "a", "b", method="permutation", rng=0)
    assert not recwarn


def test_a_leaderboard_keeps_the_warning_and_five_clusters_can_show_nothing():
    given = results("error", clusters=np.arange(2000) % 5)
    assert any("only 5 clusters" in each for each in lab.report(given).warnings)
    with pytest.warns(lab.StatisticsWarning, match="no result could be significant"):
        lab.compare(given, "a", "b", method="permutation", rng=0)
