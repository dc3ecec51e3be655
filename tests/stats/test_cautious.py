"""The defaults for splits: against a calculation by hand, by their symmetries, and by audits."""

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import get_scorer_names
from sklearn.model_selection import RepeatedKFold, ShuffleSplit, StratifiedKFold
from statsmodels.stats.proportion import confint_proportions_2indep

import lcdlab as lab
from lcdlab.results.splits.scale import fewest_examples
from lcdlab.stats.choosing import find_method
from lcdlab.stats.core.tails import Tails

TEN_FOLD = lab.Design.k_fold(10)
RARE = lab.LCD(zero_share=0.1)
LINEAR = lab.twins("least_squares", handicap="ef")


def folds_of(size, n_repeats=1):
    k = 10 * n_repeats
    return lab.Design(n_splits=k, n_folds=10, test_sizes=[size] * k, train_sizes=[9 * size] * k)


def scores_of(a, b, metric="score", *, higher=False, design=TEN_FOLD):
    return lab.Scores({"a": a, "b": b}, higher_is_better=higher, metric=metric, design=design)


def compared(a, b, metric="score", *, higher=False, design=TEN_FOLD, **options):
    return lab.compare(scores_of(a, b, metric, higher=higher, design=design), "a", "b", **options)


def numbers(result):
    return np.array([result.low, result.high, result.pvalue])


def random_errors(seed, size=40, k=10):
    """Two learners that share most of their mistakes, from none to many."""
    rng = np.random.default_rng(seed)
    shared, only_a, only_b = rng.binomial(size // 3, rng.random((3, 1)) ** 3, (3, k))
    return (shared + only_a) / size, (shared + only_b) / size


def test_learners_that_often_disagree_get_the_corrected_interval_of_one_round():
    a, b = np.random.default_rng(0).gamma(50, size=(2, 30))
    result = compared(a, b, "MSE", design=lab.Design.k_fold(10, n_repeats=3))
    stderr = np.std(a - b, ddof=1) * np.sqrt(1 / 10 + 1 / 9)
    assert (result.low, result.high) == pytest.approx(
        stats.t.interval(0.95, 29, (a - b).mean(), stderr)
    )
    assert result.pvalue == pytest.approx(2 * stats.t.sf(abs((a - b).mean()) / stderr, 29))


def test_learners_that_never_disagree_get_the_unpaired_binomial_interval():
    errors = np.full(10, 0.1)
    result = compared(errors, errors, "error rate", design=folds_of(100))
    level = 2 * stats.norm.cdf(stats.t.ppf(0.975, 9)) - 1
    expected = confint_proportions_2indep(100, 1000, 100, 1000, method="wald", alpha=1 - level)
    assert (result.low, result.high) == pytest.approx(expected)
    assert (result.pvalue, result.notes, result.no_spread) == (1, (), False)


def test_learners_that_are_never_wrong_are_within_three_examples_times_t():
    result = compared(np.zeros(10), np.zeros(10), "error rate", design=folds_of(100))
    assert result.high == pytest.approx(stats.t.ppf(0.975, 9) * 3 / 1000)


def test_the_pairing_still_decides_the_verdict(a, b):
    cautious, corrected = (compared(a, b, higher=True, method=m) for m in (None, "corrected"))
    assert (cautious.low, cautious.pvalue) == pytest.approx((0.002661, 0.026274), abs=1e-6)
    assert cautious.winner == "a" and cautious.high > corrected.high


@pytest.mark.parametrize("design", [TEN_FOLD, folds_of(40), folds_of(40, 3)], ids=str)
@pytest.mark.parametrize("seed", range(12))
def test_its_symmetries(seed, design):
    a, b = random_errors(seed, k=design.n_splits)
    for error, accuracy in [("error rate", "accuracy"), ("score", "score")]:
        low, high, pvalue = numbers(compared(a, b, error, design=design))
        turned = [
            compared(b, a, error, design=design),
            compared(1 - a, 1 - b, accuracy, higher=True, design=design),
        ]
        for result in turned:
            assert numbers(result) == pytest.approx([-high, -low, pvalue])
        percent = compared(100 - 100 * b, 100 - 100 * a, accuracy, higher=True, design=design)
        assert numbers(percent) == pytest.approx([100 * low, 100 * high, pvalue])
        assert low < high


@pytest.mark.parametrize("metric", ["MSE", "score"])
@pytest.mark.parametrize("unit", [1e-9, 1e-2, 30, 1e9])
def test_it_scales_with_the_units_of_a_loss(metric, unit):
    a = np.random.default_rng(0).gamma(2, size=10)
    b = 1.001 * a
    plain, scaled = scores_of(a, b, metric), scores_of(unit * a, unit * b, metric)
    for verb in (lambda s: lab.compare(s, "a", "b"), lambda s: lab.interval(s, "a")):
        first, second = verb(plain), verb(scaled)
        assert (second.low / unit, second.high / unit) == pytest.approx((first.low, first.high))
    negated = scores_of(-a, -b, "neg_mean_squared_error", higher=True)
    assert lab.interval(negated, "a").low == pytest.approx(-lab.interval(plain, "a").high)


@pytest.mark.parametrize("confidence", [0.6, 0.95, 0.999])
def test_on_many_trials_it_agrees_with_its_p_value_and_contains_the_corrected(
    confidence, alternative
):
    a, b = np.array([random_errors(seed) for seed in range(400)]).swapaxes(0, 1)
    design = scores_of(a[0], b[0], "error rate", design=folds_of(40)).layout("ab")
    tails = Tails(confidence, alternative)
    found = find_method("cautious").difference(a, b, design, tails)
    assert np.array_equal(found.significant, ~found.covers(0)) and 0 < found.significant.mean() < 1
    varies = np.ptp(a - b, axis=-1) > 1e-9
    corrected = find_method("corrected").difference(a[varies], b[varies], design, tails)
    assert (found.low[varies] <= corrected.low + 1e-12).all()
    assert (found.high[varies] >= corrected.high - 1e-12).all()
    one = compared(a[7], b[7], "error rate", design=folds_of(40), **tails.keywords)
    assert numbers(found[7]) == pytest.approx(numbers(one))


@pytest.mark.parametrize(
    ("metric", "score"), [("f1", 0), ("balanced_accuracy", 0.5), ("roc_auc", 1)]
)
def test_a_stuck_score_on_a_rare_class_is_not_taken_for_a_precise_one(metric, score):
    """Each fold may hold a single positive, however many examples there are."""
    stuck = np.full(10, float(score))
    assert compared(stuck, stuck, metric, higher=True, design=folds_of(1000)).high > 0.5


def test_a_stuck_baseline_is_still_beaten():
    good = np.random.default_rng(0).normal(0.8, 0.02, 10)
    result = compared(good, np.zeros(10), "f1", higher=True, design=folds_of(1000))
    assert result.winner == "a" and result.half_width < 0.05


def test_a_difference_stays_within_the_metrics_range():
    assert compared(np.ones(10), np.zeros(10), "error rate", design=folds_of(10)).high == 1


def test_scores_with_no_spread_and_no_known_units_rule_nothing_out():
    with pytest.warns(lab.StatisticsWarning, match="give its name"):
        result = compared(np.full(10, 512.0), np.full(10, 512.0))
    assert (result.low, result.high, result.pvalue, result.winner) == (-np.inf, np.inf, 1, None)
    assert "could be anything" in str(result.explain())


@pytest.mark.parametrize(
    ("shares", "size"),
    [
        ([0.9, 1], 9),
        ([51 / 57, 53 / 56, 50 / 57], 56),
        ([0.735294, 0.705882], 33),
        ([0.1**0.5, 0.2**0.5], None),
    ],
)
def test_the_size_of_a_test_set_is_read_from_its_scores(shares, size):
    assert fewest_examples(np.array(shares)) == size


NEAR_THE_LIMIT = [
    *((name, [1, 1, 0.9], 1) for name in ("r2", "f1_weighted", "roc_auc_ovr", "Accuracy", "Kappa")),
    *((name, [100, 100, 90], 100) for name in ("accuracy", "Percent_correct", "f1")),
    ("Percent_incorrect", [0, 0, 0.5], 0),
    ("test_score", [1, 1, 14 / 15], 1),
    ("RMSE", [0.1, 0.1, 9], 0),
    ("neg_mean_poisson_deviance", [-0.1, -0.1, -9], 0),
    ("neg_log_loss", [-0.1, -0.1, -9], 0),
]


@pytest.mark.parametrize("method", [None, "corrected", "mean"])
@pytest.mark.parametrize(("metric", "values", "limit"), NEAR_THE_LIMIT)
def test_one_learners_interval_stops_at_the_metrics_limit(metric, values, limit, method):
    higher = limit >= max(values)
    scores = scores_of(values, values, metric, higher=higher, design=lab.Design.k_fold(3))
    for alternative in ("two-sided", "greater" if higher else "less"):
        result = lab.interval(scores, "a", method=method, alternative=alternative)
        assert (result.high if higher else result.low) == limit


def test_every_scorer_of_scikit_learn_has_a_limit():
    for name in get_scorer_names():
        values = np.array([0.2, 0.3, 0.5]) * (-1 if name.startswith("neg_") else 1)
        scores = scores_of(values, values, name, higher=True, design=lab.Design.k_fold(3))
        low, high = scores.layout("ab").scale.limits
        assert np.isfinite([low, high]).any() and low <= values.min() < values.max() <= high, name


def test_r2_may_be_negative_and_a_plot_keeps_to_the_limits():
    design = lab.Design.k_fold(3)
    assert (
        lab.interval(scores_of([0.1, 0, 0.4], [0] * 3, "r2", higher=True, design=design), "a").low
        < 0
    )
    scores = scores_of([100, 100, 90], [100, 95, 80], "accuracy", higher=True, design=design)
    shown = {name: lab.interval(scores, name) for name in scores.learners}
    assert [each.high for each in shown.values()] == [100, 100]
    drawn = np.concatenate([line.get_xdata() for line in lab.plots.intervals(shown).lines])
    assert np.nanmax(drawn) == 100


@pytest.mark.parametrize(
    "cv",
    [
        StratifiedKFold(10),
        lab.PairedHalves(n_subsamples=2, n_halvings=3),
        lab.NestedIntervalKFold(n_repeats=1),
    ],
    ids=["folds", "halves", "nested"],
)
@pytest.mark.filterwarnings("ignore:The smallest test set")
def test_the_working_shows_the_numbers_of_the_result(cv, alternative):
    data = RARE.sample(300, rng=0)
    scores = lab.evaluate(LINEAR, data.X, data.y, cv=cv, rng=0)
    one = lab.interval(scores, "twin B", alternative=alternative)
    for result in (one, lab.compare(scores, "twin A", "twin B", alternative=alternative)):
        working = result.explain()
        assert working.step("larger").formula.endswith(f"= {result.stderr:.4g}")
        assert not {"\\", "@", "{", "$"} & set(str(working)) and not result.notes


def test_one_holdout_split_gets_mcnemars_test():
    data = lab.LCD().sample(300, rng=0)
    scores = lab.evaluate(LINEAR, data.X, data.y, cv=ShuffleSplit(1, test_size=100), rng=0)
    assert lab.compare(scores, "twin A", "twin B").method == "mcnemar"


@pytest.mark.parametrize(
    ("cv", "textbook", "least"),
    [
        (10, "corrected", 0.9),
        (RepeatedKFold(n_splits=10, n_repeats=5), "corrected", 0.85),
        (lab.NestedIntervalKFold(n_repeats=2), "nested_cv", 0.85),
    ],
    ids=["10-fold", "repeated", "nested"],
)
def test_with_a_rare_class_it_covers_where_the_textbook_does_not(cv, textbook, least):
    options = {"methods": [textbook, None], "n_trials": 300, "target_draws": 200, "rng": 0}
    table = lab.audit(LINEAR, world=RARE, cv=cv, **options).table
    assert table.loc[textbook, "coverage_high"] < least < table.loc["default", "coverage_low"]


def test_stratified_folds_do_not_hide_the_luck_in_the_share_of_a_class():
    """A learner that always says "no" has the same error on every fold, and a true error of 10%."""
    rng, covered = np.random.default_rng(0), []
    for y in rng.random((200, 500)) < 0.1:
        errors = [y[test].mean() for _, test in StratifiedKFold(10).split(y, y)]
        covered.append(lab.interval(scores_of(errors, errors), "a").covers(0.1))
    assert np.mean(covered) > 0.95


def test_an_audit_includes_the_default():
    assert "cautious" in lab.audit(LINEAR, n_trials=5, target_draws=2, rng=0).table.index


class TestUnusedExamples:
    CV = ShuffleSplit(15, train_size=30, test_size=500, random_state=0)

    def test_the_ratio_counts_them_as_untested_also_after_saving(self, tmp_path):
        data = lab.LCD().sample(1500, rng=0)
        lab.evaluate(LINEAR, data.X, data.y, cv=self.CV, rng=0).save(tmp_path / "scores.json")
        scores = lab.read_scores(tmp_path / "scores.json")
        assert scores.test_train_ratio == pytest.approx(500 / 30)
        result = lab.compare(scores, "twin A", "twin B", method="corrected")
        spread = (scores.table["twin A"] - scores.table["twin B"]).std()
        assert result.stderr == pytest.approx(spread * np.sqrt(1 / 15 + 500 / 1000), rel=0.01)
        posterior = lab.posterior(scores, "twin A", "twin B", margin=0.01)
        assert posterior.distribution.std() < 1.5 * spread

    def test_the_interval_covers_and_is_not_absurdly_wide(self):
        options = {"methods": ["corrected", "cautious"], "n_trials": 200, "rng": 0}
        audit = lab.audit(lab.twins("nearest_neighbor"), n=1500, cv=self.CV, **options)
        needed = 2 * 1.96 * audit.trials["estimate"].std()
        assert (audit.table["coverage"] >= 0.95).all()
        assert (audit.table["mean_width"] < 5 * needed).all()


def test_a_report_on_several_metrics_keeps_to_the_limits():
    a, b, design = [100, 100, 90], [100, 95, 80], lab.Design.k_fold(3)
    by_metric = {m: scores_of(a, b, m, higher=True, design=design) for m in ("accuracy", "recall")}
    for report in lab.report(by_metric).reports.values():
        assert [each.high for each in report.intervals.values()] == [100, 100]
