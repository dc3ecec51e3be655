"""Learners in order of their mean score, with how far each can be behind the true best."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from lcdlab.checks import check_count, check_positive
from lcdlab.metrics.names import name_of
from lcdlab.plots import style
from lcdlab.plots.names import LABEL_WIDTH, shortened, wrapped
from lcdlab.stats import BestSet

MOST_NAMED_ROWS = 25
RULED_OUT = {"marker": "s", "color": "#9a9a9a", "mfc": "white", "mec": style.MUTED}
KEPT = {"marker": "o", "color": style.ESTIMATE, "mec": "white"}


def ranking(
    best: BestSet,
    *,
    margin: float | None = None,
    top: int | None = None,
    metric: str | None = None,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw a row for each distinct learner of a `best_set`, best mean first.

    The bar ends at the furthest that the learner can be behind the true best. The marker is the
    observed gap to the leader, and the mean score stands on the right. If `best_set` had a margin,
    the bar starts at the least that the learner can be behind.

    Parameters
    ----------
    best : BestSet
        The result of `best_set`.
    margin : float, optional
        The largest difference that does not matter, which is drawn as a dashed line. By default
        it is the one given to `best_set`.
    top : int, optional
        Draw only this many learners.
    metric : str, optional
        What the axis calls the scores, if not by their own name.
    title : str, optional
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, in a new figure.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> import lcdlab as lab
    >>> errors = {"tree": [0.21, 0.25, 0.18, 0.22], "svm": [0.12, 0.15, 0.11, 0.16]}
    >>> scores = lab.Scores(errors, higher_is_better=False, design=lab.Design.k_fold(4))
    >>> ax = lab.plots.ranking(lab.best_set(scores), metric="error")
    >>> [label.get_text() for label in ax.get_yticklabels()]
    ['svm', 'tree']
    """
    if not isinstance(best, BestSet):
        raise TypeError(f"best must be the result of best_set, not {type(best).__name__}.")
    table = best.table[[name in best.groups for name in best.table.index]]
    table = table.iloc[: None if top is None else check_count("top", top)]
    margin, shown = best.margin if margin is None else margin, name_of(best.metric)
    metric, table = metric or shown.name, table.assign(mean=shown.sign * table["mean"])
    named = len(table) <= MOST_NAMED_ROWS
    ax = style.axes_or_new(ax, figure_size(len(table)))
    style.dress(
        ax,
        xlabel=style.as_label(f"distance behind the best, in {shortened(metric, LABEL_WIDTH)}"),
        ylabel="" if named else "rank by mean",
        title=style.as_label(title),
    )
    ranks = np.arange(1, len(table) + 1)
    gaps = (table["mean"] - table["mean"].iloc[0]).abs().to_numpy()
    starts = [best.behind_at_least.get(name, 0) for name in table.index]
    bounds = np.column_stack([starts, table["behind_at_most"]])
    edge = 1.06 * max([*bounds[np.isfinite(bounds)], *gaps, margin or 0]) or 0.01
    ax.set_xlim(-0.02 * edge, edge)
    ax.set_ylim(len(table) + 0.6, 0.4 if named else -0.02 * len(table))
    ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))

    keys = []
    kept = table["could_be_best"].to_numpy()
    for chosen, label, look in ((kept, "could be best", KEPT), (~kept, "ruled out", RULED_OUT)):
        if chosen.any():
            _draw(ax, ranks[chosen], gaps[chosen], bounds[chosen], look, named=named)
            keys.append(style.key(label, linestyle="-", linewidth=3, markersize=8, **look))
    if margin is not None:
        dashed = {"color": style.INK, "linestyle": "--", "linewidth": 1.3}
        ax.axvline(check_positive("margin", margin), **dashed)  # type: ignore[arg-type]
        keys.append(style.key("margin", **dashed))
    _label_rows(ax, table, best, named=named)
    style.legend_below(ax, keys)
    return ax


def figure_size(n_rows: int) -> tuple[float, float]:
    return 8.5, (1.7 + 0.32 * n_rows if n_rows <= MOST_NAMED_ROWS else 4.8)


def _draw(
    ax: Axes, ranks: np.ndarray, gaps: np.ndarray, bounds: np.ndarray, look: dict, *, named: bool
) -> None:
    starts, ends = np.minimum(bounds, ax.get_xlim()[1]).T
    unbounded = np.isinf(bounds[:, 1])
    if named:
        ax.barh(ranks, ends - starts, 0.22, starts, color=look["color"], linewidth=0)
        ax.plot(gaps, ranks, linestyle="none", markersize=9, **look)
    else:
        fill = style.ESTIMATE_FILL if look is KEPT else "#d0d0d0"
        ax.barh(ranks, ends - starts, 1, starts, color=fill, linewidth=0, antialiased=False)
        ink = style.ESTIMATE if look is KEPT else style.MUTED
        ax.plot(gaps, ranks, look["marker"], markersize=2.5, color=ink)
    if unbounded.any():
        ax.plot(ends[unbounded], ranks[unbounded], ">", color=look["color"], clip_on=False)


def _label_rows(ax: Axes, table: pd.DataFrame, best: BestSet, *, named: bool) -> None:
    if named:
        ranks = np.arange(1, len(table) + 1)
        twins = (len(best.groups[name]) - 1 for name in table.index)
        labels = [
            wrapped(name) + (f" (+{extra})" if extra else "")
            for name, extra in zip(table.index, twins, strict=True)
        ]
    else:
        steps = MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]).tick_values(1, len(table))
        ranks = np.array([1, *(int(rank) for rank in steps if 1 < rank <= len(table))])
        labels = [str(rank) for rank in ranks]
    ax.set_yticks(ranks, [style.as_label(label) for label in labels])
    if max(map(len, labels)) > 0.75 * LABEL_WIDTH:
        ax.tick_params(axis="y", labelsize=style.FONT_SIZE - 3)
    means = ax.secondary_yaxis("right")
    means.set_yticks(ranks, [f"{mean:#.4g}" for mean in table["mean"].iloc[ranks - 1]])
    means.set_ylabel("mean", fontsize=style.FONT_SIZE, color=style.INK)
    means.tick_params(length=0, labelcolor=style.INK, labelsize=style.FONT_SIZE - 1)
    means.spines["right"].set_visible(False)
