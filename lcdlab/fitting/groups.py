"""Groups of examples, such as one patient's scans, which no split may cut."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils.metadata_routing import get_routing_for_object

from lcdlab.results.splits.row_numbers import Split


def group_numbers(groups: Any) -> np.ndarray:
    """Each example's group, as a number from 0."""
    labels = pd.DataFrame(groups)
    if labels.shape[1] != 1:
        raise ValueError(f"groups must be one label for each example, not {labels.shape[1]}.")
    numbers, _ = pd.factorize(labels.iloc[:, 0])
    if missing := np.sum(numbers < 0):
        raise ValueError(
            f"groups has no label for {missing:,} of the examples. Give each one its group, or a "
            "label of its own if it belongs with no other."
        )
    return numbers


def count_cut(split: Split, numbers: np.ndarray) -> int:
    """How many groups have examples in both parts of the split."""
    train, test = split
    return len(np.intersect1d(numbers[train], numbers[test]))


def takes_groups(part: Any, method: str = "fit") -> bool:
    """Whether this estimator or splitter, or one within it, asks scikit-learn for the groups."""
    try:
        return bool(get_routing_for_object(part).consumes(method, ["groups"]))
    except (NotImplementedError, RecursionError):  # AdaBoost and RidgeCV cannot be asked.
        return False


def splits_by(splitter: Any, X: Any, y: Any, groups: Any) -> Iterable[Any]:
    # scikit-learn's own would warn of groups that they ignore. Our callers check the splits.
    is_theirs = type(splitter).__module__.startswith("sklearn.")
    if groups is not None and is_theirs and not takes_groups(splitter, "split"):
        groups = None
    return splitter.split(X, y, groups)


def stratified_group_folds(k: int, y: Any, numbers: np.ndarray, seed: int) -> Iterator[Split]:
    """Deal the groups in a random order, each to the fold that is shortest of its classes.

    scikit-learn's `StratifiedGroupKFold` sorts the groups after it shuffles them. Where they all
    differ in their counts of the classes, every seed gives the same folds.
    """
    counts = pd.crosstab(numbers, np.ravel(y)).to_numpy()
    shares = counts / counts.sum(axis=0)
    held, fold_of = np.zeros((k, shares.shape[1])), np.empty(len(shares), dtype=int)
    for group in np.random.default_rng(seed).permutation(len(shares)):
        # Among folds that are equally short, the emptiest.
        fold_of[group] = np.lexsort([held.sum(axis=1), held @ shares[group]])[0]
        held[fold_of[group]] += shares[group]
    for fold in range(k):
        is_tested = fold_of[numbers] == fold
        yield np.flatnonzero(~is_tested), np.flatnonzero(is_tested)
