import tracemalloc

import numpy as np
import pandas as pd
import pytest
import sklearn
from sklearn import model_selection as ms
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.naive_bayes import BernoulliNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import lcdlab as lab
from lcdlab.fitting.splitting import draw_splits
from lcdlab.results.splits.row_numbers import Splits


@pytest.mark.parametrize(
    "cv",
    [ms.KFold(7), ms.KFold(300, shuffle=True), ms.ShuffleSplit(3), ms.TimeSeriesSplit(4, gap=5)],
    ids=repr,
)
def test_packed_splits_come_back_as_they_went_in(cv):
    plain = list(cv.split(range(4001)))
    for packed, expected in ((Splits(plain), plain), (Splits(plain)[::-2], plain[::-2])):
        for (train, test), (old_train, old_test) in zip(packed, expected, strict=True):
            assert np.array_equal(train, old_train) and np.array_equal(test, old_test)


def test_leaving_one_out_takes_memory_like_n():
    n = 2000
    tracemalloc.start()
    design = lab.Design.from_splits(draw_splits(ms.LeaveOneOut(), np.zeros((n, 1)), None, seed=0))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert design.n_folds == n and peak < 8 * n * n / 10


def test_too_many_splits_are_refused_before_any_is_made():
    X, y = np.zeros((30_000, 1)), np.arange(30_000) % 2
    with pytest.raises(ValueError, match="1,000,000 splits"):
        lab.evaluate({"a": DummyClassifier()}, X, y, cv=ms.LeavePOut(2))


def test_workers_get_scikit_learns_configuration():
    data = lab.LCD().sample(90, rng=0)
    X = pd.DataFrame(data.X).add_prefix("x")
    by_name = make_column_transformer(("passthrough", ["x4", "x6"]))
    learners = {"a": make_pipeline(StandardScaler(), by_name, BernoulliNB())}
    with sklearn.config_context(transform_output="pandas"):
        serial, parallel = (
            lab.evaluate(learners, X, data.y, cv=3, rng=0, n_jobs=n) for n in (1, 2)
        )
    assert serial == parallel
