"""Which rows of a table take part: those asked for, of one part of the data."""

from typing import Any

import pandas as pd

from lcdlab.reading.request import Request, as_list, choose
from lcdlab.reading.roles.headings import FOLD, PART_OF_THE_DATA, SPLIT, find, says
from lcdlab.reading.table.cells import as_label, converted, quoted


def wanted_rows(table: pd.DataFrame, request: Request) -> pd.DataFrame:
    for heading, wanted in (request["where"] or {}).items():
        column = choose("where", heading, list(table))
        table = only(table, column, wanted, "where", request)
        request.kept[str(column)] = _as_texts(table[column]).unique().tolist()
    for name in find(table, f"{SPLIT}|{FOLD}|(?:sub)?set|phase|stage|part"):
        parts = table[name].dropna().unique().tolist()
        if parts and all(says(PART_OF_THE_DATA, part) for part in parts):
            test = max(parts, key=lambda part: (says("test.*", part), not says("train.*", part)))
            if len(parts) > 1:
                keep = f"Keep one part of the data: {request.call_where(name, test)}"
                raise ValueError(f"Column {name!r} has the parts {quoted(parts)}. {keep}")
            request.notes.append(f"Every row's {name!r} is {test!r}.")
            table = table.drop(columns=[name])
    return table


def only(table: pd.DataFrame, column: Any, wanted: Any, what: str, request: Request) -> Any:
    """The rows with the `wanted` value or values. With None, there must be just one value."""
    texts = _as_texts(table[column])
    offered = texts.unique().tolist()
    values = [choose(what, str(as_label(each)), offered) for each in as_list(wanted)]
    keep = texts.isin(values := values or [choose(what, None, offered)]).to_numpy()
    if not keep.all():
        rows = f"{(~keep).sum():,} rows whose {column!r}"
        request.notes.append(f"Set aside {rows} is not {quoted(values, 'or')}.")
    return table[keep]


def _as_texts(column: pd.Series) -> pd.Series:
    return pd.Series(converted(column, lambda cell: str(as_label(cell)))).fillna("")
