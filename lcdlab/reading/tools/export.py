"""What a tool's export records. A tool's `recognised` gives this and its table, or None."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

MEANS = (
    "There are no scores by split, and means alone cannot be tested. Keep each split's score, as "
    "from cross_val_score, caret's resamples() or collect_metrics(summarize = FALSE)."
)


@dataclass(frozen=True)
class Export:
    """The lists hold columns. Any table that no tool wrote gets the defaults."""

    name: str = ""
    learner: list[Any] = field(default_factory=list)
    split: list[Any] = field(default_factory=list)
    example: list[Any] = field(default_factory=list)
    metrics: list[Any] = field(default_factory=list)
    fingerprint: list[Any] = field(default_factory=list)  # The same for every model's answer.
    higher: dict[Any, bool] = field(default_factory=dict)  # For metrics with the tool's own names.
    n_folds: int | None = None


Found = tuple[pd.DataFrame, Export] | None


def count_folds(labels: Iterable[Any], pattern: str = r"^Fold(\d+)(?:\.Rep\d+)?$") -> int | None:
    """K, if the labels run from Fold1 to FoldK, which is how R's tools record k-fold."""
    numbers = set(pd.Series(list(labels), dtype=str).str.extract(pattern)[0].astype(float))
    return len(numbers) if len(numbers) > 1 and numbers == {*range(1, len(numbers) + 1)} else None
