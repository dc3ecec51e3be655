"""What the three kinds of results share."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

import lcdlab as lab
from tools.release_samples import to_save

SAMPLES = to_save()
each_kind = pytest.mark.parametrize("results", SAMPLES.values(), ids=SAMPLES)


@each_kind
def test_the_table_has_a_row_for_each_row_and_a_column_for_each_learner(results):
    assert len(results.table) == len(results) > 1
    assert list(results.table.columns.unique(0)) == results.learners == list(results.means.index)


@each_kind
def test_select_keeps_all_but_the_other_learners(results, tmp_path):
    first, second = results.learners
    turned = results.select([second, first])
    assert turned.learners == [second, first] and turned != results
    assert turned.select([first, second]) == results
    one = results.select(iter([second]))
    assert np.array_equal(one.means, results.means.iloc[[1]], equal_nan=True)
    assert (one.metric, len(one)) == (results.metric, len(results))
    one.save(tmp_path / "one.json")
    assert getattr(lab, one.saved_as.reader)(tmp_path / "one.json") == one


@each_kind
def test_a_bad_selection_is_named(results):
    first = results.learners[0]
    for names, message in ([], "at least one"), (["x"], "no learner 'x'"), ([first] * 2, "repeat"):
        with pytest.raises(ValueError, match=message):
            results.select(names)
    with pytest.raises(TypeError, match="a list of names"):
        results.select(first)


@each_kind
def test_no_two_samples_are_equal(results):
    assert [results == other for other in to_save().values()].count(True) == 1


@pytest.mark.parametrize("flag", ["grouped", "time_ordered"])
def test_groups_and_time_order_make_scores_differ(flag):
    table, design = {"a": [0.1, 0.2]}, lab.Design.k_fold(2)
    plain, other = (
        lab.Scores(table, higher_is_better=True, design=each)
        for each in (design, replace(design, **{flag: True}))
    )
    assert plain != other and plain.design != other.design


def test_a_selection_gives_the_verdict_of_the_whole():
    data = lab.LCD().sample(300, rng=0)
    scores = lab.evaluate(
        lab.twins("naive_bayes") | {"tree": DecisionTreeClassifier()}, data.X, data.y, rng=0
    )
    pair = ["tree", "twin A"]
    whole, part = (lab.compare(s, *pair, method="wald") for s in (scores, scores.select(pair)))
    assert (whole.low, whole.high) == (part.low, part.high)


def test_a_table_of_predictions_has_levels_only_where_they_are_needed():
    plain = lab.Predictions(pd.Series([0, 1], ["p", "q"]), {"a": [0, 0], ("b", 1): [1, 1]}).table
    assert plain.to_dict() == {"a": {"p": 0, "q": 0}, ("b", 1): {"p": 1, "q": 1}}
    table = SAMPLES["predictions_with_runs"].table
    assert table["net", 1, "spam"].tolist() == [0.75, 0.5, 0.125, 0.625]


def test_extra_splits_stay_out_of_the_means_and_of_a_benchmark():
    design = lab.Design(n_splits=5, n_halvings=2)
    scores = lab.Scores({"a": [0.9, 0.5, 0.5, 0.5, 0.5]}, higher_is_better=True, design=design)
    assert (
        scores.means["a"] == lab.Benchmark.from_scores({"iris": scores}).table["a"]["iris"] == 0.9
    )


@pytest.mark.parametrize("kind", [lab.Scores, lab.Benchmark])
def test_names_are_kept_as_they_are_given(kind):
    table = {("a", 1): [1, 2], ("a", 2, 3): [2, 3]}
    assert kind(table, higher_is_better=True).learners == list(table)
    assert kind({None: [1, 2], "b": [2, 3]}, higher_is_better=True).learners == [None, "b"]
