"""Each quick form against the scikit-learn function that it stands in for."""

from functools import partial

import numpy as np
import pytest
from sklearn import metrics as sk
from sklearn.naive_bayes import BernoulliNB

import lcdlab as lab
from lcdlab.metrics.borrowed import BORROWED, QUICK_FORMS
from lcdlab.metrics.catalogue import find_metric

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

OF_VALUES = {
    "r2": sk.r2_score,
    "explained_variance": sk.explained_variance_score,
    "d2_absolute_error_score": sk.d2_absolute_error_score,
    "neg_median_absolute_error": sk.median_absolute_error,
    "neg_max_error": sk.max_error,
    "neg_mean_absolute_percentage_error": sk.mean_absolute_percentage_error,
    "neg_mean_squared_log_error": sk.mean_squared_log_error,
    "neg_root_mean_squared_log_error": sk.root_mean_squared_log_error,
    "neg_mean_poisson_deviance": sk.mean_poisson_deviance,
    "neg_mean_gamma_deviance": sk.mean_gamma_deviance,
}
OF_LABELS = {
    f"{name}_{average}": partial(getattr(sk, f"{name}_score"), average=average, zero_division=0)
    for name in ("precision", "recall", "f1", "jaccard")
    for average in ("micro", "weighted")
}
OF_CHANCES = {
    f"roc_auc_{way}{suffix}": partial(sk.roc_auc_score, multi_class=way, average=average)
    for way in ("ovr", "ovo")
    for suffix, average in (("", "macro"), ("_weighted", "weighted"))
}
NAMED = OF_VALUES | OF_LABELS | OF_CHANCES
BARE_OF_VALUES = [sk.mean_absolute_error, sk.mean_squared_error, sk.root_mean_squared_error]
BARE_OF_LABELS = [sk.accuracy_score, sk.balanced_accuracy_score, sk.matthews_corrcoef]
BARE_OF_TWO = [sk.precision_score, sk.recall_score, sk.f1_score, sk.jaccard_score]
BARE = [*BARE_OF_VALUES, *BARE_OF_LABELS, *BARE_OF_TWO, sk.roc_auc_score]
SHARES_EXPLAINED = list(OF_VALUES)[:3]
WORDS = np.array(["owl", "cat", "dog", "ant"], dtype=object)


def answers_for(metric, n=40, seed=0):
    rng = np.random.default_rng(seed)
    if metric in OF_VALUES or metric in BARE_OF_VALUES:
        y = rng.gamma(3, size=n)
        return y, y * rng.lognormal(sigma=0.4, size=n)
    if metric in BARE_OF_TWO or metric is sk.roc_auc_score:
        return rng.choice([-1, 1], size=(2, n))
    y = rng.permutation(np.arange(n) % 7 % 4)  # One class is smaller.
    if metric in OF_CHANCES:
        votes = rng.integers(1, 4, size=(n, 4)) + np.eye(4)[y]  # With many ties.
        return y, votes / votes.sum(axis=1, keepdims=True)
    return y, np.where(rng.random(n) < 0.6, y, rng.integers(4, size=n))


def options_for(metric):
    return {"metric": metric, "higher_is_better": True if callable(metric) else None}


def scorer(metric, y, answers):
    marked = lab.Predictions(y, {"m": answers}, **options_for(metric)).marked
    return marked.metric.prepare(marked.truth, *marked.columns["m"])


def check_resamples(metric, y, answers, more=(), rtol=1e-9):
    n, function = len(y), NAMED.get(metric, metric)
    drawn = np.random.default_rng(1).multinomial(n, np.ones(n) / n, size=3)
    counts = np.array([np.ones(n, dtype=int), np.arange(n) > 0, *drawn, *more])
    expected = [function(y.repeat(row, axis=0), answers.repeat(row, axis=0)) for row in counts]
    score = scorer(metric, y, answers)
    np.testing.assert_allclose(score(counts), expected, rtol=rtol, atol=1e-12)
    np.testing.assert_allclose(score(counts[-1]), expected[-1], rtol=rtol, atol=1e-12)


def test_every_quick_form_has_an_oracle():
    assert set(NAMED) == set(BORROWED)
    assert set(QUICK_FORMS) == {function for function, _ in BORROWED.values()} | set(BARE)


@pytest.mark.parametrize("metric", [*NAMED, *BARE])
def test_resamples(metric):
    check_resamples(metric, *answers_for(metric))


@pytest.mark.parametrize("metric", [*NAMED, *BARE])
def test_weights_that_are_probabilities(metric):
    (y, answers), function = answers_for(metric), NAMED.get(metric, metric)
    counts = np.random.default_rng(2).multinomial(127, np.ones(40) / 40) + (np.arange(40) == 0)
    if "ovo" in str(metric) or metric == "neg_max_error":  # scikit-learn takes no weights here.
        expected = function(y.repeat(counts), answers.repeat(counts, axis=0))
    else:
        counts = counts + np.random.default_rng(3).random(40)
        expected = function(y, answers, sample_weight=counts)
    assert scorer(metric, y, answers)(counts / counts.sum()) == pytest.approx(expected)


@pytest.mark.parametrize("metric", [*OF_VALUES, *BARE_OF_VALUES])
def test_whole_numbers_with_ties(metric):
    check_resamples(metric, *np.random.default_rng(0).integers(1, 6, size=(2, 30), dtype=np.int8))


@pytest.mark.parametrize("metric", SHARES_EXPLAINED)
def test_offsets_and_outliers_do_not_cancel(metric):
    y, answers = answers_for(metric)
    check_resamples(metric, y + 1e9, answers + 1e9)
    check_resamples(metric, y, answers + 1e9)
    check_resamples(metric, np.r_[1e12, y], np.r_[1e12, answers])
    far = np.arange(40) < 10  # A resample may lie wholly far from the middle.
    check_resamples(metric, y + 1e8 * far, answers + 1e8 * far, more=[far])


@pytest.mark.parametrize("metric", SHARES_EXPLAINED)
def test_a_constant_truth(metric):
    y, answers = np.full(8, 2.5), np.array([2.5, 2.5, 2.5, 1, 2, 3, 4, 7])
    check_resamples(metric, y, answers, more=[np.arange(8) < 3])
    check_resamples(metric, np.r_[y[:5], 9, 9, 9], answers, more=[np.arange(8) > 4])
    # scikit-learn's mean of three 0.1s is not quite 0.1, and its R² is then about -1e33.
    score = scorer(metric, np.array([0.1, 0.7, 0.9]), np.array([0.3, 0.6, 1.2]))
    assert score(np.array([3, 0, 0])) == (metric == "explained_variance")
    assert np.isnan(score(np.array([1, 0, 0]))) == (metric != "explained_variance")


@pytest.mark.parametrize("metric", [*OF_VALUES, *BARE_OF_VALUES])
def test_several_outputs(metric):
    y, answers = (each.reshape(20, 3) * [1, 10, 100] for each in answers_for(metric, 60))
    if "max_error" in str(metric) or "deviance" in str(metric):
        with pytest.raises(ValueError, match="Multioutput"):
            scorer(metric, y, answers)
    else:
        check_resamples(metric, y, answers)


@pytest.mark.parametrize("metric", [*OF_LABELS, *BARE_OF_LABELS])
def test_words_a_missing_class_and_an_answer_that_is_no_class(metric):
    y, answers = (WORDS[each] for each in answers_for(metric))
    answers[3:6] = "no idea"
    check_resamples(metric, y, answers, more=[y != "cat", answers != "cat", y == "owl"])


@pytest.mark.parametrize("metric", [*OF_LABELS, sk.accuracy_score])
def test_several_labels_for_each_example(metric):
    y, answers = np.random.default_rng(0).integers(2, size=(2, 40, 3))
    check_resamples(metric, y, answers, more=[~y.any(axis=1)])


@pytest.mark.parametrize("metric", OF_CHANCES)
def test_aucs_of_words_of_two_classes_and_without_a_class(metric):
    y, chances = answers_for(metric)
    check_resamples(metric, WORDS[y], chances)
    assert np.isnan(scorer(metric, y, chances)(1 * (y != 2)))
    two, both = WORDS[y % 2], np.column_stack([1 - chances[:, 0], chances[:, 0]])
    check_resamples(metric, two, both[:, 1])
    assert scorer(metric, two, both)(np.ones(40)) == pytest.approx(NAMED[metric](two, both[:, 1]))


@pytest.mark.parametrize(
    ("metric", "y", "answers", "message"),
    [
        ("neg_mean_squared_log_error", [1, 2.5], [-1, 2], "less than"),
        ("neg_root_mean_squared_log_error", [-3, 2.5], [1, 2], "less than"),
        ("neg_mean_poisson_deviance", [0, 2.5], [0, 2], "strictly positive"),
        ("neg_mean_gamma_deviance", [0, 2.5], [1, 2], "strictly positive"),
        ("r2", [1, 2.5], [np.inf, 2], "infinity"),
        ("r2", ["a", "b"], [1, 2], "convert"),
        ("f1_weighted", [0, 1], [0.2, 0.7], "continuous"),
        ("roc_auc_ovr", [0, 1, 2], np.ones((3, 3)), "probabilities"),
        ("roc_auc_ovr", [0, 1, 1], np.ones((3, 3)) / 3, "is nan"),
        (sk.f1_score, [0, 1, 2], [0, 1, 1], "multiclass"),
    ],
)
def test_what_scikit_learn_refuses_is_refused(metric, y, answers, message):
    with pytest.raises(ValueError, match=message):
        scorer(metric, y, answers)


def test_a_truth_of_zero():
    y, answers = np.arange(12) % 3, np.linspace(0.5, 2, 12)
    check_resamples("neg_mean_absolute_percentage_error", y, answers)
    check_resamples("neg_mean_poisson_deviance", y, answers)
    # The answers look like labels, but a made-up answer of 0 has no deviance.
    results = lab.Predictions(y, {"m": 1 + (y == 2)}, metric="neg_mean_poisson_deviance")
    assert 0 < lab.interval(results, "m").low < results.means["m"]


@pytest.mark.parametrize(
    ("metric", "method"),
    [
        ("r2", "jackknife"),
        ("neg_root_mean_squared_log_error", "jackknife"),
        ("f1_weighted", "jackknife"),
        ("roc_auc_ovr", "jackknife"),
        ("neg_median_absolute_error", "bootstrap"),
        ("neg_max_error", "jackknife"),
    ],
)
def test_verdicts_are_those_of_calling_scikit_learn(metric, method):
    y, a = answers_for(metric, 24)
    models, known = {"a": a, "b": np.r_[a[:12], a[:11:-1]]}, find_metric(metric)
    called = partial(NAMED[metric])  # A new object has no quick form.
    quick, slow = (
        lab.compare(
            lab.Predictions(y, models, metric=each, higher_is_better=known.higher_is_better),
            *models,
            n_resamples=99,
            rng=0,
        )
        for each in (metric, called)
    )
    assert quick.method == slow.method == method
    assert quick.is_estimate_only == (metric == "neg_max_error")
    assert quick.estimate == pytest.approx(slow.estimate)
    assert quick.stderr == pytest.approx(slow.stderr)


@pytest.mark.parametrize("metric", ["r2", "f1_weighted", "neg_mean_squared_log_error"])
def test_true_scores(metric):
    world = lab.LCD(n_irrelevant=0)
    data = world.sample(200, rng=0)
    model = BernoulliNB().fit(data.X, data.y)
    slow = lab.true_score(model, world, partial(NAMED[metric]))
    assert lab.true_score(model, world, metric) == pytest.approx(slow)


@pytest.mark.parametrize("name", ["precision", "recall", "f1", "jaccard"])
def test_a_macro_average_counts_an_answer_that_is_no_class_as_scikit_learn_does(name):
    y = WORDS[np.arange(12) % 3]
    models = {"tidy": y[::-1], "odd": np.r_[["no idea"], y[1:]]}
    means = lab.Predictions(y, models, metric=f"{name}_macro").means
    for model, answers in models.items():
        function = getattr(sk, f"{name}_score")
        assert means[model] == pytest.approx(function(y, answers, average="macro", zero_division=0))
