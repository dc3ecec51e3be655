"""A table of scores, as `Scores` and `Benchmark` hold it."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.frames import as_array, as_pandas
from lcdlab.results.base import check_unique
from lcdlab.text import listed


def as_table(table: Any, row: str) -> pd.DataFrame:
    """A copy in floats. `row` is what messages call a row."""
    shape = f"a row for each {row} and a column for each learner"
    if isinstance(table, Mapping):
        table = {name: as_array(column) for name, column in table.items()}
    try:
        frame = pd.DataFrame(as_pandas(table))
    except ValueError as error:
        raise ValueError(f"The table needs {shape}: {error}.") from None
    if frame.empty:
        raise ValueError(f"The table is empty. It needs {shape}.")
    # pandas would repeat a lone number down its whole column.
    if isinstance(table, Mapping) and (lone := [x for x in table if np.isscalar(table[x])]):
        raise ValueError(f"The table needs {shape}, but {lone[0]!r} has a single value.")
    if isinstance(table, Mapping) and list(frame.columns) != list(table):
        # pandas pads tuples of unequal lengths, and turns None into NaN.
        frame.columns = pd.Index(list(table), dtype=object, tupleize_cols=False)
    check_unique(frame.columns)
    try:
        return frame.astype(float).copy()
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"Every score must be a number: {error}. The {row}s' names belong in the index. "
            "polars has no index, so there leave their column out."
        ) from None


def check_no_gaps(columns: Mapping[Any, Any], splits: pd.Index) -> None:
    """pandas would fill the gaps with NaN, which would pass for failed fits."""
    for name, column in columns.items():
        if not hasattr(column, "__len__") or len(column) != len(splits):
            raise ValueError(
                f"{name!r} does not have one score for each of the splits {listed(splits)}. "
                "Every learner needs the same splits, with the same labels."
            )
