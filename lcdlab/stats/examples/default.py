"""The default method for one test set, and why."""

from lcdlab.results.examples.marked import MarkedSet
from lcdlab.stats.core.method import OnResults
from lcdlab.stats.examples.bootstrap import BOOTSTRAP, BOOTSTRAP_INTERVAL
from lcdlab.stats.examples.diebold_mariano import DIEBOLD_MARIANO, DIEBOLD_MARIANO_INTERVAL
from lcdlab.stats.examples.jackknife import JACKKNIFE, JACKKNIFE_INTERVAL
from lcdlab.stats.examples.judge import PREDICTION_POWERED, PREDICTION_POWERED_INTERVAL
from lcdlab.stats.examples.right_or_wrong import MCNEMAR_ON_EXAMPLES, WILSON_ON_EXAMPLES


def default_for_examples(test_set: MarkedSet, alone: bool) -> OnResults:
    """For `Predictions`: of two models, or if `alone`, of one."""
    # Any other method would take the judge's marks on trust.
    if test_set.checked:
        return PREDICTION_POWERED_INTERVAL if alone else PREDICTION_POWERED
    # Examples that are close in time are alike, which the methods below do not allow for.
    if test_set.periods is not None:
        return DIEBOLD_MARIANO_INTERVAL if alone else DIEBOLD_MARIANO
    # Independent answers that are right or wrong give binomial counts.
    by_counting = WILSON_ON_EXAMPLES if alone else MCNEMAR_ON_EXAMPLES
    if by_counting.fits(test_set):
        return by_counting
    # The t test, DeLong's and the bootstrap all trust a small spread. This one does not.
    if JACKKNIFE.fits(test_set):
        return JACKKNIFE_INTERVAL if alone else JACKKNIFE
    # Leaving out one example says nothing about a median, which moves in jumps.
    return BOOTSTRAP_INTERVAL if alone else BOOTSTRAP
