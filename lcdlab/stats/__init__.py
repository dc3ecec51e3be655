"""Intervals and tests. Functions of arrays work along the last axis."""

from lcdlab.stats.adjustment import adjust_pvalues
from lcdlab.stats.best import BestSet, best_set
from lcdlab.stats.estimate import Estimate
from lcdlab.stats.families import Comparisons, compare_all
from lcdlab.stats.means import corrected_t, mean_interval, paired_t, unpaired_t
from lcdlab.stats.pairs import compare
from lcdlab.stats.rates import error_interval, two_hypotheses
from lcdlab.stats.shared_test_set import mcnemar

__all__ = [
    "BestSet",
    "Comparisons",
    "Estimate",
    "adjust_pvalues",
    "best_set",
    "compare",
    "compare_all",
    "corrected_t",
    "error_interval",
    "mcnemar",
    "mean_interval",
    "paired_t",
    "two_hypotheses",
    "unpaired_t",
]
