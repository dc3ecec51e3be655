"""Cells as numbers: 0.712, 71,2%, True, or a paper's "71.2 ± 1.1*"."""

import re
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.reading.table.cells import converted, place
from lcdlab.reading.table.latex import as_plain_text
from lcdlab.results.counters import length_of_count

_NO_RESULT = re.compile(
    r"|nan|n/?a|#n/a|<na>|none|null|[?/\\]|[-–—−]+"
    r"|[x×✗]|oo[mt]|[mt]le|[mt]/?o|dn[fc]|n\.[ad]\.?|n/?r|time[d ]*-?out|mem-?out"
    r"|out of (?:memory|time)|fail(?:ed|ure)?|crash(?:ed)?|\w{0,30}error|missing",
    re.I,
)
_NUMBER = r"[-+−]?(?:(?:\d++(?:[.,]\d*+)?|[.,]\d++)(?:e[-+−]?\d{1,4})?(?:\s*%)?|inf)"
_MARKS = r"\s*∗⋆★•●◦○∘†‡§↑↓▲▼△▽⊕⊖✓_^"  # For the best in a row, or a significant gap.
_SPREAD = rf"(?:±|\+ ?/? ?[-−]|\+)\s*{_NUMBER}|[(\[][^(\[]{{0,60}}[)\]]"
_CELL = re.compile(rf"[{_MARKS}]*+({_NUMBER})(?:{_SPREAD}|[-+−=≈~v{_MARKS}])*+", re.I)
_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2},\d{3}\s*%?")


def written_number(cell: Any) -> str | None:
    """'71.2' for '71.2 ± 1.1*', '' for a missing result such as 'OOM', and None for a word."""
    text = "" if pd.isna(cell) else str(cell).strip()
    if len(text) < 200 and ("$" in text or "\\" in text[:-1]):
        text = as_plain_text(text)
    if match := _CELL.fullmatch(text):
        return match[1]
    return "" if _NO_RESULT.fullmatch(text) else {"true": "1", "false": "0"}.get(text.lower())


def is_number(cell: Any) -> bool:
    """A number alone, with no spread or mark."""
    return re.fullmatch(_NUMBER, str(cell).strip(), re.I) is not None


def number(cell: Any) -> float:
    """NaN if the cell has none."""
    text = (written_number(cell) or "nan").replace(",", ".").replace("−", "-")
    if not text.endswith("%"):
        return float(text)
    # Shifting the exponent makes 81.1% the very float that 0.811 is, which dividing may not.
    digits, _, exponent = text[:-1].strip().lower().partition("e")
    return float(f"{digits}e{int(exponent or 0) - 2}")


def share_of_numbers(column: pd.Series) -> float:
    """Among the first distinct cells that are not missing. A column with no such cell has 1."""
    written = [written_number(cell) for cell in column.unique()[:50]]
    return 1 - written.count(None) / max(1, len(written) - written.count(""))


def holds_words(column: pd.Series) -> bool:
    return share_of_numbers(column) < 0.5


def holds_fractions(column: pd.Series) -> bool:
    cells = column.dropna().unique()[:200]
    numbers = [number(cell) for cell in cells if written_number(cell) and not str(cell).isalpha()]
    return len(numbers) > len(cells) / 2 and not all(x.is_integer() for x in numbers)


def is_counter(cells: Any) -> bool:
    """Whether the cells use the numbers 0, 1, 2, ... or 1, 2, 3, ..., each equally often."""
    values = as_numbers(cells)
    return bool(np.isfinite(values).all()) and length_of_count(values) > 1


def as_numbers(cells: Any) -> np.ndarray:
    """With NaN for whatever is not a number."""
    with suppress(TypeError, ValueError):
        return _plain_numbers(cells)
    return converted(cells, number).astype(float)


def numbers_in(cells: pd.DataFrame) -> pd.DataFrame:
    """The finite numbers of a table, with NaN for the rest."""
    numbers = as_numbers(cells)
    return pd.DataFrame(np.where(np.isfinite(numbers), numbers, np.nan), columns=cells.columns)


def as_scores(cells: pd.DataFrame, notes: list[str]) -> np.ndarray:
    """With NaN for a missing result. Words are refused, as are numbers written in two ways."""
    with suppress(TypeError, ValueError):
        return _plain_numbers(cells)
    flat = cells.to_numpy(object).ravel()
    codes, distinct = pd.factorize(flat)
    written = dict(enumerate(map(written_number, distinct)))

    def cell(code: int) -> str:
        row, column = divmod(int((codes == code).argmax()), cells.shape[1])
        return f"{distinct[code]!r:.60} ({place(cells, row)}, column {cells.columns[column]!r:.60})"

    if words := [i for i, text in written.items() if text is None]:
        raise ValueError(f"{cell(words[0])} is not a plain number. For no result, leave it empty.")
    texts = {i: text for i, text in written.items() if text}
    percents, commas, points = ([i for i in texts if sign in texts[i]] for sign in "%,.")
    if percents and (bare := [i for i in texts if "%" not in texts[i]]):
        raise ValueError(f"{cell(percents[0])} has a percent sign and {cell(bare[0])} has none.")
    if commas and points:
        raise ValueError(f"Use one decimal mark, not {cell(commas[0])} and {cell(points[0])}.")
    if commas and all(_THOUSANDS.fullmatch(texts[i]) for i in commas):
        raise ValueError(f"{cell(commas[0])} may have a thousands separator. Use decimal points.")
    if more := [i for i in texts if has_more_than_a_number(distinct[i])]:
        notes.append(
            f"Set aside the bracketed figures, spreads or marks in {np.isin(codes, more).sum():,} "
            f"of the cells: {distinct[more[0]]!r:.60} is read as {texts[more[0]]}."
        )
    return np.array([*map(number, written.values()), np.nan])[codes].reshape(cells.shape)


def has_more_than_a_number(cell: Any) -> bool:
    return bool(written_number(cell)) and not (is_number(cell) or str(cell).isalpha())


def rounding_step(values: np.ndarray) -> float:
    """0.01 for numbers written with two decimals."""
    decimals = (d for d in range(9) if np.array_equal(values.round(d), values, equal_nan=True))
    return 10.0 ** -next(decimals, 9)


def _plain_numbers(cells: Any) -> np.ndarray:
    """The quick way, which fails unless Python itself can read every cell."""
    return np.asarray(cells, dtype=object).astype(float)
