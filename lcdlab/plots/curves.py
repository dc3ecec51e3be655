"""Measured rates with their Monte Carlo intervals, beside what was promised."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator

from lcdlab.frames import as_pandas
from lcdlab.plots import style
from lcdlab.studies.tally import rate_columns

LOOKS = (
    (style.ESTIMATE, "o"),
    (style.SECOND, "s"),
    (style.THIRD, "^"),
    (style.MUTED, "v"),
    (style.INK, "P"),
    (style.ESTIMATE, "D"),
    (style.SECOND, "X"),
    (style.THIRD, "*"),
)
# Users label these as they please, so a number there is only a name.
_NOT_SIZES = ("method", "design")


def rates(
    table: pd.DataFrame,
    *,
    rate: str | None = None,
    promised: float | None = None,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw measured rates, each with its 95% Monte Carlo interval.

    Parameters
    ----------
    table : DataFrame
        The `.table` of any audit, or the table of `power_curve`, `repeated_splits` or
        `many_rivals`.
    rate : {"rejection_rate", "coverage"}, optional
        The column to draw. By default it is the rejection rate, or for one learner the coverage.
        `many_rivals` has only its family-wise errors, so it ignores this.
    promised : float, optional
        The rate that the method claims, such as 0.05, which is drawn as a dashed line.
    title : str, optional
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, in a new figure.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> import lcdlab as lab
    >>> result = lab.audit(lab.twins("naive_bayes"), n_trials=100, rng=0)
    >>> lab.plots.rates(result.table, promised=0.05).get_ylabel()
    'rejection rate'
    """
    table = as_pandas(table)
    if not isinstance(table, pd.DataFrame):
        raise TypeError(f"Pass a table, such as audit(...).table, not {type(table).__name__}.")
    rivals = "union_bound" in table
    if rivals:
        curves = {
            "unadjusted": _with_interval(table, "uncorrected"),
            "adjusted": _with_interval(table, "corrected"),
        }
        ylabel = "any false alarm"
    else:
        has_rejections = "rejection_rate" in table and table["rejection_rate"].notna().any()
        rate = rate or ("rejection_rate" if has_rejections else "coverage")
        curves, ylabel = _by_method(_with_interval(table, rate)), rate.replace("_", " ")

    ax = style.axes_or_new(ax, (8, 4))
    xlabel = style.as_label(table.index.names[0] or "")
    style.dress(ax, xlabel=xlabel, ylabel=ylabel, title=style.as_label(title))
    labels = table.index.get_level_values(0).unique()
    are_sizes = pd.api.types.is_numeric_dtype(labels) and table.index.names[0] not in _NOT_SIZES
    mark_x_axis(ax, labels, are_sizes)
    keys = []
    for number, (name, curve) in enumerate(curves.items()):
        colour, marker = LOOKS[number % len(LOOKS)]
        line = "-" if are_sizes else "none"
        look: dict[str, Any] = {"color": colour, "marker": marker, "linestyle": line}
        # Under one label, the methods stand side by side.
        shift = 0.6 * ((number + 0.5) / len(curves) - 0.5)
        x = curve.index.to_numpy() if are_sizes else labels.get_indexer(curve.index) + shift
        value, low, high = curve.to_numpy(float).T
        ax.errorbar(x, value, np.abs([value - low, high - value]), capsize=4, **look)
        keys.append(style.key(name, **look))
    if rivals:
        ax.plot(table.index, table["union_bound"], color=style.MUTED, linestyle=":")
        keys.append(style.key("union bound", color=style.MUTED, linestyle=":"))
    if promised is not None:
        ax.axhline(promised, color=style.MUTED, linestyle="--", linewidth=1.2)
        keys.append(style.key("promised", color=style.MUTED, linestyle="--"))
    style.in_percent(ax, "y")
    style.legend_below(ax, keys)
    return ax


def _with_interval(table: pd.DataFrame, rate: str) -> pd.DataFrame:
    columns = rate_columns(rate)
    if not set(columns) <= set(table):
        raise ValueError(f"The table needs the columns {columns}, but has {list(table)}.")
    if table[rate].isna().all():
        raise ValueError(
            f"No method here has a {rate.replace('_', ' ')}. One learner has no rejection rate, "
            "and a test with no interval has no coverage."
        )
    return table[columns]


def _by_method(table: pd.DataFrame) -> dict[Any, pd.DataFrame]:
    """A curve for each method that has the rate, or one curve if the methods are the x axis."""
    if table.index.nlevels == 1:
        return {"measured": table}
    return {name: rows.droplevel(1) for name, rows in table.dropna().groupby(level=1, sort=False)}


def mark_x_axis(ax: Axes, labels: pd.Index, are_sizes: bool) -> None:
    if are_sizes:
        ax.set_xscale("log")
        ax.set_xticks(labels, [f"{size:,}" for size in labels])
        ax.xaxis.set_minor_locator(NullLocator())
    else:
        ax.set_xticks(range(len(labels)), [style.as_label(label) for label in labels])
        ax.set_xlim(-0.5, len(labels) - 0.5)
