import pandas as pd
import pytest

import lcdlab as lab


def test_columns_are_paired_by_label():
    columns = {"a": pd.Series([1, 2], ["x", "y"]), "b": pd.Series([4, 3], ["y", "x"])}
    assert lab.Scores(columns, higher_is_better=True).table.loc["x"].tolist() == [1, 3]


def test_the_table_is_a_copy():
    table = pd.DataFrame({"a": [0.1, 0.2]})
    scores = lab.Scores(table, higher_is_better=True)
    table.iloc[0, 0] = 9
    assert scores.table.iloc[0, 0] == 0.1


def test_names_stay_text():
    html = lab.Scores({"<b>": [1, 2]}, higher_is_better=True, metric="<i>")._repr_html_()
    assert "<b>" not in html and "<i>" not in html and "&lt;b&gt;" in html


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ({"a": [1, 2], "b": [1]}, {}, "a row for each split"),
        ({"a": [1, 2], "b": 1}, {}, "'b' has a single value"),
        ({"a": pd.Series([1, 2]), "b": pd.Series([1, 2], [1, 2])}, {}, "same labels"),
        ({"a": ["x", "y"]}, {}, "must be a number"),
        ({}, {}, "empty"),
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), {}, "own name"),
        ({"a": [1, 2]}, {"higher_is_better": "False"}, "True"),
        ({"a": [1, 2]}, {"test_train_ratio": 0}, "positive"),
        ({"a": [1, 2]}, {"design": lab.Design.k_fold(10)}, "10 splits"),
    ],
)
def test_bad_input_is_named(table, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        lab.Scores(table, **({"higher_is_better": True} | options))
