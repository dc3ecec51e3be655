import numpy as np
import pytest
from mlxtend.evaluate import combined_ftest_5x2cv, paired_ttest_5x2cv
from scipy import stats
from sklearn import model_selection as ms
from sklearn.naive_bayes import BernoulliNB
from sklearn.tree import DecisionTreeClassifier

import lcdlab as lab

DATA = lab.LCD().sample(300, rng=0)
LEARNERS = {"bayes": BernoulliNB(), "tree": DecisionTreeClassifier(random_state=0)}


def evaluated(cv, **options):
    return lab.evaluate(LEARNERS, DATA.X, DATA.y, cv=cv, rng=0, **options)


def test_errors_and_accuracies_name_the_same_winner(a, b):
    accuracy = lab.Scores({"a": a, "b": b}, higher_is_better=True, test_train_ratio=1 / 9)
    error = lab.Scores(1 - accuracy.table, higher_is_better=False, test_train_ratio=1 / 9)
    for scores in (accuracy, error):
        for order in ("ab", "ba"):
            result = lab.compare(scores, *order)
            assert (result.winner, result.pvalue) == ("a", pytest.approx(0.026274, abs=5e-7))
        assert lab.compare(scores, "a", "b", method="unpaired").winner is None
        assert lab.compare(scores, "a", "b", confidence=0.99).winner is None
    assert lab.compare(error, "a", "b", alternative="less").winner == "a"
    assert lab.compare(error, "a", "b", alternative="greater").winner is None


@pytest.mark.parametrize("seed", range(3))
def test_5x2cv_equals_mlxtend_on_the_same_splits(seed):
    rng, splits = np.random.RandomState(seed), []
    for _ in range(5):
        halves = ms.train_test_split(np.arange(300), test_size=0.5, random_state=rng.randint(32767))
        splits += [halves, halves[::-1]]
    scores = evaluated(splits, scoring="accuracy")
    for method, theirs in (("5x2cv", paired_ttest_5x2cv), ("5x2cv_f", combined_ftest_5x2cv)):
        result = lab.compare(scores, "bayes", "tree", method=method)
        expected = theirs(*LEARNERS.values(), DATA.X, DATA.y, random_seed=seed)
        assert (result.statistic, result.pvalue) == pytest.approx(expected)


def test_what_the_5x2cv_tests_estimate(a, b):
    b[0] = 0.83
    design = lab.Design.k_fold(2, n_repeats=5)
    scores = lab.Scores({"a": a, "b": b, "c": a - 0.1}, higher_is_better=True, design=design)
    t, f = (lab.compare(scores, "a", "b", method=method) for method in ("5x2cv", "5x2cv_f"))
    assert t.estimate == pytest.approx(-0.02) == pytest.approx((t.low + t.high) / 2)
    assert "first fold" in str(t) and "opposite sign" in str(t)
    assert (f.estimate, f.low) == (pytest.approx(np.mean(a - b)), None)
    with pytest.raises(ValueError, match="no direction"):
        lab.compare(scores, "a", "b", method="5x2cv_f", alternative="less")
    for method in ("5x2cv", "5x2cv_f"):
        with pytest.warns(lab.StatisticsWarning, match="sign test"):
            assert lab.compare(scores, "a", "c", method=method).pvalue == 0.5


def test_mcnemar_on_a_holdout():
    scores = evaluated(ms.ShuffleSplit(1, test_size=0.5))
    (bayes,), (tree,) = scores.outcomes.values()
    result = lab.compare(scores, "bayes", "tree", method="mcnemar")
    expected = stats.binomtest(int(np.sum(bayes > tree)), int(np.sum(bayes != tree)))
    assert result.pvalue == pytest.approx(expected.pvalue)
    assert result.estimate == pytest.approx(bayes.mean() - tree.mean())


@pytest.mark.parametrize(
    ("cv", "ratio"),
    [
        (ms.RepeatedKFold(n_splits=5, n_repeats=3), 1 / 4),
        (ms.ShuffleSplit(15, test_size=100), 1 / 2),
    ],
)
def test_repeated_designs(cv, ratio):
    scores = evaluated(cv)
    differences = scores.table["bayes"] - scores.table["tree"]
    t = differences.mean() / np.sqrt((1 / 15 + ratio) * differences.var())
    corrected = lab.compare(scores, "bayes", "tree", method="corrected")
    assert corrected.pvalue == pytest.approx(2 * stats.t.sf(abs(t), 14))
    with pytest.warns(lab.StatisticsWarning, match="overlap.*'cautious'"):
        lab.compare(scores, "bayes", "tree", method="paired")


def test_the_sign_test_knows_the_design(a):
    table = {"a": np.tile(a, 10), "b": np.tile(a, 10) - 0.02}
    scores = lab.Scores(table, higher_is_better=True, test_train_ratio=1 / 9)
    for method in ("paired", "corrected"):
        with pytest.warns(lab.StatisticsWarning):
            result = lab.compare(scores, "a", "b", method=method)
            same = lab.compare(scores, "a", "a", method=method)
        assert (result.pvalue, result.winner) == (2 / 2**10, "a")
        assert (same.pvalue, same.winner) == (1, None)


@pytest.mark.parametrize(
    ("cv", "options", "method", "message"),
    [
        (10, {}, "5x2cv", r"RepeatedKFold\(n_splits=2.*'paired', 'unpaired' or 'wald'"),
        (ms.ShuffleSplit(10, test_size=0.5), {}, "5x2cv_f", "five repeats of 2-fold"),
        (10, {}, "mcnemar", "ShuffleSplit"),
        (ms.ShuffleSplit(1), {}, "corrected", "cv=10.*fits 'mcnemar'"),
        (ms.ShuffleSplit(1), {"scoring": "accuracy"}, "mcnemar", "scoring=None"),
        (10, {}, "wilcoxon", "is not for splits.*'corrected'"),
    ],
)
def test_a_method_that_does_not_fit_is_refused(cv, options, method, message):
    with pytest.raises(ValueError, match=message):
        lab.compare(evaluated(cv, **options), "bayes", "tree", method=method)


def test_missing_things_are_named(a, b):
    with pytest.raises(ValueError, match="test_train_ratio"):
        lab.compare(lab.Scores({"a": a, "b": b}, higher_is_better=True), "a", "b")
    b[4] = np.nan
    scores = lab.Scores({"a": a, "b": b}, higher_is_better=True)
    with pytest.raises(ValueError, match="test_train_ratio"):
        lab.interval(scores, "a")
    with pytest.raises(ValueError, match="'b' has no result on split 4"):
        lab.compare(scores, "a", "b", method="paired")
    with pytest.raises(ValueError, match="Choose from 'a' or 'b'"):
        lab.compare(scores, "a", "c", method="paired")
    with pytest.raises(TypeError, match=r"Scores\(table"):
        lab.compare(scores.table, "a", "b")


def test_one_example_apart_on_unequal_folds_is_no_spread():
    sizes = np.array([101, 100, 100])
    design = lab.Design.from_splits(list(ms.KFold(3).split(np.arange(301))))
    for method in ("paired", "corrected", "unpaired"):
        wrong = np.array([12, 12, 12] if method == "unpaired" else [12, 15, 11])
        table = {"a": wrong / sizes, "b": (wrong + 1) / sizes}
        scores = lab.Scores(table, higher_is_better=False, design=design)
        with pytest.warns(lab.StatisticsWarning, match="sign test"):
            result = lab.compare(scores, "a", "b", method=method)
        assert (result.pvalue, result.winner) == (2 / 2**3, None)
    assert (
        lab.audit(lab.twins("naive_bayes"), n=301, cv=2, rng=0).table["rejection_high"].max() < 0.05
    )


def test_test_sets_that_could_be_disjoint_but_are_not_warn():
    with pytest.warns(lab.StatisticsWarning, match="overlap"):
        lab.compare(evaluated(ms.ShuffleSplit()), "bayes", "tree", method="paired")


def test_errors_in_percent_are_not_multiplied_again(a, b):
    table = {"a": 100 * a, "b": 100 * b}
    scores = lab.Scores(table, higher_is_better=False, metric="error rate")
    assert "is +1.8," in str(lab.compare(scores, "a", "b", method="paired"))


def test_a_table_of_splits_is_not_read_along_its_learners():
    with pytest.raises(ValueError, match="a row for each split"):
        lab.mean_interval(evaluated(5).table)
