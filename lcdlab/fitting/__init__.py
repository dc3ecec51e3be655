"""Making `Scores`: split the data, then fit and score every learner on every split."""

from lcdlab.fitting.evaluating import evaluate
from lcdlab.fitting.interval_splitters import NestedIntervalKFold, PairedHalves

__all__ = ["NestedIntervalKFold", "PairedHalves", "evaluate"]
