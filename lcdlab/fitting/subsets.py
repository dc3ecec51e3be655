"""Smaller training sets within a design's splits, each inside the next, for learning curves."""

from collections.abc import Iterable
from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import check_count, check_number
from lcdlab.fitting.groups import group_numbers
from lcdlab.results.splits.design import Design
from lcdlab.results.splits.row_numbers import Splits
from lcdlab.results.splits.saved import OPTIONAL_FLAGS

MAX_SIZES = 100


def as_counts(sizes: Any, design: Design) -> list[int]:
    """In rising order. A share is of the smallest training part, so that every split has it."""
    if isinstance(sizes, str) or not isinstance(sizes, Iterable):
        raise TypeError(
            f"sizes must be a list, such as [50, 200, 800] or [0.1, 0.3, 1.0], not {sizes!r}."
        )
    most, counts = min(design.train_sizes or ()), set()
    for given, size in enumerate(sizes, start=1):
        if given > MAX_SIZES:
            raise ValueError(f"sizes has over {MAX_SIZES} sizes, which is the limit. Use fewer.")
        counts.add(_as_count(size, most))
    if not counts:
        raise ValueError("sizes is empty. Pass counts of examples, or shares up to 1.0.")
    return sorted(counts)


def _as_count(size: Any, most: int) -> int:
    if isinstance(size, Integral):
        if size == 1:
            raise ValueError(
                "The size 1 is a single example. For the whole training part, pass 1.0."
            )
        count = check_count("each of sizes", size, least=2)
    elif 0 < check_number("each of sizes", size) <= 1:
        count = round(size * most)
    else:
        raise ValueError(
            f"Each of sizes must be a share up to 1.0, or a count of type int, not {float(size)}."
        )
    if count < 2:
        raise ValueError(f"The share {size:g} of {most:,} examples is too few to train on.")
    if count > most:
        raise ValueError(
            f"The size {count:,} is more than the {most:,} examples of the smallest training part. "
            f"Use sizes up to {most:,}, or more folds. These data say nothing of larger sizes."
        )
    return count


def smaller_designs(
    design: Design, counts: list[int], y: Any, groups: Any, seed: int
) -> list[Design]:
    """For each count, the same test sets with that many training examples, in whole groups."""
    numbers = None if groups is None else group_numbers(groups)
    classes = pd.factorize(np.ravel(y))[0] if design.stratified else None
    by_count: dict[int, list[Any]] = {count: [] for count in counts}
    for number, (train, test) in enumerate(design.splits or ()):
        units = np.arange(len(train))
        if numbers is not None:
            units = np.unique(numbers[train], return_inverse=True)[1]
        if design.time_ordered:
            order = np.argsort(-pd.Series(train).groupby(units).max().to_numpy())  # Latest first.
        else:
            # Each split draws its own, so that the luck of the draw shows in the scores' spread.
            random = np.random.default_rng([seed, number])
            order = _shuffled(units, None if classes is None else classes[train], random)
        held = np.bincount(units)
        if counts[0] < held.max():
            raise ValueError(
                f"The size {counts[0]:,} cannot hold the largest group, which has {held.max():,} "
                "examples. Groups are kept whole, so use larger sizes."
            )
        total = np.empty_like(held)  # Of each unit and all those before it.
        total[order] = np.cumsum(held[order])
        for count in counts:
            by_count[count].append((train[total[units] <= count], test))
    known: dict[str, Any] = {name: getattr(design, name) for name in OPTIONAL_FLAGS}
    return [replace(Design.from_splits(Splits(each)), **known) for each in by_count.values()]


def _shuffled(
    units: np.ndarray, classes: np.ndarray | None, random: np.random.Generator
) -> np.ndarray:
    """The units in a random order. Given classes, every start of it has about their shares."""
    order = random.permutation(units.max() + 1)
    if classes is None:
        return order
    # A group counts under the class of one of its examples, taken at random.
    rows, of_unit = random.permutation(len(units)), np.empty(len(order), dtype=int)
    of_unit[units[rows]] = classes[rows]
    in_order = of_unit[order]
    rank = pd.Series(in_order).groupby(in_order).cumcount().to_numpy()
    sizes = np.bincount(in_order)
    place = (rank + random.random(len(sizes))[in_order]) / sizes[in_order]
    return order[np.argsort(np.where(rank == 0, -1, place), kind="stable")]  # One of each first.
