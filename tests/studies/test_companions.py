import numpy as np
import pytest
from scipy import stats
from sklearn.model_selection import ShuffleSplit
from sklearn.naive_bayes import BernoulliNB

import lcdlab as lab
from lcdlab.studies.splits.rivals import rival_fold_errors


def test_exact_coverage_reference_values():
    assert lab.exact_coverage([0.12, 0.05], 30, method="normal") == pytest.approx(
        [0.883, 0.782], abs=5e-4
    )
    assert lab.exact_coverage(np.linspace(0, 1, 201), 30, method="exact").min() >= 0.95
    assert lab.exact_coverage(0, 30) == 1
    with pytest.raises(ValueError, match=r"pass 0\.12"):
        lab.exact_coverage([0.1, 12], 30)


@pytest.mark.parametrize("alternative", ["two-sided", "less", "greater"])
def test_exact_coverage_equals_a_sum_over_scipys_intervals(alternative):
    expected = 0
    for r in range(26):
        low, high = stats.binomtest(r, 25, alternative=alternative).proportion_ci(0.9, "wilson")
        expected += stats.binom.pmf(r, 25, 0.2) * (low <= 0.2 <= high)
    assert lab.exact_coverage(0.2, 25, confidence=0.9, alternative=alternative) == pytest.approx(
        expected
    )


def test_repeats_narrow_the_plain_interval_and_ruin_its_coverage():
    twins = lab.twins("nearest_neighbor")
    table = lab.repeated_splits(twins, repeats=(5, 60), n_trials=200, rng=0)
    assert table.loc[(60, "paired"), "coverage_high"] < table.loc[(5, "paired"), "coverage_low"]
    assert table.loc[(60, "corrected"), "coverage_high"] > 0.95
    widths = table["mean_width"]
    assert widths[60, "corrected"] / widths[60, "paired"] == pytest.approx(np.sqrt(1 + 60 / 2))
    direct = lab.audit(twins, cv=ShuffleSplit(60, test_size=1 / 3), n_trials=200, rng=0).table
    assert table.loc[60, "paired"].equals(direct.loc["paired"].rename((60, "paired")))


def test_many_rivals_equals_scipy_on_the_same_fold_errors():
    options = {"n": 200, "n_folds": 10, "n_trials": 60, "rng": 0}
    table = lab.many_rivals(
        "nearest_neighbor", candidates=(2, 20), correction="bonferroni", **options
    )
    errors = np.array(list(rival_fold_errors("nearest_neighbor", 20, **options)))
    smallest = stats.ttest_1samp(errors[:, 1:] - errors[:, :1], 0, axis=-1).pvalue.min(axis=1)
    assert table.loc[20, "uncorrected"] == np.mean(smallest < 0.05)
    assert table.loc[20, "corrected"] == np.mean(smallest < 0.05 / 19)
    assert table["union_bound"].tolist() == pytest.approx([0.05, 0.95])
    assert table.loc[20, "uncorrected_low"] > table.loc[2, "uncorrected_high"]


def test_the_winners_optimism_is_against_its_error_on_fresh_data():
    options = {"n": 100, "n_folds": 5, "n_trials": 400}
    winners = [e.mean(axis=1).min() for e in rival_fold_errors("naive_bayes", 10, rng=1, **options)]
    world, truths = lab.LCD(n_irrelevant=5), []
    for seed in range(100):
        data = world.sample(80, rng=seed)
        truths.append(lab.true_error(BernoulliNB().fit(data.X, data.y), world))
    optimism = lab.many_rivals(candidates=[10], rng=2, **options).loc[10, "optimism"]
    tolerance = 4 * np.hypot(stats.sem(winners), stats.sem(truths))
    assert optimism > tolerance
    assert optimism == pytest.approx(np.mean(truths) - np.mean(winners), abs=tolerance)
