"""Ordinary inputs on which a careless reading gives the wrong winner, or a silent non-verdict."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import GroupShuffleSplit
from sklearn.naive_bayes import BernoulliNB

import lcdlab as lab

RNG = np.random.default_rng(0)
Y = RNG.integers(2, size=1000)
BOARD = {f"m{i}": Y ^ (RNG.random(1000) < 0.05 + 0.05 * i) for i in range(6)}
CHANCES = np.clip(0.25 + 0.5 * Y + RNG.normal(0, 0.2, 1000), 0.01, 0.99)


def test_the_paragraph_names_the_winner_and_not_the_best_mean():
    old = np.linspace(0.7, 0.9, 20)
    new = old + np.linspace(0.005, 0.02, 20) - 0.5 * (np.arange(20) == 0)
    report = lab.report(lab.Benchmark({"new": new, "old": old}, higher_is_better=True))
    assert report.table.index[0] == "old" and "Only new remained" in report.paragraph
    assert "The means only order the table" in " ".join(report.warnings)


def test_five_data_sets_name_no_winner():
    table = {"a": [0.81, 0.72, 0.93, 0.64, 0.75], "b": [0.8, 0.7, 0.9, 0.6, 0.7]}
    verdict = lab.report(lab.Benchmark(table, higher_is_better=True)).verdict
    assert "any of the 2" in verdict and "too few data sets" in verdict


def test_a_learner_that_was_left_out_is_named_in_every_paragraph():
    table = {
        "a": np.linspace(0.7, 0.8, 10),
        "b": np.linspace(0.6, 0.75, 10),
        "c": [np.nan] + [1] * 9,
    }
    results = lab.Benchmark(table, higher_is_better=True)
    for given in (results, {"accuracy": results}):
        assert "leaves out c for a missing score" in lab.report(given).paragraph


def test_one_run_against_several_is_not_about_two_recipes():
    results = lab.Predictions(Y, {"one": BOARD["m5"], "many": dict(list(BOARD.items())[:3])})
    with pytest.warns(lab.StatisticsWarning, match="only one run of one"):
        result = lab.compare(results, "one", "many", n_resamples=199, rng=0)
    assert "a fitted model against a training recipe" in repr(result)


@pytest.mark.parametrize("metric", ["roc_auc", "log_loss", "roc_auc_ovr"])
def test_columns_of_probabilities_go_by_their_names(metric):
    words, table = np.where(Y, "spam", "ham"), pd.DataFrame({"spam": CHANCES, "ham": 1 - CHANCES})
    options = {"metric": metric, "positive": "spam" if metric == "roc_auc" else None}
    expected = (sk.log_loss if metric == "log_loss" else sk.roc_auc_score)(Y, CHANCES)
    assert lab.Predictions(words, {"m": table}, **options).means["m"] == pytest.approx(expected)
    with pytest.raises(ValueError, match="If they are training runs"):
        lab.Predictions(words, {"m": table.set_axis(["seed0", "seed1"], axis=1)}, **options)


def test_classes_that_are_coded_differently_are_questioned():
    with pytest.warns(
        lab.StatisticsWarning, match="answers 0, which counts as wrong, and never -1"
    ):
        lab.Predictions(2 * Y - 1, {"m": BOARD["m0"]})


def test_a_default_index_beside_a_shuffled_one_is_questioned():
    y = pd.Series(Y).sample(frac=1, random_state=0)
    with pytest.warns(lab.StatisticsWarning, match="default index"):
        lab.Predictions(y, pd.DataFrame({"m": y.to_numpy()}))
    assert lab.Predictions(y.sort_index(), {"m": y}).means["m"] == 0


def test_a_grouped_holdout_has_no_posterior():
    data, learners = lab.LCD().sample(200, rng=0), {"a": BernoulliNB(), "b": DummyClassifier()}
    cv = GroupShuffleSplit(1, test_size=0.25, random_state=0)
    scores = lab.evaluate(learners, data.X, data.y, groups=np.arange(200) // 10, cv=cv)
    with pytest.raises(ValueError, match="come in groups"):
        lab.posterior(scores, "a", "b", margin=0.01)


def test_true_scores_of_functions_that_take_scores():
    world = lab.LCD(n_irrelevant=0)
    data = world.sample(300, rng=0)
    model = BernoulliNB().fit(data.X, data.y)
    for given, name in [
        ("roc_auc_ovr", "roc_auc"),
        (sk.roc_auc_score, "auc"),
        (sk.log_loss, "log_loss"),
    ]:
        assert lab.true_score(model, world, given) == lab.true_score(model, world, name)


def test_too_few_resamples_for_all_pairs_are_named():
    results = lab.Predictions(Y, BOARD, metric="f1")
    with pytest.warns(lab.StatisticsWarning, match="larger n_resamples"):
        lab.compare_all(results, method="permutation", n_resamples=199, rng=0)
    report = lab.report(results, method="bootstrap", margin=0.02, n_resamples=199, rng=0)
    assert "No learner can be shown to be beyond the margin" in " ".join(report.warnings)


def test_a_resample_without_a_rare_class_is_left_out():
    y, chances = np.repeat([0, 1, 2], [30, 28, 2]), RNG.dirichlet([1, 1, 1], 60)
    results = lab.Predictions(y, {"m": chances}, metric="roc_auc_ovr")
    with pytest.warns(lab.StatisticsWarning) as caught:
        lab.interval(results, "m", method="bootstrap", n_resamples=59, rng=0)
    assert any("left out" in str(each.message) for each in caught)


def test_a_large_log_loss_is_no_percentage(recwarn):
    table = {"bayes": RNG.normal(-0.33, 0.02, 10), "tree": RNG.normal(-6.8, 0.5, 10)}
    design = lab.Design.k_fold(10)
    lab.best_set(lab.Scores(table, higher_is_better=True, design=design, metric="neg_log_loss"))
    assert not recwarn
