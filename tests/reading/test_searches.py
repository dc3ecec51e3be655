import io

import numpy as np
import pandas as pd
import pytest
from sklearn import model_selection as sk
from sklearn.dummy import DummyClassifier
from sklearn.experimental import enable_halving_search_cv  # noqa: F401
from sklearn.feature_selection import SelectKBest, f_classif, f_regression
from sklearn.naive_bayes import BernoulliNB
from sklearn.pipeline import Pipeline
from sklearn.tree import DecisionTreeClassifier

import lcdlab as lab

DATA = lab.LCD().sample(200, rng=0)
TREE = DecisionTreeClassifier(random_state=0)
GRID = {"max_depth": [1, 3, None], "criterion": ["gini"]}


def search(grid=GRID, estimator=TREE, **options):
    return sk.GridSearchCV(estimator, grid, **options).fit(DATA.X, DATA.y)


def every_form(fitted, read):
    frame = pd.DataFrame(fitted.cv_results_)
    text = frame.to_csv()
    again = pd.read_csv(io.StringIO(text))
    forms = [fitted.cv_results_, frame, frame.to_dict(), text, again]
    forms += [frame.iloc[::-1, ::-1].to_csv(index=False), frame.to_csv(sep=";", decimal=",")]
    return [lab.read_scores(fitted), *(read(f, higher_is_better=None, n_folds=5) for f in forms)]


def test_every_form_gives_the_scores_of_cross_val_score(read):
    for scores in every_form(search(), read):
        assert (scores.higher_is_better, scores.test_train_ratio) == (True, 0.25)
        for depth in GRID["max_depth"]:
            tree = DecisionTreeClassifier(max_depth=depth, random_state=0)
            expected = sk.cross_val_score(tree, DATA.X, DATA.y)
            assert np.array_equal(scores.table[f"max_depth={depth}"], expected)


def test_names_are_short_and_the_same_in_every_form(read):
    pipeline = Pipeline([("pick", SelectKBest(k=5)), ("clf", TREE)])
    grid = [
        {"clf": [TREE], "clf__max_depth": [2, None]},
        {"clf": [BernoulliNB()], "clf__alpha": [1 / 3, 1e-5], "clf__class_prior": [np.ones(2) / 2]},
        {"pick__score_func": [f_classif, f_regression]},
    ]
    for scores in every_form(search(grid, pipeline), read):
        assert set(scores.names) == {
            "clf=DecisionTreeClassifier max_depth=2",
            "clf=DecisionTreeClassifier max_depth=None",
            "clf=BernoulliNB alpha=0.333 class_prior=[0.5 0.5]",
            "clf=BernoulliNB alpha=1e-05 class_prior=[0.5 0.5]",
            "score_func=f_classif",
            "score_func=f_regression",
        }


def test_close_or_repeated_settings_keep_apart():
    names = lab.read_scores(search({"alpha": [0.10001, 0.10002, 2, 2]}, BernoulliNB())).names
    assert names == ["alpha=0.10001", "alpha=0.10002", "alpha=2 #1", "alpha=2 #2"]


def test_a_baseline_called_mean_is_no_summary_row(read):
    results = {"param_strategy": ["mean", "median"], "split0_test_score": [1, 2]}
    scores = read(results | {"split1_test_score": [2, 4]}, n_folds=2)
    assert scores.names == ["strategy=mean", "strategy=median"]


def test_twelve_splits_keep_their_order():
    fitted = search(cv=12)
    scores = lab.read_scores(pd.DataFrame(fitted.cv_results_).sort_index(axis=1))
    assert np.array_equal(scores.table.loc[2], fitted.cv_results_["split2_test_score"])
    assert scores.test_train_ratio is None


@pytest.mark.parametrize(
    "cv",
    [
        4,
        sk.KFold(5, shuffle=True),
        sk.RepeatedStratifiedKFold(n_splits=2, n_repeats=5),
        sk.ShuffleSplit(3),
        sk.ShuffleSplit(3, train_size=0.75),
        sk.StratifiedShuffleSplit(3, test_size=0.2, train_size=0.5),
        sk.ShuffleSplit(3, test_size=30, train_size=90),
        sk.PredefinedSplit(np.arange(200) % 4),
        list(sk.KFold(4).split(DATA.X)),
    ],
)
def test_the_design_is_that_of_the_actual_splits(cv):
    actual = lab.Design.from_splits(list(sk.check_cv(cv).split(DATA.X, DATA.y)))
    scores = lab.read_scores(search(cv=cv))
    untested = [len(DATA.y) - size for size in actual.test_sizes]
    if isinstance(getattr(cv, "train_size", None), int):  # Counts do not show what is left unused.
        untested = actual.train_sizes
    assert scores.design.overlap_ratio == pytest.approx(sum(actual.test_sizes) / sum(untested))
    assert scores.design.n_folds == actual.n_folds


@pytest.mark.parametrize("cv", [sk.ShuffleSplit(3, test_size=50), sk.TimeSeriesSplit(3)])
def test_a_ratio_that_needs_the_datas_size_is_not_guessed(cv):
    fitted = search(cv=cv)
    assert lab.read_scores(fitted).test_train_ratio is None
    with pytest.raises(ValueError, match="not k-fold"):
        lab.read_scores(fitted, n_folds=3)


def test_an_unseeded_shuffle_is_shared_within_one_search():
    cv = sk.KFold(5, shuffle=True)
    fitted = sk.RandomizedSearchCV(BernoulliNB(), {"alpha": [1, 1]}, n_iter=2, cv=cv)
    table = lab.read_scores(fitted.fit(DATA.X, DATA.y)).table
    assert np.array_equal(table.iloc[:, 0], table.iloc[:, 1])

    class OtherSearch:
        cv, cv_results_ = fitted.cv, fitted.cv_results_

    with pytest.raises(ValueError, match="may not share splits"):
        lab.read_scores(OtherSearch())


def test_metrics():
    assert lab.read_scores(search()).metric == "accuracy"
    assert lab.read_scores(search(scoring="f1"), metric="f1").metric == "f1"
    fitted = search(scoring=["f1", "recall"], refit="recall")
    assert lab.read_scores(fitted).metric == "recall"
    means = lab.read_scores(fitted, metric="f1").table.mean()
    assert np.allclose(means, fitted.cv_results_["mean_test_f1"])
    with pytest.raises(ValueError, match="'f1' and 'recall'"):
        lab.read_scores(fitted.cv_results_)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.FitFailedWarning", "ignore:One or more")
def test_failed_fits_are_left_out_and_named(read):
    for scores in every_form(search({"max_depth": [-1, 1, 3]}), read):
        assert list(lab.report(scores).best.failed) == ["max_depth=-1"]
    with pytest.warns(lab.StatisticsWarning, match="counted as real for 'max_depth=-1'"):
        lab.read_scores(search({"max_depth": [-1, 1]}, error_score=0))


def test_hundreds_of_identical_candidates_count_once():
    grid = {"random_state": range(144), "strategy": ["constant", "prior"], "constant": [1]}
    report = lab.report(lab.read_scores(search(grid, DummyClassifier(), cv=2)))
    assert len(report.table) == 288
    assert len(report.best.groups) <= 2


def test_successive_halving_is_refused(read):
    fitted = sk.HalvingGridSearchCV(TREE, GRID, random_state=0).fit(DATA.X, DATA.y)
    for source in (fitted, fitted.cv_results_, pd.DataFrame(fitted.cv_results_).to_csv()):
        with pytest.raises(ValueError, match="halving"):
            read(source)


def test_edited_results():
    frame = pd.DataFrame(search().cv_results_)
    negated = frame.assign(**-frame.filter(regex="split|mean_test"))
    for source, cause in [
        (negated, "which way is better"),
        (frame.drop(columns="split1_test_score"), "split1_test_score is missing"),
        (frame.drop(columns=frame.filter(like="split")), "means alone"),
        (pd.concat([frame, pd.DataFrame(search(cv=3).cv_results_)]), "different splits"),
        (pd.concat([frame, frame.mean(numeric_only=True).to_frame().T]), "summary row"),
    ]:
        with pytest.raises(ValueError, match=cause):
            lab.read_scores(source)
    with pytest.warns(lab.StatisticsWarning, match="not the mean of its splits"):
        lab.read_scores(frame.drop(columns="split4_test_score"))
    assert lab.read_scores(frame.round(2)).higher_is_better
    other = pd.DataFrame(search({"alpha": [1, 2]}, BernoulliNB()).cv_results_)
    with pytest.warns(lab.StatisticsWarning, match="several searches"):
        assert lab.read_scores(pd.concat([frame, other])).higher_is_better


def test_refusals():
    with pytest.raises(ValueError, match="negates losses"):
        lab.read_scores(search(scoring="neg_brier_score"), higher_is_better=False)
    with pytest.raises(ValueError, match="records 5-fold"):
        lab.read_scores(search(), n_folds=10)
    with pytest.raises(ValueError, match="fit first"):
        lab.read_scores(sk.GridSearchCV(TREE, GRID))
    with pytest.raises(TypeError, match="not list"):
        lab.read_scores([0.8, 0.9])
