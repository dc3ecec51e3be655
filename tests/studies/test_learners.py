import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn import model_selection as ms
from sklearn.frozen import FrozenEstimator
from sklearn.naive_bayes import BernoulliNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

import lcdlab as lab
from lcdlab.studies import NaiveBayes, NearestNeighbor, learners
from lcdlab.studies.trials import error_rates, find_mistakes
from lcdlab.studies.twinning import are_equal_by_symmetry

TRAIN, TEST = lab.LCD().sample(100, rng=0), lab.LCD().sample(2000, rng=1)


@parametrize_with_checks([NaiveBayes(), NearestNeighbor()])
def test_scikit_learn_compatible(estimator, check):
    check(estimator)


def test_naive_bayes_equals_scikit_learns():
    ours, theirs = (model.fit(TRAIN.X, TRAIN.y) for model in (NaiveBayes(), BernoulliNB()))
    assert np.array_equal(ours.predict(TEST.X), theirs.predict(TEST.X))


def test_nearest_neighbour_ties_go_to_the_earliest(monkeypatch):
    monkeypatch.setattr(learners, "DISTANCES_AT_ONCE", 700)
    expected = TRAIN.y[cdist(TEST.X, TRAIN.X, "cityblock").argmin(axis=1)]
    assert np.array_equal(NearestNeighbor().fit(TRAIN.X, TRAIN.y).predict(TEST.X), expected)


BOOTSTRAP = [(np.random.default_rng(0).integers(4, size=9), np.arange(4, 6))] * 2


@pytest.mark.parametrize("learner", ["naive_bayes", "nearest_neighbor", BernoulliNB()], ids=str)
@pytest.mark.parametrize(
    "cv", [ms.KFold(3), ms.ShuffleSplit(3, random_state=0), BOOTSTRAP], ids=str
)
@pytest.mark.parametrize("n", [6, 91])  # Tiny sets bring exact ties and missing classes.
def test_batched_fold_errors_equal_a_loop(learner, cv, n):
    data = lab.LCD(n_irrelevant=5).sample(8 * n, rng=n)
    X, y = data.X.reshape(8, n, -1), data.y.reshape(8, n)
    splits = list(ms.check_cv(cv).split(X[0]))
    for name, twin in lab.twins(learner, handicap="eg").items():
        looped = [1 - ms.cross_val_score(twin, X[t], y[t], cv=splits) for t in range(8)]
        np.testing.assert_allclose(error_rates(find_mistakes(name, twin, X, y, splits, 0)), looped)


def test_twins_see_equal_and_separate_halves():
    first, second = lab.twins("naive_bayes").values()
    assert first.columns(17).tolist() == [*range(7), 7, 8, 9, 10, 11]
    assert second.columns(18).tolist() == [*range(7), 12, 13, 14, 15, 16]
    assert lab.twins("naive_bayes", handicap="e")["twin B"].columns(7).tolist() == [
        0,
        1,
        2,
        3,
        5,
        6,
    ]


def test_only_true_twins_are_taken_to_be_equal():
    pipeline = make_pipeline(FunctionTransformer(lambda X: X), DecisionTreeClassifier())
    assert are_equal_by_symmetry(lab.twins(pipeline))
    assert not are_equal_by_symmetry(lab.twins("naive_bayes", handicap="a"))
    changed = lab.twins(DecisionTreeClassifier())
    changed["twin B"].set_params(estimator__max_depth=1)
    assert not are_equal_by_symmetry(changed)
    frozen = {n: FrozenEstimator(NaiveBayes().fit(TRAIN.X[:n], TRAIN.y[:n])) for n in (10, 100)}
    assert not are_equal_by_symmetry(frozen)
    assert not are_equal_by_symmetry({"a": NaiveBayes(), "b": NearestNeighbor()})


def test_bad_twins_are_refused():
    with pytest.raises(ValueError, match="'nearest_neighbor'"):
        lab.twins("knn")
    with pytest.raises(ValueError, match="a to g"):
        lab.twins("naive_bayes", handicap="z")
