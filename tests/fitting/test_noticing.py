"""Time order, rare classes and several metrics."""

import json
from typing import ClassVar

import numpy as np
import pandas as pd
import pytest
from sklearn import model_selection as ms
from sklearn.dummy import DummyRegressor
from sklearn.metrics import f1_score, make_scorer
from sklearn.naive_bayes import BernoulliNB
from sklearn.tree import ExtraTreeClassifier

import lcdlab as lab
from lcdlab.checks import warnings_silenced
from lcdlab.studies.learners import NaiveBayes, NearestNeighbor

DATA = lab.LCD().sample(300, rng=0)
X, y = DATA.X, DATA.y
RARE = (np.arange(300) % 25 == 0).astype(int)
GROUPS = np.arange(300) // 10
LEARNERS = {"bayes": NaiveBayes(), "near": NearestNeighbor()}
SLIDING = [(np.arange(s, s + 100), np.arange(s + 110, s + 150)) for s in (0, 50, 100)]


@pytest.mark.parametrize("cv", [ms.TimeSeriesSplit(4), SLIDING])
def test_a_method_for_random_splits_doubts_time_order_in_every_verb(cv):
    scores = lab.evaluate(LEARNERS, X, y, cv=cv)
    for verb, names in ((lab.compare, LEARNERS), (lab.interval, ["near"]), (lab.best_set, [])):
        with pytest.warns(lab.StatisticsWarning, match="time order.*not guaranteed"):
            verb(scores, *names, method="cautious")
    doubts = lab.report(scores, method="cautious").warnings
    assert sum("time order" in doubt for doubt in doubts) == 1


@pytest.mark.parametrize("cv", [ms.KFold(2), SLIDING[:1], [*SLIDING, SLIDING[0][::-1]]])
def test_other_splits_are_not_in_time_order(cv):
    assert not lab.evaluate(LEARNERS, X, y, cv=cv).design.time_ordered


@pytest.mark.parametrize("flag", ["time_ordered", "grouped"])
def test_what_was_noticed_is_saved(flag, tmp_path):
    design = lab.Design(n_splits=2, **{flag: True})
    lab.Scores({"a": [1, 2]}, higher_is_better=True, design=design).save(
        path := tmp_path / "s.json"
    )
    assert getattr(lab.read_scores(path).design, flag)
    assert json.loads(path.read_text())["version"] == 2
    path.write_text(path.read_text().replace(f'"{flag}":true', f'"{flag}":"no"'))
    with pytest.raises(ValueError, match="damaged"):
        lab.read_scores(path)


def test_time_order_is_seen_in_a_file_that_has_only_the_row_numbers(tmp_path):
    lab.evaluate(LEARNERS, X, y, cv=SLIDING).save(path := tmp_path / "s.json")
    fields = json.loads(path.read_text())
    del fields["design"]["time_ordered"]
    path.write_text(json.dumps(fields))
    assert lab.read_scores(path).design.time_ordered


def test_stratify_shares_out_a_rare_class():
    first, second = (
        lab.evaluate(LEARNERS, X, RARE, cv=6, stratify=True, rng=seed).design for seed in (0, 1)
    )
    assert [RARE[test].sum() for _, test in first.splits] == [2] * 6
    assert not np.array_equal(first.splits[0][1], second.splits[0][1])
    design = lab.evaluate(LEARNERS, X, RARE, cv=3, groups=GROUPS, stratify=True, rng=0).design
    for train, test in design.splits:
        assert RARE[test].sum() == 4 and not set(GROUPS[train]) & set(GROUPS[test])


@pytest.mark.parametrize("labels", [RARE, pd.Series(RARE, index=np.arange(300)[::-1]), list(RARE)])
def test_a_rare_class_warns_but_leaves_the_folds_alone(labels):
    with pytest.warns(lab.StatisticsWarning, match="Class 1 is rare.*12 of the 300.*stratify=True"):
        rare = lab.evaluate(LEARNERS, X, labels, cv=5, rng=0)
    common = lab.evaluate(LEARNERS, X, y, cv=5, rng=0)
    assert np.array_equal(rare.design.splits[0][1], common.design.splits[0][1])


def test_a_regression_has_no_rare_class():
    scores = lab.evaluate({"a": DummyRegressor()}, X, RARE, scoring="neg_mean_squared_error", rng=0)
    assert scores.table.shape == (10, 1)


@pytest.mark.filterwarnings("ignore:Only one class")
def test_a_failed_auc_gets_a_hint_that_works():
    options = {"learners": {"a": BernoulliNB()}, "X": X, "y": RARE, "scoring": "roc_auc", "rng": 0}
    with (
        warnings_silenced(),
        pytest.raises(ValueError, match=r"no example of class 1.*stratify=True"),
    ):
        lab.evaluate(**options)
    assert lab.evaluate(**options, stratify=True).table.notna().all(axis=None)


class CountedTree(ExtraTreeClassifier):
    fits: ClassVar = []

    def fit(self, X, y):
        self.fits.append(len(y))
        return super().fit(X, y)


def test_several_metrics_come_from_one_set_of_fits():
    def run(scoring):
        learners = {"tree": CountedTree(), "bayes": BernoulliNB()}
        return lab.evaluate(learners, X, y, cv=3, scoring=scoring, rng=0)

    CountedTree.fits.clear()
    several = run(["f1", "error", "roc_auc"])
    assert len(CountedTree.fits) == 3 and list(several) == ["f1", "error", "roc_auc"]
    assert several == {"f1": run("f1"), "error": run(None), "roc_auc": run("roc_auc")}
    named = run({"mine": make_scorer(f1_score), "wrong": None})
    assert named["mine"].table.equals(several["f1"].table) and named["mine"].metric == "mine"
    assert named["wrong"] == several["error"] and list(run(["f1"])) == ["f1"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"scoring": []}, "empty"),
        ({"scoring": ["f1", "f1"]}, "more than once"),
        ({"scoring": ["f1", make_scorer(f1_score)]}, "mapping"),
        ({"scoring": {"f1": f1_score}}, "make_scorer"),
        ({"scoring": ["f1", "f2"]}, "no metric 'f2'"),
        ({"stratify": y}, "True or False"),
        ({"stratify": True, "cv": ms.KFold(3)}, "number of folds"),
        ({"stratify": True, "y": np.linspace(0, 1, 300)}, "class label"),
    ],
)
def test_bad_input_is_named(changes, message):
    with pytest.raises((ValueError, TypeError), match=message):
        lab.evaluate(**({"learners": LEARNERS, "X": X, "y": y} | changes))
