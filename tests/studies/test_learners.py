import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn import model_selection as ms
from sklearn.datasets import load_breast_cancer
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import RidgeClassifier
from sklearn.naive_bayes import BernoulliNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

import lcdlab as lab
from lcdlab.studies import LeastSquares, NaiveBayes, NearestNeighbor, neighbours
from lcdlab.studies.splits.trials import error_rates, find_mistakes
from lcdlab.studies.splits.worlds import draw_data_sets
from lcdlab.studies.twinning import are_equal_by_symmetry

TRAIN, TEST = lab.LCD().sample(100, rng=0), lab.LCD().sample(2000, rng=1)


@parametrize_with_checks([NaiveBayes(), NearestNeighbor(), LeastSquares()])
def test_scikit_learn_compatible(estimator, check):
    check(estimator)


def test_naive_bayes_equals_scikit_learns():
    ours, theirs = (model.fit(TRAIN.X, TRAIN.y) for model in (NaiveBayes(), BernoulliNB()))
    assert np.array_equal(ours.predict(TEST.X), theirs.predict(TEST.X))


def test_nearest_neighbour_ties_go_to_the_earliest(monkeypatch):
    monkeypatch.setattr(neighbours, "DISTANCES_AT_ONCE", 700)
    expected = TRAIN.y[cdist(TEST.X, TRAIN.X, "cityblock").argmin(axis=1)]
    assert np.array_equal(NearestNeighbor().fit(TRAIN.X, TRAIN.y).predict(TEST.X), expected)


BOOTSTRAP = [(np.random.default_rng(0).integers(4, size=9), np.arange(4, 6))] * 2


@pytest.mark.parametrize(
    "learner", ["naive_bayes", "nearest_neighbor", "least_squares", BernoulliNB()], ids=str
)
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


@pytest.mark.parametrize("alpha", [0.01, 1, 300])
def test_least_squares_equals_scikit_learns_ridge_classifier(alpha):
    X, y = load_breast_cancer(return_X_y=True)  # Unscaled: its columns differ a millionfold.
    ours, theirs = LeastSquares(alpha).fit(X, y), RidgeClassifier(alpha).fit(X, y)
    np.testing.assert_allclose(ours.weights_, theirs.coef_.ravel(), rtol=1e-5)
    assert np.array_equal(ours.predict(X), theirs.predict(X))

    X, y = X[:560].reshape(2, 280, -1), y[:560].reshape(2, 280)
    splits = [
        *ms.KFold(3).split(X[0]),
        *ms.ShuffleSplit(1, train_size=60, random_state=0).split(X[0]),
    ]
    for said, (train, test) in zip(ours.predict_batch(X, y, splits), splits, strict=True):
        expected = [theirs.fit(X[t, train], y[t, train]).predict(X[t, test]) for t in (0, 1)]
        assert np.array_equal(said, expected)


def test_counts_too_large_for_a_byte():
    X, y = draw_data_sets(lab.LCD(zero_share=0.9), 2, 1300, seed=0)
    splits = [*ms.KFold(3).split(X[0]), (np.arange(90), np.arange(90, 1300))]
    for said, (train, test) in zip(NaiveBayes().predict_batch(X, y, splits), splits, strict=True):
        assert np.array_equal(
            said[1], BernoulliNB().fit(X[1, train], y[1, train]).predict(X[1, test])
        )


def test_ranking_the_neighbours_once_equals_searching_each_split(monkeypatch):
    X, y = draw_data_sets(lab.LCD(n_irrelevant=1), 3, 64, seed=0)
    splits = list(lab.PairedHalves(test_size=0.4, random_state=0).split(X[0]))
    found = []
    for cost in (0, np.inf):
        monkeypatch.setattr(neighbours, "COST_OF_RANKING", cost)
        found.append(np.hstack(NearestNeighbor().predict_batch(X, y, splits)))
    assert np.array_equal(*found)


@pytest.mark.parametrize(
    "world",
    [
        lab.LCD(),
        lab.LCD(noise=0, n_irrelevant=0),
        lab.LCD(noise=1, n_irrelevant=70, zero_share=0.1),
    ],
    ids=str,
)
def test_many_data_sets_at_once_are_one_long_sample(world):
    X, y = draw_data_sets(world, 43, 301, seed=5)
    plain = world.sample(43 * 301, rng=5)
    assert np.array_equal(X.reshape(plain.X.shape), plain.X) and np.array_equal(y.ravel(), plain.y)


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
