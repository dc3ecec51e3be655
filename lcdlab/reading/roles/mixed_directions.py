"""Data sets that each show which way is better, as in "BLEU ↑" beside "Bike RMSE"."""

import re
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.reading.roles.direction import DIRECTION, direction, of_metric, shown_by
from lcdlab.reading.roles.headings import METRIC, find_labels, says
from lcdlab.reading.roles.layout import Layout
from lcdlab.reading.table.cells import converted, quoted, without_arrow
from lcdlab.reading.table.numbers import holds_words

WAY = "(higher is better)"  # A column with True, False or None for each row.
_METRIC_IN_A_NAME = r"(?i)[ _/(](r?mse|mae|wer|ppl|perplexity|log ?loss|acc|accuracy|auc|f1)\b"


def note_each_direction(layout: Layout) -> None:
    """Add the column WAY, and take the arrows off the data sets' names."""
    table, request, free = layout.table.copy(), layout.request, layout.free
    shown = []  # The surest signs come first.
    for name in layout.row:
        shown.append(converted(table[name], lambda cell: without_arrow(cell)[1]))
        shown.append(converted(table[name], request.arrows.get))  # It was a heading.
    for name in (name for name in free if holds_words(free[name])):
        # Elsewhere, an arrow alone may mark a significant gap.
        is_headed = says(f"{METRIC}|direction|better|way", name)
        parts = {cell: without_arrow(cell) for cell in table[name].unique()}
        ups = {cell: up for cell, (text, up) in parts.items() if text or is_headed}
        shown.append(converted(table[name], ups.get))
    for name in find_labels(free, METRIC) if layout.row and not request["metric"] else []:
        if table[name].nunique() > 1 == table.groupby(layout.row)[name].nunique().max():
            request.notes.append(f"Each data set has its own {name!r}.")
            shown.append(converted(table.pop(name), of_metric))
    for name in layout.row:
        shown.append(converted(table[name], _by_metric_in))
        table[name] = converted(table[name], lambda cell: without_arrow(cell)[0])
    ways = [next((up for up in row if up is not None), None) for row in zip(*shown, strict=True)]
    layout.table = table.assign(**{WAY: np.array(ways or None, dtype=object)})
    layout.other.append(WAY)


def facing_one_way(results: pd.DataFrame, ways: list, layout: Layout) -> tuple[pd.DataFrame, Any]:
    """Where the data sets differ in direction, the losses are negated, as scikit-learn does."""
    request = layout.request
    if None in ways:
        usual = direction(shown_by(layout, results.to_numpy()), request)
        ways = [usual if up is None else up for up in ways]
    elif request[DIRECTION] is not None:
        for name, up in zip(results.index, ways, strict=True):
            direction({f"the arrow or metric of {name!r}": up}, request)
    if len(set(ways)) == 1:
        return results, ways[0]
    losses = quoted(results.index[~np.array(ways)])
    request.notes.append(f"Lower is better on {losses}, so those scores are negated.")
    return results.mul(np.where(ways, 1, -1), axis=0), True


def _by_metric_in(label: Any) -> bool | None:
    names = re.findall(_METRIC_IN_A_NAME, str(label)) or re.findall(r"\((.{3,})\)", str(label))
    return of_metric(names[-1]) if names else None
