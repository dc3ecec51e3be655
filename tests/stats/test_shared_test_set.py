import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar as their_mcnemar

import lcdlab as lab

N = 30
ONLY_A, ONLY_B = np.array([(a, b) for a in range(N + 1) for b in range(N + 1 - a)]).T


def test_reference_value():
    result = lab.mcnemar(3, 12)
    assert result.pvalue == pytest.approx(0.035156, abs=5e-7)
    assert result.low is None and result.high is None


def test_no_disagreements_are_no_evidence(alternative):
    result = lab.mcnemar(0, 0, n=100, alternative=alternative)
    assert result.pvalue == 1 and result.low < 0 < result.high


def test_pvalues_equal_statsmodels_and_scipy():
    expected = [their_mcnemar([[0, a], [b, 0]]).pvalue for a, b in zip(ONLY_A, ONLY_B, strict=True)]
    assert lab.mcnemar(ONLY_A, ONLY_B).pvalue == pytest.approx(expected)
    for side in ("less", "greater"):
        expected = stats.binomtest(3, 15, alternative=side).pvalue
        assert lab.mcnemar(3, 12, alternative=side).pvalue == pytest.approx(expected)


def test_the_interval_never_contradicts_the_test(alternative):
    result = lab.mcnemar(ONLY_A, ONLY_B, n=N, alternative=alternative)
    assert np.array_equal(result.significant, ~result.covers(0))
    assert result.covers(result.estimate).all()


def test_coverage_by_enumeration():
    result = lab.mcnemar(ONLY_A, ONLY_B, n=N)
    tables = np.column_stack([ONLY_A, ONLY_B, N - ONLY_A - ONLY_B])
    for chances in np.random.default_rng(0).dirichlet([0.5, 0.5, 1], 200):
        covered = result.covers(chances[0] - chances[1])
        assert stats.multinomial(N, chances).pmf(tables[covered]).sum() >= 0.95


@pytest.mark.parametrize(("a", "b", "n"), [(3, 12, 100), (12, 3, 100), (40, 0, 50), (1, 0, 1000)])
def test_the_lower_limit_is_the_melded_quantile(a, b, n):
    rng, draws, m = np.random.default_rng(0), 200_000, a + b
    low = lab.mcnemar(a, b, n=n).low
    rate = rng.beta(m, n - m + 1, draws) if low > 0 else rng.beta(m + 1, n - m, draws)
    below = np.mean(rate * (2 * rng.beta(a, b + 1, draws) - 1) < low)
    assert below == pytest.approx(0.025, abs=4 * np.sqrt(0.025 * 0.975 / draws))


def test_large_counts_approach_the_normal_interval():
    result = lab.mcnemar(5000, 4000, n=100_000)
    margin = 1.96 * np.sqrt((0.09 - 0.01**2) / 100_000)
    assert (result.low, result.high) == pytest.approx((0.01 - margin, 0.01 + margin), abs=3e-5)


def test_more_disagreements_than_examples_are_refused():
    with pytest.raises(ValueError, match="15, more than n = 10"):
        lab.mcnemar(3, 12, n=10)
