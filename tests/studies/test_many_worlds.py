import numpy as np
import pytest

import lcdlab as lab
from lcdlab.studies import draw_benchmark, true_difference
from lcdlab.studies.datasets import many_worlds


def test_a_new_learner_leaves_the_others_unchanged():
    two = draw_benchmark({"a": 0.1, "b": 0.2}, 6, rng=0).table
    assert draw_benchmark({"a": 0.1, "b": 0.2, "c": 1}, 6, rng=0).table[["a", "b"]].equals(two)


def test_pooled_folds_are_the_same_results_in_more_rows():
    whole = draw_benchmark({"a": 0.1}, 4, copies=2, rng=0).table
    pooled = draw_benchmark({"a": 0.1}, 4, copies=2, pool_folds=True, rng=0).table
    assert pooled.index[10] == "world 1, copy 2, fold 1"
    assert pooled["a"].to_numpy().reshape(8, 10).mean(axis=1) == pytest.approx(whole["a"])


def test_equal_handicaps_are_equal_and_copies_are_alike():
    table = draw_benchmark({"a": 0.3, "b": 0.3}, 300, copies=2, rng=0).table
    first, second = (table["a"] - table["b"]).to_numpy().reshape(300, 2).T
    assert abs(first.mean()) < 4 * first.std() / np.sqrt(300)
    assert np.corrcoef(first, second)[0, 1] > 0.5


def test_the_truth_is_what_compare_estimates(monkeypatch):
    monkeypatch.setattr(many_worlds, "MAX_DATASETS", 1000)  # A quicker, rougher truth.
    truth = true_difference.__wrapped__(0.1, 0.5)
    results = draw_benchmark({"a": 0.1, "b": 0.5}, 200, rng=1)
    assert truth < 0 and lab.compare(results, "a", "b", confidence=0.999).covers(truth)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(({"a": 10}, 5), "pass 0.1"), ((["a"], 5), "handicaps"), (({"a": 0}, 10**6), "at most")],
)
def test_bad_settings_are_refused(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        draw_benchmark(*arguments)
