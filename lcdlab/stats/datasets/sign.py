"""The sign test over data sets: count the wins, and ignore their sizes."""

import numpy as np
from scipy import special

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


def _depth(n: int, tails: Tails) -> int:
    return depth_for(special.bdtr(np.arange(n + 1), n, 0.5), tails)


COINS = Step(
    "test",
    "Leave out the ties. If neither learner were better, each of the other @untied differences "
    "would be positive on the toss of a fair coin. Here @statistic are. In the binomial "
    "distribution, take @which_tail.",
    "p = @pvalue",
)
MEDIAN = Step(
    "median", "Sort the values from all @n data sets, and take the middle one.", "@middle"
)


class Sign(OnDatasets):
    """The sign test, with the interval for a median that goes with it.

    References
    ----------
    .. [1] SciPy, ``scipy.stats.binomtest`` and ``scipy.stats.quantile_test``.
    """

    name = "sign"
    title = "sign test"
    target = "the median difference in score of the two algorithms, over problems like these"
    word = "median"
    steps: tuple[Step, ...] = (COUNT, COINS, MEDIAN, *ENDS, AT_ZERO)
    in_full = "exact sign tests"
    about_table = "Each estimate is a median over the data sets, and the wins and losses are a's."

    def difference(
        self, a: np.ndarray, b: np.ndarray, benchmark: Benchmark, tails: Tails
    ) -> Estimate:
        differences = tied_differences(a, b)
        above, below = np.sum(differences > 0, axis=-1), np.sum(differences < 0, axis=-1)
        depth = _depth(differences.shape[-1], tails)
        return median_difference(
            self,
            differences,
            middle_and_ends(differences.copy(), depth),
            benchmark,
            tails,
            statistic=above,
            lead=(above - below) / 2,
            at_most=special.bdtr(above, above + below, 0.5),
            at_least=special.bdtr(below, above + below, 0.5),
            depth=depth,
        )

    def details(self, benchmark: Benchmark) -> str:
        return f"{counted(len(benchmark), 'data set')}, ties left out"


class MedianInterval(Sign):
    """One learner's interval, by the method of `Sign`, which names the source."""

    title = "median interval"
    target = "the algorithm's median score, over problems like these"
    steps = (MEDIAN, *ENDS)
    alone = True

    def interval(self, scores: np.ndarray, benchmark: Benchmark, tails: Tails) -> Estimate:
        n = scores.shape[-1]
        depth = _depth(n, tails)
        return median_estimate(self, middle_and_ends(scores.copy(), depth), tails, n=n, depth=depth)


register(Sign())
register(MedianInterval())
