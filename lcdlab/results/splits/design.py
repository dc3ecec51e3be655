"""What a test needs to know about how the data were split."""

import math
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from lcdlab.checks import check_count, check_positive
from lcdlab.results.splits.recognising import (
    count_folds,
    count_halvings,
    count_nested_folds,
    count_uses,
    run_forward,
    splits_per_nested_repeat,
)
from lcdlab.results.splits.row_numbers import Split, Splits
from lcdlab.results.splits.scale import Scale
from lcdlab.text import counted, listed

# Wide enough for 1/9 typed as 0.11, and too narrow for 1/10.
RATIO_TOLERANCE = 0.05


@dataclass(frozen=True, kw_only=True)
class Design:
    """How the data were split. Whatever the source of the scores did not record is None.

    A design that is impossible, or that contradicts itself, is refused.

    Parameters
    ----------
    n_splits : int
        The number of train/test splits.
    n_folds : int, optional
        Set when each run of that many splits is one k-fold partition of the data.
    n_disjoint : int, optional
        How many of the test sets can be disjoint: 10 for 10 x 10-fold.
    train_sizes, test_sizes : sequence of int, optional
        The number of examples in each part of each split.
    splits : sequence of (train, test), optional
        The row numbers of each split.
    test_train_ratio : float, optional
        Test size over training size. It is worked out from the sizes or the folds, if those are
        known, and a ratio that is given must then agree with them to within 5%.
    n_halvings : int, optional
        Set when the splits are those of `PairedHalves`, in its order.
    n_nested_folds : int, optional
        Set when the splits are those of `NestedIntervalKFold`, in its order.
    time_ordered : bool, default False
        Whether each split trains on the past and tests on what follows. It is also set when the
        row numbers of two or more splits show that.
    shuffles_dates : bool, default False
        Whether the examples have dates, and the splits train on later ones than they test on.
    grouped : bool, default False
        Whether the examples come in groups, such as patients, and so are not independent.
    stratified : bool, default False
        Whether the splits are known to have been stratified by class. No test depends on it.

    Examples
    --------
    >>> import lcdlab as lab
    >>> design = lab.Design(n_splits=15, n_folds=5)
    >>> print(design)
    3 x 5-fold cross-validation
    >>> design.test_train_ratio
    0.25
    """

    n_splits: int
    n_folds: int | None = None
    n_disjoint: int | None = None
    train_sizes: tuple[int, ...] | None = field(default=None, repr=False)
    test_sizes: tuple[int, ...] | None = field(default=None, repr=False)
    splits: Sequence[Split] | None = field(default=None, repr=False, compare=False)
    test_train_ratio: float | None = field(default=None, repr=False)
    n_halvings: int | None = field(default=None, repr=False)
    n_nested_folds: int | None = field(default=None, repr=False)
    time_ordered: bool = field(default=False, repr=False)
    shuffles_dates: bool = field(default=False, repr=False)
    grouped: bool = field(default=False, repr=False)
    stratified: bool = field(default=False, repr=False)
    scale: Scale = field(default=Scale(), init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        n_splits = check_count("n_splits", self.n_splits)
        if self.n_folds is not None and n_splits % check_count("n_folds", self.n_folds, least=2):
            raise ValueError(f"{n_splits} splits are not whole repeats of {self.n_folds} folds.")
        if self.n_disjoint is not None:
            check_count("n_disjoint", self.n_disjoint, most=self.n_folds or n_splits)
        for name in ("train_sizes", "test_sizes", "splits"):
            given = getattr(self, name)
            if given is not None and len(given) != n_splits:
                raise ValueError(f"{name} describes {len(given)} splits, but there are {n_splits}.")
        for side, name in enumerate(("train_sizes", "test_sizes")):
            if getattr(self, name) is not None:
                sizes = tuple(check_count(f"each of {name}", size) for size in getattr(self, name))
                if self.splits and sizes != tuple(len(split[side]) for split in self.splits):
                    raise ValueError(f"{name} contradicts the row numbers in splits.")
                object.__setattr__(self, name, sizes)
        object.__setattr__(self, "test_train_ratio", self._agreed_ratio())
        self._check_extra_splits()
        if self.splits is not None and n_splits > 1 and run_forward(self.splits):
            object.__setattr__(self, "time_ordered", True)

    def _check_extra_splits(self) -> None:
        kinds = [
            name for name in ("n_folds", "n_halvings", "n_nested_folds") if getattr(self, name)
        ]
        if len(kinds) > 1:
            raise ValueError(f"{listed(kinds)} describe different designs. Give only one.")
        if self.n_halvings is not None:
            name, size = "n_halvings", 1 + 2 * check_count("n_halvings", self.n_halvings, least=2)
        elif self.n_nested_folds is not None:
            name = "n_nested_folds"
            size = splits_per_nested_repeat(check_count(name, self.n_nested_folds, least=3))
        else:
            return
        if self.n_splits % size:
            raise ValueError(
                f"{name}={getattr(self, name)} needs a multiple of {size} splits, "
                f"not {self.n_splits}."
            )

    def _agreed_ratio(self) -> float | None:
        """The ratio follows from the sizes, and from the folds. All accounts of it must agree."""
        accounts = {}
        if self.test_train_ratio is not None:
            accounts["test_train_ratio"] = check_positive("test_train_ratio", self.test_train_ratio)
        if self.test_sizes and self.train_sizes:
            accounts["the sizes of the splits"] = sum(self.test_sizes) / sum(self.train_sizes)
        if self.n_folds:
            accounts[f"{self.n_folds} folds"] = 1 / (self.n_folds - 1)
        ratios = list(accounts.values())
        if not all(ratios_agree(ratio, ratios[0]) for ratio in ratios):
            found = listed(f"{ratio:.4g} by {name}" for name, ratio in accounts.items())
            raise ValueError(
                f"The design contradicts itself: test size over training size is {found}. "
                "Leave out whichever is wrong."
            )
        return ratios[0] if ratios else None

    @classmethod
    def k_fold(cls, n_folds: int, *, n_repeats: int = 1) -> "Design":
        """The design of k-fold scores computed elsewhere, listed one repeat after another.

        Parameters
        ----------
        n_folds, n_repeats : int
            The number of folds, and how often the whole cross-validation was done.

        Returns
        -------
        Design

        Examples
        --------
        >>> import lcdlab as lab
        >>> lab.Design.k_fold(10, n_repeats=3).n_splits
        30
        """
        n_folds = check_count("n_folds", n_folds, least=2)
        n_splits = n_folds * check_count("n_repeats", n_repeats)
        return cls(n_splits=n_splits, n_folds=n_folds, n_disjoint=n_folds)

    @classmethod
    def from_splits(cls, splits: Sequence[Split]) -> "Design":
        """Read the design off the row numbers, whichever splitter made them.

        Parameters
        ----------
        splits : sequence of (train, test)
            Two arrays of row numbers for each split.

        Returns
        -------
        Design

        Examples
        --------
        >>> import lcdlab as lab
        >>> from sklearn.model_selection import KFold
        >>> print(lab.Design.from_splits(list(KFold(4).split(range(100)))))
        4-fold cross-validation
        """
        splits = splits if isinstance(splits, Splits) else Splits(splits)
        tests = [test for _, test in splits]
        train_sizes = tuple(len(train) for train, _ in splits)
        rows = np.flatnonzero(count_uses(part for split in splits for part in split))
        n_folds = count_folds(train_sizes, tests, len(rows))
        if count_uses(tests).max() == 1:
            n_disjoint = len(splits)
        else:
            room = len(rows) * len(tests) // sum(map(len, tests))
            n_disjoint = n_folds or max(1, min(len(splits), room))
        return cls(
            n_splits=len(splits),
            n_folds=n_folds,
            n_disjoint=n_disjoint,
            train_sizes=train_sizes,
            test_sizes=tuple(map(len, tests)),
            splits=splits,
            n_halvings=None if n_folds else count_halvings(splits, len(rows)),
            n_nested_folds=count_nested_folds(train_sizes, tests, len(rows)),
        )

    def scored_on(self, scale: Scale) -> "Design":
        """The same design for a method, which must also know the units of the scores."""
        design = copy(self)
        object.__setattr__(design, "scale", scale)
        return design

    @cached_property
    def overlap_ratio(self) -> float | None:
        """Tested over untested examples, which sets how much random splits have in common.

        It is `test_train_ratio`, unless the row numbers show that a split leaves examples unused.
        """
        if self.splits is None or self.n_folds or self.time_ordered:
            return self.test_train_ratio
        n = np.count_nonzero(count_uses(part for split in self.splits for part in split))
        tested = float(np.mean([len(test) for _, test in self.splits]))
        return tested / (n - tested) if n > tested else self.test_train_ratio

    @property
    def trains_on_subsets(self) -> bool:
        """Whether the row numbers show random splits that leave many examples unused."""
        overlap, ratio = self.overlap_ratio, self.test_train_ratio
        return bool(
            overlap and ratio and not (self.has_extra_splits or ratios_agree(overlap, ratio))
        )

    @property
    def n_repeats(self) -> int | None:
        return self.n_splits // self.n_folds if self.n_folds else None

    @property
    def has_extra_splits(self) -> bool:
        """Whether some splits train on less data, only to measure the uncertainty of the others."""
        return bool(self.n_halvings or self.n_nested_folds)

    @property
    def main_splits(self) -> np.ndarray:
        """The positions of the splits that are not extra: for most designs, all of them."""
        positions = np.arange(self.n_splits)
        if self.n_halvings:
            return positions[: self.n_splits // (1 + 2 * self.n_halvings)]
        if k := self.n_nested_folds:
            return positions[positions % splits_per_nested_repeat(k) < k]
        return positions

    @property
    def disjoint_test_sets(self) -> int:
        """`n_disjoint`, or if that is unknown, how many test sets of this size fit side by side."""
        if self.n_disjoint or self.test_train_ratio is None:
            return self.n_disjoint or self.n_splits
        # The allowance lets a ratio typed as 0.112 mean a tenth.
        return min(self.n_splits, math.floor(1.01 * (1 + 1 / self.test_train_ratio)))

    @property
    def test_sets_overlap(self) -> bool:
        """Whether the sizes or the row numbers show that some row is tested more than once."""
        return self.disjoint_test_sets < self.n_splits or self.shares_test_rows

    @property
    def shares_test_rows(self) -> bool:
        """Whether some row is known to be tested more than once."""
        return self.splits is not None and count_uses(test for _, test in self.splits).max() > 1

    def __str__(self) -> str:
        if self.n_splits == 1:
            return "one holdout split"
        if self.n_halvings:
            splits = counted(len(self.main_splits), "random split")
            return f"{splits} of all the data and of each half in {self.n_halvings} halvings"
        if k := self.n_nested_folds:
            outer = Design.k_fold(k, n_repeats=len(self.main_splits) // k)
            return f"{outer} (plus inner folds for the nested CV interval)"
        if self.n_folds is None:
            return f"{self.n_splits} train/test splits"
        repeats = "" if self.n_repeats == 1 else f"{self.n_repeats} x "
        return f"{repeats}{self.n_folds}-fold cross-validation"


def ratios_agree(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=RATIO_TOLERANCE)
