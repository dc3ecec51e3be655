"""The default method for one test set, and why."""

from lcdlab.results.examples.marked import MarkedSet
from lcdlab.stats.core.method import OnResults
from lcdlab.stats.examples.bootstrap import BOOTSTRAP, BOOTSTRAP_INTERVAL
from lcdlab.stats.examples.delong import DELONG, DELONG_INTERVAL
from lcdlab.stats.examples.paired import MEAN_OF_EXAMPLES, PAIRED_ON_EXAMPLES
from lcdlab.stats.examples.right_or_wrong import MCNEMAR_ON_EXAMPLES, WILSON_ON_EXAMPLES


def default_for_examples(test_set: MarkedSet, alone: bool) -> OnResults:
    """For `Predictions`: a formula where there is one, and otherwise the bootstrap."""
    # No formula here allows for the luck of training as well as that of the test set.
    if test_set.has_runs:
        return BOOTSTRAP_INTERVAL if alone else BOOTSTRAP
    # Independent answers that are right or wrong give binomial counts.
    if test_set.is_right_or_wrong and test_set.clusters is None:
        return WILSON_ON_EXAMPLES if alone else MCNEMAR_ON_EXAMPLES
    # A mean over examples or clusters is roughly normal, by the central limit theorem.
    if test_set.metric.is_mean:
        return MEAN_OF_EXAMPLES if alone else PAIRED_ON_EXAMPLES
    if test_set.is_roc_auc:
        return DELONG_INTERVAL if alone else DELONG
    return BOOTSTRAP_INTERVAL if alone else BOOTSTRAP
