"""Each simulation against something independent of it, and the point that its panel makes."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import integrate, stats
from sklearn.naive_bayes import BernoulliNB

import lcdlab as lab
from lcdlab.fitting.splitting import draw_splits
from lcdlab.panels.audit.simulation import LiveAudit
from lcdlab.panels.central_limit.simulation import PARENTS, CentralLimit
from lcdlab.panels.common.fold_models import WORLD
from lcdlab.panels.coverage.simulation import Coverage
from lcdlab.panels.digits.simulation import Digits, bayes_curve
from lcdlab.panels.folds.simulation import Folds
from lcdlab.panels.many_algorithms.simulation import ManyAlgorithms
from lcdlab.panels.poor_and_good.simulation import PoorAndGood
from lcdlab.panels.repeated_splits.simulation import RepeatedSplits
from lcdlab.panels.sample_error.simulation import SampleError
from lcdlab.panels.svm_grid.simulation import GRID, SVMGrid
from lcdlab.panels.t_and_z.simulation import TAndZ
from lcdlab.panels.two_hypotheses.simulation import TwoHypotheses
from lcdlab.randomness import draw_seeds
from lcdlab.studies.svm.results import svm_name

RARE = 1e-4


def test_more_noise_adds_flips_to_the_same_digits():
    quiet, noisy = Digits(noise=0), Digits(noise=0.3, n_irrelevant=20)
    np.testing.assert_array_equal(quiet.data.digit, noisy.data.digit)
    np.testing.assert_array_equal(quiet.data.X[:, 7:], noisy.data.X[:, 7:17])
    assert quiet.n_flipped == 0 < noisy.n_flipped
    _, errors = bayes_curve()
    assert (np.diff(errors) > 0).all()
    assert errors[[0, 25, -1]] == pytest.approx([0, 0.117505, 0.5], abs=1e-6)


def test_sample_errors_are_those_of_a_real_model_on_real_test_sets():
    demo, training = SampleError(n_sets=500), lab.LCD().sample(200, rng=0)
    model, test = (
        lab.studies.NearestNeighbor().fit(training.X, training.y),
        lab.LCD().sample(40 * 500, rng=1),
    )
    real = (model.predict(test.X) != test.y).reshape(500, 40).sum(axis=1)
    assert stats.ks_2samp(real, demo.n_errors).pvalue > RARE
    assert demo.training_error == 1 - model.score(training.X, training.y) < demo.true_error
    assert demo.exact_sd == pytest.approx(stats.binom.std(40, demo.true_error) / 40)


@pytest.mark.parametrize("demo", [SampleError(n=40), Coverage(n=40)])
def test_a_larger_test_set_extends_the_smaller(demo):
    assert set(replace(demo, n=41).n_errors - demo.n_errors) == {0, 1}


def test_more_repetitions_extend_the_same_ones():
    np.testing.assert_array_equal(SampleError(n_sets=5).n_errors, SampleError().n_errors[:5])
    np.testing.assert_array_equal(CentralLimit(repetitions=10).means, CentralLimit().means[:10])
    np.testing.assert_array_equal(
        RepeatedSplits(repeats=5).differences, RepeatedSplits().differences[:5]
    )


def test_method_and_confidence_leave_the_test_sets_alone():
    other = Coverage(method="exact", confidence=0.5, alternative="less")
    np.testing.assert_array_equal(other.n_errors, Coverage().n_errors)


@pytest.mark.parametrize("name", ["skewed", "bimodal"])
def test_a_parents_moments_are_those_of_its_density(name):
    parent, x = PARENTS[name], np.linspace(-5, 30, 350_001)
    mass, mean, square = (integrate.trapezoid(x**k * parent.density(x), x) for k in range(3))
    assert (mass, mean, square - mean**2) == pytest.approx((1, parent.mean, parent.sd**2), abs=1e-3)


def test_means_follow_their_exact_distributions():
    def means(parent, n):
        return CentralLimit(parent=parent, n=n, repetitions=5000).means

    def bimodal(x):
        return (stats.norm.cdf(x, -1, 0.3) + stats.norm.cdf(x, 1, 0.3)) / 2

    assert stats.kstest(means("skewed", 7), stats.gamma(7, scale=1 / 7).cdf).pvalue > RARE
    assert stats.kstest(means("cauchy", 200), stats.cauchy.cdf).pvalue > RARE
    assert stats.kstest(means("bimodal", 1), bimodal).pvalue > RARE
    assert stats.binomtest(round(30 * means("errors", 30).sum()), 150_000, 0.12).pvalue > RARE


@pytest.mark.parametrize(("parent", "inside"), [("errors", 1), ("bimodal", 1), ("cauchy", 0.895)])
def test_the_histogram_is_a_density_of_all_the_means(parent, inside):
    edges, density = CentralLimit(parent=parent, n=30, repetitions=5000).histogram()
    assert density @ np.diff(edges) == pytest.approx(inside, abs=4 * (0.1 * 0.9 / 5000) ** 0.5)


def test_running_coverage_tends_to_the_exact_coverage():
    assert Coverage().exact == pytest.approx(0.883, abs=5e-4)
    held = sum(Coverage(seed=seed).covered.sum() for seed in range(200))
    assert stats.binomtest(held, 20_000, Coverage().exact).pvalue > RARE


def test_z_in_place_of_t_covers_as_stated():
    demo, values = TAndZ(k=5), np.random.default_rng(0).normal(size=(20_000, 5))
    held = np.abs(values.mean(axis=1)) < 1.959964 * stats.sem(values, axis=1)
    assert stats.binomtest(held.sum(), len(held), demo.coverage_with_z).pvalue > RARE
    assert TAndZ(k=10).t == pytest.approx(2.262, abs=5e-4)


@pytest.mark.parametrize(("a", "b", "overlap"), [(0.2, 0.15, 0.8), (0.05, 0.3, 0), (0.3, 0.1, 1)])
def test_two_models_have_the_stated_errors_and_spreads(a, b, overlap):
    demos = [TwoHypotheses(error_a=a, error_b=b, overlap=overlap, seed=s) for s in range(1000)]
    wrong = np.array([demo.mistakes for demo in demos])
    both = (wrong[:, 0] & wrong[:, 1]).sum()
    counts, rates = [*wrong.sum(axis=(0, 2)), both], [a, b, b, overlap * min(a, b)]
    for count, rate in zip(counts, rates, strict=True):
        assert stats.binomtest(count, 300_000, rate).pvalue > RARE
    errors = wrong.mean(axis=-1)
    spreads = [(errors[:, 0] - errors[:, column]).std() for column in (2, 1)]
    assert spreads == pytest.approx(demos[0].exact_sds, rel=4 / 2000**0.5)


def test_folds_agree_with_scikit_learn():
    demo, (data_seed, split_seed) = Folds(k=5, seed=3), draw_seeds(3, 2)
    data = WORLD.sample(300, rng=data_seed)
    splits, fresh = draw_splits(5, data.X, data.y, seed=split_seed), WORLD.sample(200_000, rng=1)
    X, errors, truths = data.X[:, :9], [], []
    for train, test in splits:
        model = BernoulliNB().fit(X[train], data.y[train])
        errors.append(1 - model.score(X[test], data.y[test]))
        truths.append(1 - model.score(fresh.X[:, :9], fresh.y))
    assert demo.errors == pytest.approx(errors)
    assert demo.truth == pytest.approx(np.mean(truths), abs=4 * (0.15 * 0.85 / 200_000) ** 0.5)
    assert demo.overlap == len(set(splits[0][0]) & set(splits[1][0])) / len(splits[0][0])


def test_breaking_the_pairing_loses_the_advantage_and_nothing_else():
    kept, broken = [], []
    for seed in range(12):
        demo = PoorAndGood(seed=seed)
        shuffled = replace(demo, break_pairing=True)
        assert shuffled.unpaired.half_width == pytest.approx(demo.unpaired.half_width)
        assert shuffled.truth == demo.truth
        kept.append(demo.paired.half_width / demo.unpaired.half_width)
        broken.append(shuffled.paired.half_width / demo.unpaired.half_width)
    assert np.mean(kept) < 0.7
    # With no covariance the standard errors agree on average, and only the quantiles differ.
    assert abs(np.mean(broken) - 2.262 / 2.101) < 4 * stats.sem(broken)


def test_the_same_lead_in_mistakes_on_unequal_folds_is_no_spread(monkeypatch):
    sizes, mistakes = np.array([334, 333, 333]), np.array([40, 47, 36])
    monkeypatch.setattr(
        "lcdlab.panels.poor_and_good.simulation.cross_validate",
        lambda n, k, seed, half=0, hidden="": (sizes, (mistakes + half) / sizes, np.zeros(3)),
    )
    demo = PoorAndGood(k=3)
    assert stats.ttest_rel(demo.a, demo.b).pvalue < 1e-5  # From the folds' sizes alone.
    assert demo.paired.no_spread and not demo.paired.significant


def test_the_plain_interval_usually_closes_on_the_wrong_number():
    ends = [RepeatedSplits(seed=seed).after(300) for seed in range(2)]
    plain, corrected = np.sum([[each.covers(0).sum() for each in pair] for pair in ends], axis=0)
    assert plain < 10
    assert corrected >= stats.binom.ppf(RARE, 20, 0.95)


def test_many_algorithms_is_the_study_of_many_rivals():
    demo = ManyAlgorithms(n_rivals=40, correction="holm", seed=2).finished()
    table = lab.many_rivals(candidates=[count + 1 for count in demo.counts], rng=2)
    for column in table:
        np.testing.assert_allclose(demo.curve(column), table[column])
    fewer = replace(demo, n_rivals=5).first
    np.testing.assert_array_equal(fewer.estimate, demo.first.estimate[:5])


def test_the_svm_grid_is_the_experiment_with_compare_all():
    fitted = SVMGrid(seed=4).finished()
    experiment = lab.svm_experiment(n=500, rng=4)
    assert GRID[fitted.baseline_row] == experiment.baseline
    np.testing.assert_allclose(fitted.true_differences, experiment.beside("paired")["truth"])
    for method in ("unpaired", "paired", "corrected"):
        for correction in ("none", "bonferroni", "holm"):
            options = {"method": method, "correction": correction}
            family = replace(fitted, baseline=(64, 16), **options).family
            table = lab.compare_all(experiment.scores, baseline=svm_name((64, 16)), **options).table
            # Two of these SVMs have the same errors on every fold, and `compare_all` lists one.
            rivals = [svm_name(setting) for setting in GRID if setting != (64, 16)]
            rows = [rivals.index(name) for name, _ in table.index]
            assert len(rows) == 7
            np.testing.assert_allclose(family.low[rows], table["low"])
            np.testing.assert_array_equal(family.significant[rows], table["winner"].notna())


def test_the_live_audit_is_the_audit():
    demo = LiveAudit(n_trials=500, seed=1).finished()
    table = lab.audit(lab.twins("naive_bayes"), n_trials=500, rng=1).table
    assert demo.audit.table.equals(table.drop("cautious"))
    counts, rate = demo.running_rate("paired")
    expected = table.loc["paired", ["rejection_rate", "rejection_low", "rejection_high"]]
    assert counts[-1] == 500
    assert [rate.estimate[-1], rate.low[-1], rate.high[-1]] == pytest.approx(list(expected))
