"""The default method for splits of one data set, and why."""

from lcdlab.results import Design
from lcdlab.stats.core.method import OnResults
from lcdlab.stats.splits.conservative_z import CONSERVATIVE_Z, CONSERVATIVE_Z_INTERVAL
from lcdlab.stats.splits.corrected import CORRECTED, CORRECTED_INTERVAL
from lcdlab.stats.splits.holdout import WILSON_ON_HOLDOUT
from lcdlab.stats.splits.nested_cv import NESTED_CV, NESTED_CV_INTERVAL


def default_for_splits(design: Design, alone: bool) -> OnResults:
    """For `Scores`: of two learners, or if `alone`, of one."""
    # These two splitters add splits that train on less data. Only their own methods allow for it.
    if design.n_halvings:
        return CONSERVATIVE_Z_INTERVAL if alone else CONSERVATIVE_Z
    if design.n_nested_folds:
        return NESTED_CV_INTERVAL if alone else NESTED_CV
    # One split has no spread of scores, but its count of errors is binomial.
    if design.n_splits == 1 and alone:
        return WILSON_ON_HOLDOUT
    # Splits share their training data, and the plain t test takes no account of that.
    return CORRECTED_INTERVAL if alone else CORRECTED
