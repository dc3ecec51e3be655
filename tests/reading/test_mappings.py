import numpy as np
import pytest
from sklearn.model_selection import KFold, cross_validate
from sklearn.naive_bayes import BernoulliNB

import lcdlab as lab

DATA = lab.LCD().sample(200, rng=0)


def validated(seed=0, **options):
    cv = KFold(5, shuffle=True, random_state=seed)
    return cross_validate(BernoulliNB(), DATA.X, DATA.y, cv=cv, **options)


def test_plain_arrays_record_no_direction(table, read):
    arrays = {name: table[name].to_numpy() for name in table}
    assert np.array_equal(read(arrays).table, table)
    with pytest.raises(ValueError, match="which way is better"):
        lab.read_scores(arrays)


def test_series_are_paired_by_label(table, read):
    assert read({"a": table["a"], "b": table["b"][::-1]}) == read(table[["a", "b"]])
    with pytest.raises(ValueError, match="same labels"):
        read({"a": table["a"], "b": table["b"].reset_index(drop=True)})


@pytest.mark.parametrize(("b", "cause"), [([0.8], "10 scores and 'b' has 1"), (0.8, "each row")])
def test_nothing_is_broadcast(b, cause, table, read):
    with pytest.raises(ValueError, match=cause):
        read({"a": table["a"].to_numpy(), "b": b})


def test_indices_give_the_design():
    result = validated(return_indices=True)
    scores = lab.read_scores({"a": result, "b": result})
    assert (scores.higher_is_better, scores.design.test_sizes) == (True, (40,) * 5)
    assert (scores.design.n_folds, scores.test_train_ratio) == (5, 0.25)
    assert np.array_equal(scores.table["a"], result["test_score"])


def test_the_pairing_is_checked():
    first = validated(return_indices=True)
    with pytest.raises(ValueError, match="different rows in split 0"):
        lab.read_scores({"a": first, "b": validated(1, return_indices=True)})
    with pytest.warns(lab.StatisticsWarning, match="'b' could not be checked"):
        lab.read_scores({"a": first, "b": validated()})


def test_metrics():
    both = validated(scoring=["f1", "recall"], return_train_score=True)
    scores = lab.read_scores({"a": both, "b": both}, metric="recall")
    assert np.array_equal(scores.table["b"], both["test_recall"])
    assert scores.test_train_ratio is None
    for source, cause in [
        ({"a": both, "b": both}, "several metrics"),
        ({"a": validated(scoring=["f1"]), "b": validated(scoring=["recall"])}, "different metrics"),
        (validated(), "one learner's metrics"),
        ({}, "empty"),
    ]:
        with pytest.raises(ValueError, match=cause):
            lab.read_scores(source)


@pytest.mark.parametrize("baseline", [[0.5] * 10, [0.0] * 10, np.linspace(-0.02, 0, 10)])
def test_a_named_baseline_may_be_unlike_the_others(baseline, table, read):
    arrays = {"a": table["a"].to_numpy(), "b": table["b"].to_numpy(), "mean": baseline}
    assert read(arrays).learners == ["a", "b", "mean"]


def test_frames_with_a_test_column_are_paired_by_their_labels(table, read):
    frames = {name: table[name].rename("test_accuracy").reset_index() for name in table}
    assert np.array_equal(read(frames | {"b": frames["b"][::-1]}).table, table)


@pytest.mark.parametrize("keys", [(1, 3), (0.1, 10.0), (True, False)])
def test_learners_may_be_named_by_a_setting(keys, table, read):
    scores = read(dict(zip(keys, table[["a", "b"]].to_numpy().T, strict=True)))
    assert list(map(str, scores.learners)) == list(map(str, keys))
