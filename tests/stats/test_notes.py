"""Reasons for doubt are data on a result, which the warning, the text and the report all show."""

import warnings

import numpy as np
import pytest

import lcdlab as lab

X = np.array([0.81, 0.84, 0.79, 0.88, 0.83, 0.86])
Y, SAID = [0, 1] * 10, {"a": [0, 1, 1, 1] * 5, "b": [0, 1, 0, 0, 1] * 4}
DOUBTFUL = {
    "overlap": (lab.Design.k_fold(2, n_repeats=3), X[::-1], "paired"),
    "time": (lab.Design(n_splits=6, test_train_ratio=0.2, time_ordered=True), X[::-1], None),
    "no spread": (lab.Design.k_fold(6), X - 0.01, "corrected"),
    "units": (lab.Design.k_fold(6), 100 * X[::-1], None),
}
CASES = {
    name: (lab.Scores({"a": X, "b": b}, higher_is_better=True, design=design), method)
    for name, (design, b, method) in DOUBTFUL.items()
} | {
    "few examples": (lab.Predictions(Y, SAID, metric="f1"), "bootstrap"),
    "few data sets": (lab.Benchmark({"a": X[:3], "b": X[3:]}, higher_is_better=True), None),
}


def with_warnings(function, *arguments, **options):
    with warnings.catch_warnings(record=True, action="always") as caught:
        return function(*arguments, **options), [str(each.message) for each in caught]


@pytest.mark.parametrize(("results", "method"), CASES.values(), ids=CASES)
def test_every_warning_is_a_note_that_is_shown(results, method):
    options = {"method": method, "n_resamples": 199, "rng": 0}
    result, warned = with_warnings(lab.compare, results, "a", "b", **options)
    assert warned and list(result.notes) == warned
    assert str(result) == "\n".join([result.sentence, *warned])
    assert str(result.explain()).endswith(str(result))
    for verb in (lab.compare_all, lab.best_set):
        result, warned = with_warnings(verb, results, **options)
        assert warned and set(warned) <= set(result.notes) and warned[0] in str(result)
    report, silent = with_warnings(lab.report, results, **options)
    assert silent == [] and set(warned) <= set(report.warnings)


def test_the_functions_of_arrays_keep_their_warnings_too():
    for function, arguments, options in [
        (lab.error_interval, (1, 10), {"method": "normal"}),
        (lab.two_hypotheses, (1, 10, 2, 10), {}),
        (lab.mean_interval, ([1, 1],), {}),
        (lab.unpaired_t, (X, X), {}),
    ]:
        result, warned = with_warnings(function, *arguments, **options)
        assert warned and list(result.notes) == warned
    assert lab.paired_t(X, X[::-1]).notes == ()


def test_an_estimate_built_by_hand_shows_itself():
    result = lab.Estimate(method="mine", estimate=0.5, low=0.25, high=0.75, confidence=0.9)
    assert str(result) == "0.5, from 0.25 to 0.75, at 90% confidence (mine)." and result.covers(0.3)
