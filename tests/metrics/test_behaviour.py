"""A function is tried, to learn whether the jackknife can be trusted with it."""

import numpy as np
import pytest
from sklearn import metrics as sk

import lcdlab as lab
from lcdlab.metrics.behaviour import Behaviour

OF_ERRORS = {
    "mean": (np.mean, Behaviour.SMOOTH),
    "standard deviation": (np.std, Behaviour.SMOOTH),
    "share within a tolerance": (lambda errors: np.mean(errors < 0.7), Behaviour.SMOOTH),
    "median": (np.median, Behaviour.JUMPS),
    "lower quartile": (lambda errors: np.quantile(errors, 0.25), Behaviour.JUMPS),
    "total": (np.sum, Behaviour.JUMPS),
    "maximum": (np.max, Behaviour.EXTREME),
    "minimum": (np.min, Behaviour.EXTREME),
}


def behaviour(y, answers, function):
    results = lab.Predictions(y, {"a": answers}, metric=function, higher_is_better=False)
    return results.marked.behaviour


@pytest.mark.parametrize("n", [40, 41, 200])
@pytest.mark.parametrize("name", OF_ERRORS)
def test_summaries_of_errors(name, n):
    summary, expected = OF_ERRORS[name]
    for seed in range(5):
        y, answers = np.random.default_rng(seed).normal(size=(2, n))
        assert behaviour(y, answers, lambda y, a: summary(np.abs(y - a))) is expected


def test_a_rare_class_or_a_perfect_model_does_not_hide_a_smooth_function():
    y, noise = 1 * (np.arange(200) % 50 == 7), np.random.default_rng(0).normal(size=200)
    assert behaviour(y, y, sk.f1_score) is Behaviour.SMOOTH
    assert behaviour(y, y + noise / 4, lambda y, a: sk.recall_score(y, a > 1)) is Behaviour.SMOOTH
    assert behaviour(noise, noise, lambda y, a: np.abs(y - a).mean()) is Behaviour.SMOOTH


@pytest.mark.parametrize("metric", ["f1_weighted", sk.f1_score, sk.accuracy_score])
def test_an_interval_keeps_to_the_range_of_scikit_learns_functions(metric):
    y = np.arange(20) % 2
    results = lab.Predictions(y, {"a": np.r_[1, y[1:]]}, metric=metric, higher_is_better=True)
    assert 0.95 < lab.interval(results, "a").high <= 1
