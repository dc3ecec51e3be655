"""The default method for splits of one data set, and why."""

from lcdlab.results import Design
from lcdlab.stats.core.method import OnResults
from lcdlab.stats.splits.cautious import CAUTIOUS, CAUTIOUS_INTERVAL
from lcdlab.stats.splits.cautious_extra import (
    CAUTIOUS_HALVES,
    CAUTIOUS_HALVES_INTERVAL,
    CAUTIOUS_NESTED,
    CAUTIOUS_NESTED_INTERVAL,
)
from lcdlab.stats.splits.holdout import MCNEMAR_ON_HOLDOUT, WILSON_ON_HOLDOUT
from lcdlab.stats.splits.in_time import IN_TIME, IN_TIME_INTERVAL, NO_INTERVAL, NO_TEST_OF_TWO


def default_for_splits(design: Design, alone: bool, has_outcomes: bool = False) -> OnResults:
    """For `Scores`: of two learners, or if `alone`, of one."""
    # Shuffling hides how alike neighbours in time are, and lets the learners see the future.
    if design.shuffles_dates:
        return NO_INTERVAL if alone else NO_TEST_OF_TWO
    # These two splitters add splits that train on less data. Only their own methods allow for it.
    if design.n_halvings:
        return CAUTIOUS_HALVES_INTERVAL if alone else CAUTIOUS_HALVES
    if design.n_nested_folds:
        return CAUTIOUS_NESTED_INTERVAL if alone else CAUTIOUS_NESTED
    # Neighbours in time are alike, and only each example's outcome can show by how much.
    if design.time_ordered and has_outcomes and IN_TIME.fits(design):
        return IN_TIME_INTERVAL if alone else IN_TIME
    if design.time_ordered:
        return NO_INTERVAL if alone else NO_TEST_OF_TWO
    # One split has no spread of scores, but its count of errors is binomial.
    if design.n_splits == 1 and not design.grouped:
        return WILSON_ON_HOLDOUT if alone else MCNEMAR_ON_HOLDOUT
    # The corrected t test allows for shared data, but is too sure where few examples differ.
    return CAUTIOUS_INTERVAL if alone else CAUTIOUS
