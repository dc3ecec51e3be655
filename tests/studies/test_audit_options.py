"""Audits of one learner, of several designs, of the newer methods and against each target."""

import numpy as np
import pytest
from scipy import stats
from sklearn import model_selection as ms
from sklearn.dummy import DummyClassifier
from sklearn.tree import ExtraTreeClassifier

import lcdlab as lab
from lcdlab.studies import NaiveBayes

BAYES = lab.twins("naive_bayes")
SMALL_WORLD = lab.LCD(n_irrelevant=2)
NEVER_ZERO = {"never": DummyClassifier(strategy="constant", constant=0)}


def data_set_of(trial_rng, world, n):
    """The data set of an audit's only trial, as a splitter is shown it."""
    seen = []

    class Spy:
        def split(self, X, y, groups):
            seen.append((X, y))
            return ms.KFold(2).split(X)

    lab.audit(BAYES, world=world, n=n, cv=Spy(), n_trials=1, rng=trial_rng)
    return seen[-1]


@pytest.mark.filterwarnings("ignore::lcdlab.StatisticsWarning")
@pytest.mark.parametrize(
    ("cv", "method"),
    [
        (ms.KFold(4), "wald"),
        (lab.PairedHalves(n_subsamples=2, n_halvings=2, random_state=0), "conservative_z"),
        (lab.NestedIntervalKFold(n_folds=3, n_repeats=2, random_state=0), "nested_cv"),
    ],
)
def test_a_trial_gives_what_evaluate_gives(cv, method):
    learners = lab.twins("nearest_neighbor", handicap="g")
    scores = lab.evaluate(learners, *data_set_of(3, lab.LCD(), 90), cv=cv)
    options = {"n": 90, "cv": cv, "methods": method, "n_trials": 1, "target_draws": 2, "rng": 3}
    for audited, expected in [
        (learners, lab.compare(scores, *learners, method=method)),
        ({"twin A": learners["twin A"]}, lab.interval(scores, "twin A", method=method)),
    ]:
        trial = lab.audit(audited, **options).trials.iloc[0]
        assert (trial["low"], trial["high"]) == pytest.approx((expected.low, expected.high))


@pytest.mark.parametrize("target", ["fold_models", "model"])
def test_each_trial_has_the_true_error_of_its_own_models(target):
    learners, world = lab.twins("naive_bayes", handicap="eg"), lab.LCD(n_irrelevant=5)
    X, y = data_set_of(4, world, 60)
    trains = [train for train, _ in ms.KFold(3).split(X)] if target != "model" else [np.arange(60)]
    a, b = (
        np.mean([lab.true_error(twin.fit(X[rows], y[rows]), world) for rows in trains])
        for twin in learners.values()
    )
    result = lab.audit(
        learners, world=world, n=60, cv=ms.KFold(3), target=target, n_trials=1, rng=4
    )
    trial = result.trials.loc["paired"].iloc[0]
    assert trial["truth"] == pytest.approx(a - b)
    assert trial["covered"] == (trial["low"] <= a - b <= trial["high"])
    assert result.target.training_size == len(trains[0]) and "Each trial's target" in str(result)


def test_the_truth_is_of_the_very_model_that_was_tested():
    # On so large a test set, a random tree's error is close to its own truth and not to another's.
    tree = {"tree": ExtraTreeClassifier(max_depth=1, max_features=1)}
    cv = ms.ShuffleSplit(1, train_size=50)
    options = {"cv": cv, "methods": "wilson", "target": "model", "n_trials": 12, "rng": 0}
    trials = lab.audit(tree, world=SMALL_WORLD, n=4050, **options).trials
    assert np.ptp(trials["truth"]) > 0.15
    assert np.abs(trials["estimate"] - trials["truth"]).max() < 4 * 0.5 / np.sqrt(4000)


def test_one_learners_coverage_agrees_with_a_binomial_sum():
    world, cv = lab.LCD(zero_share=0.05, n_irrelevant=0), ms.ShuffleSplit(1, test_size=30)
    result = lab.audit(NEVER_ZERO, world=world, n=400, cv=cv, n_trials=200, target="model", rng=0)
    assert result.target.value == pytest.approx(0.05)
    for method in ("normal", "wilson"):
        hits = int(result.trials.loc[method, "covered"].sum())
        assert (
            stats.binomtest(hits, 200, lab.exact_coverage(0.05, 30, method=method)).pvalue > 0.001
        )
    assert result.table["rejection_rate"].isna().all() and "false alarms" not in str(result)


def test_a_function_for_one_learner_gets_one_array():
    methods = ["mean", lab.mean_interval]
    result = lab.audit({"bayes": NaiveBayes()}, methods=methods, n_trials=20, target_draws=5, rng=0)
    np.testing.assert_allclose(result.table.iloc[0], result.table.iloc[1])


def test_several_designs_each_get_the_methods_that_fit():
    designs = {"ten": 10, "halves": lab.PairedHalves(n_subsamples=1, n_halvings=4, test_size=0.2)}
    methods = ["corrected", "wald", "conservative_z"]
    both = lab.audit(BAYES, cv=designs, methods=methods, n_trials=30, rng=1)
    assert both.table["fits"].to_dict() == {
        ("ten", "corrected"): 10,
        ("ten", "wald"): 10,
        ("halves", "conservative_z"): 9,
    }
    assert both["ten"].trials.equals(
        lab.audit(BAYES, methods=methods[:2], n_trials=30, rng=1).trials
    )
    assert both["halves"].target.training_size == 240
    assert "conservative_z" in str(both) and "halves" in both._repr_html_()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cv": {}}, "no designs"),
        ({"cv": {"a": 5, "b": 10}, "methods": ["paired", "5x2cv"]}, "'5x2cv' needs"),
        ({"cv": {"a": 5, "b": ms.ShuffleSplit(1)}, "methods": "paired"}, "fits 'mcnemar'"),
        ({"target": "folds"}, "'fold_models'"),
        ({"learners": NEVER_ZERO, "methods": "paired"}, "'mean'"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        lab.audit(**({"learners": BAYES} | options))
