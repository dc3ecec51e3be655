"""Every kind of problem, in the order of the lessons."""

from lcdlab.course.problems.kinds import (
    benchmarks,
    families,
    folds,
    intervals,
    many_data_sets,
    margins,
    metrics,
    repeats,
    reports,
    resampling,
    sampling,
    tuning,
    two_models,
)
from lcdlab.course.problems.problem import Kind

_MODULES = (
    sampling,
    intervals,
    two_models,
    folds,
    repeats,
    families,
    reports,
    resampling,
    many_data_sets,
    margins,
    metrics,
    benchmarks,
    tuning,
)
KINDS = sorted(
    (each for module in _MODULES for each in vars(module).values() if isinstance(each, Kind)),
    key=lambda kind: kind.lesson,
)
