"""Which design a list of splits follows, told from its row numbers alone."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

import numpy as np

from lcdlab.results.splits.row_numbers import Split


def count_uses(parts: Iterable[np.ndarray]) -> np.ndarray:
    """How many of the parts hold each row."""
    uses = np.zeros(0, dtype=int)
    for part in parts:
        if part.max() >= len(uses):
            uses = np.pad(uses, (0, part.max() + 1 - len(uses)))
        uses[part] += 1
    return uses


def count_folds(train_sizes: Sequence[int], tests: list[np.ndarray], n_rows: int) -> int | None:
    """k, if the splits are repeats of k-fold."""
    k = _folds_in_first_partition(train_sizes, tests, n_rows)
    if k < 2 or len(tests) % k:
        return None
    runs = (tests[start : start + k] for start in range(0, len(tests), k))
    return k if all(_is_partition(run, n_rows) for run in runs) else None


def nested_test_sets(folds: list[np.ndarray]) -> Iterator[np.ndarray]:
    """Each fold, and then each pair of folds, with the rows of the earlier one first."""
    yield from folds
    yield from map(np.concatenate, combinations(folds, 2))


def splits_per_nested_repeat(n_folds: int) -> int:
    return n_folds + math.comb(n_folds, 2)


def count_nested_folds(
    train_sizes: Sequence[int], tests: list[np.ndarray], n_rows: int
) -> int | None:
    """k, if the splits are laid out as by `NestedIntervalKFold`."""
    k = _folds_in_first_partition(train_sizes, tests, n_rows)
    if k < 3 or len(tests) % (size := splits_per_nested_repeat(k)):
        return None
    for start in range(0, len(tests), size):
        folds, repeat = tests[start : start + k], tests[start : start + size]
        as_expected = all(map(np.array_equal, repeat, nested_test_sets(folds)))
        if not (as_expected and _is_partition(folds, n_rows) and min(map(len, folds)) > 1):
            return None
    return k


def count_halvings(splits: Sequence[Split], n_rows: int) -> int | None:
    """How often the data were halved, if the splits are laid out as by `PairedHalves`."""
    uses_all = [len(train) + len(test) == n_rows for train, test in splits]
    size = sum(uses_all)
    if not size or not all(uses_all[:size]):
        return None
    n_halvings, left_over = divmod(len(splits) - size, 2 * size)
    if left_over or n_halvings < 2:
        return None
    for start in range(size, len(splits), 2 * size):
        pools = [np.union1d(*splits[number]) for number in range(start, start + 2 * size)]
        halves = pools[0], pools[size]
        stay_within = all(np.array_equal(pool, halves[i // size]) for i, pool in enumerate(pools))
        uses = count_uses(halves)
        # Two halves of exactly equal size may leave one row out.
        if not stay_within or uses.max() > 1 or uses.sum() < n_rows - 1:
            return None
    return n_halvings


def run_forward(splits: Sequence[Split]) -> bool:
    """Whether each split tests only on rows after those that it trains on."""
    return all(len(train) and len(test) and np.max(train) < np.min(test) for train, test in splits)


def _folds_in_first_partition(
    train_sizes: Sequence[int], tests: list[np.ndarray], n_rows: int
) -> int:
    """How many test sets it takes to add up to all the rows. 0 if some split leaves rows out."""
    if any(size + len(test) != n_rows for size, test in zip(train_sizes, tests, strict=True)):
        return 0
    return int(np.searchsorted(np.cumsum([len(test) for test in tests]), n_rows)) + 1


def _is_partition(tests: list[np.ndarray], n_rows: int) -> bool:
    uses = count_uses(tests)
    return uses.max() == 1 and uses.sum() == n_rows
