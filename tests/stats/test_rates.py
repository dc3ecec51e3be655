import numpy as np
import pytest
from scipy import stats
from statsmodels.stats import proportion

import lcdlab as lab


@pytest.mark.parametrize(
    ("n_errors", "options", "expected"),
    [
        (12, {"method": "normal"}, (0.157987, 0.442013)),
        (12, {}, (0.180748, 0.454300)),
        (12, {"method": "exact"}, (0.165627, 0.465316)),
        (12, {"method": "normal", "alternative": "less"}, (0, 0.419181)),
        (0, {}, (0, 0.087622)),
    ],
)
def test_reference_intervals(n_errors, options, expected):
    result = lab.error_interval(n_errors, 40, **options)
    assert (result.low, result.high) == pytest.approx(expected, abs=5e-7)


@pytest.mark.parametrize("method", ["wilson", "exact"])
@pytest.mark.parametrize(("n", "confidence"), [(1, 0.95), (17, 0.6), (40, 0.999)])
def test_equal_to_scipy_at_every_count(method, n, confidence, alternative):
    options = {"method": method, "confidence": confidence, "alternative": alternative}
    result = lab.error_interval(np.arange(n + 1), n, **options)
    for r in range(n + 1):
        expected = stats.binomtest(r, n, alternative=alternative).proportion_ci(confidence, method)
        assert (result.low[r], result.high[r]) == pytest.approx(expected, abs=1e-9)
    assert (result.low[0], result.high[-1]) == (0, 1)


def test_the_normal_interval_equals_statsmodels_and_warns_of_few_errors():
    with pytest.warns(lab.StatisticsWarning, match="0 errors in 40.*wilson"):
        result = lab.error_interval(np.arange(41), 40, method="normal", confidence=0.9)
    low, high = proportion.proportion_confint(np.arange(41), 40, alpha=0.1)
    assert result.low == pytest.approx(low) and result.high == pytest.approx(high)
    assert "deserves no trust" in str(result[0])


def test_two_hypotheses_reference():
    result = lab.two_hypotheses(30, 100, 20, 100)
    assert (result.stderr, result.statistic) == pytest.approx((0.060828, 1.643990), abs=5e-7)


def test_two_hypotheses_equals_statsmodels(alternative):
    counts = (31, 120, 44, 250)
    result = lab.two_hypotheses(*counts, alternative=alternative)
    side = {"less": "smaller", "greater": "larger"}.get(alternative, alternative)
    expected = proportion.test_proportions_2indep(*counts, method="wald", alternative=side)
    assert result.pvalue == pytest.approx(expected.pvalue)
    alpha = 0.05 if alternative == "two-sided" else 0.1
    low, high = proportion.confint_proportions_2indep(*counts, method="wald", alpha=alpha)
    assert result.low == pytest.approx(-1 if alternative == "less" else low)
    assert result.high == pytest.approx(1 if alternative == "greater" else high)


@pytest.mark.parametrize(("r1", "r2"), [(0, 0), (0, 8), (8, 0), (8, 8)])
def test_two_hypotheses_without_a_standard_error(r1, r2):
    with pytest.warns(lab.StatisticsWarning):
        result = lab.two_hypotheses(r1, 8, r2, 8)
    assert result.pvalue == pytest.approx(stats.fisher_exact([[r1, 8 - r1], [r2, 8 - r2]]).pvalue)
    expected = proportion.confint_proportions_2indep(r1, 8, r2, 8, method="newcomb")
    assert (result.low, result.high) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((12, 40), {"confidence": 95}, "pass 0.95"),
        ((12, 40), {"confidence": 1}, "strictly"),
        ((12, 40), {"method": "wald"}, "'normal', 'wilson', 'exact'"),
        ((12, 40), {"alternative": "upper"}, "'less'"),
        ((0.3, 40), {}, "Multiply a rate"),
        ((40, 12), {}, "comes first"),
        ((-1, 40), {}, "count"),
        ((np.nan, 40), {}, "count"),
        ((1, np.inf), {}, "count"),
        ((0, 0), {}, "at least 1"),
        (("12", 40), {}, "numbers"),
        (([1, 2], [40, 40, 40]), {}, "do not match"),
    ],
)
def test_bad_input_is_named(arguments, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        lab.error_interval(*arguments, **options)


def test_a_tiny_extreme_table_does_not_contradict_itself():
    with pytest.warns(lab.StatisticsWarning):
        result = lab.two_hypotheses(0, 3, 3, 3)
    assert result.pvalue == pytest.approx(0.1) and result.covers(0)


def test_alpha_given_as_confidence_warns():
    with pytest.warns(lab.StatisticsWarning, match=r"pass 0\.95"):
        lab.error_interval(12, 40, confidence=0.05)
