"""One name and sign for each metric, in every sentence, table and picture.

scikit-learn turns a loss round, so that higher is always better: its "neg_log_loss" is minus the
log loss. lcdlab keeps such numbers as they came, and turns them back whenever it shows them.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lcdlab.metrics.catalogue import METRICS, SCIKIT_LEARN_NAMES
from lcdlab.metrics.metric import ERROR_RATE


@dataclass(frozen=True)
class MetricName:
    """What to call a metric, and whether the numbers are minus that. `limits` are the metric's."""

    name: str
    is_negated: bool = False
    limits: tuple[float, float] = (-np.inf, np.inf)

    @property
    def sign(self) -> int:
        """Multiply a number by this to show it."""
        return -1 if self.is_negated else 1

    @property
    def notes(self) -> tuple[str, ...]:
        """For a table that is shown with the other sign than it holds."""
        note = f"This shows the {self.name}. The numbers in .table keep scikit-learn's minus sign."
        return (note,) if self.is_negated else ()


def name_of(metric: str) -> MetricName:
    """For the `metric` of any results. A name that lcdlab does not know stays as it is."""
    if known := SCIKIT_LEARN_NAMES.get(metric):
        return MetricName(known.name, metric.startswith("neg_"), known.limits)
    limits = [each.limits for each in METRICS.values() if each.name == metric]
    return MetricName(metric, False, *limits)


def label_for(metric: Any, values: np.ndarray, higher_is_better: bool) -> str:
    """The `metric` to keep with these values: as given, unless it would be shown wrongly."""
    shown = name_of(str(metric))
    if shown.name == ERROR_RATE and (values[np.isfinite(values)] > 1).any():
        return f"{ERROR_RATE} (%)"  # They are in percent already.
    if shown.is_negated and not higher_is_better and not (values < 0).any():
        return shown.name  # They have been turned back already.
    return str(metric)
