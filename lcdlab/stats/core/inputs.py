"""Checks on the counts and scores that go into a statistic."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.frames import as_array, as_pandas
from lcdlab.text import listed


def as_numbers(name: str, values: Any) -> np.ndarray:
    values = as_array(values)
    try:
        if values is None or isinstance(values, str):
            raise TypeError
        return np.asarray(
            np.ma.filled(values, np.nan) if np.ma.is_masked(values) else values, float
        )
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be numbers, not {values!r:.80}.") from None


def as_counts(**counts: Any) -> tuple[np.ndarray, ...]:
    """Whole, non-negative numbers of one shape."""
    arrays = []
    for name, values in zip(counts, _by_label(*counts.values()), strict=True):
        array = as_numbers(name, values)
        with np.errstate(invalid="ignore"):
            # A count worked out as rate * n may be a hair off.
            good = (array >= 0) & (np.abs(array - np.round(array)) < 1e-6)
        if not good.all():
            bad = array[~good].flat[0]
            hint = " Multiply a rate by the number of examples." if 0 < bad < 1 else ""
            raise ValueError(f"{name} must be a count (0, 1, 2, ...), not {bad:g}.{hint}")
        arrays.append(np.round(array).astype(np.int64))
    _check_shapes(dict(zip(counts, (array.shape for array in arrays), strict=True)))
    return tuple(np.broadcast_arrays(*arrays))


def are_outcomes(counts: np.ndarray, n: np.ndarray | None) -> bool:
    """Whether what should be counts look like a 0 or 1 for each of the n test examples."""
    is_marks = counts.ndim == 1 and len(counts) >= 5 and counts.max() <= 1
    return is_marks and (n is None or bool((n == len(counts)).all()))


def check_part_of(part_name: str, part: np.ndarray, whole_name: str, whole: np.ndarray) -> None:
    if (whole < 1).any():
        raise ValueError(f"{whole_name} is the size of the test set and must be at least 1, not 0.")
    over = part > whole
    if over.any():
        raise ValueError(
            f"{part_name} is {part[over].flat[0]}, more than {whole_name} = {whole[over].flat[0]}. "
            "The number of errors comes first, then the size of the test set."
        )


def check_errors(name: str, errors: np.ndarray, size_name: str, size: np.ndarray) -> None:
    check_part_of(name, errors, size_name, size)
    if are_outcomes(errors, size):
        raise ValueError(
            f"{name} is a count, but this is a 0 or 1 for each example. Pass the number of "
            "errors, as in (predicted != y).sum()."
        )


def as_sample(name: str, values: Any) -> np.ndarray:
    """Finite scores, with two or more along the last axis."""
    values = as_pandas(values)
    if isinstance(values, pd.DataFrame) and values.index.name == "split":
        raise ValueError(
            f"{name} has a row for each split, but statistics run along the last axis. "
            "Pass one learner's column, or the table's .T."
        )
    array = as_numbers(name, values)
    if array.ndim == 0 or array.shape[-1] < 2:
        raise ValueError(
            f"{name} needs at least two scores along its last axis to show any spread, "
            f"but has shape {array.shape}."
        )
    if not np.isfinite(array).all():
        where = tuple(np.argwhere(~np.isfinite(array))[0])
        split = values.index[where[0]] if isinstance(values, pd.Series) else where[-1]
        label = getattr(values, "name", None) if isinstance(values, pd.Series) else None
        raise ValueError(
            f"{name if label is None else repr(label)} is {array[where]} on split {split}. "
            "If a fit failed, mend it or leave that learner out."
        )
    return array


def as_two_samples(a: Any, b: Any, *, paired: bool) -> tuple[np.ndarray, np.ndarray]:
    if paired:
        a, b = _by_label(a, b)
    a, b = as_sample("a", a), as_sample("b", b)
    if paired and a.shape[-1] != b.shape[-1]:
        raise ValueError(
            f"a has {a.shape[-1]} scores and b has {b.shape[-1]}. "
            "A paired test needs one score from each on every split."
        )
    _check_shapes({"a": a.shape[:-1], "b": b.shape[:-1]})
    return a, b


def about_units(a: np.ndarray, b: np.ndarray) -> Iterator[str]:
    if looks_like_percent(a, beside=b).any() or looks_like_percent(b, beside=a).any():
        yield (
            "One learner's scores look like percentages and the other's like fractions. "
            "If so, divide the percentages by 100."
        )


def looks_like_percent(scores: np.ndarray, *, beside: np.ndarray) -> np.ndarray:
    large, small = np.abs(scores), np.abs(beside)
    in_range = (large.max(axis=-1) <= 100) & (small.max(axis=-1) <= 1)
    typical, known = large.mean(axis=-1), small.any(axis=-1)  # Zeros fit any unit.
    return in_range & (large.max(axis=-1) > 1) & (typical > 10 * small.mean(axis=-1)) & known


def _by_label(*inputs: Any) -> list[Any]:
    """Put labelled rows and columns in the order of the first input of their kind."""
    first: dict[tuple[int, int], pd.Index] = {}
    aligned = []
    for given in inputs:
        values = as_pandas(given)
        if isinstance(values, pd.Series | pd.DataFrame):
            # polars labels its columns, but not its rows.
            for axis in range(0 if values is given else 1, values.ndim):
                labels = first.setdefault((values.ndim, axis), values.axes[axis])
                values = _in_order(values, labels, axis)
        aligned.append(values)
    return aligned


def _in_order(values: Any, labels: pd.Index, axis: int) -> Any:
    own = values.axes[axis]
    if own.equals(labels):
        return values
    if own.has_duplicates or labels.has_duplicates:
        raise ValueError(
            "The labels repeat, so scores cannot be paired by label. Make them unique."
        )
    if unmatched := [*labels.difference(own, sort=False), *own.difference(labels, sort=False)]:
        raise ValueError(
            f"Scores are paired by label, but only one side has {listed(unmatched)}. "
            "To pair by position, pass .to_numpy()."
        )
    return values.reindex(labels, axis=axis)


def _check_shapes(shapes: dict[str, tuple[int, ...]]) -> None:
    try:
        np.broadcast_shapes(*shapes.values())
    except ValueError:
        found = listed(f"{shape} for {name}" for name, shape in shapes.items())
        raise ValueError(f"The numbers of comparisons do not match: {found}.") from None
