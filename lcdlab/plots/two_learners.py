"""One learner against another, with a point for each data set."""

from collections.abc import Hashable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lcdlab.checks import check_positive
from lcdlab.metrics.metric import ERROR_RATE
from lcdlab.plots import style
from lcdlab.plots.names import shortened
from lcdlab.results.datasets.benchmark import Benchmark, check_benchmark
from lcdlab.stats.datasets.ties import tied_differences

FIGURE_SIZE = (6.0, 5.6)


def versus(
    benchmark: Benchmark,
    a: Hashable,
    b: Hashable,
    *,
    margin: float | None = None,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw `a`'s score against `b`'s on each data set, with the line on which they tie.

    Parameters
    ----------
    benchmark : Benchmark
    a, b : name
        Two of its learners. `a` goes up the side, and `b` along the bottom.
    margin : float, optional
        The largest difference that does not matter, which is shaded along the line.
    title : str, optional
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, in a new figure.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> import lcdlab as lab
    >>> table = {"forest": [0.95, 0.71, 0.88], "tree": [0.93, 0.64, 0.89]}
    >>> ax = lab.plots.versus(lab.Benchmark(table, higher_is_better=True), "forest", "tree")
    >>> [text.get_text() for text in ax.get_legend().get_texts()]
    ['forest wins 2', 'ties 0', 'tree wins 1']
    """
    check_benchmark(benchmark)
    benchmark.check_complete([a, b])
    y, x = scores = benchmark.shown_as.sign * benchmark.scores_of([a, b])
    margin = None if margin is None else check_positive("margin", margin)
    gains = tied_differences(y, x) * (-1 if benchmark.shows_a_loss else 1)

    ax = style.axes_or_new(ax, FIGURE_SIZE)
    metric = shortened(benchmark.shown_as.name, 20)
    xlabel, ylabel = (style.as_label(f"{metric} of {shortened(name, 32)}") for name in (b, a))
    style.dress(ax, xlabel=xlabel, ylabel=ylabel, title=style.as_label(title))
    spare = 0.06 * (np.ptp(scores) or abs(scores.max()) or 1)
    ends = np.array([scores.min() - spare, scores.max() + spare])
    ax.set(xlim=ends, ylim=ends, aspect="equal")
    if benchmark.metric == ERROR_RATE:
        style.in_percent(ax, "x")
        style.in_percent(ax, "y")
    ax.plot(ends, ends, color=style.MUTED, linewidth=1)

    keys = []
    outcomes: tuple[tuple[np.ndarray, str, dict[str, Any]], ...] = (
        (gains > 0, f"{shortened(a, 20)} wins", {"marker": "o", "color": style.ESTIMATE}),
        (gains == 0, "ties", {"marker": "s", "color": style.MUTED, "mfc": "white"}),
        (gains < 0, f"{shortened(b, 20)} wins", {"marker": "^", "color": style.SECOND}),
    )
    for chosen, label, look in outcomes:
        ax.plot(x[chosen], y[chosen], linestyle="none", ms=6 if len(x) <= 100 else 3, **look)
        keys.append(style.key(f"{label} {chosen.sum():,}", **look))
    if margin is not None:
        ax.fill_between(ends, ends - margin, ends + margin, color=style.FAINT, zorder=0)
        keys.append(style.key("within the margin", marker="s", markersize=10, color=style.FAINT))
    # The corners away from the line are the emptiest.
    corner: Any = "lower right" if np.mean(y - x) > 0 else "upper left"
    ax.legend(handles=keys, loc=corner, fontsize=style.FONT_SIZE - 1, labelcolor=style.INK)
    return ax
