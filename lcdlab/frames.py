"""Tables from polars and other libraries, turned into pandas' own as they come in."""

from typing import Any

import narwhals as nw
import pandas as pd


def as_pandas(given: Any) -> Any:
    """Another library's table or column, with its names. Anything else is returned as it is."""
    if isinstance(given, pd.DataFrame | pd.Series):
        return given
    other = nw.from_native(given, pass_through=True, allow_series=True)
    if isinstance(other, nw.LazyFrame):
        other = other.collect()
    # Column by column, since to_pandas would need pyarrow.
    if isinstance(other, nw.DataFrame):
        return pd.DataFrame({name: other[name].to_numpy() for name in other.columns})
    if isinstance(other, nw.Series):
        return pd.Series(other.to_numpy(), name=other.name or None)
    return given
