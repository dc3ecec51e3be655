"""Comparing two learners."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from lcdlab.randomness import Seed
from lcdlab.results import Results
from lcdlab.results.base import check_kind
from lcdlab.stats.choosing import choose_method
from lcdlab.stats.core.analysis import prepare
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.margins import against_margin, check_margin
from lcdlab.stats.core.resampling import Resampling
from lcdlab.stats.core.tails import Tails


def compare(
    results: Results,
    a: Hashable,
    b: Hashable,
    *,
    method: str | None = None,
    confidence: float = 0.95,
    alternative: str = "two-sided",
    margin: float | None = None,
    n_resamples: int = 9999,
    rng: Seed = None,
) -> Estimate:
    """Learner `a`'s score minus learner `b`'s, with `.winner` set if the data can tell.

    Parameters
    ----------
    results : Scores, Predictions or Benchmark
        Results whose rows are splits of one data set, examples of one test set, or data sets.
    a, b : name
        Two of its learners.
    method : str, optional
        For `Scores`: "cautious" (the default), "corrected", "paired" or "unpaired" for two or more
        splits, "wald" for one k-fold, and "5x2cv" or "5x2cv_f" for five repeats of 2-fold. The
        default is "mcnemar" on one holdout split, "cautious_halves" on `PairedHalves`, which also
        takes "conservative_z", and "cautious_nested" on `NestedIntervalKFold`, which also takes
        "nested_cv". Splits in time order get "diebold_mariano" if each example's outcome was kept,
        and otherwise "no_test", which names no winner. Shuffled dates get "no_test" too.
        For `Predictions`, the default is the first that fits of "mcnemar" (right or wrong),
        "jackknife" (nearly anything) and "bootstrap" (a median, say). There are also "paired" (any
        mean over examples), "delong" (ROC AUC) and "permutation". Examples in time order get
        "diebold_mariano", and a judge's marks with some checked get "prediction_powered".
        For a `Benchmark`: "wilcoxon" (the default) or "sign". One that does not fit is refused,
        with those that do.
    confidence : float, default 0.95
        The confidence level. A test's significance level is 1 minus this.
    alternative : {"two-sided", "less", "greater"}, default "two-sided"
        "less" gives an upper bound alone, and "greater" a lower bound.
        It is about the sign of a - b, whichever direction is better.
    margin : float, optional
        The largest difference that does not matter, in the metric's units: 0.02 for 2 points of
        error. It sets `.practical` and `.no_worse`. Choose it before looking at the scores.
    n_resamples : int, default 9999
        For the bootstrap and the permutation test, up to a million.
    rng : int or numpy.random.Generator, optional
        Their seed. One seed gives one result.

    Returns
    -------
    Estimate
        Its `explain` method shows the working. For a `Benchmark` the estimate is a typical
        difference, not a mean, and `.terms` has a's "wins", "ties" and "losses". Where no
        method can be trusted, as with one positive example, it has no interval, p-value or winner.

    Notes
    -----
    Choose the two learners before looking at the scores. For several comparisons use
    `compare_all`, and to ask whether the observed leader is the best, use `best_set`.

    References
    ----------
    Each method's class names its source, as in ``help(result.procedure)``. The defaults are a
    cautious form of Nadeau and Bengio's corrected t test [1]_, McNemar's exact test [2]_, a padded
    form of Tukey's jackknife, Efron's bootstrap [3]_ and Wilcoxon's signed-rank test [4]_.

    .. [1] The R package mlr3inferr, ``mlr_measures_ci.cor_t``.
    .. [2] The R package exact2x2, ``mcnemarExactDP``.
    .. [3] SciPy, ``scipy.stats.bootstrap``.
    .. [4] SciPy, ``scipy.stats.wilcoxon``.

    Examples
    --------
    >>> import lcdlab as lab
    >>> table = {
    ...     "svm": [0.10, 0.12, 0.09, 0.11, 0.13],
    ...     "bayes": [0.11, 0.11, 0.10, 0.13, 0.12],
    ...     "tree": [0.17, 0.20, 0.15, 0.19, 0.19],
    ... }
    >>> scores = lab.Scores(table, higher_is_better=False, design=lab.Design.k_fold(5))
    >>> lab.compare(scores, "svm", "tree").winner
    'svm'
    >>> print(lab.compare(scores, "svm", "bayes").winner)
    None
    >>> lab.compare(scores, "tree", "svm", margin=0.02).practical
    'worse'
    """
    check_kind(results)
    tails = Tails(confidence, alternative)
    # Each kind's default.py says which method is used, and why. Its own file has the formula.
    test = choose_method(results, method, [a, b]).using(Resampling(n_resamples, rng))
    analysis = prepare(results, test, [a, b])
    if margin is not None:
        margin = check_margin(margin, analysis)
    analysis.note(*analysis.out_of_reach(tails))

    values_a, values_b = analysis.values
    result = analysis.labelled(test.difference(values_a, values_b, analysis.layout, tails))

    if result.significant:
        result = replace(result, winner=better_of(results, a, b, lead_of(result)))
    if margin is not None:
        verdicts = against_margin(result, margin, results.higher_is_better)
        result = replace(result, margin=margin, **verdicts)
    return result


def lead_of(result: Estimate) -> Any:
    """Its sign is the side that the test favours. Among many ties a median is zero and has none."""
    return result.terms.get("lead", result.estimate)


def better_of(results: Results, a: Hashable, b: Hashable, difference: float) -> Hashable | None:
    if difference == 0:
        return None
    return a if (difference > 0) == results.higher_is_better else b
