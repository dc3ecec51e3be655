"""Several rivals against one baseline, with or without a correction."""

from dataclasses import dataclass

import numpy as np

from lcdlab.checks import doubts_silenced
from lcdlab.evaluation import Design
from lcdlab.stats import Estimate, adjust_pvalues
from lcdlab.stats.estimate import is_significant
from lcdlab.stats.methods import Setting
from lcdlab.stats.tails import Tails

CORRECTIONS = ("none", "bonferroni", "holm")
CONFIDENCE = 0.95


@dataclass(frozen=True)
class Family:
    intervals: Estimate
    significant: np.ndarray


def against_baseline(
    rivals: np.ndarray, baseline: np.ndarray, method: str, correction: str
) -> Family:
    """From k-fold errors. As in `compare_all`, Holm's test comes with Bonferroni's intervals."""
    design = Design.k_fold(len(baseline))
    setting = Setting(design, design.test_train_ratio, has_outcomes=False)
    each = CONFIDENCE if correction == "none" else 1 - (1 - CONFIDENCE) / len(rivals)
    with doubts_silenced():
        intervals = setting.apply(method, rivals, baseline[None], Tails(each, "two-sided"))
    pvalues = intervals.pvalue
    if correction != "none":
        pvalues = adjust_pvalues(pvalues, method=correction)
    return Family(intervals, is_significant(pvalues, CONFIDENCE))
