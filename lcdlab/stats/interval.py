"""The interval for one learner's score."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from lcdlab.randomness import Seed
from lcdlab.results import Results, Scores
from lcdlab.results.base import check_kind
from lcdlab.stats.choosing import choose_method
from lcdlab.stats.core.analysis import prepare
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.resampling import Resampling
from lcdlab.stats.core.tails import Tails


def interval(
    results: Results,
    learner: Hashable,
    *,
    method: str | None = None,
    confidence: float = 0.95,
    alternative: str = "two-sided",
    n_resamples: int = 9999,
    rng: Seed = None,
) -> Estimate:
    """One learner's score, with an interval for its true score.

    Parameters
    ----------
    results : Scores, Predictions or Benchmark
        Results whose rows are splits of one data set, examples of one test set, or data sets.
    learner : name
        One of its learners.
    method : str, optional
        For `Scores`, the default is "cautious": the t interval with an allowance for shared data,
        and a floor under its variance. "corrected" is Nadeau and Bengio's, "mean" the plain t
        interval, and "wald" takes the error rate on one k-fold. The default is "cautious_halves"
        on `PairedHalves`, "cautious_nested" on `NestedIntervalKFold`, and "wilson" on one holdout
        split. Splits in time order are as in `compare`. The ends stop at a known metric's limits.
        For `Predictions`, the default is the first that fits of "wilson" (a share, such as error
        or recall), "jackknife" (nearly anything) and "bootstrap" (a median, say). There are also
        "mean" (any mean over examples) and "delong" (ROC AUC). Where "wilson" fits, so do "exact"
        and "normal", as in `error_interval`. Examples in time order get "diebold_mariano", and a
        judge's marks with some checked get "prediction_powered".
        For a `Benchmark`, "wilcoxon" (the default) gives the typical score, and "sign" the median.
    confidence : float, default 0.95
        How often intervals made in this way are meant to hold the truth.
    alternative : {"two-sided", "less", "greater"}, default "two-sided"
        "less" gives an upper bound alone, and "greater" a lower bound.
    n_resamples : int, default 9999
        For the bootstrap, up to a million.
    rng : int or numpy.random.Generator, optional
        Its seed. One seed gives one result.

    Returns
    -------
    Estimate
        Its `target` says what the interval is for, and `explain` shows the working.

    Notes
    -----
    The learner must not have been picked for its score here, or the interval is too hopeful. Two
    intervals can overlap although the difference is clear: to compare, use `compare`.

    References
    ----------
    Each method's class names its source, as in ``help(result.procedure)``. The defaults are a
    cautious form of Nadeau and Bengio's corrected t interval [1]_, Wilson's [2]_, a padded form of
    Tukey's jackknife, Efron's percentile bootstrap [3]_ and the interval of Hodges and Lehmann.

    .. [1] The R package mlr3inferr, ``mlr_measures_ci.cor_t``.
    .. [2] SciPy, ``scipy.stats.binomtest`` and its result's ``proportion_ci``.
    .. [3] SciPy, ``scipy.stats.bootstrap``.

    Examples
    --------
    >>> import lcdlab as lab
    >>> results = lab.Predictions([1] * 40, {"tree": [0] * 12 + [1] * 28})
    >>> lab.interval(results, "tree")
    On this test set the error rate of tree is 30.0%; at 95% confidence its true error rate is
    between 18.1% and 45.4% (Wilson interval).
    >>> table = {"svm": [0.10, 0.12, 0.09, 0.11, 0.13]}
    >>> scores = lab.Scores(table, higher_is_better=False, design=lab.Design.k_fold(5))
    >>> lab.interval(scores, "svm")
    The estimated score of svm is 0.110; at 95% confidence its expected score at this training
    size is between 0.055 and 0.165 (cautious t interval).
    """
    check_kind(results)
    tails = Tails(confidence, alternative)
    chosen = choose_method(results, method, [learner]).using(Resampling(n_resamples, rng))
    analysis = prepare(results, chosen, [learner])
    analysis.note(*analysis.out_of_reach(tails))
    result = analysis.labelled(chosen.interval(analysis.values[0], analysis.layout, tails))
    if isinstance(results, Scores) and not result.is_estimate_only:
        limits = analysis.layout.scale.limits
        low, high = tails.bounds(result.low, result.high, limits)
        result = replace(result, estimate=np.clip(result.estimate, *limits), low=low, high=high)
    return result
