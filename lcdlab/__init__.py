"""Tell whether one learning algorithm is really better than another, where the truth is known."""

from importlib import import_module
from types import ModuleType

from lcdlab.checks import StatisticsWarning
from lcdlab.data import LCD, Dataset, Population, true_error, true_score
from lcdlab.fitting import NestedIntervalKFold, PairedHalves, evaluate
from lcdlab.reading import read_benchmark, read_predictions, read_scores
from lcdlab.reporting import report
from lcdlab.results import Benchmark, Design, Predictions, Scores
from lcdlab.stats import (
    Estimate,
    adjust_pvalues,
    best_set,
    checks_needed,
    compare,
    compare_all,
    corrected_t,
    detectable_gap,
    error_interval,
    examples_needed,
    friedman,
    interval,
    mcnemar,
    mean_interval,
    paired_t,
    per_class,
    posterior,
    subgroups,
    two_hypotheses,
    unpaired_t,
)
from lcdlab.studies import (
    audit,
    exact_coverage,
    many_rivals,
    power_curve,
    repeated_splits,
    svm_experiment,
    twins,
)
from lcdlab.studies.splits.learning import LearningCurves, learning_curves

__version__ = "0.2.0"

__all__ = [
    "LCD",
    "Benchmark",
    "Dataset",
    "Design",
    "Estimate",
    "LearningCurves",
    "NestedIntervalKFold",
    "PairedHalves",
    "Population",
    "Predictions",
    "Scores",
    "StatisticsWarning",
    "adjust_pvalues",
    "audit",
    "best_set",
    "checks_needed",
    "compare",
    "compare_all",
    "corrected_t",
    "detectable_gap",
    "error_interval",
    "evaluate",
    "exact_coverage",
    "examples_needed",
    "friedman",
    "interval",
    "learning_curves",
    "many_rivals",
    "mcnemar",
    "mean_interval",
    "paired_t",
    "per_class",
    "posterior",
    "power_curve",
    "read_benchmark",
    "read_predictions",
    "read_scores",
    "repeated_splits",
    "report",
    "subgroups",
    "svm_experiment",
    "true_error",
    "true_score",
    "twins",
    "two_hypotheses",
    "unpaired_t",
]

_LOADED_ON_FIRST_USE = ("course", "plots", "widgets")


def __getattr__(name: str) -> ModuleType:
    if name in _LOADED_ON_FIRST_USE:
        return import_module(f"lcdlab.{name}")
    raise AttributeError(f"module 'lcdlab' has no attribute {name!r}")
