"""What a search's `cv` records about the design. The search does not keep the data's size."""

from numbers import Integral
from typing import Any

import numpy as np
from sklearn import model_selection as sk

from lcdlab.fitting.interval_splitters import NestedIntervalKFold, PairedHalves
from lcdlab.results.splits.design import Design

PARTITIONS = (
    sk.KFold,
    sk.StratifiedKFold,
    sk.GroupKFold,
    sk.StratifiedGroupKFold,
    sk.LeaveOneOut,
    sk.LeaveOneGroupOut,
)
SHUFFLES = (sk.ShuffleSplit, sk.StratifiedShuffleSplit, sk.GroupShuffleSplit)


def recorded_by(cv: Any, n_splits: int) -> Design | None:
    """A subclass may split otherwise, so it tells nothing."""
    kind = type(cv)
    if cv is None or isinstance(cv, Integral) or kind in PARTITIONS:
        return Design.k_fold(n_splits)
    if kind in (sk.RepeatedKFold, sk.RepeatedStratifiedKFold):
        return Design.k_fold(n_splits // cv.n_repeats, n_repeats=cv.n_repeats)
    if kind in SHUFFLES:
        return Design(n_splits=n_splits, test_train_ratio=_ratio(cv))
    if kind is sk.TimeSeriesSplit:
        return Design(n_splits=n_splits, n_disjoint=n_splits, time_ordered=True)
    if kind is PairedHalves:
        return Design(n_splits=n_splits, n_halvings=cv.n_halvings)
    if kind is NestedIntervalKFold:
        return Design(n_splits=n_splits, n_nested_folds=cv.n_folds)
    if kind is sk.PredefinedSplit or isinstance(cv, list | tuple):
        pairs = cv.split() if kind is sk.PredefinedSplit else cv
        return Design.from_splits([(_rows(train), _rows(test)) for train, test in pairs])
    return None


def draws_afresh(cv: Any) -> bool:
    shuffles = getattr(cv, "shuffle", hasattr(cv, "random_state"))
    return bool(shuffles) and not isinstance(getattr(cv, "random_state", None), Integral)


def _ratio(cv: Any) -> float | None:
    """Sizes are shares of the data or counts. A count beside a share needs the data's size."""
    test, train = cv.test_size, cv.train_size
    if isinstance(test, Integral) and isinstance(train, Integral):
        return int(test) / int(train)
    # A share of groups is rounded up to whole groups: 0.2 of six groups is a third of them.
    if type(cv) is sk.GroupShuffleSplit or any(isinstance(x, Integral) for x in (test, train)):
        return None
    if test is None:
        test = 0.1 if train is None else 1 - train
    return test / (1 - test)  # Over all that is not tested, as in `Design.overlap_ratio`.


def _rows(part: Any) -> np.ndarray:
    rows = np.asarray(part)
    return np.flatnonzero(rows) if rows.dtype == bool else rows
