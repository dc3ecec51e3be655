"""Intervals and tests. Functions of arrays work along the last axis.

To see how a verdict is reached, read `compare.py`, then `choosing.py`, then the file of the method
that it names, such as `splits/corrected.py`.
"""

from lcdlab.stats.best_set import best_set
from lcdlab.stats.compare import compare
from lcdlab.stats.compare_all import compare_all
from lcdlab.stats.core.adjustment import adjust_pvalues
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.counts.error_rate import error_interval
from lcdlab.stats.counts.mcnemar import mcnemar
from lcdlab.stats.counts.two_hypotheses import two_hypotheses
from lcdlab.stats.datasets.friedman import Friedman, friedman
from lcdlab.stats.examples.more_checks import checks_needed
from lcdlab.stats.interval import interval
from lcdlab.stats.per_class import PerClass, per_class
from lcdlab.stats.planning import detectable_gap, examples_needed
from lcdlab.stats.posterior import posterior
from lcdlab.stats.splits.corrected import corrected_t
from lcdlab.stats.splits.mean import mean_interval
from lcdlab.stats.splits.paired import paired_t
from lcdlab.stats.splits.unpaired import unpaired_t
from lcdlab.stats.subgroups import subgroups
from lcdlab.stats.wording.by_group import Subgroups
from lcdlab.stats.wording.candidates import BestSet
from lcdlab.stats.wording.comparisons import Comparisons
from lcdlab.stats.wording.probabilities import Posterior

__all__ = [
    "BestSet",
    "Comparisons",
    "Estimate",
    "Friedman",
    "PerClass",
    "Posterior",
    "Subgroups",
    "adjust_pvalues",
    "best_set",
    "checks_needed",
    "compare",
    "compare_all",
    "corrected_t",
    "detectable_gap",
    "error_interval",
    "examples_needed",
    "friedman",
    "interval",
    "mcnemar",
    "mean_interval",
    "paired_t",
    "per_class",
    "posterior",
    "subgroups",
    "two_hypotheses",
    "unpaired_t",
]
