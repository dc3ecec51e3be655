import itertools

import numpy as np
import pandas as pd
import pytest
import scikit_posthocs
from scipy import stats

import lcdlab as lab
from lcdlab.checks import warnings_silenced

METHODS = pytest.mark.parametrize("method", ["wilcoxon", "sign"])


def benchmark(table, higher_is_better=True):
    return lab.Benchmark(table, higher_is_better=higher_is_better)


def pair(differences):
    """Scores whose differences, in hundredths, carry the noise of floating point."""
    b = np.random.default_rng(0).integers(50, 80, len(differences))
    return benchmark({"a": (b + np.array(differences)) / 100, "b": b / 100})


def random_table(n, k, seed=0):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(rng.random((n, 1)) + rng.normal(0.02 * np.arange(k), 0.05, (n, k)))


@pytest.mark.parametrize("n", [7, 50, 51, 300])
def test_wilcoxon_agrees_with_scipy(n, alternative):
    table = random_table(n, 2)
    ours = lab.compare(benchmark(table), 0, 1, alternative=alternative)
    theirs = stats.wilcoxon(table[0], table[1], alternative=alternative)
    assert ours.pvalue == pytest.approx(theirs.pvalue)


def test_ties_and_zeros_survive_rounding_noise(alternative):
    few = np.array([1, 1, -1, 2, 2, -2, 0, 0, 3, 3, 1, 5])
    noisy = pair(few).table
    assert len(set(np.abs(noisy["a"] - noisy["b"]))) > len(set(np.abs(few)))
    ranks = stats.rankdata(np.abs(few))[few != 0]
    sums = np.array(list(itertools.product([0, 1], repeat=len(ranks)))) @ ranks
    plus = ranks[few[few != 0] > 0].sum()
    tails = {"less": np.mean(sums <= plus), "greater": np.mean(sums >= plus)}
    result = lab.compare(pair(few), "a", "b", alternative=alternative)
    assert result.pvalue == pytest.approx(tails.get(alternative, 2 * min(tails.values())))
    assert [result.terms[name] for name in ("wins", "ties", "losses")] == [8, 2, 2]

    many = np.random.default_rng(1).integers(-4, 6, 120)
    theirs = stats.wilcoxon(many, zero_method="pratt", alternative=alternative)
    ours = lab.compare(pair(many), "a", "b", alternative=alternative)
    assert ours.pvalue == pytest.approx(theirs.pvalue)


def test_the_sign_test_and_the_median_agree_with_scipy(alternative):
    result = lab.compare(
        pair([1] * 9 + [0] * 3 + [-2] * 2), "a", "b", method="sign", alternative=alternative
    )
    assert result.pvalue == pytest.approx(stats.binomtest(9, 11, alternative=alternative).pvalue)
    table = random_table(24, 1)
    ours = lab.interval(benchmark(table), 0, method="sign", alternative=alternative)
    theirs = stats.quantile_test(table[0], alternative=alternative).confidence_interval()
    assert (ours.low, ours.estimate, ours.high) == pytest.approx(
        (theirs.low, table[0].median(), theirs.high)
    )


@pytest.mark.parametrize("n", [6, 9, 20, 70])
def test_the_interval_holds_just_the_values_that_scipy_would_not_reject(n):
    table = random_table(n, 2)
    differences = (table[0] - table[1]).to_numpy()
    alone = lab.interval(benchmark({"d": differences}), "d")
    result = lab.compare(benchmark(table), 0, 1)
    assert (alone.low, alone.high) == pytest.approx((result.low, result.high))
    averages = [(x + y) / 2 for x, y in itertools.combinations_with_replacement(differences, 2)]
    assert result.estimate == pytest.approx(np.median(averages))
    shifts = [end + step for end in (result.low, result.high) for step in (-1e-9, 1e-9)]
    rejected = [stats.wilcoxon(differences - shift).pvalue <= 0.05 for shift in shifts]
    assert rejected == [True, False, False, True]


@METHODS
def test_interval_p_value_and_winner_agree_whatever_the_ties(method, alternative):
    rng, decided = np.random.default_rng(0), 0
    for _ in range(50):
        n = rng.integers(1, 70)
        differences = rng.choice([-1, 1]) * rng.integers(-1, 4, n) * (rng.random(n) < rng.random())
        with warnings_silenced():
            result = lab.compare(
                pair(differences), "a", "b", method=method, alternative=alternative
            )
        assert result.significant == (result.winner is not None)
        assert (result.low >= 0 or result.high <= 0) if result.significant else result.covers(0)
        assert result.low <= result.estimate <= result.high
        assert result.winner in (None, "a" if differences.sum() > 0 else "b")
        assert "e-308" not in repr(result.explain()) and "(-308)" not in repr(result.explain())
        decided += result.significant
    assert 0 < decided < 50


@METHODS
def test_a_winner_among_mostly_ties_is_named_everywhere(method):
    results = pair([0] * 30 + [1, 2, 3, 1, 2, 3, 4, 5])
    result = lab.compare(results, "a", "b", method=method, margin=0.02)
    assert (result.pvalue, result.winner, result.practical) == (2 / 2**8, "a", "equivalent")
    assert lab.compare_all(results, method=method).table["winner"].tolist() == ["a"]
    assert lab.best_set(results, method=method).winner == "a"


@METHODS
def test_errors_in_place_of_accuracies_change_no_verdict(method):
    table = random_table(25, 4)
    up, down = benchmark(table), benchmark(1 - table, higher_is_better=False)
    same = ["wins", "ties", "losses", "adjusted", "winner"]
    pd.testing.assert_frame_equal(
        *(lab.compare_all(r, method=method).table[same] for r in (up, down))
    )
    assert (
        lab.best_set(up, method=method).candidates == lab.best_set(down, method=method).candidates
    )
    assert 0 not in lab.best_set(up, method=method).candidates
    assert lab.friedman(up).mean_ranks.equals(lab.friedman(down).mean_ranks)


@METHODS
@pytest.mark.parametrize("n", [7, 53])
def test_at_half_confidence_a_bound_is_next_to_the_estimate(method, n):
    results = benchmark(random_table(n, 2))
    result = lab.compare(results, 0, 1, method=method, confidence=0.5, alternative="less")
    assert result.estimate <= result.high < result.estimate + 0.05
    lab.interval(results, 0, method=method)
    assert results.table.equals(random_table(n, 2))


def test_an_end_that_is_on_the_margin_is_not_beyond_it():
    results = benchmark({"a": [0.81] * 9 + [0.82], "b": [0.80] * 10})
    assert 0.81 - 0.80 > 0.01
    result = lab.compare(results, "a", "b", margin=0.01)
    assert (result.low, result.practical) == (0.01, "undecided")


def test_holm_agrees_with_scikit_posthocs():
    table = random_table(20, 4)
    long = table.melt(var_name="learner", value_name="score")
    theirs = scikit_posthocs.posthoc_wilcoxon(long, "score", "learner", p_adjust="holm")
    ours = lab.compare_all(benchmark(table)).table["adjusted"]
    assert ours.tolist() == pytest.approx([theirs.loc[a, b] for a, b in ours.index])


def test_friedman_agrees_with_scipy_and_nemenyi_with_scikit_posthocs():
    table = random_table(14, 4).round(1)
    noisy = table.assign(**{"sum": table[3] + 0.1 + 0.2 - 0.3}).drop(columns=3)
    result, theirs = lab.friedman(benchmark(noisy)), stats.friedmanchisquare(*table.to_numpy().T)
    assert (result.statistic, result.pvalue) == pytest.approx(tuple(theirs))
    # Iman and Davenport's F is that of a two-way analysis of variance on the ranks.
    ranks = table.rank(axis=1)
    between, residual = 14 * ranks.mean().var(), ((ranks - ranks.mean()) ** 2).sum().sum() / 39
    assert result.f_pvalue == pytest.approx(stats.f.sf(between / residual, 3, 39))
    assert round(result.critical_difference, 2) == 1.25

    pvalue = scikit_posthocs.posthoc_nemenyi_friedman(table).loc[0, 3]
    at_that_level = lab.friedman(benchmark(table), confidence=1 - pvalue)
    gap = at_that_level.mean_ranks[0] - at_that_level.mean_ranks[3]
    assert at_that_level.critical_difference == pytest.approx(gap, rel=1e-5)


def test_a_third_learner_moves_the_mean_ranks_and_not_the_pairs_test():
    table = random_table(20, 2)
    more = table.assign(between=np.where(table[0] < table[1], table.mean(axis=1), -1))
    gaps = [np.ptp(lab.friedman(benchmark(t)).mean_ranks[[0, 1]].to_numpy()) for t in (table, more)]
    assert gaps[0] < gaps[1]
    assert len({lab.compare_all(benchmark(t)).table["pvalue"].iloc[0] for t in (table, more)}) == 1


@METHODS
def test_identical_learners(method):
    a = np.linspace(0.5, 0.9, 12)
    results = benchmark({"a": a, "b": a + 0.1 + 0.2 - 0.3})
    result = lab.compare(results, "a", "b", method=method, margin=0.01)
    with pytest.warns(lab.StatisticsWarning, match="no proof"):
        best, overall = lab.best_set(results, method=method), lab.friedman(results)
        pairs = lab.compare_all(results, method=method)
    assert (result.pvalue, result.winner, result.practical) == (1, None, "equivalent")
    assert "wins 0, ties 12 and loses 0" in repr(result)
    assert best.candidates == ["a", "b"] and (overall.statistic, overall.pvalue) == (0, 1)
    assert all("identical" in repr(each.explain()) for each in (best, pairs))


@METHODS
@pytest.mark.parametrize("n", [8, 60])
def test_ranks_need_no_spread(method, n):
    result = lab.compare(pair([2] * n), "a", "b", method=method, margin=0.01)
    assert result.pvalue == pytest.approx(2 / 2**n, abs=0)
    assert (result.low, result.high, result.winner, result.practical) == (0.02, 0.02, "a", "better")


def test_perfect_agreement_is_no_rarer_than_luck_allows():
    result = lab.friedman(benchmark({"a": [3] * 4, "b": [2] * 4, "c": [1] * 4}))
    assert result.f_pvalue == pytest.approx(1 / 6**3)
    assert lab.friedman(pair([1] * 7 + [0, -1])).pvalue == pytest.approx(2 * 9 / 2**8)


@METHODS
def test_a_cycle_of_wins_does_not_empty_the_best_set(method):
    # Each of a, b and c beats the next on two thirds of the data sets.
    circle = np.tile([[3, 2, 1], [1, 3, 2], [2, 1, 3]], (200, 1))
    if method == "wilcoxon":  # It weighs the large losses too, so it needs a circle of five.
        circle = np.tile([np.roll(np.arange(5, 0, -1), shift) for shift in range(5)], (40, 1))
    table = pd.DataFrame(circle).assign(poor=-np.arange(len(circle)))
    results, members = benchmark(table), list(range(circle.shape[1]))
    winners = lab.compare_all(results, method=method).table["winner"]
    assert all(winners[i, i + 1] == i for i in members[:-1]) and winners[0, members[-1]] != 0
    best = lab.best_set(results, method=method)
    assert best.candidates == list(best.in_a_cycle) == members and "circle" in repr(best)
    assert (best.table["behind_at_most"] > 0).all()
    assert lab.best_set(benchmark(table.assign(top=9)), method=method).winner == "top"


@METHODS
def test_too_few_data_sets_are_named_in_every_verdict(method):
    three = benchmark(random_table(5, 3) + np.arange(3))
    verbs = [
        lambda: lab.compare(three, 0, 1, method=method),
        lambda: lab.compare(pair([0] * 20 + [1, 2, 3]), "a", "b", method=method),
        lambda: lab.interval(three, 0, method=method),
        lambda: lab.compare_all(three, method=method),
        lambda: lab.best_set(three, method=method),
        lambda: lab.friedman(pair([1, 2, 3, 4])),
    ]
    for verb in verbs:
        with pytest.warns(lab.StatisticsWarning, match="significant"):
            assert "too few data sets" in verb().explain().conclusion
    six = benchmark(random_table(6, 3) + np.arange(3))
    assert lab.compare(six, 0, 1, method=method).winner == 1
    assert lab.compare_all(six, method=method, correction="fdr").table["winner"].notna().all()


def test_missing_results_are_named():
    table = random_table(12, 3).rename(index=lambda row: f"set{row}")
    table.loc["set4", 2] = np.nan
    results = benchmark(table)
    for verb in (lab.compare_all, lab.best_set, lab.friedman):
        with pytest.warns(lab.StatisticsWarning, match=r"2 \(data set set4\)"):
            assert "2 (data set set4)" in repr(verb(results))
    for verb in (
        lambda: lab.compare(results, 0, 2),
        lambda: lab.interval(results, 2),
        lambda: lab.compare_all(results, baseline=2),
        lambda: lab.posterior(results, 0, 2, margin=0.1),
    ):
        with pytest.raises(ValueError, match="no result on data set set4"):
            verb()
    assert lab.compare(results, 0, 1).terms["n"] == 12


def test_what_does_not_fit_is_refused_or_doubted():
    table = random_table(10, 2) / 2
    with pytest.raises(ValueError, match=r"not for a Benchmark.*'wilcoxon' or 'sign'"):
        lab.compare(benchmark(table), 0, 1, method="corrected")
    with pytest.raises(ValueError, match=r"at most 5,000 data sets.*use 'sign'"):
        lab.compare(benchmark(random_table(5001, 2)), 0, 1)
    with pytest.raises(TypeError, match="takes a Benchmark"):
        lab.friedman(table)
    table.loc[3] = [71.2, 68.0]
    with pytest.warns(lab.StatisticsWarning, match=r"71.2 on data set 3.*'sign'"):
        lab.compare(benchmark(table), 0, 1)


@pytest.mark.parametrize("method", ["sign", "wilcoxon"])
def test_an_end_that_ties_put_at_zero_includes_zero(method):
    gaps = np.r_[np.zeros(20), np.arange(1, 11) / 100]
    results = lab.Benchmark({"a": 0.5 + gaps, "b": np.full(30, 0.5)}, higher_is_better=True)
    ahead, behind = (lab.compare(results, *pair, method=method) for pair in ("ab", "ba"))
    assert ahead.low == behind.high == 0 and ahead.winner == behind.winner == "a"
    assert ahead.covers(0) and behind.covers(0)
    assert all("a can be ahead where the two differ" in r.sentence for r in (ahead, behind))
    assert lab.best_set(results, method=method).winner == "a"
    for drawn in (ahead, lab.compare_all(results, method=method).table):
        ax = lab.plots.intervals(drawn, truth=0)
        assert "miss" not in [text.get_text() for text in ax.get_legend().get_texts()]
