from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import lcdlab as lab

corrected = partial(lab.corrected_t, test_train_ratio=1 / 9)
PAIRED = [lab.paired_t, corrected]
ALL = [lab.unpaired_t, *PAIRED]


@pytest.mark.parametrize(
    ("test", "expected"),
    [
        (lab.unpaired_t, (-0.010412, 0.046412, 0.199803)),
        (lab.paired_t, (0.007443, 0.028557, 0.003864)),
        (corrected, (0.002661, 0.033339, 0.026274)),
    ],
)
def test_reference_values(test, expected, a, b):
    result = test(a, b)
    assert (result.low, result.high, result.pvalue) == pytest.approx(expected, abs=5e-7)


def test_reference_statistic(a, b):
    assert corrected(a, b).statistic == pytest.approx(2.654668, abs=5e-7)


def test_unpaired_half_width_from_two_cv_half_widths(a, b):
    a, b = (x * width / lab.mean_interval(x).half_width for x, width in ((a, 2.2), (b, 2.1)))
    assert lab.unpaired_t(a, b).half_width == pytest.approx(2.82, abs=0.005)


@pytest.mark.parametrize(("k", "confidence"), [(2, 0.95), (3, 0.5), (10, 0.999), (200, 0.9)])
def test_equal_to_scipy_along_the_last_axis(k, confidence, alternative):
    x, y = np.random.default_rng(k).normal(0.2, 0.03, (2, 4, 5, k))
    longer = np.concatenate([y, 2 * x], axis=-1)
    ours = {"confidence": confidence, "alternative": alternative}
    theirs = {"axis": -1, "alternative": alternative}
    for result, expected in [
        (lab.paired_t(x, y, **ours), stats.ttest_rel(x, y, **theirs)),
        (lab.unpaired_t(x, y, **ours), stats.ttest_ind(x, y, **theirs)),
        (lab.unpaired_t(x, longer, **ours), stats.ttest_ind(x, longer, **theirs)),
        (lab.mean_interval(x, **ours), stats.ttest_1samp(x, 0, **theirs)),
    ]:
        np.testing.assert_allclose(
            (result.low, result.high), expected.confidence_interval(confidence)
        )
        assert np.all(result.df == expected.df)
        if result.method != "mean":
            np.testing.assert_allclose(result.pvalue, expected.pvalue)


@pytest.mark.parametrize("test", ALL)
def test_properties(test, alternative):
    x, y = np.random.default_rng(0).normal(0.5, 0.05, (2, 300, 8))
    result = test(x, y, alternative=alternative)
    assert np.array_equal(result.significant, ~result.covers(0))
    mirror = {"less": "greater", "greater": "less"}.get(alternative, alternative)
    for other in (test(y, x, alternative=mirror), test(1 - x, 1 - y, alternative=mirror)):
        assert other.pvalue == pytest.approx(result.pvalue)
        assert other.low == pytest.approx(-result.high)
    for scale, shift in ((1e-12, 0), (1e9, 0), (1, 1e5)):
        moved = test(scale * x + shift, scale * y + shift, alternative=alternative)
        assert moved.pvalue == pytest.approx(result.pvalue, rel=1e-5)
    assert test(x[7], y[7], alternative=alternative).pvalue == pytest.approx(result[7].pvalue)


@pytest.mark.parametrize("test", PAIRED)
def test_a_against_a(test, a, alternative):
    with pytest.warns(lab.StatisticsWarning, match=r"\[0, 0\] is no proof"):
        result = test(a, 1 - (1 - a / 3 * 3), alternative=alternative)
    assert (result.estimate, result.pvalue, result.statistic) == (0, 1, None)
    assert result.covers(0) and "identical on every split" in str(result)


def test_a_against_a_unpaired(a):
    with pytest.warns(lab.StatisticsWarning, match="identical on every split"):
        assert lab.unpaired_t(a, a).pvalue == 1


@pytest.mark.parametrize("test", PAIRED)
@pytest.mark.parametrize("store", [np.asarray, np.float32, lambda x: np.round(x, 7)])
def test_a_constant_gap_gets_the_sign_test(test, store, a):
    with pytest.warns(lab.StatisticsWarning, match="sign test"):
        result = test(store(a / 1.1), store(a / 1.1 - 1 / 45))
    assert result.pvalue == 2 / 2**10
    assert result.low == result.high == pytest.approx(1 / 45, abs=1e-6)
    assert "sign test" in str(result) and "no spread" in str(result.explain())


@pytest.mark.filterwarnings("ignore::lcdlab.StatisticsWarning")
def test_the_sign_test_counts_only_disjoint_test_sets(a):
    repeated = np.tile(a, 10)
    for ratio in (1 / 9, 0.11, 0.112):
        assert (
            lab.corrected_t(repeated, repeated - 0.02, test_train_ratio=ratio).pvalue == 2 / 2**10
        )
    few = lab.corrected_t(repeated, repeated - 0.02, test_train_ratio=1 / 2)
    assert (few.pvalue, few.low, few.high) == (2 / 2**3, -np.inf, np.inf)
    assert lab.paired_t(a, a - 0.02, alternative="greater").pvalue == 1 / 2**10
    assert lab.paired_t(a, a - 0.02, alternative="less").pvalue == 1
    assert lab.unpaired_t([0.3] * 4, [0.1] * 4).pvalue == 2 / 2**4
    assert lab.mean_interval([0.1] * 3).high == np.inf


def test_rows_without_spread_do_not_disturb_the_others(a, b):
    with pytest.warns(lab.StatisticsWarning, match="1 of 3"):
        result = lab.paired_t(a, np.array([a, b, a - 0.02]))
    assert result.pvalue == pytest.approx([1, 0.003864, 2 / 2**10], abs=5e-7)


@pytest.mark.parametrize("test", PAIRED)
def test_pandas_objects_are_paired_by_label(test, a, b):
    first, second = pd.Series(a), pd.Series(b)
    assert test(first, second[::-1]).pvalue == test(a, b).pvalue
    frames = pd.DataFrame([a, b]), pd.DataFrame([b, a]).iloc[::-1, ::-1]
    assert test(*frames).pvalue == pytest.approx(2 * [test(a, b).pvalue])
    with pytest.raises(ValueError, match="only one side has 0 and 10"):
        test(first, second.set_axis(range(1, 11)))


@pytest.mark.parametrize("test", ALL)
def test_doubtful_and_bad_input(test, a, b):
    for pair in ((100 * a, b), (1 - a, 100 * (1 - b))):
        with pytest.warns(lab.StatisticsWarning, match="percentages"):
            test(*pair)
    for short in ([0.8], 0.8, b[:, None]):
        with pytest.raises(ValueError, match="at least two"):
            test(a, short)
    b[3] = np.nan
    with pytest.raises(ValueError, match="'tree' is nan on split 3"):
        test(a, pd.Series(b, name="tree"))
    with pytest.raises(ValueError, match=r"pass 0\.95"):
        test(a, a, confidence=95)


def test_unequal_lengths_cannot_be_paired(a, b):
    with pytest.raises(ValueError, match="10 scores and b has 9"):
        lab.paired_t(a, b[:9])
