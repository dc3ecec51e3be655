"""Friedman's test: do the learners' ranks differ at all, over many data sets?"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pandas as pd
from scipy import special, stats

from lcdlab.checks import check_confidence, warn
from lcdlab.results import Benchmark
from lcdlab.results.datasets.benchmark import check_benchmark
from lcdlab.stats.core.distinct import about_missing, complete_learners
from lcdlab.stats.core.tails import is_significant
from lcdlab.stats.datasets.ties import rounding_noise, with_ties_restored
from lcdlab.stats.wording.working import Step, Working, figure
from lcdlab.text import Shown, counted, level, p_equals


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Friedman(Shown):
    """The result of `friedman`.

    Attributes
    ----------
    statistic, pvalue : float
        Friedman's chi-squared, corrected for ties, and its p-value.
    f_statistic, f_pvalue : float
        Iman and Davenport's F, and its p-value.
    ranks : DataFrame
        Each learner's rank on each data set. The best has rank 1, and ties share their mean rank.
    mean_ranks : Series
        Their means, best first.
    critical_difference : float
        The gap in mean rank that Nemenyi's test calls significant at `confidence`.
    least_pvalue : float
        The probability that every data set gives the same order by luck. Neither p-value is
        reported below it.
    significant, verdict, target
        Whether the ranks differ by more than luck; the same as a sentence; and what is tested.
    notes : tuple of str
        What else a reader should know, such as who was left out for a missing result.

    Examples
    --------
    >>> import lcdlab as lab
    >>> table = {"a": [3, 3, 2, 3], "b": [2, 1, 3, 2], "c": [1, 2, 1, 1]}
    >>> lab.friedman(lab.Benchmark(table, higher_is_better=True)).mean_ranks.to_dict()
    {'a': 1.25, 'b': 2.0, 'c': 2.75}
    """

    target: ClassVar[str] = "whether these learners' mean ranks differ, over problems like these"

    statistic: float
    pvalue: float
    f_statistic: float
    f_pvalue: float
    least_pvalue: float
    ranks: pd.DataFrame
    critical_difference: float
    confidence: float
    notes: tuple[str, ...]

    _properties = ("verdict", "significant", "mean_ranks", "target")

    @property
    def mean_ranks(self) -> pd.Series:
        return self.ranks.mean().sort_values(kind="stable").rename("mean rank")

    @property
    def significant(self) -> bool:
        return bool(is_significant(self.pvalue, self.confidence))

    @property
    def verdict(self) -> str:
        n, k = self.ranks.shape
        if (self.ranks.nunique(axis=1) == 1).all():
            finding = "are all tied, which is no proof that the learners are equal"
        elif not is_significant(self.least_pvalue, self.confidence):
            finding = "cannot differ significantly: too few data sets tell the learners apart"
        elif self.significant:
            finding = "differ by more than luck would explain"
        else:
            finding = "differ by no more than luck could explain, which is no proof of equality"
        return (
            f"On {counted(n, 'data set')} the ranks of these {k:,} learners {finding} "
            f"(Friedman test, {p_equals(self.pvalue)})."
        )

    def explain(self) -> Working:
        """The worked steps, with the numbers substituted."""
        n, k = self.ranks.shape
        between, within = map(figure, _sums_of_squares(self.ranks.to_numpy()))
        chi, gap = figure(self.statistic), figure(self.critical_difference)
        q = figure(self.critical_difference / _stderr_of_gap(n, k))
        steps = (
            Step(
                "ranks",
                f"Rank the $k = {k}$ learners on each of the $n = {n}$ data sets, with 1 for the "
                "best. Tied learners share their mean rank. Luck alone would give each this mean.",
                rf"c = \frac{{k + 1}}{{2}} = {figure((k + 1) / 2)}",
            ),
            Step(
                "between",
                "Measure how far the learners' mean ranks $R_j$ lie from that.",
                rf"B = n^2 \sum (R_j - c)^2 = {between}",
            ),
            Step(
                "within",
                "Do the same for every single rank $r$. Ties make this smaller.",
                rf"T = \sum (r - c)^2 = {within}",
            ),
            Step(
                "test",
                f"Compare the two. By luck, $Q$ is roughly chi-squared on {k - 1} degrees of "
                "freedom. No p-value goes below the chance that all data sets give one order."
                + (" For two learners, take the exact sign test's instead." if k == 2 else ""),
                rf"Q = \frac{{(k - 1) B}}{{T}} = {chi}, \quad p = {figure(self.pvalue)}",
            ),
            Step(
                "f_test",
                "Iman and Davenport's $F$ is a less cautious form of the same test.",
                rf"F = \frac{{(n - 1) Q}}{{n (k - 1) - Q}} = {figure(self.f_statistic)}, "
                rf"\quad p = {figure(self.f_pvalue)}",
            ),
            Step(
                "critical_difference",
                f"Nemenyi's critical difference uses $q = {q}$, the studentized range of $k$ "
                r"means divided by $\sqrt{2}$.",
                rf"\mathrm{{CD}} = q \times \sqrt{{\frac{{k (k + 1)}}{{6 n}}}} = {gap}",
            ),
        )
        title = f"The Friedman test, at {level(self.confidence)} confidence"
        return Working(title, steps, self.verdict)

    def _parts(self) -> tuple[str, pd.DataFrame, Iterable[str]]:
        caution = (
            f"Nemenyi's critical difference is {self.critical_difference:.3g}. A gap in mean rank "
            "depends on who else entered, so use compare_all to say which pairs differ."
        )
        return self.verdict, self.mean_ranks.to_frame(), (caution, *self.notes)


def friedman(benchmark: Benchmark, *, confidence: float = 0.95) -> Friedman:
    """Test whether the learners' ranks differ at all, over many data sets.

    Parameters
    ----------
    benchmark : Benchmark
        A learner with a missing result is left out, with a warning and a note.
    confidence : float, default 0.95
        The confidence level. The test's significance level is 1 minus this.

    Returns
    -------
    Friedman
        With `.statistic`, `.pvalue`, `.mean_ranks`, `.critical_difference` and `.explain()`.

    Notes
    -----
    The gap between two learners' mean ranks changes when a third is added. `compare_all` and
    `best_set` judge each pair on its own scores, and need no Friedman test before them. The
    p-values are approximate. For two learners they are those of the exact sign test.

    References
    ----------
    The test is Friedman's, and the critical difference Nemenyi's, as Demsar (2006) uses them.

    .. [1] SciPy, ``scipy.stats.friedmanchisquare``.
    .. [2] scikit-posthocs, ``scikit_posthocs.posthoc_nemenyi_friedman``.

    Examples
    --------
    >>> import lcdlab as lab
    >>> table = {"a": [3, 3, 2, 3, 3], "b": [2, 1, 3, 2, 2], "c": [1, 2, 1, 1, 1]}
    >>> print(lab.friedman(lab.Benchmark(table, higher_is_better=True)).verdict)
    On 5 data sets the ranks of these 3 learners differ by more than luck would explain (Friedman
    test, p = 0.0408).
    """
    confidence = check_confidence(confidence)
    ranks = ranks_of(benchmark)
    n, k = ranks.shape

    between, within = _sums_of_squares(ranks.to_numpy())
    statistic = (k - 1) * between / within if within else 0.0
    disagreement = n * (k - 1) - statistic
    f_statistic = (n - 1) * statistic / disagreement if disagreement > 1e-9 else math.inf
    f_pvalue = special.fdtrc(k - 1, (k - 1) * (n - 1), f_statistic) if n > 1 else 1.0
    pvalue = special.chdtrc(k - 1, statistic)
    if k == 2 and within:  # Then this is the sign test, and both approximations are too bold.
        wins, losses = (ranks == 1).sum()
        pvalue = f_pvalue = stats.binomtest(int(wins), int(wins + losses)).pvalue
    least = _least_pvalue(ranks.to_numpy())

    q = stats.studentized_range.ppf(confidence, k, np.inf) / math.sqrt(2)
    result = Friedman(
        statistic=statistic,
        pvalue=max(float(pvalue), least),
        f_statistic=f_statistic,
        f_pvalue=max(float(f_pvalue), least),
        least_pvalue=least,
        ranks=ranks,
        critical_difference=float(q * _stderr_of_gap(n, k)),
        confidence=confidence,
        notes=tuple(about_missing(benchmark)),
    )
    for note in result.notes:
        warn(note)
    if not is_significant(least, confidence):
        warn(result.verdict)
    return result


def ranks_of(benchmark: Benchmark) -> pd.DataFrame:
    """The rank of each learner that has every result, on each data set. The best has rank 1."""
    check_benchmark(benchmark)
    names = complete_learners(benchmark)
    benchmark.check_complete(names)
    scores = benchmark.scores_of(names).T
    losses = -scores if benchmark.higher_is_better else scores
    ranks = stats.rankdata(with_ties_restored(losses, rounding_noise(losses)), axis=1)
    return pd.DataFrame(ranks, benchmark.table.index, pd.Index(names, tupleize_cols=False))


def _sums_of_squares(ranks: np.ndarray) -> tuple[float, float]:
    centred = ranks - (ranks.shape[1] + 1) / 2
    return float(np.sum(centred.sum(axis=0) ** 2)), float(np.sum(centred**2))


def _stderr_of_gap(n: int, k: int) -> float:
    return math.sqrt(k * (k + 1) / (6 * n))


def _least_pvalue(ranks: np.ndarray) -> float:
    """Given the data set with the most possible orders, the chance that each other one agrees."""
    ties = (np.unique(row, return_counts=True)[1] for row in ranks)
    log_orders = [special.gammaln(t.sum() + 1) - special.gammaln(t + 1).sum() for t in ties]
    return math.exp(max(log_orders) - sum(log_orders))
