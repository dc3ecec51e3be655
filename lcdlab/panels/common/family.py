"""Several rivals against one baseline, with or without a correction."""

from dataclasses import dataclass

import numpy as np

from lcdlab.checks import warnings_silenced
from lcdlab.panels.common.settings import Menu
from lcdlab.results import Design, Scores
from lcdlab.stats import compare_all
from lcdlab.stats.choosing import find_method

CONFIDENCE = 0.95
CORRECTION = Menu(
    "Adjustment",
    "The allowance for making many tests.",
    {"none": "none", "bonferroni": "Bonferroni", "holm": "Holm"},
)
TEST = Menu(
    "Test",
    "As in `compare`.",
    {name: find_method(name).label for name in ("unpaired", "paired", "corrected")},
)


@dataclass(frozen=True)
class Family:
    """Each rival's error minus the baseline's."""

    estimate: np.ndarray
    low: np.ndarray
    high: np.ndarray
    significant: np.ndarray

    def covers(self, truth: np.ndarray) -> np.ndarray:
        return (self.low <= truth) & (truth <= self.high)


def against_row(errors: np.ndarray, row: int, method: str, correction: str) -> Family:
    """`compare_all` on k-fold errors, with a row for each learner."""
    scores = Scores(errors.T, higher_is_better=False, design=Design.k_fold(errors.shape[1]))
    with warnings_silenced():
        result = compare_all(scores, baseline=row, method=method, correction=correction)
    # The table has one row for identical rivals, and none for those identical to the baseline.
    found = np.tile([0, -np.inf, np.inf, False], (len(errors), 1))
    for (rival, _), estimate, low, high, *_, winner in result.table.itertuples():
        found[np.array(result.groups[rival])] = estimate, low, high, winner is not None
    estimate, low, high, significant = np.delete(found, row, axis=0).T
    return Family(estimate, low, high, significant.astype(bool))
