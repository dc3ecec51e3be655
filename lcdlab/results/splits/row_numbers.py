"""The row numbers of many splits, kept in little memory."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

Split = tuple[np.ndarray, np.ndarray]

FEWEST_ROWS_WORTH_PACKING = 1_000


class Splits(Sequence[Split]):
    """A sequence of (train, test) that stores runs of consecutive rows by their ends.

    A leave-one-out training set is two runs, so n such splits take memory like n, and not n².
    """

    def __init__(self, splits: Iterable[Split]) -> None:
        self._packed = [(_pack(train), _pack(test)) for train, test in splits]

    def __len__(self) -> int:
        return len(self._packed)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Splits(self[number] for number in range(len(self))[index])
        train, test = self._packed[index]
        return _unpack(train), _unpack(test)


def count_rows(X: Any) -> int:
    return X.shape[0] if hasattr(X, "shape") else len(X)


def _pack(rows: np.ndarray) -> np.ndarray | list[range]:
    if len(rows) < FEWEST_ROWS_WORTH_PACKING:
        return rows
    breaks = np.flatnonzero(np.diff(rows) != 1)
    if len(breaks) > len(rows) / 100:
        return rows
    firsts, lasts = rows[np.append(0, breaks + 1)], rows[np.append(breaks, -1)]
    return [range(first, last + 1) for first, last in zip(firsts, lasts, strict=True)]


def _unpack(packed: np.ndarray | list[range]) -> np.ndarray:
    if isinstance(packed, list):
        return np.concatenate([np.arange(run.start, run.stop) for run in packed])
    return packed
