"""Numbers and names as people read them, and results as plain data."""

import datetime
import math
from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from typing import Any, ClassVar

import numpy as np
import pandas as pd

LONGEST_LIST = 8


def level(confidence: float) -> str:
    """0.95 as '95%'. No level below 1 rounds to 100%."""
    digits = max(4, 2 - math.floor(math.log10(max(1 - confidence, 1e-12))))
    return f"{100 * confidence:.{digits}g}%"


def p_equals(pvalue: float) -> str:
    return "p < 0.0001" if pvalue < 0.0001 else f"p = {pvalue:.3g}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """'a, b and c', cut short when there are many."""
    words = [str(item) for item in items]
    if len(words) > LONGEST_LIST:
        words[LONGEST_LIST - 1 :] = [f"{len(words) - LONGEST_LIST + 1:,} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def as_html(text: object) -> str:
    """Users' text, inert in HTML and Markdown. The classes keep MathJax off any dollar signs."""
    inert = "".join(c if c.isalnum() or c in " ,.;%=" else f"&#{ord(c)};" for c in str(text))
    return f'<span class="mathjax_ignore tex2jax_ignore">{inert}</span>'


def html_block(lead: str, table: pd.DataFrame | None = None, notes: Iterable[str] = ()) -> str:
    """A result in a notebook: its main sentence, its table, and the small print."""
    parts = [f"<p>{as_html(lead)}</p>"]
    if table is not None and not table.empty:
        grid = table.to_html(max_rows=40, float_format=_table_number, na_rep="", border=0)
        parts.append(f'<div class="mathjax_ignore tex2jax_ignore">{grid}</div>')
    parts += [f"<p><small>{as_html(note)}</small></p>" for note in notes]
    # The rule sets a result apart from the prose of a notebook.
    look = "border-left: 3px solid #999; padding-left: 10px"
    return "\n".join([f'<div style="{look}">', *parts, "</div>"])


def text_block(lead: str, table: pd.DataFrame | None = None, notes: Iterable[str] = ()) -> str:
    """The same for a terminal."""
    parts = [lead]
    if table is not None and not table.empty:
        parts.append(table.to_string(max_rows=40, float_format=_table_number, na_rep=""))
    return "\n".join([*parts, *notes])


def _table_number(value: float) -> str:
    return f"{value:.4f}" if abs(value) >= 0.00005 or abs(value) < 1e-15 else f"{value:.1e}"


def plain(value: Any) -> Any:
    """The same in the types that strict JSON has."""
    if isinstance(value, np.datetime64 | np.timedelta64):
        value = pd.Series([value]).iloc[0]  # NumPy's own item() may be a count of nanoseconds.
    if value is None or value is pd.NA or value is pd.NaT:
        return None
    if isinstance(value, float | np.floating):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, int | np.integer):
        return int(value)
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, Convertible):
        return value.to_dict()
    if isinstance(value, pd.DataFrame):
        return _records(value)
    if isinstance(value, Mapping | pd.Series):
        keys = _keys(value.keys())
        return {key: plain(each) for key, (_, each) in zip(keys, value.items(), strict=True)}
    if isinstance(value, np.ndarray) and not value.ndim:
        return plain(value[()])
    if isinstance(value, list | tuple | np.ndarray | pd.Index):
        return [plain(each) for each in value]
    if is_dataclass(value):
        return {each.name: plain(getattr(value, each.name)) for each in fields(value)}
    return str(value)


def _keys(names: Iterable[Any]) -> list[str]:
    """JSON's keys are text. Names such as 1 and "1" must still be two keys."""
    names = [tuple(plain(name)) if isinstance(name, tuple) else plain(name) for name in names]
    keys = list(map(str, names))
    return keys if len(set(keys)) == len(keys) else list(map(repr, names))


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """A dictionary for each row, starting with the row's labels."""
    headings, labels = _keys(table.columns), list[str]()
    for name in table.index.names:
        label = "row" if name is None else str(name)
        while label in headings or label in labels:
            label += "_"
        labels.append(label)
    columns = [*map(table.index.get_level_values, range(len(labels)))]
    columns += [column.array for _, column in table.items()]
    keys = [*labels, *headings]
    return [dict(zip(keys, map(plain, row), strict=True)) for row in zip(*columns, strict=True)]


class Convertible:
    """A result with `to_dict`. That takes a dataclass's fields, and the properties it names."""

    _properties: ClassVar[tuple[str, ...]] = ()
    _not_data: ClassVar[tuple[str, ...]] = ("procedure",)

    def to_dict(self) -> dict[str, Any]:
        """The result as plain data, ready for ``json.dumps`` or an experiment tracker.

        Returns
        -------
        dict
            The attributes, as str, int, float, bool, None, list and dict alone. A table is a list
            with a dictionary for each row. A number that is missing or infinite is None.

        Examples
        --------
        >>> import lcdlab as lab
        >>> data = lab.error_interval(12, 40).to_dict()
        >>> data["method"], data["estimate"], data["pvalue"]
        ('wilson', 0.3, None)
        """
        return plain(self._data())

    def _data(self) -> dict[str, Any]:
        own: list[str] = [each.name for each in fields(self)] if is_dataclass(self) else []
        table = ["table"] if hasattr(type(self), "table") else []
        names = dict.fromkeys([*self._properties, *own, *table])
        return {name: getattr(self, name) for name in names if name not in self._not_data}


class Shown(Convertible):
    """A result that shows itself as a sentence, a table and notes, in notebook and terminal."""

    def _data(self) -> dict[str, Any]:
        return {"summary": self._parts()[0], **super()._data()}

    def _parts(self) -> tuple[str, pd.DataFrame | None, Iterable[str]]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return text_block(*self._parts())

    def _repr_html_(self) -> str:
        return html_block(*self._parts())
