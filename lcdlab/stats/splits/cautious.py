"""The default for `Scores`: the corrected t test, mended where audits show it to be too sure."""

from typing import Any

import numpy as np

from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.method import register
from lcdlab.stats.core.student import t_test
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.splits.corrected import Corrected
from lcdlab.stats.splits.floor import ENDING_FOR_ONE, ENDING_FOR_TWO, OneWithFloor, WithFloor
from lcdlab.stats.splits.mean import MEAN_OF_SCORES, VARIANCE
from lcdlab.stats.splits.paired import MEAN_AND_SPREAD, sums
from lcdlab.stats.wording.working import Step

ONE_ROUND = Step(
    "stderr",
    "The splits share data, so add Nadeau and Bengio's ratio $r$ of tested to untested examples. "
    "Repeats add no data, so count only the $K = @rounds$ test sets that can be disjoint.",
    r"\sqrt{\left(\frac{1}{K} + r\right) s^2} = "
    r"\sqrt{\left(\frac{1}{@rounds} + @ratio\right) \times @variance} = @textbook",
)


class Cautious(WithFloor, Corrected):
    """The corrected t test, with repeats counted once and a floor under the variance.

    It is never narrower than the corrected test. It is a heuristic too, and docs/league.md says
    how often it is wrong.

    References
    ----------
    The correction is Nadeau and Bengio's (1999). The two changes are lcdlab's own.

    .. [1] The R package mlr3inferr, ``mlr_measures_ci.cor_t``.
    """

    name = "cautious"
    title = "cautious t test"
    caveat = "the allowance for overlapping training sets was set by simulation"
    steps: tuple[Step, ...] = (*MEAN_AND_SPREAD, ONE_ROUND, *ENDING_FOR_TWO)
    in_full = (
        "paired t tests with Nadeau and Bengio's variance correction, repeats counted once, and a "
        "floor under the variance"
    )

    def formula(self, values: np.ndarray, design: Any, tails: Tails) -> Estimate:
        k, rounds, ratio = design.n_splits, design.disjoint_test_sets, design.overlap_ratio
        mean, variance = values.mean(axis=-1), values.var(axis=-1, ddof=1)
        stderr = np.sqrt(variance * (1 / rounds + ratio))
        terms = sums(k, mean, variance, ratio) | {"rounds": rounds}
        return t_test(self, mean, stderr, tails.quantile(k - 1), k - 1, tails, **terms)


class CautiousInterval(OneWithFloor, Cautious):
    """One learner's interval, by the method of `Cautious`.

    References
    ----------
    .. [1] The R package mlr3inferr, ``mlr_measures_ci.cor_t``.
    """

    title = "cautious t interval"
    steps = (MEAN_OF_SCORES, VARIANCE, ONE_ROUND, *ENDING_FOR_ONE)


CAUTIOUS = register(Cautious())
CAUTIOUS_INTERVAL = register(CautiousInterval())
