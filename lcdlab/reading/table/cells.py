"""Cells as labels, and how messages point to them."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.text import listed

Row = tuple[int, list[str]]  # The number of a line, and the cells on it.
LINE = "line of the file"
SOURCE = "one of several sources"  # Its labels lead up to a number, as in "big.csv, line".
NESTED = "(nested)"  # Stands for a list or an object that a JSON file has in place of a cell.
_ARROW = re.compile(
    r"[(\[$]*(?:([↑⬆⇑▲🔼]|\\uparrow|(?:the )?(?:higher|larger),? (?:is|the) better)"
    r"|[↓⬇⇓▼🔽]|\\downarrow|(?:the )?(?:lower|smaller),? (?:is|the) better)\ufe0f?[)\]$]*",
    re.I,
)


def label(cell: Any) -> Any:
    """Accents have two spellings in Unicode, and a Mac may write either."""
    return unicodedata.normalize("NFC", cell.strip()) if isinstance(cell, str) else cell


def as_label(cell: Any) -> Any:
    """3 for '3' or '3.0', which tools write for one another. '03', 'NA' and 'True' stay text."""
    whole = re.fullmatch(r"(-?(?:0|[1-9]\d{0,17}))(?:[.,]0+)?", str(cell).strip())
    return int(whole[1]) if whole else label(cell)


def without_arrow(name: Any) -> tuple[Any, bool | None]:
    """('FID', False) for 'FID ↓', and None in second place unless the arrows point one way."""
    if not isinstance(name, str):
        return name, None
    ways = {arrow[1] is not None for arrow in _ARROW.finditer(name[:1000])}
    if len(ways) != 1:
        return name, None
    plain = " ".join(_ARROW.sub(" ", name).split()).rstrip(",;")
    return plain + ")" * (plain.count("(") - plain.count(")")), ways.pop()


def converted(cells: Any, convert: Callable[[Any], Any]) -> np.ndarray:
    """An array of the same shape, with None for an empty cell. Equal cells are converted once."""
    array = np.asarray(cells, dtype=object)
    codes, distinct = pd.factorize(array.ravel())
    return np.fromiter([*map(convert, distinct), None], dtype=object)[codes].reshape(array.shape)


def filled(column: pd.Series, convert: Callable[[Any], Any] = as_label) -> np.ndarray:
    """The converted cells of a column that may have no empty one."""
    if (empty := column.isna()).any():
        raise ValueError(f"Column {column.name!r} is empty: see {place(column, empty.argmax())}.")
    return converted(column, convert)


def labels_in(column: pd.Series) -> set[str]:
    """As they would match if letter case were ignored, and True were 1."""
    labels = {str(as_label(cell)).casefold() for cell in column.dropna().unique()}
    return {{"true": "1", "false": "0"}.get(each, each) for each in labels}


def quoted(names: Iterable[Any], conjunction: str = "and") -> str:
    return listed((f"{name!r:.80}" for name in names), conjunction)


def place(table: pd.DataFrame | pd.Series, position: int) -> str:
    if table.index.names == [SOURCE, LINE]:
        source, line = table.index[position]
        return f"{source} {line}"
    return f"{'line' if table.index.name == LINE else 'row'} {table.index[position]}"
