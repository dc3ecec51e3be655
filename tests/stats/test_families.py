import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.model_selection import ShuffleSplit
from statsmodels.stats.multitest import multipletests

import lcdlab as lab


def errors(means, seed=0):
    table = np.random.default_rng(seed).normal(means, 0.01, (10, len(means)))
    return lab.Scores(table, higher_is_better=False, test_train_ratio=1 / 9)


@pytest.mark.parametrize(
    ("correction", "theirs", "each"),
    [
        ("holm", "holm", 1 - 0.05 / 6),
        ("fdr", "fdr_bh", 1 - 0.05 / 6),
        ("sidak", "sidak", 0.95 ** (1 / 6)),
    ],
)
def test_all_pairs_equal_scipy_and_statsmodels(correction, theirs, each):
    scores = errors([0.1, 0.1, 0.11, 0.2])
    result = lab.compare_all(scores, method="paired", correction=correction)
    assert len(result.table) == 6
    for (a, b), row in result.table.iterrows():
        expected = stats.ttest_rel(scores.table[a], scores.table[b])
        assert row["pvalue"] == pytest.approx(expected.pvalue)
        assert (row["low"], row["high"]) == pytest.approx(expected.confidence_interval(each))
    rejected, adjusted, *_ = multipletests(result.table["pvalue"], method=theirs)
    assert result.table["adjusted"].to_numpy() == pytest.approx(adjusted)
    assert result.table["winner"].notna().tolist() == rejected.tolist()
    assert result.table.loc[(0, 3), "winner"] == 0
    assert f"confidence, by {result.interval_correction.title()}" in str(result)


def test_ten_rivals_guarantee_only_half():
    scores = errors([0.1] * 11)
    result = lab.compare_all(scores, baseline=4, correction="none")
    assert (result.summed_significance, result.guaranteed_confidence) == pytest.approx((0.5, 0.5))
    assert result.table.loc[(7, 4), "low"] == pytest.approx(lab.compare(scores, 7, 4).low)
    assert "not jointly" in str(result)
    assert lab.compare_all(scores).guaranteed_confidence == 0


def test_a_leading_baseline_is_flagged():
    scores = errors([0.1, 0.2, 0.3])
    assert "best_set" in str(lab.compare_all(scores, baseline=0))
    assert "best_set" not in str(lab.compare_all(scores, baseline=1))


def test_the_intervals_hold_all_at_once():
    means, trials = np.array([0.1, 0.1, 0.12, 0.15]), 300
    misses = 0
    for seed in range(trials):
        table = lab.compare_all(errors(means, seed), method="paired").table
        truth = np.array([means[a] - means[b] for a, b in table.index])
        misses += ((truth < table["low"]) | (truth > table["high"])).any()
    assert stats.binomtest(misses, trials, 0.05, alternative="greater").pvalue > 0.001


def test_identical_candidates_count_once():
    distinct = errors(np.linspace(0.1, 0.2, 19)).table.to_numpy()
    scores = lab.Scores(distinct[:, np.arange(288) % 19], higher_is_better=False)
    result = lab.compare_all(scores, baseline=40, method="paired")
    assert len(result.table) == 18 and len(result.groups) == 19
    assert result.groups[40][:3] == [40, 2, 21]
    same = lab.Scores(distinct[:, [0, 0]], higher_is_better=False)
    with pytest.warns(lab.StatisticsWarning, match="no proof"):
        assert "cannot tell" in str(lab.compare_all(same, method="paired"))


def test_caveats_are_printed():
    scores = errors([0.1, 0.2, 0.3])
    text = str(lab.compare_all(scores, baseline=0, alternative="less"))
    assert "one-sided" in text and "not shown" in text and "cannot tell" not in text
    halves = lab.Design.k_fold(2, n_repeats=5)
    scores = lab.Scores(scores.table, higher_is_better=False, design=halves)
    assert "first fold" in str(lab.compare_all(scores, method="5x2cv"))


def test_failed_and_doubtful_learners_are_named(a, b):
    table = pd.DataFrame({"a": a, "b": b, "broken": np.where(a > 0.875, np.nan, a)})
    scores = lab.Scores(table, higher_is_better=True, test_train_ratio=1 / 9)
    with pytest.warns(lab.StatisticsWarning, match=r"broken \(split 3\)"):
        assert lab.compare_all(scores).table.index.tolist() == [("a", "b")]
    for column, message in ((100 * a, "of c look like percentages"), (a - 0.02, "sign test")):
        scores = lab.Scores({"a": a, "b": b, "c": column}, higher_is_better=True)
        with pytest.warns(lab.StatisticsWarning, match=message):
            lab.compare_all(scores, method="paired")


def test_mcnemar_over_many():
    data = lab.LCD().sample(600, rng=0)
    learners = lab.twins("nearest_neighbor") | {"bayes": lab.studies.NaiveBayes()}
    scores = lab.evaluate(learners, data.X, data.y, cv=ShuffleSplit(1, test_size=0.5), rng=0)
    for pair, pvalue in lab.compare_all(scores, method="mcnemar").table["pvalue"].items():
        assert pvalue == lab.compare(scores, *pair, method="mcnemar").pvalue


def test_too_many_pairs_are_refused():
    with pytest.raises(ValueError, match="Name a baseline"):
        lab.compare_all(errors([0.1] * 1001))
