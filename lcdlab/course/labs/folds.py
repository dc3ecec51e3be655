"""What must be true of a student's folds, whether they are returned or seen by watching."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from lcdlab.course.diagnosis.values import brief
from lcdlab.course.labs.attempts import require
from lcdlab.results.splits.design import Split


def as_pairs(answer: Any, n: int, k: int) -> list[Split]:
    """`k` pairs of positions among `n` rows, with no row on both sides of a pair."""
    is_list = isinstance(answer, list | tuple)
    require(
        is_list and all(isinstance(each, list | tuple) and len(each) == 2 for each in answer),
        "Return a list of pairs. Each pair is `(train, test)`, and holds two arrays of positions.",
        f"It gives `{brief(answer):.150}`.",
    )
    require(
        len(answer) == k,
        "There must be `k` pairs. Check the number of parts that you cut, the range of your loop, "
        "and that `return` comes after the loop.",
        f"With k = {k}, it gives {len(answer)}.",
    )
    pairs = [(_positions(train, n), _positions(test, n)) for train, test in answer]
    for train, test in pairs:
        require(
            len(train) and len(test),
            "One of your training sets or test sets is empty. Try `np.array_split`.",
        )
        shared = np.intersect1d(train, test)
        require(
            len(shared) == 0,
            "Some rows are in both halves of a pair, so a model would be tested on rows that it "
            "has seen. Leave the test rows out of `train`.",
            f"One pair has {len(shared)} such rows.",
        )
    return pairs


def _positions(part: Any, n: int) -> np.ndarray:
    is_flat = np.iterable(part) and all(np.isscalar(each) for each in part)
    require(is_flat, "Each of `train` and `test` must be one flat array. Try `np.concatenate`.")
    rows = np.array(list(part))
    require(
        rows.dtype != bool,
        "You give True and False for each row. Turn those into positions with `np.flatnonzero`.",
    )
    require(
        len(rows) == 0 or (rows.dtype.kind in "iu" and rows.min() >= 0 and rows.max() < n),
        "Give the positions of rows, which are whole numbers from 0 to one less than the number "
        "of rows. Do not give the values in those rows.",
        f"For {n} rows, it gives `{brief(rows)}`.",
    )
    require(len(set(rows)) == len(rows), "A position appears twice. Shuffle without replacement.")
    return rows.astype(int)


def require_right_way_round(pairs: Sequence[Split], n: int) -> None:
    swapped = np.array_equal(np.sort(np.concatenate([train for train, _ in pairs])), np.arange(n))
    require(not swapped, "You train on one fold and test on the rest. A pair is `(train, test)`.")


def require_each_tested_once(tests: Sequence[np.ndarray], n: int) -> None:
    times = np.bincount(np.concatenate(tests), minlength=n)
    require(
        times.max() == 1,
        "Some rows are tested more than once. Cut one list, with no item in it twice, into folds.",
        f"Of {n} rows, {np.sum(times > 1)} are tested again and {np.sum(times == 0)} never.",
    )
    require(
        times.min() == 1,
        "Some rows are never tested. When the division leaves some over, they need a fold too.",
        f"Of {n} rows, {np.sum(times == 0)} are in no test set.",
    )


def require_cross_validation(pairs: Sequence[Split], n: int) -> None:
    require_each_tested_once([test for _, test in pairs], n)
    require(
        all(len(train) + len(test) == n for train, test in pairs),
        "Some rows are in neither half of a pair. Train on all the rows outside the fold, both "
        "before it and after it.",
    )


def require_follows_seed(test_rows: Callable[[int], Any]) -> None:
    """`test_rows` runs the student's function with a seed, and gives its first test set."""
    first, again, other = (set(test_rows(seed)) for seed in (0, 0, 4))
    require(
        max(first) - min(first) >= len(first),
        "The rows are not shuffled: you test on one block of neighbouring rows. If the data are "
        "sorted, that block is unlike the rest.",
    )
    require(
        first == again,
        "The same seed gives another split each time, so nobody could repeat your experiment. "
        "Pass `seed` to whatever shuffles.",
    )
    require(
        first != other,
        "Two different seeds give the same split. Shuffle the rows, and pass `seed` itself to "
        "whatever shuffles.",
    )
