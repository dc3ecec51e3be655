"""Do the report's bounds hold all at once? Simulated where the corrected t test is exact."""

import numpy as np
import pytest

import lcdlab as lab

N_TRIALS, N_SPLITS, RATIO = 400, 10, 1 / 9
FLOOR = 0.95 - 3 * np.sqrt(0.95 * 0.05 / N_TRIALS)
TRUE_GAPS = {
    "all tied": np.zeros,
    "one just ahead": lambda m: np.r_[0, np.full(m - 1, 0.1)],
    "one far ahead": lambda m: np.r_[0, np.full(m - 1, 5.0)],
    "tied leaders, the rest spread out": lambda m: np.r_[0, np.linspace(0, 3, m - 1)],
}


def joint_coverage(gaps, method="corrected"):
    rng, m, held = np.random.default_rng(0), len(gaps), 0
    for _ in range(N_TRIALS):
        # A learner's luck on the data set is shared by all splits, which is what RATIO allows for.
        luck = rng.normal(0, np.sqrt(RATIO), m)
        errors = gaps + luck + rng.normal(0, 3, (N_SPLITS, 1)) + rng.normal(size=(N_SPLITS, m))
        scores = lab.Scores(errors, higher_is_better=False, test_train_ratio=RATIO)
        table = lab.best_set(scores, method=method).table.sort_index()
        held += table["could_be_best"][0] and (gaps <= table["behind_at_most"]).all()
    return held / N_TRIALS


@pytest.mark.parametrize("m", [2, 4, 12])
@pytest.mark.parametrize("truth", TRUE_GAPS)
def test_the_set_and_all_bounds_hold_together(truth, m):
    assert joint_coverage(TRUE_GAPS[truth](m)) >= FLOOR


def test_they_hold_for_many_learners():
    assert joint_coverage(TRUE_GAPS["one just ahead"](30)) >= FLOOR


def test_the_simulation_catches_a_test_that_is_overconfident():
    assert joint_coverage(TRUE_GAPS["one just ahead"](4), method="paired") < FLOOR
