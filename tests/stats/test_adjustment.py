import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.multitest import multipletests

import lcdlab as lab

THEIR_NAMES = {"holm": "holm", "bonferroni": "bonferroni", "sidak": "sidak", "fdr": "fdr_bh"}


@pytest.mark.parametrize("method", THEIR_NAMES)
def test_equal_to_statsmodels_with_ties_along_the_last_axis(method):
    pvalues = (np.random.default_rng(0).random((4, 12)) ** 4).round(2) * 0.99
    pvalues[0, 0] = 1e-300
    expected = [multipletests(row, method=THEIR_NAMES[method])[1] for row in pvalues]
    np.testing.assert_allclose(lab.adjust_pvalues(pvalues, method=method), expected)


@pytest.mark.parametrize("method", THEIR_NAMES)
def test_nan_stays_nan_and_still_counts(method):
    adjusted = lab.adjust_pvalues([0.01, np.nan, 0.04], method=method)
    assert np.isnan(adjusted[1])
    assert adjusted[[0, 2]] == pytest.approx(
        lab.adjust_pvalues([0.01, 1, 0.04], method=method)[::2]
    )
    assert adjusted[0] == pytest.approx(0.03, abs=4e-4)
    assert lab.adjust_pvalues([], method=method).shape == (0,)


def test_unequal_shares():
    pvalues = pd.Series([0.03, 0.004, 0.0], ["x", "y", "z"])
    for shares in ([0.8, 0.2, 0], [0.04, 0.01, 0], pd.Series({"z": 0, "y": 1, "x": 4})):
        adjusted = lab.adjust_pvalues(pvalues, method="bonferroni", shares=shares)
        assert adjusted.to_dict() == pytest.approx({"x": 0.0375, "y": 0.02, "z": 1})


@pytest.mark.parametrize(
    ("pvalues", "options", "message"),
    [
        (pd.DataFrame({"p": [0.01, 0.04]}), {}, "Pass the column"),
        ([0.1, 5], {}, "one is 5"),
        ([0.1], {"method": "bh"}, "'fdr'"),
        ([0.1], {"shares": [1]}, "bonferroni"),
        ([0.1, 0.2], {"method": "bonferroni", "shares": [1]}, "each of the 2"),
        ([0.1, 0.2], {"method": "bonferroni", "shares": [2, -1]}, "0 or more"),
    ],
)
def test_bad_input_is_named(pvalues, options, message):
    with pytest.raises(ValueError, match=message):
        lab.adjust_pvalues(pvalues, **options)
