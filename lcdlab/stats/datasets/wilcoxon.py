"""Wilcoxon's signed-rank test over data sets, with the Hodges-Lehmann estimate and interval.

Zeros are treated as Pratt proposed: they are ranked, and then count for neither side.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import special, stats

from lcdlab.checks import option
from lcdlab.results import Benchmark
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.method import register
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.datasets.base import OnDatasets
from lcdlab.stats.datasets.medians import (
    depth_for,
    median_difference,
    median_estimate,
    middle_and_ends,
)
from lcdlab.stats.datasets.ties import tied_differences
from lcdlab.stats.wording.over_datasets import AT_ZERO, COUNT, ENDS
from lcdlab.stats.wording.working import Step
from lcdlab.text import counted

MOST_FOR_EXACT = 50
# The averages of all their pairs take 100 MB.
MAX_DATASETS = 5_000


def hodges_lehmann(values: np.ndarray, depth: int = 0) -> np.ndarray:
    """The `middle_and_ends` of the averages of every two values, each with itself included."""
    n, halves = len(values), values / 2
    # With the values in a ring, row k pairs each with the one k places on. Halfway round, every
    # pair has come up once. This is several times faster than indexing by pairs.
    moved_on = sliding_window_view(np.tile(halves, 2), n)[: n // 2 + 1]
    averages = (halves + moved_on).ravel()[: n * (n + 1) // 2]
    return middle_and_ends(averages, depth)


def _both_tails(signed_ranks: np.ndarray) -> tuple[float, float]:
    """How often random signs give positive ranks that sum to at most, and at least, these."""
    ranks = np.sort(np.abs(signed_ranks[signed_ranks != 0]))
    plus = signed_ranks[signed_ranks > 0].sum()
    if len(ranks) > MOST_FOR_EXACT and ranks[0] == ranks[-1]:  # Then it is the sign test.
        above = np.sum(signed_ranks > 0)
        return tuple(special.bdtr([above, len(ranks) - above], len(ranks), 0.5))
    return tuple(_at_most(np.array([plus, ranks.sum() - plus]), ranks))


def _at_most(totals: np.ndarray, ranks: np.ndarray) -> np.ndarray:
    """The probability that the ranks picked by a fair coin add up to at most each total."""
    if len(ranks) > MOST_FOR_EXACT:
        return special.ndtr((totals - ranks.sum() / 2) / np.sqrt(np.sum(ranks**2) / 4))
    # Tied ranks can end in a half, so everything is doubled.
    doubled = (2 * ranks).astype(int)
    ways, reached = np.zeros(doubled.sum() + 1), 1
    ways[0] = 1
    for rank in doubled:
        ways[rank : rank + reached] += ways[:reached]
        reached += rank
    return np.cumsum(ways)[(2 * totals).astype(int)] / 2 ** len(ranks)


@lru_cache(maxsize=256)
def _depth(n: int, tails: Tails) -> int:
    """The sum of the positive ranks is also the number of pairs with a positive average."""
    lower_half = np.arange(n * (n + 1) // 4 + 1)
    return depth_for(_at_most(lower_half, np.arange(1.0, n + 1)), tails)


RANKS = Step(
    "ranks",
    "Rank the differences by size, from 1 for the smallest. Equal sizes share their mean rank. "
    "Zeros take the lowest ranks and then count for neither side (Pratt's rule). Add up the ranks "
    "of the positive differences, and of the negative ones.",
    r"W_{\text{plus}} = @statistic, \quad W_{\text{minus}} = @minus",
)
COINS = "If neither learner were better, each of the @untied ranks would fall to either side on "
EXACT = Step(
    "test",
    COINS + "the toss of a fair coin. Count all the ways that they could fall, and take "
    "@which_tail.",
    "p = @pvalue",
    only_if="exact",
)
APPROXIMATE = Step(
    "test",
    COINS + "the toss of a fair coin. A sum of so many is close to normal. Take @which_tail.",
    "p = @pvalue",
    only_if="approximate",
)
TYPICAL = Step(
    "median",
    "Average every two of the @n values, each with itself too. Sort these @pairs averages. The "
    "middle one is the typical value, known as the Hodges-Lehmann estimate.",
    "@middle",
)


def _about_scales(benchmark: Benchmark) -> Iterator[str]:
    """Sizes of differences can be ranked only if all the data sets share a scale."""
    scores = np.abs(benchmark.table.to_numpy())
    sizes = np.where(np.isfinite(scores), scores, 0).max(axis=1)
    smallest, largest = np.where(sizes > 0, sizes, np.inf).argmin(), sizes.argmax()
    small, large = sizes[smallest], sizes[largest]
    percent_and_fraction = benchmark.higher_is_better and small <= 1 and large > 10
    if percent_and_fraction or large > 100 * max(small, 1):
        names = benchmark.table.index
        yield (
            f"Scores reach {large:.4g} on data set {names[largest]} and only {small:.4g} on "
            f"{names[smallest]}. If their units differ, the sizes of differences cannot be "
            f"compared: put them on one scale, or use {option('method', 'sign')}."
        )


class Wilcoxon(OnDatasets):
    """The signed-rank test of Wilcoxon (1945), with zeros as Pratt (1959) treats them.

    References
    ----------
    .. [1] SciPy, ``scipy.stats.wilcoxon`` with ``zero_method="pratt"``.
    """

    name = "wilcoxon"
    title = "Wilcoxon signed-rank test"
    target = (
        "the typical difference in score of the two algorithms, over problems like these: the "
        "median of its average on two problems"
    )
    word = "typical"
    steps: tuple[Step, ...] = (COUNT, RANKS, EXACT, APPROXIMATE, TYPICAL, *ENDS, AT_ZERO)
    needs = f"at most {MAX_DATASETS:,} data sets"
    in_full = "Wilcoxon signed-rank tests"
    caveat = f"{OnDatasets.caveat}, and the differences to be roughly symmetric"
    about_table = (
        "Each estimate is a typical difference (Hodges-Lehmann), and the wins and losses are a's."
    )

    def difference(
        self, a: np.ndarray, b: np.ndarray, benchmark: Benchmark, tails: Tails
    ) -> Estimate:
        differences = tied_differences(a, b)
        ranks = stats.rankdata(np.abs(differences), axis=-1)
        signed_ranks = np.sign(differences) * ranks
        plus = np.sum(ranks, where=differences > 0, axis=-1)
        minus = np.sum(ranks, where=differences < 0, axis=-1)
        at_most, at_least = np.moveaxis(np.apply_along_axis(_both_tails, -1, signed_ranks), -1, 0)

        n = differences.shape[-1]
        depth = _depth(n, tails)
        exact = np.count_nonzero(differences, axis=-1) <= MOST_FOR_EXACT
        return median_difference(
            self,
            differences,
            np.apply_along_axis(hodges_lehmann, -1, differences, depth),
            benchmark,
            tails,
            statistic=plus,
            lead=(plus - minus) / 2,
            at_most=at_most,
            at_least=at_least,
            minus=minus,
            exact=exact,
            approximate=~exact,
            depth=depth,
            pairs=n * (n + 1) // 2,
        )

    def fits(self, benchmark: Benchmark) -> bool:
        return len(benchmark) <= MAX_DATASETS

    def cautions(self, values: np.ndarray, benchmark: Benchmark) -> Iterator[str]:
        return _about_scales(benchmark)

    def details(self, benchmark: Benchmark) -> str:
        datasets = counted(len(benchmark), "data set")
        return f"{datasets}, zeros by Pratt's rule, Hodges-Lehmann estimates"


class HodgesLehmann(Wilcoxon):
    """One learner's interval, by the method of `Wilcoxon`, which names the source."""

    title = "Hodges-Lehmann interval"
    target = (
        "the algorithm's typical score, over problems like these: the median of its average on "
        "two problems"
    )
    steps = (TYPICAL, *ENDS)
    alone = True

    def interval(self, scores: np.ndarray, benchmark: Benchmark, tails: Tails) -> Estimate:
        n = scores.shape[-1]
        depth = _depth(n, tails)
        three = np.apply_along_axis(hodges_lehmann, -1, scores, depth)
        return median_estimate(self, three, tails, n=n, depth=depth, pairs=n * (n + 1) // 2)


WILCOXON = register(Wilcoxon())
HODGES_LEHMANN = register(HodgesLehmann())
