import tracemalloc
from functools import partial

import joblib
import numpy as np
import pytest
from distributed import Client, LocalCluster
from scipy import stats
from sklearn import model_selection as ms
from sklearn.dummy import DummyClassifier
from sklearn.naive_bayes import BernoulliNB
from sklearn.tree import ExtraTreeClassifier

import lcdlab as lab
from lcdlab.studies import NaiveBayes, NearestNeighbor

BAYES, NEIGHBOURS = lab.twins("naive_bayes"), lab.twins("nearest_neighbor")


def test_rates_agree_with_a_plain_loop_of_scikit_learn_and_scipy():
    trials, rejected, widths = 150, 0, []
    learners = lab.twins("naive_bayes", handicap="g")
    for seed in range(trials):
        data = lab.LCD().sample(150, rng=seed)
        folds = ms.KFold(5, shuffle=True, random_state=seed)
        a, b = (ms.cross_val_score(twin, data.X, data.y, cv=folds) for twin in learners.values())
        result = stats.ttest_rel(a, b)
        rejected += result.pvalue < 0.05
        widths.append(np.ptp(result.confidence_interval()))
    row = lab.audit(learners, n=150, cv=5, n_trials=6000, rng=0).table.loc["paired"]
    assert stats.binomtest(rejected, trials, row["rejection_rate"]).pvalue > 0.001
    assert row["mean_width"] == pytest.approx(np.mean(widths), abs=4 * stats.sem(widths))


def test_the_table_summarises_the_kept_trials():
    result = lab.audit(NEIGHBOURS, n_trials=500, confidence=0.8, rng=0)
    assert (result.target.value, result.target.n_draws) == (0, 0)
    assert list(result.table.index) == ["unpaired", "paired", "corrected", "cautious"]
    for method, row in result.table.iterrows():
        trials = result.trials.loc[method]
        covered = int(((trials["low"] <= 0) & (trials["high"] >= 0)).sum())
        assert (len(trials), row["coverage"]) == (500, covered / 500)
        assert row["rejection_rate"] == pytest.approx(1 - row["coverage"])
        expected = stats.binomtest(covered, 500).proportion_ci(method="wilson")
        assert (row["coverage_low"], row["coverage_high"]) == pytest.approx(expected)
    differences = result.trials.loc["paired", "estimate"]
    assert abs(differences.mean()) < 4 * stats.sem(differences)
    assert "false alarms" in str(result)


def test_the_target_is_at_the_designs_training_size():
    world, learners = lab.LCD(n_irrelevant=2), {"bayes": NaiveBayes(), "nearest": NearestNeighbor()}
    exact = []
    for seed in range(300):
        data = world.sample(20, rng=seed)
        first, second = (lab.true_error(m.fit(data.X, data.y), world) for m in learners.values())
        exact.append(first - second)
    result = lab.audit(learners, world=world, n=40, cv=2, n_trials=10, rng=0)
    target = result.target
    assert target.training_size == 20 and "standard error" in str(result)
    assert abs(target.value - np.mean(exact)) < 4 * np.hypot(target.stderr, stats.sem(exact))


def test_a_target_known_by_hand():
    learners = {c: DummyClassifier(strategy="constant", constant=c) for c in (0, 1)}
    options = {"n": 100, "cv": 2, "n_trials": 5, "target_draws": 50}
    target = lab.audit(learners, world=lab.LCD(zero_share=0.3), rng=0, **options).target
    stderr = 2 * np.sqrt(0.3 * 0.7 / 2000 / 50)
    assert target.value == pytest.approx(0.3 - 0.7, abs=4 * stderr)
    assert target.stderr == pytest.approx(stderr, rel=0.4)


def test_a_students_function_is_audited_like_the_built_in_test():
    calls = []

    def mine(a, b, confidence, test_train_ratio):
        calls.append((a.shape, b.shape, confidence, test_train_ratio))
        d = a - b
        margin = (
            stats.t.ppf((1 + confidence) / 2, 9) * d.std(ddof=1) * (0.1 + test_train_ratio) ** 0.5
        )
        a[:] = 0
        return d.mean() - margin, d.mean() + margin

    methods = [mine, "corrected", lambda a, b: (-1, 1), lambda a, b: (1, 2), lab.corrected_t]
    table = lab.audit(NEIGHBOURS, methods=methods, confidence=0.8, n_trials=250, rng=0).table
    assert calls == 250 * [((10,), (10,), 0.8, 1 / 9)]
    for name in ("mine", "corrected_t"):
        assert table.loc[name].to_numpy() == pytest.approx(table.loc["corrected"].to_numpy())
    assert table["coverage"].iloc[2:4].tolist() == [1, 0]


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda a, b: 0.05, r"must return \(low, high\)"),
        (stats.ttest_rel, "not a statistic and a p-value"),
        (lambda a, b: None, r"must return \(low, high\)"),
        (lambda a, b: (1, -1), "low end first"),
        (lambda a, b: a[99], "'mine' raised IndexError"),
    ],
)
def test_a_faulty_function_is_named(function, message):
    with pytest.raises((ValueError, TypeError), match=message):
        lab.audit(BAYES, methods={"mine": function}, n_trials=3)


def test_options_that_a_student_has_fixed_stay_fixed():
    methods = {"fixed": partial(lab.corrected_t, test_train_ratio=0.9), "paired": "paired"}
    widths = lab.audit(NEIGHBOURS, methods=methods, n_trials=5, rng=0).table["mean_width"]
    assert widths["fixed"] / widths["paired"] == pytest.approx(np.sqrt(10))


def test_wrong_winners_and_nan_intervals_are_counted():
    methods = {
        "up": lambda a, b: (1, 2),
        "down": lambda a, b: (-2, -1),
        "nan": lambda a, b: 2 * [np.nan],
    }
    result = lab.audit(lab.twins("naive_bayes", handicap="g"), methods=methods, n_trials=5, rng=0)
    assert result.table["wrong_way"].tolist() == [1, 0, 0]
    assert result.table.loc["nan", "coverage"] == 0
    assert "won by the worse learner" in str(result) and "gave no interval in 5" in str(result)


def test_trials_without_spread_are_scored_and_counted():
    result = lab.audit(BAYES, world=lab.LCD(n_irrelevant=0), n_trials=20, rng=0)
    assert result.table.loc["paired", ["coverage", "no_spread"]].tolist() == [1, 20]
    assert "In 20 of the trials" in str(result)


@pytest.mark.parametrize(
    ("cv", "method"),
    [
        (ms.ShuffleSplit(1, test_size=100), "mcnemar"),
        (ms.RepeatedKFold(n_splits=2, n_repeats=5), "5x2cv_f"),
        (ms.StratifiedKFold(5, shuffle=True), "corrected"),
    ],
)
def test_other_designs(cv, method):
    row = lab.audit(BAYES, cv=cv, methods=[method], n_trials=300, rng=0).table.loc[method]
    assert row["rejection_low"] < 0.05
    assert np.isnan(row["coverage"]) == (method == "5x2cv_f")


def test_a_splitter_that_reads_the_labels_sees_each_data_set():
    seen = []

    class Recording(ms.StratifiedKFold):
        def split(self, X, y, groups=None):
            seen.append(y.tobytes())
            return super().split(X, y, groups)

    lab.audit(BAYES, cv=Recording(3), n_trials=12, rng=0)
    assert len(set(seen)) >= 12


def test_an_interrupt_keeps_the_finished_trials():
    countdown = iter(range(450, -1, -1))

    def impatient(a, b):
        if not next(countdown):
            raise KeyboardInterrupt
        return -1, 1

    with pytest.warns(lab.StatisticsWarning, match="Interrupted"):
        cut = lab.audit(BAYES, methods=["paired", impatient], rng=0)
    assert cut.interrupted and 0 < cut.n_trials <= 450
    whole = lab.audit(BAYES, methods="paired", rng=0).trials.loc["paired"]
    assert cut.trials.loc["paired"].equals(whole.iloc[: cut.n_trials])


def test_memory_grows_only_by_the_kept_intervals():
    peaks = []
    for n_trials in (1000, 10_000):
        tracemalloc.start()
        lab.audit(BAYES, n_trials=n_trials, rng=0)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] - peaks[0] < 9000 * 200


def studies(n_jobs):
    unequal = {"tree": ExtraTreeClassifier(), "bayes": BernoulliNB()}
    return [
        lab.audit(NEIGHBOURS, n_trials=450, rng=7, n_jobs=n_jobs).trials,
        lab.audit(unequal, n=60, cv=3, n_trials=25, target_draws=35, rng=7, n_jobs=n_jobs).trials,
    ]


def test_one_seed_gives_one_result_serially_on_processes_and_on_dask():
    serial, on_processes = studies(None), studies(2)
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        with joblib.parallel_config("dask"):
            on_dask = studies(-1)
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 0
    for expected, *others in zip(serial, on_processes, on_dask, strict=True):
        assert all(expected.equals(other) for other in others)


def test_power_grows_with_n():
    learners = lab.twins("naive_bayes", handicap="g")
    curve = lab.power_curve(learners, sizes=(60, 600), methods="corrected", n_trials=200, rng=0)
    small, large = curve.xs("corrected", level="method").itertuples()
    assert small.rejection_high < large.rejection_low and large.target < -0.05


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"learners": dict.fromkeys("abc", NaiveBayes())}, "two learners"),
        ({"methods": ["5x2cv"]}, "RepeatedKFold"),
        ({"methods": []}, "one or more"),
        ({"n_trials": 0}, "at least 1"),
        ({"n_trials": 10**9}, "at most"),
        ({"n": 5}, "10 examples"),
        ({"confidence": 95}, "pass 0.95"),
        ({"world": lab.LCD().sample(5)}, "must be an LCD"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        lab.audit(**({"learners": BAYES} | options))
