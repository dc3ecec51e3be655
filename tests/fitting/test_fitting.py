import joblib
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import model_selection as ms
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import accuracy_score, make_scorer, zero_one_loss
from sklearn.naive_bayes import BernoulliNB
from sklearn.pipeline import Pipeline
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, ExtraTreeClassifier

import lcdlab as lab

DATA = lab.LCD().sample(300, rng=0)
X, y = DATA.X, DATA.y
LEARNERS = {"bayes": BernoulliNB(), "tree": DecisionTreeClassifier(random_state=0)}


@pytest.mark.parametrize(
    ("cv", "described", "ratio", "n_disjoint"),
    [
        (10, "10-fold cross-validation", 1 / 9, 10),
        (7, "7-fold cross-validation", 1 / 6, 7),
        (ms.StratifiedKFold(5), "5-fold cross-validation", 1 / 4, 5),
        (ms.RepeatedKFold(n_splits=2, n_repeats=5), "5 x 2-fold cross-validation", 1, 2),
        (ms.ShuffleSplit(1, test_size=100), "one holdout split", 1 / 2, 1),
        (ms.ShuffleSplit(10, test_size=0.5), "10 train/test splits", 1, 2),
        (ms.TimeSeriesSplit(5), "5 train/test splits", 1 / 3, 5),
    ],
)
def test_scores_equal_scikit_learns_and_carry_the_design(cv, described, ratio, n_disjoint):
    scores = lab.evaluate(LEARNERS, X, y, cv=cv, rng=0)
    assert (str(scores.design), scores.design.n_disjoint) == (described, n_disjoint)
    assert scores.test_train_ratio == pytest.approx(ratio)
    assert not scores.higher_is_better
    for name, learner in LEARNERS.items():
        expected = 1 - ms.cross_val_score(learner, X, y, cv=scores.design.splits)
        assert scores.table[name].to_numpy() == pytest.approx(expected)
        train, test = scores.design.splits[-1]
        wrong = clone(learner).fit(X[train], y[train]).predict(X[test]) != y[test]
        assert np.array_equal(scores.outcomes[name][-1], wrong)


@pytest.mark.parametrize(
    ("learner", "scoring"),
    [
        (LogisticRegression(), "roc_auc"),
        (LogisticRegression(), make_scorer(zero_one_loss, greater_is_better=False)),
        (LogisticRegression(), lambda model, X, y: model.score(X, y)),
        (Ridge(), "neg_mean_squared_error"),
    ],
)
def test_any_scoring(learner, scoring):
    scores = lab.evaluate({"it": learner}, X, y, cv=5, scoring=scoring, rng=0)
    expected = ms.cross_val_score(learner, X, y, cv=scores.design.splits, scoring=scoring)
    assert scores.table["it"].to_numpy() == pytest.approx(expected)
    assert scores.higher_is_better and scores.outcomes is None


@pytest.mark.parametrize(
    ("inputs", "labels"),
    [
        (pd.DataFrame(X, index=np.arange(300)[::-1]), pd.Series(y, index=np.arange(300)[::-1])),
        (X.tolist(), y.tolist()),
        (sparse.coo_matrix(X), y),
        (X, np.where(y, "zero", "other")),
        (X, pd.Series(np.where(y, "zero", "other"), dtype="category")),
    ],
)
def test_containers_work_as_in_scikit_learn(inputs, labels):
    learners = {"bayes": BernoulliNB()}
    expected = lab.evaluate(learners, X, y, rng=0).table
    pd.testing.assert_frame_equal(lab.evaluate(learners, inputs, labels, rng=0).table, expected)


def test_a_precomputed_kernel_is_cut_on_both_axes():
    by_kernel = lab.evaluate({"svm": SVC(kernel="precomputed")}, X @ X.T, y, cv=3, rng=0)
    direct = lab.evaluate({"svm": SVC(kernel="linear")}, X, y, cv=3, rng=0)
    assert by_kernel.table.equals(direct.table)


def test_integer_folds_are_shuffled_unstratified_and_keep_groups_whole():
    splits = lab.evaluate(LEARNERS, X, y, rng=0).design.splits
    assert np.ptp(splits[0][1]) > 100
    assert np.ptp([y[test].sum() for _, test in splits]) > 1
    groups = np.arange(300) // 10
    for train, test in lab.evaluate(LEARNERS, X, y, cv=5, groups=groups, rng=0).design.splits:
        assert not set(groups[train]) & set(groups[test])


def random_learners():
    search = ms.GridSearchCV(
        Pipeline([("model", BernoulliNB())]),
        {"model": [ExtraTreeClassifier(), ExtraTreeClassifier(max_depth=4)]},
        cv=ms.KFold(2, shuffle=True),
    )
    return {"forest": Pipeline([("model", RandomForestClassifier(3))]), "search": search}


@pytest.mark.parametrize("backend", ["sequential", "threading", "loky", "multiprocessing"])
def test_one_seed_gives_one_result_on_any_back_end(backend):
    cv = ms.ShuffleSplit(4, test_size=0.3)
    expected = lab.evaluate(random_learners(), X, y, cv=cv, rng=5).table
    with joblib.parallel_config(backend):
        assert lab.evaluate(random_learners(), X, y, cv=cv, rng=5, n_jobs=2).table.equals(expected)
    assert not lab.evaluate(random_learners(), X, y, cv=cv, rng=6).table.equals(expected)


def test_a_learners_scores_do_not_depend_on_its_company():
    alone = lab.evaluate({"tree": ExtraTreeClassifier()}, X, y, rng=0)
    together = lab.evaluate({"other": BernoulliNB(), "tree": ExtraTreeClassifier()}, X, y, rng=0)
    assert alone.table["tree"].equals(together.table["tree"])


def test_the_callers_objects_and_numpys_global_state_are_left_alone():
    fitted = ExtraTreeClassifier().fit(X, y)
    learners = random_learners() | {"frozen": FrozenEstimator(fitted)}
    cv = ms.KFold(3, shuffle=True)
    before = joblib.hash((learners, cv, np.random.get_state()))  # noqa: NPY002
    lab.evaluate(learners, X, y, cv=cv, rng=0)
    assert joblib.hash((learners, cv, np.random.get_state())) == before  # noqa: NPY002


def test_small_test_sets_warn_at_the_callers_line():
    with pytest.warns(lab.StatisticsWarning, match="has 29 examples") as caught:
        lab.evaluate(LEARNERS, X[:299], y[:299], rng=0)
    assert caught[0].filename == __file__


@pytest.mark.parametrize("n_jobs", [None, 2])
def test_a_failed_fit_names_the_learner_and_the_split(n_jobs):
    zeros, others = np.flatnonzero(y), np.flatnonzero(1 - y)
    splits = [(np.arange(200), np.arange(200, 300)), (zeros, others)]
    with pytest.raises(ValueError, match=r"'svm' failed on split 1.*class"):
        lab.evaluate({"bayes": BernoulliNB(), "svm": SVC()}, X, y, cv=splits, n_jobs=n_jobs)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"learners": [SVC()]}, "map names"),
        ({"learners": {}}, "empty"),
        ({"learners": {"svm": SVC}}, r"SVC\(\)"),
        ({"learners": {"ridge": Ridge()}}, "regressor.*scoring"),
        ({"cv": 1}, "at least 2"),
        ({"cv": 301}, "301 examples"),
        ({"cv": 0.3}, "ShuffleSplit"),
        ({"cv": []}, "no splits"),
        ({"cv": [(np.arange(200), np.arange(150, 300))]}, "rows that it trains on"),
        ({"cv": [(np.arange(200), np.arange(200, 400))]}, "below 300"),
        ({"scoring": {"accuracy", "f1"}}, "one metric"),
        ({"scoring": accuracy_score}, "make_scorer"),
        ({"scoring": make_scorer(zero_one_loss)}, "greater_is_better=False"),
        ({"learners": {None: SVC()}}, "None cannot name"),
        ({"scoring": lambda *_: np.nan}, "'bayes' failed on split 0"),
        ({"y": y[:-1]}, "inconsistent"),
    ],
)
def test_bad_input_is_named(changes, message):
    with pytest.raises((ValueError, TypeError), match=message):
        lab.evaluate(**({"learners": LEARNERS, "X": X, "y": y} | changes))
