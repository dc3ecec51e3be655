"""What a test needs to know about how the data were split."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from lcdlab.checks import check_count

Split = tuple[np.ndarray, np.ndarray]


@dataclass(frozen=True, kw_only=True)
class Design:
    """The shape of an experiment. Whatever the source of the scores did not record is None.

    `n_folds` is set when each run of that many splits is one k-fold partition of the data.
    `n_disjoint` counts the test sets that can be disjoint: 10 for 10 x 10-fold.
    `splits` holds the (train, test) row numbers.
    """

    n_splits: int
    n_folds: int | None = None
    n_disjoint: int | None = None
    train_sizes: tuple[int, ...] | None = field(default=None, repr=False)
    test_sizes: tuple[int, ...] | None = field(default=None, repr=False)
    splits: tuple[Split, ...] | None = field(default=None, repr=False, compare=False)

    @classmethod
    def k_fold(cls, n_folds: int, *, n_repeats: int = 1) -> "Design":
        """For scores computed elsewhere, listed one repeat after another."""
        n_folds = check_count("n_folds", n_folds, least=2)
        n_splits = n_folds * check_count("n_repeats", n_repeats)
        return cls(n_splits=n_splits, n_folds=n_folds, n_disjoint=n_folds)

    @classmethod
    def from_splits(cls, splits: Sequence[Split]) -> "Design":
        """Read the design off the row numbers, whichever splitter made them."""
        tests = [test for _, test in splits]
        rows = np.flatnonzero(_count_uses([part for split in splits for part in split]))
        n_folds = _count_folds(splits, len(rows))
        if _count_uses(tests).max() == 1:
            n_disjoint = len(splits)
        else:
            room = len(rows) * len(tests) // sum(map(len, tests))
            n_disjoint = n_folds or max(1, min(len(splits), room))
        return cls(
            n_splits=len(splits),
            n_folds=n_folds,
            n_disjoint=n_disjoint,
            train_sizes=tuple(len(train) for train, _ in splits),
            test_sizes=tuple(map(len, tests)),
            splits=tuple(splits),
        )

    @property
    def n_repeats(self) -> int | None:
        return self.n_splits // self.n_folds if self.n_folds else None

    @property
    def test_train_ratio(self) -> float | None:
        if self.test_sizes and self.train_sizes:
            return sum(self.test_sizes) / sum(self.train_sizes)
        return 1 / (self.n_folds - 1) if self.n_folds else None

    @property
    def shares_test_rows(self) -> bool:
        """Whether some row is known to be tested more than once."""
        return self.splits is not None and _count_uses([test for _, test in self.splits]).max() > 1

    def __str__(self) -> str:
        if self.n_splits == 1:
            return "one holdout split"
        if self.n_folds is None:
            return f"{self.n_splits} train/test splits"
        repeats = "" if self.n_repeats == 1 else f"{self.n_repeats} x "
        return f"{repeats}{self.n_folds}-fold cross-validation"


def _count_uses(parts: Sequence[np.ndarray]) -> np.ndarray:
    """How many of the parts hold each row."""
    uses = np.zeros(max(part.max() for part in parts) + 1, dtype=int)
    for part in parts:
        uses[part] += 1
    return uses


def _count_folds(splits: Sequence[Split], n_rows: int) -> int | None:
    if any(len(train) + len(test) != n_rows for train, test in splits):
        return None
    tests = [test for _, test in splits]
    k = int(np.searchsorted(np.cumsum([len(test) for test in tests]), n_rows)) + 1
    if k < 2 or len(tests) % k:
        return None
    runs = (_count_uses(tests[start : start + k]) for start in range(0, len(tests), k))
    return k if all(uses.max() == 1 and uses.sum() == n_rows for uses in runs) else None
