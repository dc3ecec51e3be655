"""No split cuts a group, whether `evaluate` makes it or a learner does. And repeats."""

import json
import pickle
import re
from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn import config_context, ensemble, linear_model
from sklearn import model_selection as ms
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import TransformedTargetRegressor
from sklearn.experimental import enable_halving_search_cv  # noqa: F401
from sklearn.feature_selection import RFECV, SequentialFeatureSelector
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import lcdlab as lab
from lcdlab.fitting.inner_splits import fit_with_groups
from lcdlab.fitting.splitting import draw_splits

RNG = np.random.default_rng(0)
GROUPS = RNG.permutation(np.arange(240) // 6)
y = GROUPS % 2
# Every column gives the group away, so that a learner can see a leak.
X = GROUPS[:, None] + RNG.uniform(0, 0.1, (240, 3))
BAYES = {"bayes": GaussianNB()}


class Spy(ClassifierMixin, BaseEstimator):
    """It counts how often it is asked about groups that it was trained on, and about others."""

    leaks = honest = 0

    def __init__(self, setting=0):
        self.setting = setting

    def fit(self, X, y):
        self.classes_, self.seen_ = np.unique(y), set(X[:, 0].astype(int))
        self.coef_ = np.ones(X.shape[1])
        return self

    def predict_proba(self, X):
        if self.seen_ & set(X[:, 0].astype(int)):
            Spy.leaks += 1
        else:
            Spy.honest += 1
        return np.column_stack([X[:, 0] % 1, 1 - X[:, 0] % 1])

    def predict(self, X):
        return self.predict_proba(X).argmax(axis=1)


def search(estimator=None, cv=2):
    if estimator is None:
        return ms.GridSearchCV(Spy(), {"setting": [0, 1]}, cv=cv, error_score="raise")
    return ms.GridSearchCV(estimator, {}, cv=cv, error_score="raise")


def stack(estimator):
    return ensemble.StackingClassifier([("a", estimator)], GaussianNB(), cv=2)


def in_a_pipeline(*steps):
    return make_pipeline(FunctionTransformer(), "passthrough", *steps)


SPLITTING = {
    "grid": search(),
    "default cv": search(cv=None),
    "group splitter": search(cv=ms.GroupKFold(2)),
    "random": ms.RandomizedSearchCV(Spy(), {"setting": [0, 1]}, n_iter=2, cv=2),
    "halving": ms.HalvingGridSearchCV(
        Spy(), {"setting": [0, 1, 2]}, cv=2, return_train_score=False
    ),
    "threshold": ms.TunedThresholdClassifierCV(Spy(), cv=2, thresholds=3),
    "threshold, splitter": ms.TunedThresholdClassifierCV(Spy(), cv=ms.GroupKFold(2), thresholds=3),
    "threshold, share": ms.TunedThresholdClassifierCV(Spy(), cv=0.3, thresholds=3),
    "calibrated": CalibratedClassifierCV(Spy(), cv=2),
    "stack": stack(Spy()),
    "elimination": RFECV(Spy(), cv=2),
    "selection": make_pipeline(
        SequentialFeatureSelector(Spy(), n_features_to_select=1, cv=2), GaussianNB()
    ),
    "pipelines": in_a_pipeline(in_a_pipeline(search())),
    "vote": ensemble.VotingClassifier([("a", search()), ("b", stack(Spy()))]),
    "one against the rest": OneVsRestClassifier(search()),
    "search in a search": search(in_a_pipeline(search())),
    "calibrated search": CalibratedClassifierCV(search(), cv=2),
    "bagged search": ensemble.BaggingClassifier(search(), n_estimators=2, bootstrap=False),
}


@pytest.mark.parametrize("routing", [False, True])
@pytest.mark.parametrize("name", SPLITTING)
def test_inner_splits_keep_groups_whole(name, routing):
    learner = SPLITTING[name]
    before = pickle.dumps(learner)
    Spy.leaks = Spy.honest = 0
    groups = pd.Series([f"p{group}" for group in GROUPS], index=np.arange(240)[::-1])
    with config_context(enable_metadata_routing=routing):
        lab.evaluate({"a": learner}, X, y, cv=2, groups=groups, rng=0)
    assert Spy.leaks == 0 and Spy.honest > 2
    assert pickle.dumps(learner) == before


def test_the_spy_sees_a_leak():
    Spy.leaks = 0
    lab.evaluate({"a": search()}, X, y, cv=list(ms.GroupKFold(2).split(X, y, GROUPS)))
    assert Spy.leaks > 0


@pytest.mark.parametrize("kind", [linear_model.RidgeCV, linear_model.LassoCV])
def test_a_path_of_penalties_is_chosen_as_with_group_folds(kind):
    target = np.sin(GROUPS) + X[:, 1] % 1 + np.cos(np.arange(240)) / 5
    features = np.column_stack([np.eye(40)[GROUPS], X % 1])
    kind = partial(kind, alphas=np.logspace(-6, 3, 10))
    ours, plain = TransformedTargetRegressor(kind()), kind().fit(features, target)
    fit_with_groups(ours, features, target, GROUPS, stratify=False)
    theirs = kind(cv=list(ms.GroupKFold(5).split(X, groups=GROUPS))).fit(features, target)
    assert ours.regressor_.alpha_ == theirs.alpha_ != plain.alpha_


def test_a_search_no_longer_prefers_remembering():
    rng = np.random.default_rng(0)
    centres = rng.normal(size=(200, 2))
    labels = (centres[:, 0] + rng.normal(size=200) > 0).repeat(4)
    order = rng.permutation(800)
    data = (centres.repeat(4, axis=0)[order], labels[order])
    tuned = ms.GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 61]}, cv=3)
    assert tuned.fit(*data).best_params_ == {"n_neighbors": 1}
    fit_with_groups(tuned, *data, order // 4, stratify=True)
    assert tuned.best_params_ == {"n_neighbors": 61}


@pytest.mark.parametrize(
    ("learner", "message"),
    [
        (search(cv=ms.StratifiedKFold(3, shuffle=True)), "does not keep groups whole.*cv=3"),
        (search(cv=[(np.arange(50), np.arange(50, 100))]), "does not keep groups whole"),
        (search(search(cv=ms.KFold(2))), "does not keep groups whole"),
        (search(stack(Spy())), "StackingClassifier cross-validates within another"),
        (stack(search()), "GridSearchCV cross-validates within another"),
        (ms.GridSearchCV(make_pipeline(search()), {"gridsearchcv": [Spy()]}), "grid's"),
        (ensemble.AdaBoostClassifier(CalibratedClassifierCV()), "within another"),
        (ms.GridSearchCV(make_pipeline(Spy()), {"spy": [search()]}), "grid's 'spy'"),
        (ms.GridSearchCV(CalibratedClassifierCV(Spy()), [{"cv": [2, 3]}]), "grid's 'cv'"),
    ],
)
def test_inner_splits_that_cannot_be_mended_are_refused(learner, message):
    with pytest.raises(ValueError, match=f"Learner 'a' cannot be used with groups.*{message}"):
        lab.evaluate({"a": learner}, X, y, cv=2, groups=GROUPS, rng=0)


@pytest.mark.parametrize("routing", [False, True])
def test_learners_that_do_not_split_are_left_alone(routing):
    learners = {"boost": ensemble.AdaBoostClassifier(n_estimators=1), "pipe": in_a_pipeline(Spy())}
    with config_context(enable_metadata_routing=routing):
        scores = lab.evaluate(learners, X, y, cv=2, groups=GROUPS, rng=0)
        plain = lab.evaluate(learners, X, y, cv=scores.design.splits, rng=0)
    assert scores.table.equals(plain.table)


def test_an_inner_splitter_without_its_groups_gets_a_hint():
    with pytest.raises(ValueError, match="Pass groups to evaluate"):
        lab.evaluate({"a": SPLITTING["threshold, splitter"]}, X, y, cv=2)


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize(
    "cv",
    [
        ms.StratifiedKFold(10, shuffle=True),
        ms.RepeatedKFold(n_splits=2),
        ms.ShuffleSplit(1),
        ms.TimeSeriesSplit(2),
        [*ms.GroupKFold(2).split(X, y, GROUPS), (np.arange(239), [239])],
    ],
)
def test_splits_that_cut_a_group_are_refused_with_advice_that_works(cv):
    with pytest.raises(ValueError, match="of the 40 groups in both") as refusal:
        draw_splits(cv, X, y, groups=GROUPS, seed=0)
    k, repeats = map(int, re.findall(r"(?:cv|repeats)=(\d+)", str(refusal.value)))
    assert draw_splits(k, X, y, groups=GROUPS, stratify=True, repeats=repeats, seed=0)
    assert draw_splits(ms.GroupShuffleSplit(), X, y, groups=GROUPS, seed=0)


@pytest.mark.filterwarnings("error::UserWarning")
def test_any_splits_that_keep_groups_whole_are_taken():
    in_order = np.sort(GROUPS)
    for cv in (ms.KFold(4), list(ms.KFold(4).split(X)), lab.PairedHalves(test_size=0.2)):
        assert lab.evaluate(BAYES, X, y, cv=cv, groups=in_order, rng=0).groups_checked


@pytest.mark.parametrize("stratify", [False, True])
@pytest.mark.parametrize("grouped", [False, True])
def test_each_repeat_has_fresh_folds(grouped, stratify):
    # Groups that all differ in size, which StratifiedGroupKFold deals out in one way only.
    groups = np.repeat(np.arange(30), np.arange(1, 31))
    labels = groups % 3 == 0
    options = {"cv": 3, "groups": groups if grouped else None, "stratify": stratify, "rng": 0}
    scores = lab.evaluate(BAYES, groups[:, None], labels, repeats=6, **options)
    assert str(scores.design) == "6 x 3-fold cross-validation"
    assert len({tuple(test) for _, test in scores.design.splits}) == 18
    once = lab.evaluate(BAYES, groups[:, None], labels, **options)
    assert scores.table[:3].equals(once.table)
    for train, test in scores.design.splits:
        assert not (grouped and set(groups[train]) & set(groups[test]))
        assert not stratify or abs(labels[test].sum() - labels.sum() / 3) <= (28 if grouped else 1)


def test_stratified_folds_share_out_a_class_that_few_groups_have():
    for seed in range(20):
        splits = draw_splits(4, X, GROUPS < 4, groups=GROUPS, stratify=True, seed=seed)
        assert [(len(test), np.sum(GROUPS[test] < 4)) for _, test in splits] == [(60, 6)] * 4


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"repeats": 0}, "repeats must be at least 1"),
        ({"repeats": 2.5}, "repeats must be"),
        ({"repeats": 10**6}, "limit"),
        ({"repeats": 2, "cv": ms.KFold(3)}, "leave repeats out"),
        ({"repeats": 2, "cv": 240}, "each fold is one example"),
        ({"repeats": 2, "cv": 40, "groups": GROUPS}, "each fold is one group"),
        ({"cv": 41, "groups": GROUPS, "stratify": True}, "at least 41 groups"),
        ({"groups": np.where(GROUPS == 0, np.nan, GROUPS)}, "no label for 6 "),
        ({"groups": X}, "one label for each"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        lab.evaluate(BAYES, X, y, **options)


def test_the_paragraph_states_only_what_was_checked(tmp_path):
    learners = BAYES | {"near": KNeighborsClassifier(1)}
    scores = lab.evaluate(learners, X, y, cv=4, groups=GROUPS, rng=0)
    scores.save(path := tmp_path / "scores.json")
    for checked in (scores, scores.select(["near", "bayes"]), lab.read_scores(path)):
        paragraph = lab.report(checked).paragraph
        assert "same splits for every learner, keeping groups of examples together" in paragraph

    fields = json.loads(path.read_text())
    del fields["design"]["groups_checked"]  # As in a file from before there was a check.
    path.write_text(json.dumps(fields))
    design = lab.Design(n_splits=4, n_folds=4, grouped=True)
    declared = lab.Scores(scores.table, higher_is_better=False, design=design)
    for unchecked in (lab.read_scores(path), declared):
        stated, assumed = lab.report(unchecked).paragraph.split("The analysis assumes")
        assert "groups" not in stated and "cut no group (which was not checked)" in assumed
    assert "same splits" not in stated and "same splits" in assumed
