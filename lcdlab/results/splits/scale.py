"""What a table of fold scores is measured in: the metric's limits, and the size of one example."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lcdlab.metrics.names import name_of

Limits = tuple[float, float]

ANYTHING, SHARE, LOSS, FIT = (-np.inf, np.inf), (0.0, 1.0), (0.0, np.inf), (-np.inf, 1.0)
# Names as scikit-learn, Weka, caret, tidymodels, mlr3 and PyCaret spell them, in lower case.
COUNTS = r"acc|accuracy|error_rate|percent_(in)?correct|classif_(acc|ce)|f1_micro|top_\d+_accuracy"
BALANCED = r"balanced_accuracy|bal_accuracy|classif_bacc"
OF_PROBABILITIES = r"(mn_|classif_)?log_?loss|brier(_score|_class)?"
LIMITS = {
    f"{COUNTS}|{BALANCED}|(classif_)?auc|roc|area_under_(roc|prc)|f_meas(ure)?|prec": SHARE,
    r"(precision|recall|f1|jaccard|roc_auc)(_[a-z]+)*|sens(itivity)?|spec(ificity)?": SHARE,
    r"(top_k_accuracy|(rand|homogeneity|completeness|v_measure|fowlkes_mallows)_score)": SHARE,
    r"normalized_mutual_info_score|rsq|rsquared": SHARE,
    r"kappa|kappa_statistic|kap|mcc|adjusted_rand_score": (-1.0, 1.0),
    r"r2|regr_rsq|explained_variance|d2_\w+|adjusted_mutual_info_score": FIT,
    f"{OF_PROBABILITIES}|(regr_)?(r?msl?e|map?e)|mutual_info_score": LOSS,
    r"\w+_(error|deviance|likelihood_ratio)": LOSS,
}
LARGEST_TEST_SET = 10_000
ROUNDING = 1e-6  # Weka's files keep six decimals.


@dataclass(frozen=True, kw_only=True)
class Scale:
    """The units of some scores, as far as their name and their values show.

    Attributes
    ----------
    limits : (float, float)
        What the metric cannot pass. For an unknown name, only counts have one: a perfect score.
    ends : (float, float)
        The limits, or for an unknown name a guess at them from the values.
    chance : float or None
        The score of a learner that never predicts the rare class, if that is not the lower end.
    unit : float
        What one mistake is worth on a test set of one: 1, or 100 for percent. It is 0 for a
        metric in the user's own units, such as a squared error.
    counts : bool
        Whether each score is the share of the test examples that were right, or wrong.
    test_size : float or None
        The examples in a test set, as recorded, or else the fewest that could give these scores.
    """

    limits: Limits = ANYTHING
    ends: Limits = ANYTHING
    chance: float | None = None
    unit: float = 0.0
    counts: bool = False
    test_size: float | None = None


def scale_of(
    values: np.ndarray, metric: str, higher_is_better: bool, test_sizes: Sequence[int] | None
) -> Scale:
    """Of a table of scores. With no values, the metric's name alone decides."""
    values = values[np.isfinite(values)]
    name = re.sub(r"[^a-z0-9]+", "_", metric.lower()).strip("_").removeprefix("neg_")
    size = float(np.mean(test_sizes)) if test_sizes else None
    limits = _limits_by_name(metric, name, values)
    if limits is None:
        return _guessed(values, higher_is_better, size)
    unit = limits[1] if np.isfinite(limits).all() else 0.0
    if re.fullmatch(OF_PROBABILITIES, name):
        unit = 1.0
    counts = bool(re.fullmatch(COUNTS, name))
    if counts and size is None:
        size = fewest_examples(values / unit)
    chance = unit / 2 if re.fullmatch(BALANCED, name) else None
    return Scale(
        limits=limits, ends=limits, chance=chance, unit=unit, counts=counts, test_size=size
    )


def _limits_by_name(metric: str, name: str, values: np.ndarray) -> Limits | None:
    """In the values' own sign and units. None if the name is unknown, or they contradict it."""
    limits = name_of(metric).limits
    if limits == ANYTHING:
        limits = next((ends for names, ends in LIMITS.items() if re.fullmatch(names, name)), limits)
    if metric.startswith("neg_"):
        limits = (-limits[1], -limits[0])
    says_percent = "%" in metric or name.startswith("percent")
    if limits[1] == 1 and (says_percent or not _within(values, limits)):
        limits = (100 * limits[0], 100.0)
    return limits if limits != ANYTHING and _within(values, limits) else None


def _guessed(values: np.ndarray, higher_is_better: bool, size: float | None) -> Scale:
    unit = 1.0 if _within(values, SHARE) else 100.0
    if _within(values, (0, unit)):
        if fewest := fewest_examples(values / unit):
            # It may be a share of only some of the test examples, as recall is.
            size = min(size, fewest + 1) if size else fewest
            limits = (-np.inf, unit) if higher_is_better else LOSS  # Nothing beats a perfect score.
            return Scale(limits=limits, ends=(0, unit), unit=unit, counts=True, test_size=size)
        if higher_is_better:
            return Scale(ends=(0, unit), unit=unit, test_size=size)
    guesses = (LOSS, (-np.inf, 0.0), FIT if higher_is_better else ANYTHING, ANYTHING)
    return Scale(ends=next(ends for ends in guesses if _within(values, ends)), test_size=size)


def fewest_examples(shares: np.ndarray) -> int | None:
    """The least m such that each share is a whole number out of m or m + 1, as folds differ."""
    sizes = np.arange(1, LARGEST_TEST_SET + 1)
    for share in np.unique(np.abs(shares)):
        counts = share * np.stack([sizes, sizes + 1])
        sizes = sizes[(np.abs(counts - counts.round()) <= ROUNDING * counts).any(axis=0)]
        if not len(sizes):
            return None
    return int(sizes[0])


def _within(values: np.ndarray, limits: Limits) -> bool:
    slack = 1e-9  # A mean of ones can come to a little over one.
    return bool(((limits[0] - slack <= values) & (values <= limits[1] + slack)).all())
