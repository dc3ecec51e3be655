import json

import numpy as np
import pytest
from sklearn import model_selection as ms
from sklearn.naive_bayes import BernoulliNB

import lcdlab as lab
from lcdlab.checks import warnings_silenced
from lcdlab.studies.learners import NaiveBayes

DATA = lab.LCD().sample(301, rng=0)
X, y = DATA.X, DATA.y
SMALL = [
    lab.PairedHalves(n_subsamples=2, n_halvings=2, random_state=0),
    lab.NestedIntervalKFold(n_folds=3, n_repeats=2, random_state=0),
]


def test_budgets():
    thirty = lab.PairedHalves(n_subsamples=2, n_halvings=7), lab.NestedIntervalKFold(n_repeats=2)
    for count, both in ((30, thirty), (105, (lab.PairedHalves(), lab.NestedIntervalKFold()))):
        assert [(cv.get_n_splits(), len(list(cv.split(X)))) for cv in both] == [(count, count)] * 2


@pytest.mark.parametrize("groups", [None, np.array([f"p{i % 43}" for i in range(301)])])
def test_halves_share_nothing_and_keep_the_test_size(groups):
    cv = lab.PairedHalves(n_subsamples=3, n_halvings=4, test_size=0.2, random_state=0)
    splits = list(cv.split(X, y, groups))
    unit = np.arange(301) if groups is None else groups
    assert {len(set(unit[test])) for _, test in splits} == {60 if groups is None else 9}
    assert not any(set(unit[train]) & set(unit[test]) for train, test in splits)
    pools = [frozenset(unit[np.concatenate(split)]) for split in splits]
    everything, *halves = pools[::3]
    assert pools == [pool for pool in pools[::3] for _ in range(3)] and len(set(halves)) == 8
    for first, second in zip(halves[::2], halves[1::2], strict=True):
        assert first == everything - second and abs(len(first) - len(second)) == 1
    assert lab.Design.from_splits(splits).n_halvings == 4


def test_inner_splits_leave_out_each_pair_of_folds():
    splits = list(lab.NestedIntervalKFold(n_folds=3, n_repeats=2, random_state=0).split(X))
    assert all(sorted([*train, *test]) == list(range(301)) for train, test in splits)
    tests = [test.tolist() for _, test in splits]
    for a, b, c, *inner in (tests[:6], tests[6:]):
        assert sorted(a + b + c) == list(range(301)) and inner == [a + b, a + c, b + c]
    assert tests[0] != tests[6]


@pytest.mark.parametrize("cv", SMALL)
def test_scikit_learn_takes_them_and_they_are_saved(cv, tmp_path):
    scores = lab.evaluate({"bayes": BernoulliNB()}, X, y, cv=cv)
    expected = 1 - ms.cross_val_score(BernoulliNB(), X, y, cv=cv)
    assert scores.table["bayes"].to_numpy() == pytest.approx(expected)
    assert f"{expected[scores.design.main_splits].mean():.4f}" in str(scores)
    scores.save(path := tmp_path / "scores.json")
    again = lab.read_scores(path)
    assert again == scores and again.design.has_extra_splits
    with warnings_silenced():
        assert lab.interval(again, "bayes").low == lab.interval(scores, "bayes").low
    assert json.loads(path.read_text())["version"] == 2


@pytest.mark.parametrize(
    "cv", [lab.PairedHalves(n_subsamples=1), lab.NestedIntervalKFold(n_folds=3)]
)
def test_evaluate_seeds_them(cv):
    one, same, other = (lab.evaluate({"a": NaiveBayes()}, X, y, cv=cv, rng=s) for s in (1, 1, 2))
    assert one == same and one != other and cv.random_state is None


@pytest.mark.parametrize("cv", SMALL)
def test_only_the_exact_layout_is_recognised(cv):
    splits = list(cv.split(X))
    assert lab.Design.from_splits(splits).has_extra_splits
    swapped = [*splits[:3], splits[4], splits[3], *splits[5:]]
    for others in (splits[::-1], splits[:-1], swapped, list(ms.ShuffleSplit(len(splits)).split(X))):
        assert not lab.Design.from_splits(others).has_extra_splits


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lab.PairedHalves(n_halvings=1), "at least 2"),
        (lambda: lab.PairedHalves(test_size=0.5), "below 0.5"),
        (lambda: list(lab.PairedHalves().split(X, y, y)), "Half of 2 groups"),
        (lambda: lab.NestedIntervalKFold(n_folds=2), "at least 3"),
        (lambda: list(lab.NestedIntervalKFold().split(X[:9])), "at least 10 examples"),
        (lambda: list(lab.NestedIntervalKFold().split(X, y, y)), "PairedHalves"),
        (
            lambda: lab.evaluate({"a": NaiveBayes()}, X, y, cv=SMALL[1], scoring="f1"),
            "leave scoring",
        ),
        (lambda: lab.Design(n_splits=12, n_halvings=2), "multiple of 5"),
        (lambda: lab.Design(n_splits=12, n_nested_folds=4), "multiple of 10"),
        (lambda: lab.Design(n_splits=10, n_halvings=2, n_folds=5), "different designs"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
