import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import RepeatedKFold, ShuffleSplit
from sklearn.naive_bayes import BernoulliNB
from sklearn.tree import DecisionTreeClassifier

import lcdlab as lab
from lcdlab.results import json_files

# Never write this file again: it stands for those that users have saved.
VERSION_1 = Path(__file__).with_name("scores_version_1.json")


def sample(**changes):
    rows = [(np.array([2, 3]), np.array([0, 1])), (np.array([0, 1]), np.array([2, 3]))]
    names = pd.Index(["naïve", (4, 0.5), 7], tupleize_cols=False)
    arguments = {
        "table": pd.DataFrame([[0.5, 0.0, np.nan], [1.0, 0.5, np.inf]], ["x", "y"], names),
        "higher_is_better": False,
        "design": lab.Design.from_splits(rows),
        "metric": "error rate",
        "outcomes": {"naïve": (np.array([True, False]), np.array([True, True]))},
    }
    return lab.Scores(**arguments | changes)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "scores.json"


def test_a_version_1_file_still_opens():
    assert lab.read_scores(VERSION_1) == sample()


@pytest.mark.parametrize(
    ("cv", "method"),
    [(RepeatedKFold(n_splits=2, n_repeats=5), "5x2cv"), (ShuffleSplit(1, test_size=99), "mcnemar")],
)
def test_methods_that_need_the_design_work_after_saving(cv, method, path):
    data = lab.LCD().sample(200, rng=0)
    learners = {"nb": BernoulliNB(), "tree": DecisionTreeClassifier()}
    scores = lab.evaluate(learners, data.X, data.y, cv=cv, rng=0)
    scores.save(path)
    again = lab.read_scores(str(path))
    assert again == scores
    before, after = (lab.compare(s, "nb", "tree", method=method) for s in (scores, again))
    assert str(before) == str(after)


@pytest.mark.parametrize(
    "labels",
    [
        pd.Index(["1", 1, 2.5]),
        pd.Index([None, True, "fold"]),
        pd.Index([np.inf, np.nan, 0.1], name="C"),
        pd.Index([("a", (1, None)), ("b",), ()], tupleize_cols=False),
        pd.MultiIndex.from_tuples([(4, "a"), (4, "b"), (16, "a")], names=["C", None]),
        pd.date_range("2020-01-01", periods=3, name="day"),
    ],
    ids=repr,
)
def test_any_labels_and_every_bit_of_the_scores_survive(labels, path):
    values = np.random.default_rng(0).normal(size=(3, 3)) * [1e-300, 1, 1e300]
    scores = lab.Scores(pd.DataFrame(values, labels, labels), higher_is_better=True)
    scores.save(path)
    again = lab.read_scores(path)
    assert again == scores
    assert list(map(repr, again.names)) == list(map(repr, scores.names))
    assert again.table.index.names == labels.names


def test_the_file_is_strict_json(path):
    sample().save(path)
    fields = json.loads(path.read_bytes(), parse_constant=pytest.fail)
    assert fields["scores"] == [[0.5, 0.0, None], [1.0, 0.5, "inf"]]


@pytest.mark.parametrize(
    "change",
    [
        {"higher_is_better": True},
        {"metric": "loss"},
        {"test_train_ratio": 1.01},
        {"outcomes": None},
        {"outcomes": {"naïve": (np.array([False, True]), np.array([True, True]))}},
        {"design": lab.Design.from_splits(sample().design.splits[::-1])},
        {"table": sample().table.fillna(0)},
        {"table": sample().table.set_axis(["x", "z"])},
        {"table": sample().table.rename(columns={7: "7"})},
    ],
)
def test_every_part_counts_for_equality(change):
    assert sample() == sample() != sample(**change)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 3', "version 3.*Upgrade"),
        ("lcdlab scores", "other", "no known log"),
        ('"metric"', '"metre"', "'metric' is missing"),
        ("[0.5,0.0,null]", "[0.5,0.0]", "damaged"),
        ("false", '"no"', "damaged"),
        ('"n_disjoint":2', '"n_disjoint":50', "damaged"),
        ("\n}", "", "cut off"),
    ],
)
def test_a_newer_or_damaged_file_is_refused(old, new, cause, path):
    path.write_text(VERSION_1.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    with pytest.raises(ValueError, match=cause):
        lab.read_scores(path)


def test_a_failed_save_keeps_the_old_file(path, monkeypatch):
    sample().save(path)
    with pytest.raises(TypeError, match="cannot be saved"):
        lab.Scores({BernoulliNB(): [1, 2]}, higher_is_better=True).save(path)
    monkeypatch.setattr(json_files, "MAX_FILE_BYTES", 10)
    with pytest.raises(ValueError, match="table alone"):
        sample(metric="loss").save(path)
    assert lab.read_scores(path) == sample()


def test_arguments_complete_a_saved_file_but_never_overrule_it(path):
    lab.Scores({"a": [1, 2], "b": [2, 4]}, higher_is_better=True).save(path)
    assert lab.read_scores(path, n_folds=2).test_train_ratio == 1
    with pytest.raises(ValueError, match="contradicts"):
        lab.read_scores(path, higher_is_better=False)
