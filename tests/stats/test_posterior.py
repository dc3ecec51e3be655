import baycomp
import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

import lcdlab as lab
from lcdlab.stats.datasets.posterior import shares_of_pairs

CORRECTED = {"margin": 0.01, "method": "corrected"}


def folds(table, higher_is_better=True):
    return lab.Scores(table, higher_is_better=higher_is_better, design=lab.Design.k_fold(10))


def test_on_splits_it_gives_the_reference_values(a, b):
    result = lab.posterior(folds({"a": a, "b": b}), "a", "b", **CORRECTED)
    assert result.probabilities == pytest.approx((0.865848, 0.132871, 0.001281), abs=1e-6)
    assert result.probabilities == pytest.approx(baycomp.two_on_single(a, b, rope=0.01))
    errors = lab.posterior(folds({"a": 1 - a, "b": 1 - b}, False), "a", "b", **CORRECTED)
    assert errors.probabilities == pytest.approx(result.probabilities)
    assert "algorithms' expected difference" in repr(result) and "flat prior" in repr(result)
    assert "P(A better) = 0.8658" in repr(result.explain())


@pytest.mark.parametrize("shift", [0, 0.001, 0.2])
def test_on_splits_the_default_is_as_wide_as_compare(a, shift):
    design = lab.Design(n_splits=10, n_folds=10, train_sizes=[900] * 10, test_sizes=[100] * 10)
    table = {"a": a, "b": a - shift}
    scores = lab.Scores(table, higher_is_better=True, design=design, metric="accuracy")
    pair, belief = lab.compare(scores, "a", "b"), lab.posterior(scores, "a", "b", margin=0.01)
    low, high = belief.distribution.interval(0.95)
    assert high == pytest.approx(pair.high) and low <= pair.low + 1e-12
    assert belief.equivalent < 0.5


@pytest.mark.filterwarnings("ignore::lcdlab.StatisticsWarning")
def test_scores_with_no_scale_and_no_spread_have_no_posterior_and_no_sign_test():
    scores = folds({"a": [-7e4] * 10, "b": [-7e4] * 10})
    with pytest.raises(ValueError, match=r"no posterior.*do not vary"):
        lab.posterior(scores, "a", "b", margin=1)
    with pytest.raises(ValueError, match="Leave method out"):
        lab.posterior(scores, "a", "b", margin=1, method="paired")
    for result in (lab.compare_all(scores, margin=1), lab.best_set(scores, margin=1)):
        assert "do not vary" in repr(result) and "sign test" not in repr(result)


@pytest.mark.parametrize(("shift", "outcome"), [(0, 1), (0.01, 1), (0.02, 0), (-0.02, 2)])
def test_no_spread_gives_no_certainty(a, shift, outcome):
    with pytest.warns(lab.StatisticsWarning, match="never varies"):
        result = lab.posterior(folds({"a": a, "b": a - shift}), "a", "b", **CORRECTED)
    assert result.probabilities == pytest.approx((1 + 10 * (np.arange(3) == outcome)) / 13)
    assert "not the true difference" in result.sentence


@pytest.mark.parametrize("higher_is_better", [True, False])
def test_on_data_sets_it_agrees_with_baycomp(higher_is_better):
    # Whole numbers, so that baycomp too sees the pairs that are exactly on the margin.
    gains, n_draws = np.random.default_rng(0).integers(-5, 8, 25), 4000
    theirs = baycomp.SignedRankTest(gains, 0 * gains, 1, nsamples=n_draws, random_state=0)
    table = {"a": 0.7 + gains / 100, "b": np.full(25, 0.7)}
    if not higher_is_better:
        table = {name: 1 - column for name, column in table.items()}
    results = lab.Benchmark(table, higher_is_better=higher_is_better)
    ours = lab.posterior(results, "a", "b", margin=0.01, rng=0)
    assert ours.probabilities == pytest.approx(theirs.probs(), abs=4 * 0.5 / np.sqrt(n_draws))
    tolerance = 4 * theirs.sample.std(axis=0).max() / np.sqrt(n_draws)
    assert ours.draws.mean(axis=0) == pytest.approx(theirs.sample.mean(axis=0), abs=tolerance)
    assert ours.probabilities == lab.posterior(results, "a", "b", margin=0.01, rng=0).probabilities
    assert "most common" in ours.sentence and "Dirichlet" in repr(ours.explain())


def test_running_totals_equal_the_sum_over_every_pair():
    rng = np.random.default_rng(0)
    gains, weights = np.sort(rng.integers(-6, 7, 30)), rng.dirichlet(np.ones(30), 5).T
    sums = gains[:, None] + gains
    above, below = np.heaviside(sums - 4, 0.5), np.heaviside(-sums - 4, 0.5)
    plain = [[w @ part @ w for part in (above, 1 - above - below, below)] for w in weights.T]
    assert shares_of_pairs(gains / 100, weights, 0.02) == pytest.approx(np.array(plain))


@pytest.mark.parametrize(
    ("gains", "doubt", "outcome"),
    [([0] * 30, "same on every", 1), ([0.05] * 30, "same on every", 0), ([-0.1, -0.2], "fewer", 2)],
)
def test_few_or_flat_data_sets_are_doubted(gains, doubt, outcome):
    results = lab.Benchmark({"a": gains, "b": np.zeros(len(gains))}, higher_is_better=True)
    with pytest.warns(lab.StatisticsWarning, match=doubt):
        result = lab.posterior(results, "a", "b", margin=0.01, n_draws=500, rng=0)
    assert np.argmax(result.probabilities) == outcome and doubt in repr(result)
    assert "100" not in result.sentence


def test_right_or_wrong_follows_the_beta_distribution():
    marks = {"a": [1] * 9 + [0] * 4 + [1] * 87, "b": [0] * 9 + [1] * 4 + [1] * 87}
    results = lab.Predictions.from_scores(marks, higher_is_better=True)
    result = lab.posterior(results, "a", "b", margin=1e-9, rng=0)
    assert result.a_better == pytest.approx(stats.beta.sf(0.5, 9.5, 4.5), abs=0.005)
    assert result.draws.mean() == pytest.approx(5 / 101.5, abs=0.001)


def test_one_holdout_split_is_a_test_set():
    data = lab.LCD().sample(200, rng=0)
    learners = {"a": lab.studies.NaiveBayes(), "b": lab.studies.NearestNeighbor()}
    scores = lab.evaluate(learners, data.X, data.y, cv=[(np.arange(100), np.arange(100, 200))])
    result = lab.posterior(scores, "a", "b", margin=0.01, rng=0)
    gap = scores.table["a"].iloc[0] - scores.table["b"].iloc[0]
    assert result.draws.mean() == pytest.approx(gap * 100 / 101.5, abs=0.001)
    assert (result.a_better > result.b_better) == (gap < 0)


@pytest.mark.filterwarnings("ignore::lcdlab.StatisticsWarning")
def test_clusters_are_honoured():
    rng, clusters = np.random.default_rng(0), np.arange(400) // 50
    a, b = 3 + rng.normal(0, 0.3, 8)[clusters] + rng.normal(0, 0.1, 400), np.full(400, 3.0)
    fit = sm.OLS(a - b, np.ones(400)).fit(cov_type="cluster", cov_kwds={"groups": clusters})
    expected = stats.t(7, fit.params[0], fit.bse[0]).cdf(-0.05)
    by_mean = lab.Predictions(0 * b, {"a": a, "b": b}, metric="mae", clusters=clusters)
    assert lab.posterior(by_mean, "a", "b", margin=0.05).a_better == pytest.approx(expected)

    def mae(y, answers):
        return np.abs(y - answers).mean()

    options = {"metric": mae, "higher_is_better": False, "clusters": clusters}
    by_function = lab.Predictions(0 * b, {"a": a, "b": b}, **options)
    result = lab.posterior(by_function, "a", "b", margin=0.05, n_draws=2000, rng=0)
    assert result.a_better == pytest.approx(expected, abs=4 * 0.5 / np.sqrt(2000))
    # The padding widens the clustered t, and the middle of the draws is the default interval.
    assert result.draws.std() > fit.bse[0] * np.sqrt(7 / 5)
    held = lab.compare(by_function, "a", "b").covers(result.draws).mean()
    assert held == pytest.approx(0.95, abs=3 * np.sqrt(0.95 * 0.05 / 2000))
    assert "clusters are independent" in result.sentence


@pytest.mark.filterwarnings("ignore::lcdlab.StatisticsWarning")
def test_runs_are_honoured():
    levels = np.linspace(0.4, 0.8, 10)
    runs = {"a": {i: np.full(50, level) for i, level in enumerate(levels)}, "b": np.full(50, 0.5)}
    results = lab.Predictions.from_scores(runs, higher_is_better=True)
    result = lab.posterior(results, "a", "b", margin=0.05, rng=0)
    assert result.a_better == pytest.approx(stats.t.sf(0.05, 9, 0.1, stats.sem(levels)), abs=0.015)
    assert "a fitted model and a training recipe" in result.sentence


def test_bad_questions_are_refused(a, b):
    with pytest.raises(ValueError, match="margin must be a positive"):
        lab.posterior(folds({"a": a, "b": b}), "a", "b", margin=0)
    with pytest.raises(ValueError, match="no learner 'c'"):
        lab.posterior(folds({"a": a, "b": b}), "a", "c", margin=0.01)
    data = lab.LCD().sample(400, rng=0)
    halves = lab.evaluate(lab.twins("naive_bayes"), data.X, data.y, cv=lab.PairedHalves(), rng=0)
    with pytest.raises(ValueError, match="made for 'cautious_halves'"):
        lab.posterior(halves, *halves.names, margin=0.01)
    with pytest.raises(ValueError, match="test_train_ratio"):
        lab.posterior(lab.Scores({"a": a, "b": b}, higher_is_better=True), "a", "b", margin=0.01)
