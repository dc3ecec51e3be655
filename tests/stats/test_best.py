import numpy as np
import pytest
from scipy import stats

import lcdlab as lab


def errors(means, seed=0):
    rng = np.random.default_rng(seed)
    table = rng.normal(means, 0.01, (10, len(means))) + rng.normal(0, 0.02, (10, 1))
    return lab.Scores(table, higher_is_better=False, test_train_ratio=1 / 9)


@pytest.mark.parametrize("seed", range(5))
def test_equals_the_rule_written_out_with_scipy(seed):
    scores = errors(np.linspace(0.2, 0.23, 6), seed)
    x, level = scores.table, 0.05 / 5

    def excess(j, b):
        return stats.ttest_rel(x[j], x[b], alternative="less").confidence_interval(1 - level).high

    def beats(rival, i):
        return stats.ttest_rel(x[rival], x[i], alternative="less").pvalue < level

    kept = [i for i in x if not any(beats(rival, i) for rival in x if rival != i)]
    result = lab.best_set(scores, method="paired")
    assert sorted(result.candidates) == kept
    for j in x:
        bound = max([0, *(excess(j, b) for b in kept if b != j)])
        assert result.table.loc[j, "behind_at_most"] == pytest.approx(bound)
    accuracy = lab.Scores(1 - x, higher_is_better=True)
    assert lab.best_set(accuracy, method="paired").candidates == result.candidates


@pytest.mark.parametrize("m", [3, 11])
def test_the_true_best_is_kept_when_it_barely_leads(m):
    means, trials = np.array([0.2] + (m - 1) * [0.2001]), 400
    lost = sum(
        0 not in lab.best_set(errors(means, seed), method="paired").candidates
        for seed in range(trials)
    )
    assert stats.binomtest(lost, trials, 0.05, alternative="greater").pvalue > 0.001


def test_verdicts():
    clear = lab.best_set(errors([0.3, 0.1, 0.3]))
    assert clear.winner == 1 and "1 is the best" in clear.verdict
    assert clear.table["behind_at_most"].iloc[0] == 0
    some = lab.best_set(errors([0.1, 0.1, 0.5]), confidence=0.9999)
    assert some.winner is None and "cannot tell which. The other one is ruled out" in some.verdict
    assert "any of the 2" in lab.best_set(errors([0.1, 0.1]), confidence=0.9999).verdict


def test_identical_learners_count_once():
    scores = errors([0.1, 0.11, 0.2])
    copies = lab.Scores(scores.table.to_numpy()[:, np.arange(90) % 3], higher_is_better=False)
    few, many = (lab.best_set(s, method="paired") for s in (scores, copies))
    assert many.table.loc[few.table.index].equals(few.table)
    assert len(many.candidates) == 30 * len(few.candidates)


def test_no_spread(a):
    with pytest.warns(lab.StatisticsWarning, match="no proof"):
        same = lab.best_set(lab.Scores({"x": a, "y": a}, higher_is_better=True), method="paired")
    assert same.winner is None and same.no_spread == ("x", "y")
    for k, candidates, bound in ((10, ["x"], 0.02), (4, ["x", "y"], np.inf)):
        scores = lab.Scores({"x": a[:k], "y": a[:k] - 0.02}, higher_is_better=True)
        with pytest.warns(lab.StatisticsWarning, match="sign test"):
            result = lab.best_set(scores, method="paired")
        assert result.candidates == candidates and "y" in result.no_spread
        assert result.table.loc["y", "behind_at_most"] == pytest.approx(bound)


def test_refusals():
    with pytest.raises(ValueError, match="'5x2cv' gives no bounds"):
        lab.best_set(errors([0.1, 0.2]), method="5x2cv")
    with pytest.raises(ValueError, match="two or more learners"):
        lab.best_set(errors([0.1]))
    with pytest.raises(ValueError, match="up to 5,000"):
        lab.best_set(errors([0.1] * 5001))
