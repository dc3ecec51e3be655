"""Splitters whose extra splits measure how uncertain a cross-validation score is."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import BaseCrossValidator, KFold
from sklearn.utils import check_random_state, indexable

from lcdlab.checks import check_count, check_fraction
from lcdlab.results.splits.recognising import nested_test_sets, splits_per_nested_repeat
from lcdlab.results.splits.row_numbers import Split, count_rows


class PairedHalves(BaseCrossValidator):
    """The splits for Nadeau and Bengio's conservative z, ``method="conservative_z"``.

    First come `n_subsamples` random splits of all the data, which give the estimate. Then,
    `n_halvings` times, the data are cut into two halves and the same is done within each. How far
    the halves disagree gives the standard error. That is ``n_subsamples * (1 + 2 * n_halvings)``
    fits: 105 by default, and 29 with ``n_subsamples=1, n_halvings=14``.

    Parameters
    ----------
    n_subsamples : int, default 5
        The number of random splits of all the data, and of each half.
    n_halvings : int, default 10
        How often the data are halved: two or more. Below 10, the method warns.
    test_size : float, default 0.1
        The share of all the data in every test set, also within a half. So it is below one half.
        Given `groups`, it is a share of the groups, and each group stays whole.
    random_state : int, RandomState or None
        As in scikit-learn. `evaluate` fills None from its `rng`.

    Examples
    --------
    >>> import lcdlab as lab
    >>> cv = lab.PairedHalves(n_subsamples=1, n_halvings=2)
    >>> [(len(train), len(test)) for train, test in cv.split(range(100))]
    [(90, 10), (40, 10), (40, 10), (40, 10), (40, 10)]
    """

    __metadata_request__split = {"groups": True}  # noqa: RUF012

    def __init__(
        self,
        *,
        n_subsamples: int = 5,
        n_halvings: int = 10,
        test_size: float = 0.1,
        random_state: Any = None,
    ) -> None:
        self.n_subsamples = check_count("n_subsamples", n_subsamples)
        self.n_halvings = check_count("n_halvings", n_halvings, least=2)
        self.test_size = check_fraction("test_size", test_size, ends_allowed=False)
        if self.test_size >= 0.5:
            raise ValueError(
                f"test_size must be below 0.5, not {test_size:g}: a test set of that share of all "
                "the data has to fit within one half."
            )
        self.random_state = random_state

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        """The number of fits for each learner. The arguments are ignored."""
        return self.n_subsamples * (1 + 2 * self.n_halvings)

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[Split]:
        """Yield the (train, test) row numbers of each split."""
        X, y, groups = indexable(X, y, groups)
        unit_of_row = np.arange(count_rows(X))
        if groups is not None:
            unit_of_row, _ = pd.factorize(np.ravel(groups), use_na_sentinel=False)
        n = len(np.unique(unit_of_row))
        n_test = max(1, math.floor(self.test_size * n + 0.5))
        if n_test >= n // 2:
            raise ValueError(
                f"Half of {n} {'examples' if groups is None else 'groups'} leaves nothing to train "
                f"on beside a test set of {n_test}. Use more data, or a smaller test_size."
            )
        random = check_random_state(self.random_state)
        pools = [np.arange(n)]
        for _ in range(self.n_halvings):
            pools += np.array_split(random.permutation(n), 2)
        for pool in pools:
            for _ in range(self.n_subsamples):
                test, train = np.split(random.permutation(pool), [n_test])
                yield _rows_of(train, unit_of_row), _rows_of(test, unit_of_row)


class NestedIntervalKFold(BaseCrossValidator):
    """The splits for the interval of Bates, Hastie and Tibshirani, ``method="nested_cv"``.

    This is not the nested cross-validation of tuning: nothing is tuned. For that, give `evaluate`
    a ``GridSearchCV`` as the learner.

    Each repeat is a k-fold cross-validation, followed by a split for each pair of folds, which
    trains without both and tests on both. So a cross-validation within each training set can be
    checked against the fold that it never saw. That is ``n_repeats * k * (k + 1) / 2`` fits: 105
    by default, and 30 with ``n_repeats=2``.

    Parameters
    ----------
    n_folds : int, default 5
        The number of folds, k: three or more.
    n_repeats : int, default 7
        How often it is all done, on fresh folds.
    random_state : int, RandomState or None
        As in scikit-learn. `evaluate` fills None from its `rng`.

    Examples
    --------
    >>> import lcdlab as lab
    >>> cv = lab.NestedIntervalKFold(n_folds=3, n_repeats=1)
    >>> [(len(train), len(test)) for train, test in cv.split(range(90))]
    [(60, 30), (60, 30), (60, 30), (30, 60), (30, 60), (30, 60)]
    """

    def __init__(self, *, n_folds: int = 5, n_repeats: int = 7, random_state: Any = None) -> None:
        self.n_folds = check_count("n_folds", n_folds, least=3)
        self.n_repeats = check_count("n_repeats", n_repeats)
        self.random_state = random_state

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        """The number of fits for each learner. The arguments are ignored."""
        return self.n_repeats * splits_per_nested_repeat(self.n_folds)

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[Split]:
        """Yield the (train, test) row numbers of each split."""
        if groups is not None:
            raise ValueError(
                "The nested CV interval needs independent examples, so it takes no groups. "
                "Use cv=PairedHalves(), which keeps each group whole."
            )
        rows = np.arange(count_rows(X))
        if len(rows) < 2 * self.n_folds:
            raise ValueError(
                f"{self.n_folds} folds need at least {2 * self.n_folds} examples, two in each to "
                f"show a spread, but there are {len(rows)}."
            )
        k_fold = KFold(
            self.n_folds, shuffle=True, random_state=check_random_state(self.random_state)
        )
        for _ in range(self.n_repeats):
            for test in nested_test_sets([fold for _, fold in k_fold.split(rows)]):
                yield np.delete(rows, test), test


def _rows_of(units: np.ndarray, unit_of_row: np.ndarray) -> np.ndarray:
    return np.flatnonzero(np.isin(unit_of_row, units))
