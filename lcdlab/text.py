"""Numbers and names as people read them."""

import math
from collections.abc import Iterable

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


class Shown:
    """A result that shows itself as a sentence, a table and notes, in notebook and terminal."""

    def _parts(self) -> tuple[str, pd.DataFrame | None, Iterable[str]]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return text_block(*self._parts())

    def _repr_html_(self) -> str:
        return html_block(*self._parts())
