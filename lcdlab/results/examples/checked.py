"""Trusted marks for some of the examples that a judge has marked, and the score that both give."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lcdlab.frames import as_pandas
from lcdlab.text import listed

# One for the mean, one for the judge's weight, and one to show some spread.
FEWEST_CHECKED = 3
HOW = "Pass a table with a column for each model, and a row for each checked example."


def trusted_marks(
    checked: Any, examples: pd.Index, models: Sequence[Hashable]
) -> dict[Hashable, np.ndarray]:
    """Each model's trusted mark for every example, with NaN where it was not checked."""
    table = as_pandas(checked)
    if not isinstance(table, pd.DataFrame | Mapping):
        raise TypeError(f"checked cannot be {checked!r:.60}. {HOW}")
    if lacking := [name for name in models if name not in table]:
        raise ValueError(
            f"checked has no column for {listed(map(repr, lacking))}. A judge's mistakes on one "
            f"model say nothing about its mistakes on another. {HOW}"
        )
    # Only pandas and mappings have labels. Other tables are matched by position.
    has_labels = table is checked
    return {name: _column(name, table[name], examples, has_labels) for name in models}


def _column(name: Hashable, given: Any, examples: pd.Index, has_labels: bool) -> np.ndarray:
    has_labels = has_labels and isinstance(given, pd.Series | Mapping)
    column = pd.Series(as_pandas(given))
    if has_labels and not column.index.equals(examples):
        column = _by_label(name, column.dropna(), examples)
    elif len(column) != len(examples):
        raise ValueError(
            f"The {len(column):,} checked marks of {name!r} have no labels to say which examples "
            "they are for. Give a pandas index, or a mark for every example with NaN where it was "
            "not checked."
        )
    try:
        marks = column.astype("Float64").to_numpy(float, na_value=np.nan)
    except (TypeError, ValueError):
        raise ValueError(f"The checked marks of {name!r} must be numbers, or blank.") from None
    if np.isinf(marks).any():
        raise ValueError(f"A checked mark of {name!r} is infinite.")
    if (count := np.isfinite(marks).sum()) < FEWEST_CHECKED:
        raise ValueError(
            f"Model {name!r} has {count} checked marks, and needs at least {FEWEST_CHECKED}. "
            "A hundred, picked at random, are a good start."
        )
    marks.flags.writeable = False
    return marks


def _by_label(name: Hashable, column: pd.Series, examples: pd.Index) -> pd.Series:
    if examples.has_duplicates or column.index.has_duplicates:
        raise ValueError(
            "The checked marks are matched to the examples by label, but some labels repeat. Give "
            "each example a label of its own, and one checked mark for each model."
        )
    if len(unknown := column.index[examples.get_indexer(column.index) < 0]):
        raise ValueError(
            f"The checked marks of {name!r} have labels that the judge's table lacks: "
            f"{listed(map(repr, unknown))}. Give both tables the same kind of index."
        )
    return column.reindex(examples)


def terms_of(judged: np.ndarray, trusted: np.ndarray) -> np.ndarray:
    """The three rows that `corrected` takes: 1 where checked, the trusted mark, the judge's."""
    return np.array([np.isfinite(trusted), np.nan_to_num(trusted), judged])


class Correction(NamedTuple):
    """`score` is `by_trusted` plus `weight` times `shift`. `pulls` has one for each unit."""

    score: Any
    by_trusted: Any
    weight: Any
    shift: Any
    pulls: np.ndarray


def corrected(*models: np.ndarray, pool: Any = None) -> Correction:
    """One model's corrected score, or the first's minus the second's. Each is from `terms_of`.

    The trusted marks' mean is right on average, but noisy. The judge shows how the unchecked
    examples differ from the checked ones, and a `weight` of that shift is added.

    `pool` can add up the examples of each cluster, and the pulls are then the clusters'.
    """
    alone, shift, alone_pulls, shift_pulls = _in_two_parts(models, None)
    # The pulls' squares add up to the variance, so this weight makes the variance least.
    spread = np.vecdot(shift_pulls, shift_pulls)
    weight = -np.vecdot(alone_pulls, shift_pulls) / np.where(spread > 0, spread, np.inf)
    weight = np.clip(weight, 0, _most_weight(models))
    if pool is not None:
        _, _, alone_pulls, shift_pulls = _in_two_parts(models, pool)
    pulls = alone_pulls + weight[..., None] * shift_pulls
    return Correction(alone + weight * shift, alone, weight, shift, pulls)


def _most_weight(models: Sequence[np.ndarray]) -> Any:
    """1, or more if the judge marks on a shorter scale, such as 0 to 1 against 0 to 100."""
    checked, trusted, judged = np.moveaxis(np.concatenate(np.broadcast_arrays(*models), -1), -2, 0)
    extent = np.max(trusted, -1, where=checked > 0, initial=-np.inf)
    extent -= np.min(trusted, -1, where=checked > 0, initial=np.inf)
    return np.maximum(1, extent / np.where(np.ptp(judged, -1) > 0, np.ptp(judged, -1), np.inf))


def _in_two_parts(models: Sequence[np.ndarray], pool: Any) -> list[Any]:
    """The trusted marks' mean and the judge's shift, and then the pulls on each of those."""
    each = []
    for model in models:
        checked, trusted, judged = np.moveaxis(model, -2, 0)
        # With nearly every example checked, the judge has nothing to add.
        judged = judged * (np.sum(1 - checked, axis=-1, keepdims=True) > 1)
        alone, alone_pulls = _mean_of(trusted, checked, pool)
        inside, inside_pulls = _mean_of(judged, checked, pool)
        outside, outside_pulls = _mean_of(judged, 1 - checked, pool)
        each.append((alone, outside - inside, alone_pulls, outside_pulls - inside_pulls))
    return [first - sum(rest) for first, *rest in zip(*each, strict=True)]


def _mean_of(marks: np.ndarray, chosen: np.ndarray, pool: Any) -> tuple[Any, np.ndarray]:
    """The mean of the chosen marks, and how far it falls without each example or cluster."""
    count = chosen.sum(axis=-1, keepdims=True)
    mean = np.sum(chosen * marks, axis=-1, keepdims=True) / np.maximum(count, 1)
    deviations, sizes = chosen * (marks - mean), chosen
    if pool is not None:
        deviations, sizes = pool(deviations), pool(chosen)
    return mean[..., 0], deviations / np.maximum(count - sizes, 1)
