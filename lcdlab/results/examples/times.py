"""Whether a test set is in time order, and what that order is."""

from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import option

YEAR_FIRST = r"\d{4}[-/]\d\d?(?:[-/]\d\d?(?:[T ]\d.*)?)?"
# Not 1.2.10, which is a version.
YEAR_LAST = r"(?!\d\.\d\d?\.\d\d$|\d\d\.\d\.\d\d$)(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)((?: \d.*)?)"
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
MONTH_NAMED = rf"(?i)(?:\d\d?[- ]{MONTH}[- ]\d\d(?:\d\d)?|{MONTH} (?:\d\d?,? )?\d{{4}})(?: \d.*)?"
QUARTER, WEEK = r"\d{4}-?Q[1-4]", r"\d{4}-W\d\d"
MOST_TRIED = 500


def periods_of(examples: pd.Index, time_ordered: Any) -> np.ndarray | None:
    """Number the examples' times from 0 for the earliest. None if they are in no time order.

    `time_ordered` is True, False, None to go by the index, or each example's own time.
    """
    if time_ordered is False:
        return None
    if time_ordered is None or time_ordered is True:
        levels = (as_dates(examples.get_level_values(i)) for i in range(examples.nlevels))
        times = next((dates for dates in levels if dates is not None), None)
        if time_ordered is None and (times is None or times.nunique(dropna=False) == 1):
            return None
        times = pd.RangeIndex(len(examples)) if times is None else times
    else:
        times = _given_times(time_ordered)
    if times.hasnans:
        raise ValueError(
            f"The date is missing for {times.isna().sum():,} of the examples. Fill it in, or if "
            f"time does not matter, pass {option('time_ordered', False)}."
        )
    if times.nunique() == 1:
        raise ValueError(
            "Every example has the same time, and one time cannot show how times vary. Pass "
            f"{option('time_ordered', False)}."
        )
    return _in_even_periods(times)


def _in_even_periods(times: pd.Index) -> np.ndarray:
    """Times that crowd together share a period, so that a busy week is not taken for a long one."""
    number, moments = pd.factorize(times, sort=True)
    gaps = np.diff(moments.to_numpy()).astype(float)
    # One long pause would squeeze all the rest into a few periods.
    clock = np.append(0, np.cumsum(np.minimum(gaps, 3 * np.quantile(gaps, 0.95, method="lower"))))
    return np.unique(np.round(clock / clock[-1] * len(gaps)), return_inverse=True)[1][number]


def are_dates(labels: Any) -> bool:
    """Whether the labels are dates, even if their order is unclear."""
    try:
        return as_dates(labels) is not None
    except ValueError:
        return True


def as_dates(labels: Any) -> pd.Index | None:
    """The labels in a form that sorts by time, or None if they are not dates."""
    labels = pd.Index(np.asarray(labels), tupleize_cols=False)
    kind = labels.dropna().inferred_type
    if kind == "period":
        return pd.PeriodIndex(labels).to_timestamp()
    if kind in ("datetime64", "datetime", "date"):
        return pd.to_datetime(labels, utc=True).tz_localize(None)
    if kind != "string":
        return None
    texts = pd.Series(labels).str.strip()
    if texts.dropna().str.fullmatch(YEAR_FIRST).all():
        return _parsed(texts.str.replace("/", "-"))
    if texts.dropna().str.fullmatch(QUARTER).all():
        return pd.PeriodIndex(texts, freq="Q").to_timestamp()
    if texts.dropna().str.fullmatch(WEEK).all():
        return _parsed(texts + "-1", "%G-W%V-%u")
    if texts.dropna().str.fullmatch(MONTH_NAMED).all():
        return _parsed(texts, "mixed")
    if not texts.dropna().str.fullmatch(YEAR_LAST).all():
        return None
    first, second, year, clock = (part for _, part in texts.str.extract(YEAR_LAST).items())
    year = year.str.pad(3, fillchar="0").str.pad(4, fillchar="2")
    readings = [
        _parsed(year + "-" + month + "-" + day + clock)
        for month, day in ((first, second), (second, first))
    ]
    return _agreed([dates for dates in readings if dates is not None])


def _parsed(texts: pd.Series, form: str = "ISO8601") -> pd.Index | None:
    try:
        form = "mixed" if texts.str.contains("(?i)[ap]m$").any() else form
        return pd.DatetimeIndex(pd.to_datetime(texts, format=form, utc=True)).tz_localize(None)
    except ValueError:
        return None


def _agreed(readings: list[pd.Index]) -> pd.Index | None:
    """03/04/2025 may be in March or in April. Often that makes no difference to the order."""
    in_order = [dates for dates in readings if dates.is_monotonic_increasing] or readings
    if len({tuple(pd.factorize(dates, sort=True)[0]) for dates in in_order}) > 1:
        raise ValueError(
            "These dates could have the day first or the month first, and the two give different "
            "orders. Write the year first, as in 2025-03-04, or sort the rows by date."
        )
    return in_order[0] if in_order else None


def _given_times(times: np.ndarray) -> pd.Index:
    if times.ndim == 1 and times.dtype.kind in "iufm":
        is_like_20250304 = times.dtype.kind in "iu" and times.min() > 10**7 and times.max() < 10**8
        dates = _parsed(pd.Series(times).astype(str)) if is_like_20250304 else None
        return pd.Index(times) if dates is None else dates
    if times.ndim > 1:
        raise ValueError("time_ordered needs one date or number for each example.")
    if (dates := as_dates(times)) is None:
        # The last is tried early, since that is where a total would be.
        cells = np.roll(times, 1, axis=0)[:MOST_TRIED].tolist()
        odd = next((cell for cell in cells if as_dates([cell]) is None), None)
        problem = "These are not all in one form." if odd is None else f"{odd!r:.60} is neither."
        raise ValueError(
            f"Each example's time must be a date or a number. {problem} Write dates as in "
            f"2025-03-04, or if time does not matter, pass {option('time_ordered', False)}."
        )
    return dates
