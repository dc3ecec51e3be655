"""Running a cell again closes the panels that it made before, which the kernel would keep."""

from typing import Any

import ipywidgets as widgets
from IPython import get_ipython

# For each cell: the request that last ran it, and the panels that it made then.
_made: dict[str, tuple[str, list[widgets.Widget]]] = {}


def claim_for_this_cell(panel: widgets.Widget) -> None:
    kernel: Any = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    # Front ends that run each cell only once, such as Voila, name no cell.
    if (cell := request.get("metadata", {}).get("cellId")) is None:
        return
    run = request["header"]["msg_id"]
    last_run, panels = _made.get(cell, (run, []))
    if last_run != run:
        for old in panels:
            old.close()
        panels = []
    _made[cell] = run, [*panels, panel]


def close_within(widget: widgets.Widget) -> None:
    """`Widget.close` leaves a widget's children, layout and style open."""
    owned = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*getattr(widget, "children", ()), *filter(None, owned)]:
        close_within(part)
        part.close()
