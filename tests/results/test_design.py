import json

import numpy as np
import pytest

import lcdlab as lab

TABLE = {"a": [0.81, 0.84, 0.79, 0.88], "b": [0.80, 0.81, 0.80, 0.85]}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"n_splits": 0}, "at least 1"),
        ({"n_splits": 4.0}, "whole number"),
        ({"n_folds": -3}, "n_folds must be at least 2"),
        ({"n_folds": 3}, "not whole repeats"),
        ({"n_disjoint": 5}, "at most 4"),
        ({"n_folds": 2, "n_disjoint": 4}, "at most 2"),
        ({"test_sizes": (10, 10)}, "describes 2 splits"),
        ({"test_sizes": (10, 10, 10, 0)}, "at least 1"),
        ({"test_train_ratio": -1}, "positive"),
        ({"n_folds": 4, "test_train_ratio": 0.001}, "0.001 by test_train_ratio and 0.3333 by 4"),
        ({"n_folds": 4, "train_sizes": [9] * 4, "test_sizes": [1] * 4}, "contradicts itself"),
        ({"test_sizes": [2] * 4, "splits": [(np.arange(3), np.array([3]))] * 4}, "row numbers"),
    ],
)
def test_an_impossible_design_is_refused(fields, message):
    with pytest.raises((ValueError, TypeError), match=message):
        lab.Design(**({"n_splits": 4} | fields))


def test_scores_cannot_overrule_their_design():
    with pytest.raises(ValueError, match="contradicts"):
        lab.Scores(
            TABLE, higher_is_better=True, design=lab.Design.k_fold(4), test_train_ratio=0.001
        )
    scores = lab.Scores(TABLE, higher_is_better=True, design=lab.Design.k_fold(4))
    with pytest.raises(ValueError, match="contradicts"):
        scores.test_train_ratio = 0.001
    assert scores.test_train_ratio == 1 / 3


def test_a_ratio_alone_goes_into_the_design():
    scores = lab.Scores(TABLE, higher_is_better=True, test_train_ratio=0.5)
    assert (scores.design.test_train_ratio, scores.design.disjoint_test_sets) == (0.5, 3)
    scores.test_train_ratio = 0.25
    assert scores.design == lab.Design(n_splits=4, test_train_ratio=0.25)


@pytest.mark.parametrize(
    ("field", "value", "design"),
    [
        ("test_train_ratio", 0.001, lab.Design.k_fold(4)),
        ("n_folds", 3, lab.Design(n_splits=4, n_disjoint=4, test_train_ratio=1 / 3)),
    ],
)
def test_a_contradiction_that_the_first_release_saved_still_opens(field, value, design, tmp_path):
    scores = lab.Scores(TABLE, higher_is_better=True, design=lab.Design.k_fold(4))
    path = tmp_path / "scores.json"
    scores.save(path)
    saved = json.loads(path.read_text())
    (saved if field in saved else saved["design"])[field] = value
    path.write_text(json.dumps(saved))
    with pytest.warns(lab.StatisticsWarning, match=f"saved {field} is set aside"):
        opened = lab.read_scores(path)
    assert opened.table.equals(scores.table) and opened.design == design
