"""Which column, if any, says when each example happened."""

from typing import Any

import pandas as pd

from lcdlab.checks import option
from lcdlab.reading.roles.headings import DATE, UNIT_OF_TIME, says
from lcdlab.reading.roles.layout import Layout
from lcdlab.reading.roles.pairing import Pairing
from lcdlab.reading.table.cells import as_label, converted, quoted
from lcdlab.results.examples.times import are_dates, periods_of


def times_of(layout: Layout, pairing: Pairing) -> tuple[Any, Any]:
    """The column, which is then set aside, and what `Predictions` takes as `time_ordered`."""
    request, table = layout.request, layout.table
    asked = request["time_ordered"]
    truths = request.columns(table, "truth")
    # If the true answers are dates, so are the models' answers, and neither is a time order.
    if asked is False or (
        asked is None and any(_dates_the_examples(table[x], pairing) for x in truths)
    ):
        return None, False
    if asked is None or asked is True:
        columns = [*layout.row, *layout.free, *request.columns(table, "cluster")]
        found = [
            name for name in dict.fromkeys(columns) if _dates_the_examples(table[name], pairing)
        ]
    else:
        found = request.columns(table, "time_ordered")
    if not found:
        return None, asked
    times = {name: pairing.shared(table[name], converted(table[name], as_label)) for name in found}
    periods = [periods_of(pairing.labels, pd.Series(list(x)).to_numpy()) for x in times.values()]
    if len({tuple(each) for each in periods}) > 1:  # type: ignore[arg-type]
        raise ValueError(
            f"The columns {quoted(found)} hold dates in different orders. Which says when each "
            f"example happened? For the first: {request.call(time_ordered=found[0])} If time does "
            f"not matter, pass {option('time_ordered', False)}."
        )
    layout.other += [name for name in found if name in layout.free]
    return found[0], periods[0]


def _dates_the_examples(column: pd.Series, pairing: Pairing) -> bool:
    """A log's timestamps say when a model was run, and differ from model to model."""
    # Two of three cells are enough, so that one stray cell is reported and cannot hide the dates.
    tried = column.iloc[[0, len(column) // 2, -1]]
    # A month or a day that comes round again is a property of the example, and gives no order.
    is_clock = says(UNIT_OF_TIME, column.name) and column.nunique() == len(pairing.labels)
    if not (is_clock or says(DATE, column.name) or sum(are_dates([x]) for x in tried) > 1):
        return False
    return column.groupby(pairing.label_of).nunique().max() == 1 and column.nunique() > 1
