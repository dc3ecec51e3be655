"""The critical-difference diagram: mean ranks, with bars joining learners not told apart."""

import math
import textwrap
from collections.abc import Hashable
from itertools import combinations, product

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from lcdlab.checks import check_choice, warnings_silenced
from lcdlab.plots import style
from lcdlab.plots.names import shortened, wrapped
from lcdlab.results.datasets.benchmark import Benchmark
from lcdlab.stats import compare_all, friedman
from lcdlab.stats.choosing import find_method
from lcdlab.text import counted, level, listed

NAME_WIDTH = 28
CAPTION_WIDTH = 100
MOST_ON_FULL_SCALE = 10
# The distance between rows of bars, where that between rows of names is 1.
BAR_STEP = 0.45


def critical_difference(
    benchmark: Benchmark,
    *,
    method: str = "wilcoxon",
    confidence: float = 0.95,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw the learners at their mean ranks, with bars joining those that are not told apart.

    A bar joins learners only if every pair of them is undecided. The caption names any undecided
    pair that no bar can join, and any learner that was left out for a missing result.

    Parameters
    ----------
    benchmark : Benchmark
    method : {"wilcoxon", "sign", "nemenyi"}, default "wilcoxon"
        The first two decide each pair as `compare_all` does, with Holm's correction. "nemenyi"
        decides by the gap in mean rank, and draws the critical difference. Its verdict on a pair
        depends on who else entered, so use it only to show that.
    confidence : float, default 0.95
        The confidence level for all the pairs at once.
    title : str, optional
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, in a new figure that is tall enough for the names.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> import lcdlab as lab
    >>> results = lab.studies.draw_benchmark({"keen": 0.0, "fair": 0.4, "dim": 0.9}, 30, rng=0)
    >>> ax = lab.plots.critical_difference(results)
    >>> ax.get_yticklabels()[0].get_text()  # The best mean rank comes first.
    'keen (1...)'
    """
    check_choice("method", method, ("wilcoxon", "sign", "nemenyi"))
    with warnings_silenced():  # The caption says what matters here.
        overall = friedman(benchmark, confidence=confidence)
    ranks = overall.mean_ranks
    places = ranks.to_numpy()
    if method == "nemenyi":
        beats = places - places[:, None] > overall.critical_difference
        test, too_few = "Nemenyi's test", overall.critical_difference >= len(ranks) - 1
    else:
        beats, too_few = _who_beats_whom(benchmark, list(ranks.index), method, confidence)
        test = f"{find_method(method, 'datasets').title}s, Holm's correction"
    bars = joining_bars(places, ~(beats | beats.T))

    ax = style.axes_or_new(ax, figure_size(benchmark.learners))
    style.dress(ax, title=style.as_label(title))
    # With many learners, the ends of the scale would take room and hold nobody.
    zoom = len(ranks) > MOST_ON_FULL_SCALE and method != "nemenyi" and np.ptp(places) > 0
    first, last = (math.floor(places[0]), math.ceil(places[-1])) if zoom else (1, len(ranks))
    _draw_axis(ax, first, last, len(benchmark))
    top = _draw_ruler(ax, overall.critical_difference, len(ranks)) if method == "nemenyi" else 0
    _draw_names(ax, ranks, first_row=_draw_bars(ax, places, bars, top) + 0.8)

    caption = [f"A bar joins learners not told apart ({test}, {level(1 - confidence)} level)."]
    if too_few:
        caption.append("There are too few data sets for any difference to be significant.")
    caption += [*_not_shown(ranks, beats, bars), *overall.notes]
    _draw_caption(ax, " ".join(caption))
    return ax


def figure_size(names: list[Hashable]) -> tuple[float, float]:
    """In inches, for a caller that brings its own axes."""
    extra_lines = max(label.count("\n") for label in _labels(names).values())
    return 8.5, 1.4 + math.ceil(len(names) / 2) * (0.36 + 0.17 * extra_lines)


def joining_bars(places: np.ndarray, undecided: np.ndarray) -> list[tuple[int, int]]:
    """The first and last learner of each longest stretch in which every pair is undecided.

    `places` rise. A bar that reaches a place joins all the learners there, since it touches them.
    """
    starts = np.unique(places, return_index=True)[1]
    ends = np.append(starts[1:], len(places))
    bars: list[tuple[int, int]] = []
    for first in starts:
        last = first
        for end in ends[ends > first]:
            if not undecided[first:end, first:end].all():
                break
            last = end - 1
        if last > first and (not bars or last > bars[-1][1]):
            bars.append((int(first), int(last)))
    return bars


def _who_beats_whom(
    benchmark: Benchmark, names: list[Hashable], method: str, confidence: float
) -> tuple[np.ndarray, bool]:
    pairs = compare_all(benchmark, method=method, confidence=confidence)
    position = {name: i for i, name in enumerate(names)}
    beats = np.zeros((len(names), len(names)), dtype=bool)
    for (a, b), winner in pairs.table["winner"].items():
        if winner is not None:
            loser = b if winner == a else a
            for better, worse in product(pairs.groups[winner], pairs.groups[loser]):
                beats[position[better], position[worse]] = True
    return beats, pairs.too_few


def _not_shown(ranks: pd.Series, beats: np.ndarray, bars: list[tuple[int, int]]) -> list[str]:
    """What a reader would get wrong from the bars and the order alone."""
    names = [shortened(name, NAME_WIDTH) for name in ranks.index]
    unjoined, reversed_wins = [], []
    for i, j in combinations(range(len(names)), 2):
        if beats[j, i] or (beats[i, j] and ranks.iloc[i] == ranks.iloc[j]):
            winner, loser = (j, i) if beats[j, i] else (i, j)
            reversed_wins.append(f"{names[winner]} beats {names[loser]}")
        elif not beats[i, j] and not any(first <= i and j <= last for first, last in bars):
            unjoined.append(f"{names[i]} v. {names[j]}")
    notes = []
    if unjoined:
        brief = sum(map(len, unjoined)) <= 2 * CAPTION_WIDTH and len(unjoined) <= 8
        which = listed(unjoined) if brief else f"{len(unjoined):,} pairs, which compare_all lists"
        notes.append(f"Also undecided, though no bar can join them: {which}.")
    if reversed_wins:
        notes.append(f"Despite the mean ranks, {listed(reversed_wins)}.")
    return notes


def _draw_axis(ax: Axes, first: int, last: int, n: int) -> None:
    spare = 0.03 * (last - first)
    ax.set_xlim(first - spare, last + spare)
    ticks = MaxNLocator(10, integer=True, steps=[1, 2, 5, 10]).tick_values(first, last)
    ax.set_xticks([first, *(tick for tick in ticks if first + 2 * spare < tick <= last)])
    ax.set_xticks(range(first, last + 1), minor=True)
    ax.xaxis.tick_top()
    ax.xaxis.set_label_position("top")
    ax.xaxis.label.set_text(f"mean rank on {counted(n, 'data set')} (1 is best)")
    ax.spines[:].set_visible(False)
    ax.spines["top"].set(visible=True, color=style.INK, bounds=(first, last))


def _draw_ruler(ax: Axes, gap: float, k: int) -> float:
    """The critical difference to scale. It gives the height that it took."""
    fits = gap <= k - 1
    ax.plot([1, min(1 + gap, k)], [1.1, 1.1], color=style.MISS, marker="|" if fits else "", ms=9)
    label = f"critical difference {gap:.2f}{'' if fits else ', longer than the axis'}"
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}
    ax.text(1, 0.55, label, va="center", size=style.FONT_SIZE - 2, color=style.MISS, bbox=backing)
    return 1.2


def _draw_bars(ax: Axes, places: np.ndarray, bars: list[tuple[int, int]], top: float) -> float:
    """Each in the first row that has room. It gives the height of the lowest row."""
    row_ends: list[float] = []
    clearance = 0.04 * np.ptp(ax.get_xlim())
    for first, last in bars:
        free = [row for row, end in enumerate(row_ends) if end + clearance < places[first]]
        row = free[0] if free else len(row_ends)
        row_ends[row : row + 1] = [places[last]]
        members = places[first : last + 1]
        heights = np.full(len(members), top + BAR_STEP * (row + 1))
        ax.plot(members, heights, "o-", color=style.ESTIMATE, lw=3, ms=5, zorder=3, gid="bar")
    return top + BAR_STEP * len(row_ends)


def _draw_names(ax: Axes, ranks: pd.Series, first_row: float) -> None:
    """The better half go left and the rest go right, in an order in which no lines cross."""
    half = math.ceil(len(ranks) / 2)
    sides = (ranks.iloc[:half], ranks.iloc[half:].iloc[::-1])
    label = _labels(list(ranks.index))
    right = ax.secondary_yaxis("right")
    right.spines["right"].set_visible(False)
    for side, axes, edge in zip(sides, (ax, right), ax.get_xlim(), strict=True):
        rows = first_row + np.arange(len(side))
        for rank, row in zip(side, rows, strict=True):
            ax.plot([rank, rank, edge], [0, row, row], color=style.MUTED, linewidth=0.8)
        labels = [f"{label[name]} ({rank:.2f})" for name, rank in side.items()]
        axes.set_yticks(rows, list(map(style.as_label, labels)))
        size = style.FONT_SIZE - (3 if any(len(str(n)) > 20 for n in ranks.index) else 1)
        axes.tick_params(axis="y", length=0, labelcolor=style.INK, labelsize=size)
    ax.set_ylim(first_row + half - 0.5, 0)


def _labels(names: list[Hashable]) -> dict[Hashable, str]:
    """On two lines at most, unless that would cut out what tells two names apart."""
    # A long name such as Classifier(depth=3) breaks best before its bracket.
    texts = [str(n).replace("(", " (", 1) if len(str(n)) > NAME_WIDTH else str(n) for n in names]
    labels = [wrapped(text, NAME_WIDTH) for text in texts]
    if len(set(labels)) < len(labels):
        labels = [textwrap.fill(shortened(text, 6 * NAME_WIDTH), NAME_WIDTH) for text in texts]
    return dict(zip(names, labels, strict=True))


def _draw_caption(ax: Axes, caption: str) -> None:
    # As an axis label, so that the figure's layout leaves room for it.
    below = ax.secondary_xaxis("bottom")
    below.set_xticks([])
    below.spines["bottom"].set_visible(False)
    text = style.as_label(textwrap.fill(caption, CAPTION_WIDTH))
    below.set_xlabel(text, fontsize=style.FONT_SIZE - 3, color=style.INK)
