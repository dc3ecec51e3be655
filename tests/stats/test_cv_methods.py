"""The Wald, conservative z and nested CV methods, and the intervals for one learner."""

from dataclasses import replace
from functools import cache
from itertools import combinations, permutations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import model_selection as ms
from sklearn.dummy import DummyClassifier
from statsmodels.stats.proportion import proportion_confint

import lcdlab as lab
from lcdlab.checks import warnings_silenced
from lcdlab.fitting.evaluating import scores_from_outcomes
from lcdlab.stats.choosing import find_method
from lcdlab.stats.core.tails import Tails
from lcdlab.studies.learners import NaiveBayes, NearestNeighbor

RECORDED = Path(__file__).with_name("mlr3inferr")
TAILS = Tails(0.95, "two-sided")
DATA = lab.LCD().sample(301, rng=0)
LEARNERS = {"bayes": NaiveBayes(), "near": NearestNeighbor(), "blind": DummyClassifier()}
CV = {
    "wald": 5,
    "conservative_z": lab.PairedHalves(n_subsamples=1, n_halvings=14),
    "nested_cv": lab.NestedIntervalKFold(n_folds=4, n_repeats=2),
    "holdout": ms.ShuffleSplit(1, test_size=0.3),
}


@cache
def scores_for(design):
    return lab.evaluate(LEARNERS, DATA.X, DATA.y, cv=CV[design], rng=0)


def design_of(cv, n):
    return lab.Design.from_splits(list(ms.check_cv(cv).split(np.arange(n))))


def with_inner_splits_paired(splits, k=4):
    """mlr3 fits a model for each (outer, inner) pair of folds, where one serves both orders."""
    for start in range(0, len(splits), k * k):
        yield from splits[start : start + k]
        inner = dict(zip(permutations(range(k), 2), splits[start + k : start + k * k], strict=True))
        yield from (inner[j, i] + inner[i, j] for i, j in combinations(range(k), 2))


@pytest.mark.parametrize("case", [1, 2, 3])
@pytest.mark.parametrize("method", ["wald", "conservative_z", "nested_cv"])
def test_equal_to_mlr3inferr(case, method):
    these = f"case == {case} and method == '{method}'"
    table = pd.read_csv(RECORDED / "outcomes.csv", dtype={"a": str, "b": str}).query(these)
    expected = pd.read_csv(RECORDED / "intervals.csv").query(these).set_index("of")
    outcomes = {}
    for name in "ab":
        texts = table[name].tolist()
        texts = with_inner_splits_paired(texts) if method == "nested_cv" else texts
        outcomes[name] = tuple(np.array(list(text)) == "1" for text in texts)
    kind = {
        "wald": {"n_folds": 4},
        "conservative_z": {"n_halvings": 3},
        "nested_cv": {"n_nested_folds": 4},
    }[method]
    sizes = tuple(map(len, outcomes["a"]))
    scores = scores_from_outcomes(
        outcomes, lab.Design(n_splits=len(sizes), test_sizes=sizes, **kind)
    )
    with warnings_silenced():
        found = {name: lab.interval(scores, name, method=method) for name in "ab"}
        found["difference"] = lab.compare(scores, "a", "b", method=method)
    for of, result in found.items():
        wanted = expected.loc[of, ["estimate", "low", "high"]].to_numpy(float)
        wanted = wanted if of == "difference" else wanted.clip(0, 1)
        assert [result.estimate, result.low, result.high] == pytest.approx(wanted, abs=1e-12)


def test_the_t_intervals_for_one_learner_equal_scipys(a, alternative):
    scores = lab.Scores({"a": a}, higher_is_better=True, design=lab.Design.k_fold(10))
    plain = lab.interval(scores, "a", method="mean", confidence=0.9, alternative=alternative)
    expected = stats.ttest_1samp(a, 0, alternative=alternative).confidence_interval(0.9)
    assert (plain.low, plain.high) == pytest.approx((expected.low, min(expected.high, 1)))
    corrected = lab.interval(scores, "a", method="corrected")
    expected = stats.t.interval(0.95, 9, a.mean(), stats.sem(a) * np.sqrt(1 + 10 / 9))
    assert (corrected.low, corrected.high) == pytest.approx(expected)
    assert corrected.method == "corrected" and corrected.pvalue is None
    assert "algorithm" in plain.target and "distribution" in lab.mean_interval(a).target


def test_one_holdout_split_gets_the_interval_for_a_rate():
    scores = scores_for("holdout")
    (wrong,) = scores.outcomes["bayes"]
    result = lab.interval(scores, "bayes")
    expected = stats.binomtest(int(wrong.sum()), len(wrong)).proportion_ci(method="wilson")
    assert (result.low, result.high) == pytest.approx(expected)
    assert "fitted model" in result.target and "bayes" in str(result.explain())


@pytest.mark.parametrize(
    ("metric", "values", "limits"),
    [
        ("accuracy", [1, 1, 0.9], (None, 1)),
        ("accuracy", [100, 100, 90], (None, 100)),
        ("error rate", [0, 0, 0.1], (0, None)),
        ("neg_mean_squared_error", [-0.1, -0.1, -9], (None, 0)),
        ("score", [1, 1, 0.9], (None, 1)),
        ("score", [0.99**0.5, 0.98**0.5, 0.8**0.5], (None, None)),
    ],
)
def test_an_interval_stops_only_at_what_the_metric_cannot_pass(metric, values, limits):
    design = lab.Design.k_fold(3)
    scores = lab.Scores({"a": values}, higher_is_better=True, design=design, metric=metric)
    free = stats.t.interval(0.95, 2, np.mean(values), stats.sem(values) * np.sqrt(2.5))
    expected = [end if limit is None else limit for end, limit in zip(free, limits, strict=True)]
    result = lab.interval(scores, "a", method="corrected")
    assert [result.low, result.high] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("method", "about"),
    [("wald", "these folds"), ("conservative_z", "training size"), ("nested_cv", "all of these")],
)
def test_each_result_names_its_target_and_explains_itself(method, about, alternative):
    scores, options = scores_for(method), {"method": method, "alternative": alternative}
    one = lab.interval(scores, "near", **options)
    pair = lab.compare(scores, "near", "blind", **options)
    assert about in one.target and about in str(one) and about in pair.target
    assert "difference" in pair.target and "difference" not in one.target
    assert pair.winner == (None if alternative == "greater" else "near")
    for result in (one, pair):
        working = str(result.explain())
        assert working.endswith(str(result)) and f"{result.stderr:.4g}" in working
        assert not {"\\", "@", "{", "$"} & set(working)


@pytest.mark.parametrize(
    ("method", "default"), [("conservative_z", "cautious_halves"), ("nested_cv", "cautious_nested")]
)
def test_special_splits_take_their_own_methods_and_no_other(method, default):
    scores = scores_for(method)
    best, pairs = lab.best_set(scores), lab.compare_all(scores)
    pair = lab.compare(scores, "bayes", "blind")
    assert {best.method, pairs.method, pair.method} == {default}
    assert "blind" not in lab.best_set(scores, method=method).candidates
    assert pairs.table.loc[("bayes", "blind"), "estimate"] == pytest.approx(pair.estimate)
    for name in LEARNERS:
        assert best.table.loc[name, "mean"] == pytest.approx(lab.interval(scores, name).estimate)
    assert find_method(method).in_full in lab.report(scores, method=method).paragraph
    for other in ("corrected", "paired", "unpaired", "wald"):
        with pytest.raises(ValueError, match=f"which fits '{default}' or '{method}'"):
            lab.compare(scores, "bayes", "near", method=other)
    for other in ("corrected", "mean", "wald"):
        with pytest.raises(ValueError, match=f"which fits '{default}' or '{method}'"):
            lab.interval(scores, "bayes", method=other)


def test_conservative_z_takes_any_metric_in_either_direction():
    errors = scores_for("conservative_z")
    accuracies = lab.Scores(1 - errors.table, higher_is_better=True, design=errors.design)
    by_error, by_accuracy = lab.best_set(errors), lab.best_set(accuracies)
    assert by_error.candidates == by_accuracy.candidates
    assert by_error.table["behind_at_most"].tolist() == pytest.approx(
        by_accuracy.table["behind_at_most"].tolist()
    )


@pytest.mark.parametrize(
    ("options", "method", "message"),
    [
        (
            {},
            "conservative_z",
            "PairedHalves.*'corrected', ('mean'|'paired', 'unpaired') or 'wald'",
        ),
        ({}, "nested_cv", "NestedIntervalKFold.*not those of a nested search"),
        ({"cv": ms.RepeatedKFold(n_splits=3, n_repeats=2)}, "wald", "one k-fold"),
        ({"scoring": "f1"}, "wald", "scoring=None"),
        ({"groups": np.arange(301) // 4}, "wald", "no groups"),
    ],
)
def test_a_method_that_does_not_fit_is_refused(options, method, message):
    scores = lab.evaluate(LEARNERS, DATA.X, DATA.y, **{"cv": 3, "rng": 0} | options)
    with pytest.raises(ValueError, match=message):
        lab.compare(scores, "bayes", "near", method=method)
    with pytest.raises(ValueError, match=message):
        lab.interval(scores, "bayes", method=method)


@pytest.mark.parametrize(("design", "method"), [("wald", "wald"), ("holdout", "mcnemar")])
def test_outcomes_beside_accuracies_cannot_crown_the_worse_learner(design, method):
    errors = scores_for(design)
    parts = {"design": errors.design, "outcomes": errors.outcomes}
    accuracies = lab.Scores(1 - errors.table, higher_is_better=True, **parts)
    with pytest.raises(ValueError, match="not the error rates of its outcomes"):
        lab.compare(accuracies, "bayes", "blind", method=method)


def test_outcomes_that_are_stale_or_missing_are_refused():
    errors = scores_for("wald")
    swapped = errors.table.rename(columns={"bayes": "near", "near": "bayes", "blind": "new"})
    parts = {"design": errors.design, "outcomes": errors.outcomes}
    for name, message in (("bayes", "not the error rates"), ("new", "has none")):
        with pytest.raises(ValueError, match=message):
            lab.interval(lab.Scores(swapped, higher_is_better=False, **parts), name, method="wald")
    with pytest.raises(ValueError, match="301 test examples"):
        find_method("wald").difference(*errors.table.to_numpy().T[:2], errors.design, TAILS)


def test_mcnemar_doubts_a_holdout_of_groups():
    scores = scores_for("holdout")
    grouped = scores_from_outcomes(scores.outcomes, replace(scores.design, grouped=True))
    with pytest.warns(lab.StatisticsWarning, match="come in groups"):
        lab.compare(grouped, "bayes", "near", method="mcnemar")


@pytest.mark.parametrize("method", ["wald", "conservative_z", "nested_cv"])
def test_no_spread_gives_no_false_certainty(method):
    design = scores_for(method).design
    right = tuple(np.zeros(size, dtype=bool) for size in design.test_sizes)
    outcomes = {"a": right, "same": right, "wrong": tuple(~each for each in right)}
    scores = scores_from_outcomes(outcomes, design)
    with pytest.warns(lab.StatisticsWarning, match="no spread"):
        alone = lab.interval(scores, "a", method=method)
    assert (alone.low, alone.high) == (0, 1) and "could be anything" in str(alone.explain())
    with pytest.warns(lab.StatisticsWarning, match="identical"):
        assert lab.compare(scores, "a", "same", method=method).pvalue == 1
    with pytest.warns(lab.StatisticsWarning, match="sign test"):
        apart = lab.compare(scores, "a", "wrong", method=method)
    assert apart.no_spread and apart.pvalue > 0.05 and "signs" in str(apart.explain())


def test_a_few_disagreements_are_doubted():
    design = design_of(4, 200)
    wrong = np.arange(200) % 5 == 0
    outcomes = {"a": wrong, "b": wrong | (np.arange(200) % 50 == 1)}
    scores = scores_from_outcomes({k: tuple(v.reshape(4, 50)) for k, v in outcomes.items()}, design)
    with pytest.warns(lab.StatisticsWarning, match="disagree on only 4 of the 200"):
        lab.compare(scores, "a", "b", method="wald")


def test_wald_on_every_count_of_errors_equals_statsmodels():
    n, errors = 300, np.arange(10, 291)
    wrong = np.arange(n) < errors[:, None]
    found = find_method("wald", "splits", alone=True).interval(wrong, design_of(10, n), TAILS)
    assert np.allclose([found.low, found.high], proportion_confint(errors, n), atol=1e-12)


def test_few_halvings_are_doubted():
    design = design_of(lab.PairedHalves(n_subsamples=1, n_halvings=9, random_state=0), 100)
    scores = lab.Scores({"a": np.linspace(0, 1, 19)}, higher_is_better=True, design=design)
    with pytest.warns(lab.StatisticsWarning, match="only 9 halvings"):
        lab.interval(scores, "a", method="conservative_z")


@pytest.mark.parametrize("method", ["conservative_z", "nested_cv"])
def test_many_trials_at_once_equal_one_by_one_and_hold_their_level(method):
    """Fixed rules, each wrong on 30% of all examples: every target is then 0.3, or 0 for a pair."""
    n, trials, rng = 300, 2000, np.random.default_rng(0)
    cv = {
        "conservative_z": lab.PairedHalves(random_state=0),
        "nested_cv": lab.NestedIntervalKFold(n_repeats=2, random_state=0),
    }[method]
    design = design_of(cv, n)
    wrong = rng.random((2, trials, n)) < 0.3
    per_split = [wrong[..., test] for _, test in design.splits]
    pair, one = find_method(method), find_method(method, "splits", alone=True)
    a, b = (
        np.concatenate(per_split, axis=-1)
        if pair.uses_outcomes
        else np.stack([each.mean(axis=-1) for each in per_split], axis=-1)
    )
    differences, intervals = pair.difference(a, b, design, TAILS), one.interval(a, design, TAILS)
    assert differences[7].pvalue == pytest.approx(pair.difference(a[7], b[7], design, TAILS).pvalue)
    assert intervals[7].low == pytest.approx(one.interval(a[7], design, TAILS).low)
    slack = 3 * np.sqrt(0.05 * 0.95 / trials)
    assert 0.005 < differences.significant.mean() < 0.05 + slack
    assert 0.005 < 1 - intervals.covers(0.3).mean() < 0.05 + slack
