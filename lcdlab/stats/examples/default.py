"""The default method for one test set, and why."""

from lcdlab.results.examples.marked import MarkedSet
from lcdlab.stats.core.method import OnResults
from lcdlab.stats.examples.bootstrap import BOOTSTRAP, BOOTSTRAP_INTERVAL
from lcdlab.stats.examples.jackknife import JACKKNIFE, JACKKNIFE_INTERVAL
from lcdlab.stats.examples.right_or_wrong import MCNEMAR_ON_EXAMPLES, WILSON_ON_EXAMPLES


def default_for_examples(test_set: MarkedSet, alone: bool) -> OnResults:
    """For `Predictions`: of two models, or if `alone`, of one."""
    # Independent answers that are right or wrong give binomial counts.
    by_counting = WILSON_ON_EXAMPLES if alone else MCNEMAR_ON_EXAMPLES
    if by_counting.fits(test_set):
        return by_counting
    # The t test, DeLong's and the bootstrap all trust a small spread. This one does not.
    if JACKKNIFE.fits(test_set):
        return JACKKNIFE_INTERVAL if alone else JACKKNIFE
    # Leaving out one example says nothing about a median, which moves in jumps.
    return BOOTSTRAP_INTERVAL if alone else BOOTSTRAP
