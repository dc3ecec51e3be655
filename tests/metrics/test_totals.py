"""Scoring all models in one product gives what scoring each in turn does."""

import sys

import numpy as np
import pytest

import lcdlab as lab
from lcdlab.metrics import totals
from lcdlab.metrics.catalogue import find_metric
from lcdlab.stats.core.resampling import Resampling
from lcdlab.stats.examples.bootstrap import resampled_scores


@pytest.mark.parametrize("clusters", [None, np.arange(300) ** 2 // 1000])
@pytest.mark.parametrize("metric", ["f1", "error", "mcc", "f1_weighted", "rmse", "max_error"])
def test_one_product_gives_each_models_own_scores(metric, clusters, monkeypatch):
    rng = np.random.default_rng(0)
    y, *answers = rng.integers(2 if metric == "f1" else 4, size=(10, 300))
    answers = [each + rng.normal(size=300) for each in answers] if metric == "rmse" else answers
    models = dict(enumerate(answers[3:])) | {"runs": dict(enumerate(answers[:3]))}
    marked = lab.Predictions(y, models, metric=metric, clusters=clusters).marked
    monkeypatch.setattr(totals, "WEIGHTS_IN_A_PRODUCT", 150_000)
    joined = resampled_scores(marked, Resampling(999, 0))
    monkeypatch.setattr(totals, "MOST_ENTRIES", 0)
    for name, alone in resampled_scores(marked, Resampling(999, 0)).items():
        np.testing.assert_allclose(joined[name], alone, rtol=1e-12, atol=1e-15)


def test_counts_too_large_for_single_precision_stay_exact():
    weights = np.array([[2**24 + 1, 1, 1]])
    scorer = find_metric("accuracy").prepare(np.zeros(3), np.array([1.0, 0, 0]))
    (scores,) = totals.score_all([scorer], [weights], weights.sum())
    assert scores.item() == (2**24 + 1) / (2**24 + 3)


@pytest.mark.filterwarnings("ignore::lcdlab.StatisticsWarning")
@pytest.mark.parametrize("method", [None, "bootstrap"])
def test_taking_clear_wins_on_trust_changes_no_best_set(method, monkeypatch):
    rng = np.random.default_rng(0)
    for seed in range(5):
        y = rng.integers(2, size=400)
        models = {i: y ^ (rng.random(400) < 0.1 + 0.03 * i) for i in range(6)}
        results = lab.Predictions(y, models, metric="f1")
        quick = lab.best_set(results, method=method, n_resamples=1999, rng=seed)
        with monkeypatch.context() as patch:
            patch.setattr(sys.modules["lcdlab.stats.best_set"], "CLEAR_BY", np.inf)
            checked = lab.best_set(results, method=method, n_resamples=1999, rng=seed)
        assert quick.table.equals(checked.table) and not quick.table["could_be_best"].all()
