import datetime
import json
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest

import lcdlab as lab
from lcdlab.checks import warnings_silenced
from lcdlab.text import Shown, plain

NAMES = [
    ["a", "row", "learner"],
    list(np.arange(3)),
    [("svm", np.float64(0.5)), ("svm", 1), ("tree", None)],
    list(pd.date_range("2020-01-01", periods=3)),
    [datetime.date(2020, 1, day) for day in (1, 2, 3)],
    [1, "1", 2.5],
]


def is_plain(value):
    if type(value) is dict:
        return all(type(key) is str and is_plain(each) for key, each in value.items())
    if type(value) is list:
        return all(map(is_plain, value))
    return type(value) in (str, int, float, bool, type(None))


def checked(result):
    data = result.to_dict()
    assert is_plain(data) and json.loads(json.dumps(data, allow_nan=False)) == data
    return data


@pytest.mark.parametrize("names", NAMES)
@pytest.mark.parametrize("rows", ["splits", "examples", "datasets"])
def test_every_result_with_any_names(rows, names):
    values = np.random.default_rng(0).uniform(0.7, 0.9, (5, 3))
    table = pd.DataFrame(values, columns=pd.Index(names, dtype=object, tupleize_cols=False))
    make = {"splits": lab.Scores, "examples": lab.Predictions.from_scores}.get(rows, lab.Benchmark)
    design = {"design": lab.Design.k_fold(5)} if rows == "splits" else {}
    results, (a, b, _) = make(table, higher_is_better=True, **design), names
    assert list(checked(results)["means"].values()) == pytest.approx(values.mean(axis=0))
    with warnings_silenced():
        pair = lab.compare(results, a, b, margin=0.01)
        assert checked(pair)["estimate"] == pair.estimate
        assert len(checked(lab.compare_all(results, margin=0.01))["table"]) == 3
        assert len(checked(lab.best_set(results, margin=0.01))["behind_at_least"]) == 3
        chances = checked(lab.posterior(results, a, b, margin=0.01, rng=0))
        assert chances["a_better"] + chances["equivalent"] + chances["b_better"] == pytest.approx(1)
    report = lab.report(results)
    assert checked(report)["verdict"] == report.verdict
    assert list(checked(lab.report({"x": results}))["reports"]) == ["x"]
    if rows == "datasets":
        assert [len(row) for row in checked(report.ranks)["ranks"]] == [4] * 5


def test_many_estimates_become_lists():
    many = lab.error_interval([[3, 5], [7, 9]], 40)
    assert checked(many)["high"] == many.high.tolist()


def test_a_new_result_needs_no_code_of_its_own():
    @dataclass(frozen=True, repr=False)
    class New(Shown):
        table: pd.DataFrame
        pvalue: float

        def _parts(self):
            return "Words.", self.table, ()

    table = pd.DataFrame({"n": [3], "low": [-np.inf]}, pd.Index(["fr"], name="group"))
    rows = [{"group": "fr", "n": 3, "low": None}]
    assert checked(New(table, np.nan)) == {"summary": "Words.", "table": rows, "pvalue": None}


def test_numpys_dates():
    dates = np.array(["2020-01-02", "NaT"], dtype="datetime64[ns]")
    assert plain(dates) == ["2020-01-02T00:00:00", None]
