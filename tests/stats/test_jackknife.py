"""The padded jackknife, against independent calculations and against the truth."""

from functools import partial

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import optimize, stats
from sklearn import metrics as sk
from statsmodels.stats.proportion import proportion_confint

import lcdlab as lab
from benchmarks.one_test_set import populations
from lcdlab.stats.examples import pulls
from lcdlab.stats.examples.reach import Reach, Side

RNG = np.random.default_rng(0)
Y, VALUES = 1 * (RNG.random(60) < 0.3), RNG.normal(size=60)
SCORES = {m: 1 / (1 + np.exp(1 - 2 * Y - RNG.normal(size=60))) for m in "ab"}
LABELS = {m: 1 * (scores > 0.5) for m, scores in SCORES.items()}
GUESSES = {m: VALUES + RNG.normal(size=60) for m in "ab"}
CLASSES = np.arange(60) % 7
NAMED = {m: np.where(RNG.random(60) < 0.7, CLASSES, RNG.integers(7, size=60)) for m in "ab"}
UNEVEN = np.repeat(np.arange(9), [20, 12, 8, 5, 5, 4, 3, 2, 1])
CASES = {
    "f1": (Y, LABELS, sk.f1_score),
    "mcc": (Y, LABELS, sk.matthews_corrcoef),
    "roc_auc": (Y, SCORES, sk.roc_auc_score),
    "average_precision": (Y, SCORES, sk.average_precision_score),
    "log_loss": (Y, SCORES, sk.log_loss),
    "f1_macro": (CLASSES, NAMED, partial(sk.f1_score, average="macro")),
    "rmse": (VALUES, GUESSES, sk.root_mean_squared_error),
    "r2": (VALUES, GUESSES, sk.r2_score),
}


def results_for(metric, **options):
    return lab.Predictions(*CASES[metric][:2], metric=metric, **options)


@pytest.mark.parametrize("clusters", [None, UNEVEN], ids=["examples", "clusters"])
@pytest.mark.parametrize("metric", CASES)
def test_the_standard_error_is_that_of_a_loop_over_scikit_learns_metric(metric, clusters):
    y, answers, function = CASES[metric]
    units = np.arange(60) if clusters is None else clusters

    def gap(rows):
        return np.subtract(*(function(y[rows], each[rows]) for each in answers.values()))

    moves = np.array([gap(units != unit) for unit in np.unique(units)]) - gap(units >= 0)
    result = lab.compare(results_for(metric, clusters=clusters), "a", "b")
    assert result.stderr == pytest.approx(np.sqrt((1 - 1 / len(moves)) * moves @ moves))
    if metric == "f1_macro" and clusters is None:
        assert result.terms["bias"] == pytest.approx(59 * moves.mean())  # Quenouille's formula.


def test_for_a_mean_it_is_statsmodels_hc3():
    result = lab.interval(lab.Predictions.from_scores(GUESSES, higher_is_better=True), "a")
    fit = sm.OLS(GUESSES["a"], np.ones(60)).fit(cov_type="HC3")
    assert (result.stderr, result.df) == pytest.approx((fit.bse[0] * np.sqrt(59 / 60), 59))


def test_the_degrees_of_freedom_are_bell_and_mccaffreys_from_their_matrices():
    residuals = np.eye(60) - 1 / 60
    columns = [
        residuals[:, g == UNEVEN].sum(axis=1) / np.sqrt(1 - np.mean(g == UNEVEN)) for g in range(9)
    ]
    roots = np.linalg.eigvalsh(np.array(columns) @ np.transpose(columns))
    result = lab.interval(results_for("rmse", clusters=UNEVEN), "a")
    assert result.df == pytest.approx(roots.sum() ** 2 / (roots @ roots), abs=1e-5)


@pytest.mark.parametrize(("r", "n"), [(1, 10), (12, 40), (59, 60)])
def test_with_a_binomial_variance_and_no_padding_it_is_wilsons_interval(r, n):
    p = r / n
    side = partial(Side, estimated=[], allowed=p * (1 - p) / n)
    below, above = side(growth=(2 * p - 1) / n, room=p), side(growth=(1 - 2 * p) / n, room=1 - p)
    ends = Reach(centre=p, below=below, above=above).end(stats.norm.ppf([0.025, 0.975]))
    assert ends == pytest.approx(proportion_confint(r, n, method="wilson"))


def test_the_upper_end_for_a_loss_solves_its_equation():
    losses = VALUES**2
    deviations = (losses - losses.mean()) / 60
    step, variance = 1.4 * deviations.max(), stats.sem(losses) ** 2
    growth = (np.sum(deviations**3) + step**3 / 2) / (variance + step**2 / 2)
    t, z = stats.t.ppf(0.975, 59), stats.norm.ppf(0.975)
    reach = optimize.brentq(
        lambda x: x**2 - t**2 * variance - z**2 * (step**2 / 2 + growth * x), 0, 9
    )
    result = lab.interval(lab.Predictions(np.zeros(60), {"a": VALUES}, metric="mse"), "a")
    assert result.high == pytest.approx(losses.mean() + reach)


@pytest.mark.parametrize("metric", ["log_loss", "roc_auc"])
@pytest.mark.parametrize("clusters", [None, UNEVEN], ids=["examples", "clusters"])
def test_the_formulas_for_pulls_equal_scoring_again(metric, clusters):
    marked = results_for(metric, clusters=clusters).marked
    arguments = marked, marked.columns["a"][0], marked.clusters
    assert pulls.pulls_of(*arguments) == pytest.approx(pulls.by_scoring_again(*arguments))


def test_leaving_out_groups_gives_nearly_the_same_interval(monkeypatch):
    y = np.sort(np.random.default_rng(1).normal(size=3000))  # Order must not matter.
    results = lab.Predictions(y, {"a": y * np.cos(np.arange(3000))}, metric="rmse")
    grouped = lab.interval(results, "a")
    monkeypatch.setattr(pulls, "MOST_GROUPS", 3000)
    plain = lab.interval(results, "a")
    assert (grouped.terms["g"], plain.terms["g"]) == (1000, 3000)
    # A standard deviation from 1,000 groups has a standard error of about 2.2%.
    assert grouped.half_width == pytest.approx(plain.half_width, rel=0.07)


@pytest.mark.parametrize("metric", ["f1", "mcc", "rmse"])
def test_scikit_learns_function_gives_what_its_name_gives(metric):
    y, answers, function = CASES[metric]
    named = results_for(metric)
    own = lab.Predictions(y, answers, metric=function, higher_is_better=named.higher_is_better)
    ours, theirs = (lab.compare(results, "a", "b") for results in (named, own))
    assert (theirs.low, theirs.high) == pytest.approx((ours.low, ours.high))


@pytest.mark.parametrize("metric", ["f1", "roc_auc", "average_precision", "log_loss", "f1_macro"])
def test_properties_on_small_random_test_sets(metric):
    y, answers, _ = CASES[metric]
    for seed in range(15):
        rng = np.random.default_rng(seed)
        rows = rng.integers(60, size=rng.integers(25, 60))
        clusters = rng.integers(8, size=len(rows)) if seed % 2 else None

        def given(order, rows=rows, clusters=clusters):
            chosen = {m: each[rows[order]] for m, each in answers.items()}
            labels = None if clusters is None else clusters[order]
            return lab.Predictions(y[rows[order]], chosen, metric=metric, clusters=labels)

        results = given(np.arange(len(rows)))
        pair, one = lab.compare(results, "a", "b"), lab.interval(results, "a")
        least, most = results.marked.metric.limits
        assert least <= one.low <= one.estimate <= one.high <= most and one.low < one.high
        turned = lab.compare(results, "b", "a")
        assert (turned.low, turned.high) == pytest.approx((-pair.high, -pair.low))
        assert turned.pvalue == pytest.approx(pair.pvalue)
        shuffled = lab.compare(given(rng.permutation(len(rows))), "a", "b")
        assert (shuffled.low, shuffled.high) == pytest.approx((pair.low, pair.high))
        wider = lab.compare(results, "a", "b", confidence=0.99)
        assert wider.low <= pair.low < pair.high <= wider.high
        if 1e-4 < pair.pvalue < 0.45:
            just = lab.compare(results, "a", "b", confidence=1 - pair.pvalue)
            assert min(abs(just.low), abs(just.high)) < 1e-7


def test_the_units_of_a_loss_change_nothing():
    small, large = (
        lab.compare(
            lab.Predictions(k * VALUES, {m: k * GUESSES[m] for m in "ab"}, metric="mae"), "a", "b"
        )
        for k in (1e-15, 1e12)
    )
    assert (1e27 * small.low, 1e27 * small.high) == pytest.approx((large.low, large.high))
    assert small.pvalue == pytest.approx(large.pvalue)


@pytest.mark.parametrize("metric", ["f1", "roc_auc", "log_loss", "rmse"])
def test_an_unchanged_model_is_equivalent_on_a_large_test_set_but_not_on_a_small_one(metric):
    y, answers, _ = CASES[metric]
    for copies, verdict in ((1, "undecided"), (100, "equivalent")):
        same = dict.fromkeys("ab", np.tile(answers["a"], copies))
        results = lab.Predictions(np.tile(y, copies), same, metric=metric)
        result = lab.compare(results, "a", "b", margin=0.01)
        assert result.low < 0 < result.high and not result.notes
        assert (result.practical, result.pvalue) == (verdict, 1)


def test_a_gap_that_never_varies_needs_enough_examples():
    for n, winner in ((3, None), (30, "a")):
        table = {"a": VALUES[:n] + 0.5, "b": VALUES[:n]}
        result = lab.compare(lab.Predictions.from_scores(table, higher_is_better=True), "a", "b")
        assert result.winner == winner and result.half_width > 0.05


@pytest.mark.parametrize(("metric", "r", "n"), [("recall", 60, 60), ("precision", 60, 63)])
def test_one_models_recall_and_precision_get_wilsons_interval(metric, r, n):
    results = lab.Predictions([1] * 60 + [0] * 40, {"a": [1] * 63 + [0] * 37}, metric=metric)
    result = lab.interval(results, "a")
    assert (result.low, result.high) == pytest.approx(proportion_confint(r, n, method="wilson"))


ONE_POSITIVE = 1 * (np.arange(60) == 0)
EXTREMES = {
    "one positive": lab.Predictions(ONE_POSITIVE, SCORES, metric="roc_auc"),
    "recall of one": lab.Predictions(ONE_POSITIVE, LABELS, metric="recall"),
    "one cluster of positives": lab.Predictions(
        1 * (UNEVEN == 1), LABELS, metric="f1", clusters=UNEVEN
    ),
    "maximum": lab.Predictions(VALUES, GUESSES, metric="max_error"),
    "own maximum": lab.Predictions(
        VALUES, GUESSES, metric=lambda y, a: np.abs(y - a).max(), higher_is_better=False
    ),
    "nothing varies": lab.Predictions.from_scores(
        {"a": [5] * 9, "b": [5] * 9}, higher_is_better=True
    ),
}


@pytest.mark.parametrize("name", EXTREMES)
def test_an_extreme_gets_its_estimate_and_a_reason_but_no_interval_or_winner(name):
    results = EXTREMES[name]
    with pytest.warns(lab.StatisticsWarning):
        pair, one = lab.compare(results, "a", "b"), lab.interval(results, "a")
    assert (one.estimate, pair.estimate) == pytest.approx(
        (results.means["a"], -results.means.diff()["b"])
    )
    for result in (pair, one):
        assert (result.low, result.high, result.pvalue, result.winner) == (None,) * 4
        assert len(result.notes) == 1 and result.notes[0] in repr(result.explain())


HARD = [
    ("10% positive, few mistakes", 100, "balanced_accuracy", "one model"),
    ("10% positive, few mistakes", 100, "f1", "large gap"),
    ("7% positive, scores", 100, "roc_auc", "large gap"),
    ("normal errors", 10, "mse", "one model"),
    ("100 classes", 600, "f1_macro", "one model"),
    ("easy topics", "30 very uneven clusters", "error", "one model"),
]


@pytest.mark.parametrize(("name", "size", "metric", "question"), HARD)
def test_it_covers_where_the_textbook_method_does_not(name, size, metric, question):
    setting = next(each for each in populations.SETTINGS if each.name == name)
    table = populations.measure(0, (setting, size, metric, question), n_trials=200)
    default, textbook = table["coverage"]
    # Two standard errors of 200 trials below the 92% that a default must reach.
    assert default > 0.88 and default > textbook + 0.04


def test_the_posterior_has_the_default_interval_as_its_middle():
    results = results_for("f1")
    draws, pair = (
        lab.posterior(results, "a", "b", margin=0.02, rng=0).draws,
        lab.compare(results, "a", "b"),
    )
    # Three standard errors of a share near 2.5% in 50,000 draws.
    assert (np.mean(draws < pair.low), np.mean(draws > pair.high)) == pytest.approx(
        (0.025, 0.025), abs=0.0021
    )
    with pytest.raises(ValueError, match="no posterior"), pytest.warns(lab.StatisticsWarning):
        lab.posterior(EXTREMES["maximum"], "a", "b", margin=0.1)
