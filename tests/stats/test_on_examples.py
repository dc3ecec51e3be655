"""The methods for one test set, each against an independent calculation."""

import itertools

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from sklearn.metrics import f1_score
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.proportion import proportion_confint

import lcdlab as lab

pytestmark = pytest.mark.filterwarnings("ignore::lcdlab.StatisticsWarning")


def two_models(n=200, seed=0):
    """Labels, and two models' scores, which share some luck and have ties."""
    rng = np.random.default_rng(seed)
    y, shared = rng.integers(2, size=n), rng.normal(size=n)
    a, b = (np.round(skill * (y - 0.5) + shared + rng.normal(size=n), 1) for skill in (2.5, 2))
    return y, a, b


def labelled(metric="error", n=200, seed=0, **options):
    y, a, b = two_models(n, seed)
    return lab.Predictions(y, {"a": 1 * (a > 0), "b": 1 * (b > 0)}, metric=metric, **options)


def scored(**options):
    y, a, b = two_models()
    return lab.Predictions(y, {"a": a, "b": b}, metric="roc_auc", **options)


def losses(**options):
    _, a, b = two_models()
    return lab.Predictions.from_scores({"a": a, "b": b}, higher_is_better=False, **options)


def medians():
    y, a, b = two_models()
    metric = lambda y, values: np.median(np.abs(y - values))  # noqa: E731
    answers = {"a": a + np.sin(b), "b": b + np.sin(a)}
    return lab.Predictions(y, answers, metric=metric, higher_is_better=False)


def with_runs(n_runs=3):
    y = two_models()[0]
    rng = np.random.default_rng(1)
    runs = {m: {r: y ^ (rng.random(200) < 0.2) for r in range(n_runs)} for m in "ab"}
    return lab.Predictions(y, runs)


TOPICS = np.random.default_rng(0).integers(25, size=200)
DEFAULTS = [
    (labelled(), "mcnemar", "wilson"),
    (labelled("accuracy", clusters=TOPICS), "jackknife", "jackknife"),
    (losses(), "jackknife", "jackknife"),
    (scored(), "jackknife", "jackknife"),
    (scored(clusters=TOPICS), "jackknife", "jackknife"),
    (labelled("f1"), "jackknife", "jackknife"),
    (labelled("recall"), "jackknife", "wilson"),
    (labelled("mcc", clusters=TOPICS), "jackknife", "jackknife"),
    (with_runs(), "jackknife", "jackknife"),
    (medians(), "bootstrap", "bootstrap"),
]


@pytest.mark.parametrize(("results", "for_two", "for_one"), DEFAULTS)
def test_each_default_explains_itself_and_agrees_with_its_interval(
    results, for_two, for_one, alternative
):
    options = {"alternative": alternative, "n_resamples": 999, "rng": 0}
    pair, one = lab.compare(results, "a", "b", **options), lab.interval(results, "a", **options)
    assert (pair.method, one.method) == (for_two, for_one)
    assert pair.estimate == pytest.approx(results.means["a"] - results.means["b"])
    assert one.estimate == pytest.approx(results.means["a"])
    for result in (pair, one):
        assert "@" not in repr(result.explain()) and "fitted model" in result.target
    if 0.002 < pair.pvalue < 0.4:
        for nudge, holds_zero in ((0.97, True), (1.03, False)):
            level = 1 - nudge * pair.pvalue
            assert (
                lab.compare(results, "a", "b", confidence=level, **options).covers(0) == holds_zero
            )


@pytest.mark.parametrize(("results", "method"), [each[:2] for each in DEFAULTS])
def test_all_the_verbs_agree(results, method):
    options = {"n_resamples": 999, "rng": 0}
    pair = lab.compare(results, "a", "b", **options)
    row = lab.compare_all(results, **options).table.iloc[0]
    assert row[["low", "high", "pvalue"]].tolist() == pytest.approx(
        [pair.low, pair.high, pair.pvalue]
    )
    best = lab.best_set(results, confidence=0.975, **options)
    assert (best.method, best.winner) == (method, pair.winner)


def test_mcnemar_and_wilson_are_statsmodels():
    results = labelled()
    a, b = (results.predicted[name] != results.y_true for name in "ab")
    table = [[np.sum((a == i) & (b == j)) for j in (0, 1)] for i in (0, 1)]
    assert lab.compare(results, "a", "b").pvalue == pytest.approx(mcnemar(table).pvalue)
    one = lab.interval(results, "a")
    assert (one.low, one.high) == pytest.approx(proportion_confint(a.sum(), 200, method="wilson"))


def test_error_and_accuracy_name_the_same_winner():
    error, accuracy = (lab.compare(labelled(m, n=2000), "a", "b") for m in ("error", "accuracy"))
    assert error.winner == accuracy.winner == "a"
    assert (error.low, error.pvalue) == pytest.approx((-accuracy.high, accuracy.pvalue))


def test_the_paired_test_is_scipys(alternative):
    result = lab.compare(losses(), "a", "b", method="paired", alternative=alternative)
    expected = stats.ttest_rel(*two_models()[1:], alternative=alternative)
    assert (result.pvalue, result.low, result.high) == pytest.approx(
        (expected.pvalue, *expected.confidence_interval())
    )


def test_cluster_robust_errors_are_statsmodels():
    _, a, b = two_models()
    results = losses(clusters=[f"topic {t}" for t in TOPICS])
    pair = lab.compare(results, "a", "b", method="paired")
    for ours, values in ((pair, a - b), (lab.interval(results, "a", method="mean"), a)):
        options = {"cov_type": "cluster", "cov_kwds": {"groups": TOPICS}, "use_t": True}
        fit = sm.OLS(values, np.ones(200)).fit(**options)
        assert (ours.stderr, ours.low, ours.high) == pytest.approx((*fit.bse, *fit.conf_int()[0]))


def test_delong_is_the_double_sum():
    y, a, b = two_models()
    wins = [np.sign(s[y == 1, None] - s[y == 0]) / 2 + 0.5 for s in (a, b)]
    for ours, table in (
        (lab.compare(scored(), "a", "b", method="delong"), wins[0] - wins[1]),
        (lab.interval(scored(), "a", method="delong"), wins[0]),
    ):
        variance = sum(table.mean(axis).var(ddof=1) / table.shape[1 - axis] for axis in (0, 1))
        assert (ours.estimate, ours.stderr) == pytest.approx((table.mean(), np.sqrt(variance)))


@pytest.mark.parametrize(
    ("results", "method"),
    [(scored, "delong"), (losses, "paired"), (lambda **kw: labelled("f1", **kw), "bootstrap")],
)
def test_copies_of_an_example_in_one_cluster_add_nothing(results, method):
    once = results(clusters=np.arange(200))
    predicted = {name: np.repeat(once.predicted[name], 5) for name in "ab"}
    clusters = np.repeat(np.arange(200), 5)
    copied = (
        lab.Predictions.from_scores(predicted, higher_is_better=False, clusters=clusters)
        if once.y_true is None
        else lab.Predictions(
            np.repeat(once.y_true, 5), predicted, metric=once.metric, clusters=clusters
        )
    )
    plain, thin, thick = (
        lab.compare(r, "a", "b", method=method, rng=0) for r in (results(), once, copied)
    )
    assert (thick.low, thick.high) == pytest.approx((thin.low, thin.high))
    assert thick.stderr == pytest.approx(plain.stderr, rel=0.04)
    thin, thick = (lab.compare(r, "a", "b") for r in (once, copied))
    assert thick.stderr == pytest.approx(thin.stderr)
    assert thick.half_width == pytest.approx(thin.half_width, rel=0.01)  # The padding counts rows.


def f1_gap(y, a, b, axis=-1):
    return np.subtract(*(2 * np.sum(y * s, axis) / np.sum(y + s, axis) for s in (a, b)))


def test_the_bootstrap_is_scipys():
    results = labelled("f1")
    ours = lab.compare(results, "a", "b", method="bootstrap", rng=0)
    data = (results.y_true, *results.predicted.values())
    theirs = stats.bootstrap(data, f1_gap, paired=True, method="percentile", rng=1)
    # A 2.5% quantile of 9,999 draws has a standard error of 0.027 standard deviations.
    tolerance = 4 * np.sqrt(2) * 0.027 * theirs.standard_error
    assert (ours.low, ours.high) == pytest.approx(theirs.confidence_interval, abs=tolerance)


def test_the_auc_bootstrap_has_delongs_standard_error():
    resampled = lab.compare(scored(), "a", "b", method="bootstrap", rng=0)
    assert resampled.stderr == pytest.approx(
        lab.compare(scored(), "a", "b", method="delong").stderr, rel=0.04
    )


@pytest.mark.parametrize("method", ["bootstrap", "permutation"])
def test_a_users_function_gives_what_the_fast_path_gives(method):
    own = labelled(f1_score, higher_is_better=True)
    slow, fast = (
        lab.compare(r, "a", "b", method=method, n_resamples=59, rng=0)
        for r in (own, labelled("f1"))
    )
    assert (slow.pvalue, slow.low) == pytest.approx((fast.pvalue, fast.low))


@pytest.mark.parametrize(("method", "tolerance"), [("bootstrap", 0.03), ("jackknife", 1e-9)])
def test_runs_widen_the_interval_by_their_own_spread(method, tolerance):
    # Each run is flat over the examples, so only the luck of training is left: Student's t.
    levels = np.array([0.5, 0.7, 0.6, 0.9])
    runs = {"a": {run: np.full(50, level) for run, level in enumerate(levels)}}
    result = lab.interval(
        lab.Predictions.from_scores(runs, higher_is_better=True), "a", method=method, rng=0
    )
    expected = stats.ttest_1samp(levels, 0).confidence_interval()
    assert (result.low, result.high) == pytest.approx(expected, abs=tolerance)


def test_runs_are_not_paired_by_their_names():
    results = with_runs()
    reversed_b = dict(zip(range(3), list(results.predicted["b"].values())[::-1], strict=True))
    renamed = lab.Predictions(results.y_true, {"a": results.predicted["a"], "b": reversed_b})
    one, other = (lab.compare(r, "a", "b", rng=0) for r in (results, renamed))
    assert (one.low, one.high) == pytest.approx((other.low, other.high))


@pytest.mark.parametrize("clusters", [None, np.arange(10) // 2])
def test_the_permutation_test_matches_every_swap_enumerated(clusters, alternative):
    y, a, b = np.array([list(map(int, s)) for s in ("1111110000", "1111100010", "1000011100")])
    units = np.arange(10) if clusters is None else clusters
    swaps = np.array(list(itertools.product([0, 1], repeat=units.max() + 1)))[:, units]
    excess = f1_gap(y, np.where(swaps, b, a), np.where(swaps, a, b)) - f1_gap(y, a, b)
    tail = {"less": np.mean(excess < 1e-12), "greater": np.mean(excess > -1e-12)}
    exact = tail.get(alternative, 2 * min(tail.values()))
    results = lab.Predictions(y, {"a": a, "b": b}, metric="f1", clusters=clusters)
    ours = lab.compare(results, "a", "b", method="permutation", alternative=alternative, rng=0)
    assert ours.pvalue == pytest.approx(exact, abs=4 * np.sqrt(2 * exact / 9999))
    assert ours.low is None and "@" not in repr(ours.explain())


@pytest.mark.parametrize("method", ["mcnemar", "paired", "bootstrap", "permutation", "jackknife"])
def test_a_model_against_itself_has_no_winner(method):
    y, a, _ = two_models()
    results = lab.Predictions(y, {"a": 1 * (a > 0), "b": 1 * (a > 0)})
    result = lab.compare(results, "a", "b", method=method, rng=0)
    assert (result.pvalue, result.winner) == (1, None)


@pytest.mark.parametrize(
    ("results", "method", "instead"),
    [
        (labelled(clusters=TOPICS), "mcnemar", "'jackknife', 'bootstrap', 'paired' or 'perm"),
        (with_runs(), "paired", "use 'jackknife' or 'bootstrap'"),
        (scored(), "permutation", "'bootstrap' or 'delong'"),
        (medians(), "jackknife", "use 'bootstrap'"),
        (labelled("f1"), "corrected", "'bootstrap' or 'permutation'"),
    ],
)
def test_a_method_that_does_not_fit_is_refused_with_those_that_do(results, method, instead):
    with pytest.raises(ValueError, match=instead):
        lab.compare(results, "a", "b", method=method)


def test_too_few_resamples_give_no_verdict_and_too_many_are_refused():
    with pytest.warns(lab.StatisticsWarning, match="larger n_resamples"):
        result = lab.compare(labelled("f1", n=5000), "a", "b", method="bootstrap", n_resamples=20)
    assert result.winner is None
    with pytest.raises(ValueError, match="at most 1,000,000"):
        lab.compare(labelled("f1"), "a", "b", n_resamples=10**9)
