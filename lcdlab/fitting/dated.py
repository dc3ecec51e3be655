"""Whether splits of dated examples train on the past and test on what follows."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import pandas as pd

from lcdlab.checks import warn
from lcdlab.results.examples.times import periods_of
from lcdlab.results.splits.row_numbers import Split


def follow_the_dates(splits: Sequence[Split], X: Any, y: Any) -> bool:
    """By the index of `X` or `y`. Dated examples that are split in another way get a warning."""
    periods = None
    for given in (X, y):
        if periods is None and isinstance(given, pd.DataFrame | pd.Series):
            with suppress(ValueError):  # Labels that give no clear order need not stop a fit.
                periods = periods_of(given.index, None)
    if periods is None:
        return False
    if all(periods[train].max() <= periods[test].min() for train, test in splits):
        return True
    warn(
        "The examples have dates, but these splits train on later ones than they test on. If "
        "neighbours in time are alike, the scores are too hopeful and the tests too sure. Sort by "
        "date and pass cv=TimeSeriesSplit(5), or if time does not matter, drop the dates."
    )
    return False
