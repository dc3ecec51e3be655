"""A column that only counts the rows is refused, and real results never are."""

import io
import json
import re

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.dummy import DummyClassifier

import lcdlab as lab
from lcdlab.results.counters import known_to_be_results
from lcdlab.results.loading import load

KINDS = pytest.mark.parametrize("make", [lab.Scores, lab.Benchmark, lab.Predictions.from_scores])
SCALES = {
    "accuracy": lambda x: x,
    "negated loss": lambda x: x - 1,
    "rmse": lambda x: 4 * x,
    "whole percentages": lambda x: np.round(100 * x),
}


def results(n, scale="accuracy"):
    noise = np.random.default_rng(n).uniform(-0.02, 0.02, (n, 2))
    return pd.DataFrame(SCALES[scale](noise + np.array([0.9, 0.7])), columns=["svm", "tree"])


def follow_the_advice(call, table):
    with pytest.raises(ValueError, match=r"only numbers? the rows") as refusal:
        call(table)
    in_pandas, in_polars = re.findall(r"table\.drop\(.*?\]\)", str(refusal.value))
    return call(eval(in_pandas if isinstance(table, pd.DataFrame) else in_polars, {"table": table}))


def check_refused(make, counters, clean):
    table = clean.assign(**counters)
    expected = make(clean, higher_is_better=True)
    for given in (table, table.astype(float), pl.DataFrame(table.to_dict("list"))):
        assert follow_the_advice(lambda x: make(x, higher_is_better=True), given) == expected


@KINDS
@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("n", [5, 10, 100])
def test_a_count_under_any_heading_and_in_any_order(make, scale, n):
    for first in (0, 1):
        for order in (np.arange(n), np.random.default_rng(0).permutation(n)):
            check_refused(make, {"Durchgang": first + order}, results(n, scale))


@KINDS
@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize(("n_repeats", "n_folds"), [(2, 5), (5, 2), (3, 3), (10, 10)])
def test_both_counters_of_repeated_k_fold(make, scale, n_repeats, n_folds):
    order = np.random.default_rng(0).permutation(n_repeats * n_folds)
    repeat, fold = np.divmod(order, n_folds)
    for first in (0, 1):
        counters = {"r": first + repeat, "f": first + fold}
        check_refused(make, counters, results(len(order), scale))


@KINDS
@pytest.mark.parametrize(
    "counters",
    [
        {"k": [1, 2, 3]},
        {"k": [1, 2, 3, 4, 5] * 2},
        {"k": [1, 2] * 5},
        {"Unnamed: 0": [0, 1]},
        {"Unnamed: 0": [4, 17, 9], "k": [0, 1, 2]},
        {"Fold_ID": [1, 2, 3, 1, 2], "Repetition": [1] * 5},
    ],
)
def test_short_repeating_and_broken_counts(make, counters):
    check_refused(make, counters, results(len(pd.DataFrame(counters))))


def test_a_count_with_a_gap():
    check_refused(lab.Scores, {"k": [1, 2, 3, np.nan]}, results(4))


def test_a_file_with_a_fold_column_gives_the_right_winner_once_the_advice_is_followed():
    text = results(10).assign(fold=[1, 2, 3, 4, 5] * 2, repeat=[1] * 5 + [2] * 5).to_csv()
    table = pd.read_csv(io.StringIO(text))
    with pytest.raises(ValueError, match="'Unnamed: 0', 'fold' and 'repeat' only") as refusal:
        lab.Scores(table, higher_is_better=True)
    design = eval(re.findall(r"design=(.*?\))", str(refusal.value))[0], {"Design": lab.Design})
    scores = follow_the_advice(lambda x: lab.Scores(x, higher_is_better=True, design=design), table)
    assert lab.report(scores).verdict == "At 95% confidence, svm is the best of these 2 learners."


def test_numbered_questions_beside_marks_and_among_runs():
    marks = pd.DataFrame(np.random.default_rng(0).integers(2, size=(30, 2)), columns=["a", "b"])
    check_refused(lab.Predictions.from_scores, {"q": np.arange(30)}, marks)
    check_refused(lab.Predictions.from_scores, {"q": np.arange(30) // 3}, marks)
    with pytest.raises(ValueError, match="column 'q' only numbers the rows"):
        lab.Predictions.from_scores({"m": dict(marks.assign(q=range(30)))}, higher_is_better=True)


def test_the_rest_of_the_advice():
    table = pd.DataFrame({"question": np.arange(30) // 3, "a": [0, 1, 1] * 10})
    with pytest.raises(ValueError, match=r"pass the numbers as clusters.*rename it"):
        lab.Predictions.from_scores(table, higher_is_better=True)
    marks = lab.Predictions.from_scores(
        table[["a"]], higher_is_better=True, clusters=table["question"]
    )
    assert marks.describe_rows() == "30 test examples in 10 clusters"
    with pytest.raises(ValueError, match="rename it"):
        lab.Scores({"split": [7, 3, 4], "b": [5, 5, 6]}, higher_is_better=False)
    assert len(lab.Scores({"split tree": [7, 3, 4], "b": [5, 5, 6]}, higher_is_better=False)) == 3


@pytest.mark.parametrize("metric", ["error", "roc_auc", "log_loss", "rmse"])
@pytest.mark.parametrize("counter", [{"n": range(20)}, {"fold": [0, 1, 2, 3] * 5}])
def test_among_answers(metric, counter):
    y = np.arange(20) // 10
    answers = pd.DataFrame({"m": y if metric == "error" else 0.2 + 0.5 * y}).assign(**counter)
    found = follow_the_advice(lambda table: lab.Predictions(y, table, metric=metric), answers)
    assert found.learners == ["m"]


@KINDS
@pytest.mark.parametrize(
    "table",
    [
        {"a": [0, 1], "b": [1, 0]},
        {"a": [0, 1, 0, 1], "b": [0, 0, 1, 1], "partial credit": [0.5, 1, 0, 0.25]},
        {"a": [0, 1] * 50, "b": [1] * 100},
        {"a": [1, 2, 3], "b": [0, 1, 0]},
        {"a": [1, 2, 3], "b": [14, 12, 19]},
        {"a": [1, 2, 3], "b": [1.5, 2.5, 2.75]},
        {"a": [0, 1, 2, 3, 4], "b": [3, 5, 4, 8, 6]},
        {"a": [1, 2, 3, 4, 5] * 4, "b": [3, 4, 4, 5] * 5, "mean of judges": [3.5, 4.25] * 10},
        {"a": [1, 2, 3] * 4, "b": [2, 3, 1] * 4, "c": [3, 1, 2] * 4},
        {"a": [1, 2, 3, 4, 5]},
        {"a": [1, 2, 3, 4, 5], "b": [30, 40, 50, 60, 70]},
        {name: np.roll(np.arange(12), name) for name in range(3)} | {3: [0.5] * 12},
        {"id": [0.9, 0.8, 0.7], "ID3": [4, 1, 2], "row": [1, 1, 0]},
    ],
)
def test_real_results_are_taken(make, table):
    assert make(table, higher_is_better=True).learners == list(table)


def test_random_counts_and_ratings_are_taken():
    rng = np.random.default_rng(0)
    for n in (3, 5, 10, 20):
        for _ in range(100):
            for table in (rng.poisson(3, (n, 3)), rng.integers(1, 6, (n, 3))):
                assert lab.Scores(table, higher_is_better=False).learners == [0, 1, 2]


def test_labels_ranks_and_values_are_answers():
    digits, ranks = np.arange(20) % 10, np.random.default_rng(0).permutation(20)
    for y, answers, metric in (
        (digits, digits, "error"),
        (digits[:10], digits[:10], "error"),
        (digits % 2, ranks, "roc_auc"),
        (np.arange(20), np.arange(1, 21), "mae"),
    ):
        assert lab.Predictions(y, {"m": answers}, metric=metric).learners == ["m"]


@KINDS
def test_what_was_saved_with_a_counter_opens_whole(make, tmp_path):
    with known_to_be_results():
        earlier = make(results(10).assign(k=range(10), index=range(10)), higher_is_better=True)
    earlier.save(tmp_path / "saved.json")
    opened = load(json.loads((tmp_path / "saved.json").read_text()))
    assert opened == earlier
    assert opened.select(["k", "svm"]).learners == ["k", "svm"]
    with pytest.raises(ValueError, match="columns 'k' and 'index' only number the rows"):
        make(opened.table, higher_is_better=True)


def test_what_lcdlab_measures_or_draws_is_never_refused():
    data, folds = lab.LCD().sample(300, rng=0), iter([1, 2, 3, 4, 5, 0.1, 0.2, 0.3, 0.4, 0.5])
    learners = {"fold": DummyClassifier(), "b": DummyClassifier()}
    scores = lab.evaluate(learners, data.X, data.y, cv=5, scoring=lambda *_: next(folds), rng=0)
    assert scores.table["fold"].tolist() == [1, 2, 3, 4, 5]
    population = lab.Benchmark(
        {"a": [1, 2, 3, 3], "b": [0.1, 0.2, 0.3, 0.4]}, higher_is_better=True
    )
    assert len(lab.studies.audit_datasets(population, n=3, n_trials=50, rng=0).table) > 0
