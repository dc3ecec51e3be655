"""Whether splits of dated examples train on the past and test on what follows."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import pandas as pd

from lcdlab.results import Design
from lcdlab.results.examples.times import periods_of


def with_dates(design: Design, X: Any, y: Any) -> Design:
    """The design, with what any dates in the index of `X` or `y` show about it."""
    periods = None
    for given in (X, y):
        if periods is None and isinstance(given, pd.DataFrame | pd.Series):
            with suppress(ValueError):  # Labels that give no clear order need not stop a fit.
                periods = periods_of(given.index, None)
    if periods is None:
        return design
    if all(periods[train].max() <= periods[test].min() for train, test in design.splits or ()):
        return replace(design, time_ordered=True)
    return replace(design, shuffles_dates=True)
