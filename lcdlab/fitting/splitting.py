"""From a `cv` argument to the splits that every learner shares."""

from collections.abc import Iterable, Sized
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import (
    BaseCrossValidator,
    BaseShuffleSplit,
    GroupKFold,
    KFold,
    RepeatedKFold,
    RepeatedStratifiedKFold,
    StratifiedGroupKFold,
    StratifiedKFold,
    StratifiedShuffleSplit,
)
from sklearn.utils.multiclass import type_of_target

from lcdlab.checks import check_count, warn
from lcdlab.fitting.groups import count_cut, group_numbers, splits_by, stratified_group_folds
from lcdlab.fitting.seeding import seeded_copy
from lcdlab.randomness import draw_seeds
from lcdlab.results.splits.design import Design
from lcdlab.results.splits.row_numbers import Split, Splits, count_rows

FEWEST_TEST_EXAMPLES = 30
# A class is rare if it is under this share of the data, and a fold can expect fewer than this many.
RARE_SHARE, FEWEST_OF_A_CLASS = 0.25, 5
MAX_SPLITS = 1_000_000
# A subclass may split otherwise, so only these very classes are known to stratify.
STRATIFIED = (
    StratifiedKFold,
    RepeatedStratifiedKFold,
    StratifiedShuffleSplit,
    StratifiedGroupKFold,
)


def draw_splits(
    cv: Any,
    X: Any,
    y: Any,
    *,
    groups: Any = None,
    stratify: bool = False,
    repeats: int = 1,
    seed: int,
) -> Splits:
    """An integer means shuffled k-fold: unstratified as in the textbook, unlike scikit-learn."""
    n = count_rows(X)
    numbers = None if groups is None else group_numbers(groups)
    _check_stratify(stratify, cv, y)
    _check_repeats(repeats, cv)
    if repeats * count_splits(cv, X, y, groups) > MAX_SPLITS:
        raise ValueError(f"cv makes over {MAX_SPLITS:,} splits, which is the limit. Use fewer.")
    pairs: Iterable[Any]
    if isinstance(cv, Integral):
        k = _check_folds(cv, repeats, n, numbers)
        seeds = [seed, *draw_seeds(seed, repeats - 1)]
        pairs = (pair for each in seeds for pair in _k_fold(k, X, y, groups, stratify, each))
    elif hasattr(cv, "split") and not isinstance(cv, str | type):
        pairs = splits_by(seeded_copy(cv, seed), X, y, groups)
    elif isinstance(cv, Iterable) and not isinstance(cv, str):
        pairs = cv
    else:
        raise TypeError(
            "cv must be a number of folds, a scikit-learn splitter or a list of (train, test) "
            f"row numbers, not {cv!r}. For one holdout split, pass ShuffleSplit(1, test_size=0.3)."
        )
    rows = np.arange(n)
    splits = Splits(_checked_split(number, pair, rows) for number, pair in enumerate(pairs))
    if not splits:
        raise ValueError("cv gave no splits. If it is a generator, it may have been used up.")
    if numbers is not None:
        _check_groups_are_whole(splits, numbers)
    return splits


def _k_fold(k: int, X: Any, y: Any, groups: Any, stratify: bool, seed: int) -> Iterable[Split]:
    if stratify and groups is not None:
        return stratified_group_folds(k, y, group_numbers(groups), seed)
    splitter = StratifiedKFold if stratify else KFold if groups is None else GroupKFold
    return seeded_copy(splitter(k, shuffle=True), seed).split(X, y, groups)


def count_splits(cv: Any, X: Any, y: Any, groups: Any = None) -> int:
    """Without making the splits. It is 0 if `cv` cannot say."""
    if isinstance(cv, Integral):
        return min(int(cv), count_rows(X))
    if isinstance(
        cv, BaseCrossValidator | BaseShuffleSplit | RepeatedKFold | RepeatedStratifiedKFold
    ):
        return cv.get_n_splits(X, y, groups)
    return len(cv) if isinstance(cv, Sized) else 0


def warn_of_small_test_sets(design: Design) -> None:
    if design.test_sizes and min(design.test_sizes) < FEWEST_TEST_EXAMPLES:
        warn(
            f"The smallest test set has {min(design.test_sizes)} examples. Below "
            f"{FEWEST_TEST_EXAMPLES}, scores are far from normal and intervals are rough. "
            "Use fewer folds or more data."
        )


def warn_of_a_rare_class(cv: Any, y: Any) -> None:
    """For the folds of an integer `cv`, when they are not stratified."""
    labels = _one_label_each(y)
    if not isinstance(cv, Integral) or labels.empty:
        return
    counts = labels.value_counts()
    rarest, count, k = counts.index.tolist()[-1], int(counts.iloc[-1]), int(cv)
    if count < min(FEWEST_OF_A_CLASS * k, RARE_SHARE * len(labels)):
        remedy = "Pass stratify=True" + ("." if count >= k else ", with no more folds than that.")
        warn(
            f"Class {rarest!r} is rare, and cv={k} is not stratified, so some folds may hold few "
            "of it or none. That distorts scores such as F1, and leaves AUC undefined. It has "
            f"{count:,} of the {len(labels):,} examples. {remedy}"
        )


def about_missing_classes(y: Any, split: Split) -> str:
    """A hint for a failed fit or score, or "" if both parts of the split hold every class."""
    labels = _one_label_each(y)
    for part, rows in zip(("training", "test"), split, strict=True):
        missing = [] if labels.empty else labels[~labels.isin(labels.iloc[rows])].tolist()
        if missing:
            return (
                f" This {part} set has no example of class {missing[0]!r}. Pass stratify=True with "
                "an integer cv, or a stratified splitter, with no more folds than the rarest class "
                "has examples."
            )
    return ""


def _one_label_each(y: Any) -> pd.Series:
    """Empty unless `y` is one column."""
    is_one_column = y is not None and np.shape(y)[1:] in ((), (1,))
    return pd.Series(np.ravel(np.asarray(y)) if is_one_column else [])


def _check_stratify(stratify: Any, cv: Any, y: Any) -> None:
    if not isinstance(stratify, bool | np.bool_):
        raise TypeError("stratify must be True or False. The classes are taken from y.")
    if stratify and not isinstance(cv, Integral):
        raise ValueError(
            "stratify=True goes with a number of folds, such as cv=10. A splitter decides for "
            "itself: leave stratify out, and choose one such as RepeatedStratifiedKFold."
        )
    if stratify and (y is None or type_of_target(y) not in ("binary", "multiclass")):
        raise ValueError("stratify=True needs one class label for each example in y.")


def _check_repeats(repeats: Any, cv: Any) -> None:
    if check_count("repeats", repeats) > 1 and not isinstance(cv, Integral):
        raise ValueError(
            "repeats goes with a number of folds, as in cv=10, repeats=5. A splitter or a list "
            "decides for itself how many splits there are: leave repeats out."
        )


def _check_folds(cv: Any, repeats: int, n_examples: int, numbers: np.ndarray | None) -> int:
    k = check_count("cv", cv, least=2)
    n, unit = (n_examples, "example") if numbers is None else (numbers.max() + 1, "group")
    if k > n:
        raise ValueError(f"cv={k} needs at least {k} {unit}s, but there are {n}.")
    if k == n and repeats > 1:
        raise ValueError(
            f"With cv={k} each fold is one {unit}, so every repeat would have the same folds. "
            "Leave repeats out, or use fewer folds."
        )
    return k


def _check_groups_are_whole(splits: Splits, numbers: np.ndarray) -> None:
    n_groups = numbers.max() + 1
    for number, split in enumerate(splits):
        if n_cut := count_cut(split, numbers):
            raise ValueError(
                f"Split {number} has examples of {n_cut:,} of the {n_groups:,} groups in both its "
                "training set and its test set, so its score would reward remembering them. Pass "
                f"a number of folds, as in cv={max(2, min(10, n_groups // 2))}, which keeps groups "
                "whole and also takes stratify=True and repeats=5. Or pass a splitter for groups, "
                "such as GroupShuffleSplit."
            )


def _checked_split(number: int, pair: Any, rows: np.ndarray) -> Split:
    try:
        train, test = (rows[np.asarray(part)] if len(part) else rows[:0] for part in pair)
    except (IndexError, TypeError, ValueError) as error:
        raise ValueError(
            f"Split {number} must be a (train, test) pair of row numbers below {len(rows)}: {error}"
        ) from None
    if not len(train) or not len(test):
        raise ValueError(f"Split {number} has an empty training or test set.")
    in_training = np.zeros(len(rows), dtype=bool)
    in_training[train] = True
    if in_training[test].any():
        raise ValueError(
            f"Split {number} tests on rows that it trains on, so its score would be optimistic. "
            "Keep the two parts disjoint."
        )
    return train, test
