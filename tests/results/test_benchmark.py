import json

import numpy as np
import pandas as pd
import pytest

import lcdlab as lab
from lcdlab.results.loading import load


def scores(table, **options):
    return lab.Scores(table, **{"higher_is_better": True} | options)


def test_splits_are_averaged_and_a_gap_stays_a_gap():
    results = lab.Benchmark.from_scores(
        {
            "iris": scores({"a": [1, 0.5], "b": [0.5, np.nan], "c": [1, 1]}),
            ("wine", 2): scores({"b": [0, 0.5, 1], "a": [0, 0, 0.75]}),
        }
    )
    assert results.table["a"].to_dict() == {"iris": 0.75, ("wine", 2): 0.25}
    assert results.missing == {"b": ["iris"], "c": [("wine", 2)]}
    assert "b has no result on iris" in repr(results)


def test_data_sets_must_share_a_metric():
    mixed = {"iris": scores({"a": [1]}), "wine": scores({"a": [0]}, higher_is_better=False)}
    with pytest.raises(ValueError, match="same metric, but 'iris'"):
        lab.Benchmark.from_scores(mixed)


def test_columns_are_paired_by_label():
    table = {"a": pd.Series({"x": 1, "y": 2}), "b": pd.Series({"y": 4, "x": 3})}
    assert lab.Benchmark(table, higher_is_better=True).table.loc["x"].tolist() == [1, 3]


FOLDS = pd.MultiIndex.from_product([["iris"], [1, 2]], names=["data set", "Fold"])


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({}, "empty"),
        ({"a": [1, 2], "b": 1}, "single value"),
        ({"a": [1, 2], "b": [1]}, "a row for each data set"),
        ({"name": ["iris"], "a": [1]}, "names belong in the index"),
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), "its own name"),
        (pd.DataFrame({"a": [1, 2]}, ["iris", "iris"]), "several rows for iris.*Average"),
        (pd.DataFrame({"a": [1, 2]}, FOLDS), "'Fold'.*Average"),
        (scores({"a": [1, 2]}), "Average"),
    ],
)
def test_a_table_that_is_not_a_benchmark_is_refused(table, message):
    with pytest.raises((ValueError, TypeError), match=message):
        lab.Benchmark(table, higher_is_better=True)


def test_it_reads_back_equal_and_damage_is_named(tmp_path):
    table = pd.DataFrame({"é$": [1 / 3, np.nan], 7: [np.inf, 2]}, pd.Index(["x", 1], name="set"))
    results = lab.Benchmark(table, higher_is_better=False, metric="loss")
    results.save(tmp_path / "saved.json")
    text = (tmp_path / "saved.json").read_text(encoding="utf-8")
    assert (
        load(json.loads(text))
        == results
        != lab.Benchmark(table, higher_is_better=True, metric="loss")
    )
    for change in ({"scores": [[1, 2]]}, {"higher_is_better": "yes"}, {"learners": None}):
        with pytest.raises(ValueError, match="damaged"):
            load(json.loads(text) | change)
    with pytest.raises(ValueError, match="read_benchmark"):
        lab.read_scores(tmp_path / "saved.json")
