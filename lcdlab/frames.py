"""Tables from polars and other libraries, turned into pandas' or NumPy's own as they come in.

They have no index. Where pandas objects would be matched by label, use `as_array` or
`as_columns`, so that these rows are matched by position.
"""

from typing import Any

import narwhals as nw
import numpy as np
import pandas as pd


def as_pandas(given: Any) -> Any:
    """Another library's table or column, with its names. Anything else is returned as it is."""
    other = _foreign(given)
    # Column by column, since to_pandas would need pyarrow.
    if isinstance(other, nw.DataFrame):
        return pd.DataFrame({name: _series(other[name]) for name in other.columns})
    return given if other is None else _series(other)


def as_array(given: Any) -> Any:
    """Another library's table or column, without names. Anything else is returned as it is."""
    other = _foreign(given)
    if isinstance(other, nw.DataFrame):
        return as_pandas(other).to_numpy()
    return given if other is None else _values(other)


def as_columns(given: Any) -> Any:
    """Another library's table as ``{name: array}``. Anything else is returned as it is."""
    other = _foreign(given)
    if isinstance(other, nw.DataFrame):
        return {name: _values(other[name]) for name in other.columns}
    return given


def collected(given: Any) -> Any:
    """A lazy table's rows, in its own library. Anything else is returned as it is."""
    other = _foreign(given)
    return given if other is None else other.to_native()


def _foreign(given: Any) -> nw.DataFrame[Any] | nw.Series[Any] | None:
    if isinstance(given, np.ndarray | pd.DataFrame | pd.Series):
        return None
    other = nw.from_native(given, pass_through=True, allow_series=True)
    if isinstance(other, nw.LazyFrame):
        return other.collect()
    return other if isinstance(other, nw.DataFrame | nw.Series) else None


def _values(column: nw.Series[Any]) -> np.ndarray:
    if column.dtype in (nw.String, nw.Categorical, nw.Enum, nw.Struct):
        # As objects, since NumPy would pad every text, and drop the names of a struct's fields.
        return np.array(column.to_list(), dtype=object)
    return column.to_numpy()


def _series(column: nw.Series[Any]) -> pd.Series:
    values, dtype = _values(column), column.dtype
    kind: Any = "category" if dtype == nw.Categorical else None
    if isinstance(dtype, nw.Enum):
        kind = pd.CategoricalDtype(list(dtype.categories), ordered=True)
    cells = values if values.ndim == 1 else list(values)
    return pd.Series(cells, dtype=kind, name=column.name or None)
