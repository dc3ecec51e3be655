import numpy as np
import pandas as pd
import pytest
from sklearn.svm import SVC

import lcdlab as lab
from benchmarks.experiment import plain_experiment
from lcdlab.studies.svm.results import TITLES, reference_figures

SMALL = {"population_size": 3000, "n": 240, "n_folds": 4, "C": (1, 16), "sigma2": (4, 64)}


@pytest.fixture(scope="module")
def full():
    return lab.svm_experiment(rng=0)


@pytest.mark.parametrize("n_irrelevant", [3, 10, 30])
def test_all_five_tables_equal_a_plain_scikit_learn_loop(n_irrelevant):
    result = lab.svm_experiment(world=lab.LCD(n_irrelevant=n_irrelevant), rng=1, **SMALL)
    for name, expected in plain_experiment(result).items():
        np.testing.assert_allclose(getattr(result, name), expected, atol=1e-12)


def test_each_estimate_stands_beside_its_own_target():
    result = lab.svm_experiment(rng=2, baseline=(1, 64), **SMALL)
    X, y, population = result.data.X, result.data.y, result.population

    def truth(C, sigma2, scores):
        svm = SVC(C=C, gamma=1 / (2 * sigma2))
        fits = (svm.fit(X[train], y[train]) for train, _ in scores.design.splits)
        return np.mean([1 - fit.score(population.X, population.y) for fit in fits])

    folds = truth(16, 4, result.scores)
    expected = {"holdout": truth(16, 4, result.holdout_scores), "cv": folds}
    expected["paired"] = expected["unpaired"] = folds - truth(1, 64, result.scores)
    for name, value in expected.items():
        row = result.beside(name).loc[16, 4]
        assert row["truth"] == pytest.approx(value)
        assert row["covered"] == (abs(row["estimate"] - value) <= row["half_width"])


def test_full_size_layout(full):
    assert (len(full.population), len(full.data), len(full.cv)) == (100_000, 1000, 9)
    assert full.baseline == full.cv["estimate"].round(12).idxmin()
    assert list(full.true_error) == ["training_error", "true_error"]
    for table in (full.holdout, full.cv, full.unpaired, full.paired):
        assert list(table) == ["estimate", "half_width"]
        assert table.index.names == ["C", "sigma2"]
    assert all(title in str(full) and title in full._repr_html_() for title in TITLES.values())
    assert str(full.against((16, 64))).count("±") == 2 * (9 + 9 + 8 + 8)


def test_reference_figures_follow_the_baseline(full):
    row = full.against((16, 64)).beside("paired").loc[4, 4]
    assert (row["reference"], row["reference_half_width"]) == pytest.approx((0.063, 0.011))
    row = full.against((4, 16)).beside("paired").loc[4, 4]
    assert row["reference"] == pytest.approx(0.181 - 0.126)
    assert np.isnan(row["reference_half_width"])
    assert full.beside("true_error").loc[(4, 4), "reference_true_error"] == pytest.approx(0.176)


def test_agreement_and_disagreement_with_the_reference():
    runs = [lab.svm_experiment(n_folds=2, rng=seed).true_error for seed in range(8)]
    gap = pd.concat(runs).groupby(["C", "sigma2"]).mean() - reference_figures()[runs[0].columns]
    # A run's figures vary by up to one point, so their mean of eight by about 0.35.
    assert gap.drop(4, level="sigma2").abs().max().max() < 0.01 + 3 * 0.0035
    assert (gap.xs(4, level="sigma2")["true_error"] < -0.02).all()


def test_one_seed_gives_one_result():
    assert str(lab.svm_experiment(rng=3, **SMALL)) == str(lab.svm_experiment(rng=3, **SMALL))
    assert str(lab.svm_experiment(rng=3, **SMALL)) != str(lab.svm_experiment(rng=4, **SMALL))


def test_threads_do_not_change_the_result():
    one, three = (lab.svm_experiment(rng=3, n_jobs=n_jobs, **SMALL) for n_jobs in (1, 3))
    assert one.truth.equals(three.truth) and one.scores.table.equals(three.scores.table)


def test_a_grid_of_one_has_no_differences():
    result = lab.svm_experiment(rng=0, **(SMALL | {"C": 2.5, "sigma2": [7]}))
    assert result.paired.empty and "C=2.5 sigma2=7" in str(result)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"baseline": (3, 3)}, r"\(1, 4\)"),
        ({"C": (4, 4.0)}, "different values"),
        ({"sigma2": (0,)}, "positive"),
        ({"n": 10**6}, "at most 5,000"),
        ({"holdout_share": 50}, "pass 0.5"),
        ({"world": lab.LCD(zero_share=0)}, "one class"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        lab.svm_experiment(**(SMALL | options))
