"""Intervals beside the truth that they claim to contain."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from lcdlab.frames import as_array, as_pandas
from lcdlab.metrics.names import MetricName, name_of
from lcdlab.plots import style
from lcdlab.stats import Estimate, Subgroups
from lcdlab.stats.core.estimate import holds


def intervals(
    estimates: Estimate | Subgroups | Mapping[Any, Estimate] | pd.DataFrame,
    *,
    truth: Any = None,
    truth_label: str = "truth",
    xlabel: str = "",
    title: str = "",
    difference: bool = False,
    percent: bool | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a row for each interval, with a cross on those that miss the truth.

    Parameters
    ----------
    estimates : Estimate, Subgroups, mapping or DataFrame
        One result, `{label: Estimate}`, or a table with `estimate` and either `low` and `high` or
        `half_width`. A table's own `truth` and `reference` columns are drawn too. Results of
        ``compare(..., margin=)`` are drawn over their margin, each with its verdict.
    truth : float, sequence or mapping, optional
        One true value, or one for each row.
    truth_label : str, default "truth"
        What the legend calls the true value.
    xlabel, title : str, optional
        By default the axis is named after the metric.
    difference : bool, default False
        Whether the values are differences, which adds a line at zero.
    percent : bool, optional
        Whether the axis is in percent. By default it is for a rate, such as the error rate or F1,
        and not for other metrics. Numbers from bare arrays, or from a table of your own, count as
        rates if every estimate is between -1 and 1.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, in a new figure.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> import lcdlab as lab
    >>> results = {"small": lab.error_interval(12, 40), "large": lab.error_interval(120, 400)}
    >>> ax = lab.plots.intervals(results, truth=0.28)
    >>> [label.get_text() for label in ax.get_yticklabels()]
    ['small', 'large']
    """
    overall = None
    if isinstance(estimates, Subgroups):
        overall = name_of(estimates.overall.metric).sign * estimates.overall.estimate
        title = title or " − ".join(map(str, estimates.overall.names or ())) + ", in each group"
        estimates = estimates.table
    estimates, truth = as_pandas(estimates), as_array(truth)
    if isinstance(estimates, Estimate):
        estimates = {" − ".join(map(str, estimates.names or ())): estimates}
    table = _as_table(estimates)
    metrics = _metrics_of_rows(estimates)
    names = {each.name for each in metrics if each.name}
    difference = difference or "practical" in table or table.attrs.get("difference", False)
    if percent is None:
        are_rates = all(each.limits == (0, 1) for each in metrics if each.name)
        percent = are_rates and table["estimate"].abs().max() <= 1
    if len(names) == 1 and not xlabel:
        (name,) = names
        xlabel = f"difference in {name}{' (points)' if percent else ''}" if difference else name
    if truth is not None:
        by_label = isinstance(truth, Mapping | pd.Series)
        table["truth"] = [truth[label] for label in table.index] if by_label else truth
    table = _turned_back(table, [each.is_negated for each in metrics])
    ax = style.axes_or_new(ax, (8, min(1.7 + 0.36 * len(table), 7)))
    style.dress(ax, xlabel=style.as_label(xlabel), title=style.as_label(title))
    rows = np.arange(len(table))
    if len(table) <= 30:
        ax.set_yticks(rows, [style.as_label(label) for label in _row_labels(table.index)])
    ax.set_ylim(len(table) - 0.4, -0.6)
    ax.set_xlim(_span(table, difference))
    if percent:
        style.in_percent(ax, "x", signed=difference)
    if difference:
        ax.axvline(0, color=style.MUTED, linewidth=1, linestyle=":")

    keys = [style.key("estimate and interval", linestyle="-", **style.ESTIMATE_MARKER)]
    missed = np.zeros(len(table), dtype=bool)
    if "truth" in table:
        low, high, value = table["low"], table["high"], table["truth"]
        held = holds(low, high, value)
        missed = (~held & value.notna() & low.notna()).to_numpy()
        if len(table) > 1 and table["truth"].nunique(dropna=False) == 1:
            style.truth_line(ax, table["truth"].iloc[0])
        else:
            style.truth_points(ax, table["truth"], rows)
        keys.append(style.key(truth_label, **style.TRUTH_MARKER))
    if overall is not None:
        ax.axvline(overall, color=style.THIRD, linestyle="--", zorder=1)
        keys.append(style.key("all together", color=style.THIRD, linestyle="--"))
    if "practical" in table:
        keys.append(_draw_margins(ax, table))
    if missed.any():
        keys.append(style.key("miss", linestyle="-", **style.MISS_MARKER))
    draw_bars(ax, rows, table["estimate"], table["low"], table["high"], missed)
    if len(table) <= 30:
        for row in np.flatnonzero(table["low"].isna() & table["estimate"].notna()):
            marker = (table["estimate"].iloc[row], row)
            ax.annotate("no interval", marker, (9, 0), textcoords="offset points", va="center")
    if "reference" in table and table["reference"].notna().any():
        ax.plot(table["reference"], rows + 0.3, linestyle="none", **style.REFERENCE_MARKER)
        keys.append(style.key("reference", **style.REFERENCE_MARKER))
    style.legend_below(ax, keys)
    return ax


def draw_bars(ax: Axes, rows: Any, estimate: Any, low: Any, high: Any, missed: Any) -> None:
    """Horizontal intervals. Unbounded ones run to the edge, so set the x limits first."""
    rows, estimate, missed = np.asarray(rows), np.asarray(estimate), np.asarray(missed)
    low, high = (np.clip(np.asarray(end), *ax.get_xlim()) for end in (low, high))
    scale = 1 if len(rows) <= 30 else 0.55
    for chosen, marker in ((~missed, style.ESTIMATE_MARKER), (missed, style.MISS_MARKER)):
        if chosen.any():
            gaps = np.full(chosen.sum(), np.nan)
            x = np.column_stack([low[chosen], high[chosen], gaps]).ravel()
            line = {"color": marker["color"], "linewidth": 2.6 * scale, "solid_capstyle": "butt"}
            ax.plot(x, np.repeat(rows[chosen], 3), **line)
            size = {"markersize": marker["markersize"] * scale}
            ax.plot(estimate[chosen], rows[chosen], linestyle="none", **(marker | size))


def _draw_margins(ax: Axes, table: pd.DataFrame) -> Line2D:
    rows, margins = np.arange(len(table)), table["margin"].to_numpy(float)
    ax.barh(rows, 2 * margins, 1, -margins, color=style.FAINT, linewidth=0, zorder=0)
    verdicts = ax.secondary_yaxis("right")
    verdicts.set_yticks(rows, table["practical"].tolist())
    verdicts.tick_params(length=0, labelcolor=style.INK, labelsize=style.FONT_SIZE - 1)
    verdicts.spines["right"].set_visible(False)
    return style.key("within the margin", marker="s", markersize=12, color=style.FAINT)


def _as_table(estimates: Any) -> pd.DataFrame:
    if isinstance(estimates, Mapping):
        for label, result in estimates.items():
            if not isinstance(result, Estimate) or np.ndim(result.estimate) or _only_a_test(result):
                raise TypeError(f"{label!r} must be one Estimate with an interval, not {result!r}.")
        rows = [(result.estimate, result.low, result.high) for result in estimates.values()]
        labels = pd.Index(list(estimates), tupleize_cols=False)
        results = list(estimates.values())
        estimates = pd.DataFrame(rows, labels, ["estimate", "low", "high"], dtype=float)
        estimates.attrs["difference"] = all(
            r.pvalue is not None or len(r.names or ()) == 2 for r in results
        )
        if any(result.margin for result in results):
            estimates["margin"] = [result.margin or 0 for result in results]
            estimates["practical"] = [result.practical or "" for result in results]
    if not isinstance(estimates, pd.DataFrame):
        raise TypeError(
            f"estimates must be {{label: Estimate}} or a table, not {type(estimates).__name__}."
        )
    table = estimates.copy()
    if "practical" in table and "margin" not in table:
        table["margin"] = table.attrs.get("margin", 0)
    if "low" not in table and {"estimate", "half_width"} <= set(table):
        table["low"] = table["estimate"] - table["half_width"]
        table["high"] = table["estimate"] + table["half_width"]
    if table.empty or not {"estimate", "low", "high"} <= set(table):
        raise ValueError(
            "The table needs rows, with the columns estimate and either low and high or "
            f"half_width; it has {len(table)} rows and {list(table)}."
        )
    return table


def _only_a_test(result: Estimate) -> bool:
    """Unlike a result that the data allow no interval for, which is drawn as its estimate."""
    return result.low is None and result.pvalue is not None


def _metrics_of_rows(estimates: Any) -> list[MetricName]:
    """The name is empty where it is unknown: for a t test on bare arrays, or a user's table."""
    if isinstance(estimates, pd.DataFrame):
        return [name_of(estimates.attrs.get("metric", ""))] * len(estimates)
    return [
        name_of(each.metric if each.names or each.metric != Estimate.metric else "")
        for each in estimates.values()
    ]


def _turned_back(table: pd.DataFrame, is_negated: list[bool]) -> pd.DataFrame:
    """In those rows, from scikit-learn's negated loss to the loss."""
    numbers = table.filter(["estimate", "low", "high", "truth", "reference"]).astype(float)
    turned = (-numbers).rename(columns={"low": "high", "high": "low"})
    return table.assign(**{x: np.where(is_negated, turned[x], numbers[x]) for x in numbers})


def _row_labels(index: pd.Index) -> list[str]:
    if list(index.names) == ["C", "sigma2"]:
        return [f"C = {C:g}, σ² = {sigma2:g}" for C, sigma2 in index]
    if list(index.names) == ["a", "b"]:
        return [f"{a} − {b}" for a, b in index]
    return [str(label) for label in index]


def _span(table: pd.DataFrame, with_zero: bool) -> tuple[float, float]:
    values = table.filter(["estimate", "low", "high", "truth", "reference"]).to_numpy(float)
    finite = np.append(values[np.isfinite(values)], [0] * with_zero)
    if "practical" in table:
        finite = np.append(finite, [-table["margin"].max(), table["margin"].max()])
    room = 0.06 * np.ptp(finite) or 0.01
    return finite.min() - room, finite.max() + room
