"""A posterior's picture: a density with the margin shaded, or a triangle for a benchmark."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from scipy.ndimage import gaussian_filter1d

from lcdlab.metrics.metric import ERROR_RATE
from lcdlab.metrics.names import name_of
from lcdlab.plots import style
from lcdlab.plots.names import shortened
from lcdlab.stats import Posterior
from lcdlab.stats.wording.probabilities import as_chance

FIGURE_SIZE = (7.5, 4.6)
COLOURS = (style.ESTIMATE, "#9a9a9a", style.SECOND)
# Where a draw lies if all its weight is on "a is better", on "equivalent" and on "b is better".
CORNERS = np.array([[0, 0], [0.5, np.sqrt(3) / 2], [1, 0]])
MOST_POINTS = 4000
TAIL_LEFT_OFF = 0.002


def posterior(result: Posterior, *, title: str = "", ax: Axes | None = None) -> Axes:
    """Draw a posterior, divided into its three probabilities.

    For `Scores` and `Predictions` it is the density of the true difference, with the margin
    shaded. For a `Benchmark` it is a triangle, where each point is one draw, and lies nearest to
    the outcome that is the most common in that draw. With no spread there are only three bars.

    Parameters
    ----------
    result : Posterior
        The result of `lcdlab.posterior`.
    title : str, optional
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, in a new figure.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> import lcdlab as lab
    >>> table = {"a": [0.81, 0.84, 0.79, 0.88], "b": [0.80, 0.81, 0.80, 0.85]}
    >>> scores = lab.Scores(table, higher_is_better=True, design=lab.Design.k_fold(4))
    >>> lab.plots.posterior(lab.posterior(scores, "a", "b", margin=0.01)).get_xlabel()
    'true difference in score, a minus b'
    """
    if not isinstance(result, Posterior):
        raise TypeError(f"result must come from lcdlab.posterior, not be {type(result).__name__}.")
    ax = style.axes_or_new(ax, FIGURE_SIZE)
    style.dress(ax, title=style.as_label(title))
    a, b = (shortened(name, 18) for name in result.names)
    outcomes = (f"{a} better", "equivalent", f"{b} better")
    labels = [
        f"{outcome}\n{as_chance(probability)}"
        for outcome, probability in zip(outcomes, result.probabilities, strict=True)
    ]
    if result.draws is not None and result.draws.ndim == 2:
        _draw_triangle(ax, result, result.draws, labels)
    elif result.draws is not None or result.distribution is not None:
        _draw_density(ax, result, labels)
    else:
        ax.bar(range(3), result.probabilities, color=COLOURS)
        ax.set_xticks(range(3), list(map(style.as_label, labels)))
        ax.xaxis.label.set_text("The difference never varies, so it has no density.")
        ax.yaxis.label.set_text("probability")
    return ax


def _draw_density(ax: Axes, result: Posterior, labels: list[str]) -> None:
    margin, draws, tails = result.margin, result.draws, [TAIL_LEFT_OFF, 1 - TAIL_LEFT_OFF]
    low, high = result.distribution.ppf(tails) if draws is None else np.quantile(draws, tails)
    left, right = min(low, -1.4 * margin), max(high, 1.4 * margin)
    x = np.unique([*np.linspace(left, right, 300), *np.linspace(low, high, 300), -margin, margin])
    if draws is None:
        density = result.distribution.pdf(x)
    else:
        spare = (high - low) / 2
        counts, edges = np.histogram(draws, 200, range=(low - spare, high + spare))
        heights = gaussian_filter1d(counts / (len(draws) * np.diff(edges)), sigma=2.5)
        density = np.interp(x, (edges[:-1] + edges[1:]) / 2, heights, left=0, right=0)

    ax.axvspan(-margin, margin, color=style.FAINT, alpha=0.6, linewidth=0)
    # From left to right, like the parts of the curve.
    order = (2, 1, 0) if result.higher_is_better else (0, 1, 2)
    keys = []
    for outcome, part in zip(order, (x <= -margin, np.abs(x) <= margin, x >= margin), strict=True):
        ax.fill_between(x[part], density[part], color=COLOURS[outcome], linewidth=0)
        keys.append(style.key(labels[outcome], marker="s", markersize=12, color=COLOURS[outcome]))
    ax.plot(x, density, color=style.INK, linewidth=1.2)
    for edge in (-margin, margin):
        ax.axvline(edge, color=style.INK, linestyle="--", linewidth=1)
    top = 1.15 * density.max()
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 1.5}
    ax.text(0, 0.94 * top, "margin", ha="center", size=style.FONT_SIZE - 1, bbox=backing)
    ax.set(xlim=(left, right), ylim=(0, top), yticks=[])

    # A difference of two negated losses is that of the losses, taken the other way round.
    metric = name_of(result.metric)
    a, b = (shortened(name, 18) for name in result.names[:: metric.sign])
    xlabel = f"true difference in {shortened(metric.name, 20)}, {a} minus {b}"
    if result.metric == ERROR_RATE:
        style.in_percent(ax, "x", signed=True)
        xlabel += " (points)"
    ax.xaxis.label.set_text(style.as_label(xlabel))
    ax.yaxis.label.set_text("posterior density")
    style.legend_below(ax, keys)


def _draw_triangle(ax: Axes, result: Posterior, draws: np.ndarray, labels: list[str]) -> None:
    shown = draws[:MOST_POINTS]
    colours = to_rgba_array(COLOURS)[shown.argmax(axis=1)]
    across, up = (shown @ CORNERS).T
    ax.scatter(across, up, s=7, c=colours, alpha=0.4, linewidths=0, zorder=3)
    ax.fill(*CORNERS.T, fill=False, color=style.INK, linewidth=1.2)
    for middle in (CORNERS + np.roll(CORNERS, 1, axis=0)) / 2:
        ax.plot(*np.transpose([CORNERS.mean(axis=0), middle]), color=style.INK, linewidth=0.8)
    for (x, y), label in zip(CORNERS, map(style.as_label, labels), strict=True):
        height, side = (y + 0.02, "bottom") if y else (-0.03, "top")
        ax.text(x, height, label, ha="center", va=side, size=style.FONT_SIZE, color=style.INK)
    ax.set(xlim=(-0.25, 1.25), ylim=(-0.18, 1.02), aspect="equal", xticks=[], yticks=[])
    ax.spines[:].set_visible(False)
    in_points = result.metric == ERROR_RATE
    margin = f"{100 * result.margin:g}-point margin" if in_points else f"margin {result.margin:g}"
    caption = (
        f"Share of the draws in which each outcome is the most common ({margin}).\n"
        "These are not confidence levels."
    )
    ax.set_xlabel(caption, fontsize=style.FONT_SIZE - 1)
