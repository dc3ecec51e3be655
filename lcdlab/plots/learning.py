"""Learning curves, or the difference between two, with bands that hold together over the sizes."""

import textwrap
from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from lcdlab.metrics.metric import ERROR_RATE
from lcdlab.plots import style
from lcdlab.plots.curves import LOOKS, mark_x_axis
from lcdlab.plots.names import shortened
from lcdlab.results import Scores
from lcdlab.studies.splits.learning import LearningCurves
from lcdlab.text import level

MOST_TICKS = 8
APART = 0.012  # As a share of the axis, so that one learner's bars do not hide another's.


def learning_curves(
    curves: Mapping[int, Scores],
    a: Hashable = None,
    b: Hashable = None,
    *,
    confidence: float = 0.95,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw each learner's score against the training size, or given two names, their difference.

    The bars are the intervals. The shading between them only guides the eye.

    Parameters
    ----------
    curves : mapping
        ``{size: Scores}``, as from `lab.learning_curves`, for up to eight learners.
    a, b : name, optional
        Two learners, to draw `a` minus `b` and mark who is better at each size. That is the
        picture for "does one overtake the other?", since bands can overlap despite a clear gap.
    confidence : float, default 0.95
        How often a band is meant to hold at all the sizes at once.
    title : str, optional
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, in a new figure.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> import lcdlab as lab
    >>> data = lab.LCD().sample(500, rng=0)
    >>> twins = lab.twins("naive_bayes")
    >>> curves = lab.learning_curves(twins, data.X, data.y, sizes=[20, 100, 400], cv=5, rng=0)
    >>> lab.plots.learning_curves(curves).get_ylabel()
    'error rate'
    >>> ax = lab.plots.learning_curves(curves, "twin A", "twin B")
    """
    curves = LearningCurves(curves)
    if (a is None) != (b is None):
        raise ValueError("Name two learners for their difference, or none for every curve.")
    if a is None and len(curves.first.learners) > len(LOOKS):
        raise ValueError(
            f"At most {len(LOOKS)} curves can be told apart. Pick some, as in "
            "{size: scores.select(names) for size, scores in curves.items()}."
        )
    if a is None:
        ax, keys, ylabel = _every_curve(curves, confidence, ax)
    else:
        ax, keys, ylabel = _difference(curves, a, b, confidence, ax)

    xlabel = f"training examples ({level(confidence)} bands, for all sizes at once)"
    style.dress(ax, xlabel=xlabel, ylabel=style.as_label(ylabel), title=style.as_label(title))
    mark_x_axis(ax, _ticks(list(curves)), are_sizes=True)
    if curves.first.metric == ERROR_RATE:
        style.in_percent(ax, "y", signed=a is not None)
    ax.legend(
        handles=keys,
        loc="center left",
        bbox_to_anchor=(1, 0.5),  # Beside the axes, where it can cover no data.
        frameon=False,
        fontsize=style.FONT_SIZE - 1,
        labelcolor=style.INK,
    )
    return ax


def _every_curve(
    curves: LearningCurves, confidence: float, ax: Axes | None
) -> tuple[Axes, list[Line2D], str]:
    learners, metric = curves.first.learners, curves.first.shown_as
    bands = metric.sign * curves.intervals(confidence=confidence).to_numpy()
    ax, keys = style.axes_or_new(ax, (8, 4)), []
    sizes = np.array(list(curves))
    room = max(2, sizes[-1] / sizes[0]) ** APART
    for number, (name, band) in enumerate(
        zip(learners, np.split(bands, len(learners)), strict=True)
    ):
        look: dict[str, Any] = dict(zip(("color", "marker"), LOOKS[number], strict=True))
        shift = room ** (number - (len(learners) - 1) / 2)
        _draw_band(ax, shift * sizes, band, **look)
        keys.append(style.key(_wrapped(name), linestyle="-", **look))
    return ax, keys, shortened(metric.name, 36)


def _difference(
    curves: LearningCurves, a: Hashable, b: Hashable, confidence: float, ax: Axes | None
) -> tuple[Axes, list[Line2D], str]:
    metric, table = curves.first.shown_as, curves.compare(a, b, confidence=confidence).table
    band = metric.sign * table[["difference", "low", "high"]].to_numpy()
    ax, keys = style.axes_or_new(ax, (8, 4)), []
    ax.axhline(0, color=style.INK, linewidth=1)
    _draw_band(ax, table.index.to_numpy(), band, color=style.MUTED)
    verdicts: tuple[tuple[Hashable, str, dict[str, Any]], ...] = (
        (a, _wrapped(a, " is better"), {"marker": "o", "color": style.ESTIMATE}),
        (b, _wrapped(b, " is better"), {"marker": "^", "color": style.SECOND}),
        (None, "cannot tell", {"marker": "s", "color": style.MUTED, "mfc": "white"}),
    )
    for winner, label, look in verdicts:
        chosen = np.array([each == winner for each in table["winner"]])
        ax.plot(table.index[chosen], band[chosen, 0], linestyle="none", ms=9, zorder=4, **look)
        keys.append(style.key(label, markersize=9, **look))
    unit = " (points)" if curves.first.metric == ERROR_RATE else ""
    pair = f"{shortened(a, 16)} minus {shortened(b, 16)}"
    return ax, keys, f"{shortened(metric.name, 26)}{unit},\n{pair}"


def _draw_band(ax: Axes, sizes: np.ndarray, band: np.ndarray, **look: Any) -> None:
    """`band` has a row for each size: the estimate and its two ends, in either order."""
    middle, ends = band[:, 0], np.sort(band[:, 1:], axis=1)
    ax.plot(sizes, middle, **look)
    ax.fill_between(sizes, *ends.T, color=look["color"], alpha=0.12, linewidth=0)
    ax.vlines(sizes, *ends.T, color=look["color"], linewidth=1.4)
    # An interval with no end runs the whole height, so that it cannot pass for a narrow one.
    for size in np.compress(np.isfinite(middle) & ~np.isfinite(ends).all(axis=1), sizes):
        ax.axvline(size, color=look["color"], linewidth=1.4, linestyle=":")


def _ticks(sizes: list[int]) -> pd.Index:
    """The sizes whose labels have room, from the largest down."""
    room, ticks = (sizes[-1] / sizes[0]) ** (1 / MOST_TICKS), [sizes[-1]]
    for size in reversed(sizes[:-1]):
        if size * room <= ticks[0]:
            ticks.insert(0, size)
    return pd.Index(ticks)


def _wrapped(name: Hashable, ending: str = "") -> str:
    return textwrap.fill(shortened(name, 40) + ending, 22)
