"""Live panels. Each is one call, such as `coverage(n=30)`; `PANELS` lists them by name.

Besides its own starting state, every panel takes `show_truth` (False hides the truth until the
class has guessed), `projector` (large type) and, where it is random, `rng`.
"""

from collections.abc import Callable

from lcdlab.widgets.panel import Panel
from lcdlab.widgets.panels.audit import audit
from lcdlab.widgets.panels.central_limit import central_limit
from lcdlab.widgets.panels.coverage import coverage
from lcdlab.widgets.panels.digits import digits
from lcdlab.widgets.panels.folds import folds
from lcdlab.widgets.panels.many_algorithms import many_algorithms
from lcdlab.widgets.panels.poor_and_good import poor_and_good
from lcdlab.widgets.panels.repeated_splits import repeated_splits
from lcdlab.widgets.panels.sample_error import sample_error
from lcdlab.widgets.panels.svm_grid import svm_grid
from lcdlab.widgets.panels.t_and_z import t_and_z
from lcdlab.widgets.panels.two_hypotheses import two_hypotheses

PANELS: dict[str, Callable[..., Panel]] = {
    "digits": digits,
    "sample_error": sample_error,
    "central_limit": central_limit,
    "coverage": coverage,
    "t_and_z": t_and_z,
    "two_hypotheses": two_hypotheses,
    "folds": folds,
    "poor_and_good": poor_and_good,
    "repeated_splits": repeated_splits,
    "many_algorithms": many_algorithms,
    "svm_grid": svm_grid,
    "audit": audit,
}

__all__ = [
    "PANELS",
    "audit",
    "central_limit",
    "coverage",
    "digits",
    "folds",
    "many_algorithms",
    "poor_and_good",
    "repeated_splits",
    "sample_error",
    "svm_grid",
    "t_and_z",
    "two_hypotheses",
]
