"""Scores that depend only on a few weighted totals, so that one matrix product serves all models.

F1 needs three totals over the examples, and a mean needs one. A table has a row for each total,
with what each example adds to it. The table times the weights gives the totals.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from lcdlab.metrics.metric import Scorer

# A joint table is a copy of the models' own, so it is made only up to this many entries.
MOST_ENTRIES = 20_000_000
# A matrix product is quickest on more resamples than are drawn at a time.
WEIGHTS_IN_A_PRODUCT = 1_000_000
# Single precision is twice as quick, and holds every whole number up to this exactly.
LARGEST_SINGLE = 2**24


@dataclass(frozen=True, eq=False)
class OfTotals:
    """A `Scorer`. Its `formula` takes the totals, along the last axis, and the whole weight."""

    table: Any
    formula: Callable[[np.ndarray, np.ndarray], np.ndarray]

    def __call__(self, weights: np.ndarray) -> np.ndarray:
        return self.formula((self.table @ weights.T).T, weights.sum(axis=-1))


def score_all(
    scorers: Sequence[Scorer], batches: Iterable[np.ndarray], most_weight: int
) -> Iterator[np.ndarray]:
    """Batches of scores, with a row for each scorer and a column for each resample.

    A resample is a row of whole numbers, whose sum is at most `most_weight`.
    """
    parts = [scorer for scorer in scorers if isinstance(scorer, OfTotals)]
    if len(parts) < len(scorers) or not _are_worth_joining([part.table for part in parts]):
        yield from (np.array([score(weights) for score in scorers]) for weights in batches)
        return

    table = _joined([part.table for part in parts], most_weight)
    ends = np.cumsum([part.table.shape[0] for part in parts])
    for weights in _saved_up(batches, table.dtype):
        *totals, whole = np.split((table @ weights.T).T.astype(float), ends, axis=1)
        pairs = zip(parts, totals, strict=True)
        yield np.array([part.formula(own, whole[:, 0]) for part, own in pairs])


def _are_worth_joining(tables: Sequence[Any]) -> bool:
    """With more totals than examples, they would take more memory than the weights do."""
    n_totals, n_entries = sum(t.shape[0] for t in tables), sum(t.size for t in tables)
    return n_totals <= tables[0].shape[1] and n_entries <= MOST_ENTRIES


def _joined(tables: Sequence[Any], most_weight: int) -> Any:
    """The tables one above the other, and a last row of ones for the whole weight."""
    rows = [*tables, np.ones((1, tables[0].shape[1]))]
    is_sparse = sparse.issparse(tables[0])
    table = sparse.vstack(rows, format="csr") if is_sparse else np.vstack(rows)
    entries = table.data if is_sparse else table
    only_counts = most_weight <= LARGEST_SINGLE and np.all((entries == 0) | (entries == 1))
    return table.astype(np.float32) if only_counts else table


def _saved_up(batches: Iterable[np.ndarray], dtype: Any) -> Iterator[np.ndarray]:
    saved: list[np.ndarray] = []
    for weights in batches:
        saved.append(weights.astype(dtype))
        if len(saved) * weights.size >= WEIGHTS_IN_A_PRODUCT:
            yield np.concatenate(saved)
            saved = []
    if saved:
        yield np.concatenate(saved)
