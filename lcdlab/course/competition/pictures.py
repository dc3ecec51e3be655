"""The pictures of the leaderboard and the reveal. Each function draws a table of standings."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from lcdlab.course.competition.standings import luck_by_number, luck_by_round
from lcdlab.plots import style
from lcdlab.plots.names import shortened
from lcdlab.plots.ranking import KEPT, RULED_OUT

TOP = 10
Look = dict[str, Any]
LINE: Look = {"linestyle": "-", "linewidth": 2.5, "color": style.INK}
ABOVE: Look = {"xytext": (0, 8), "textcoords": "offset points", "ha": "center"}
PRIVATE_MARKER: Look = {"marker": "^", "markersize": 9, "color": style.SECOND, "zorder": 5}


def rounds(table: pd.DataFrame, *, ax: Axes) -> None:
    style.dress(ax, xlabel="round", ylabel="public error")
    # Entries that tie in one round stand side by side.
    ties = table.groupby(["round", "public_error"])["entry"]
    size = ties.transform("size")
    aside = (ties.cumcount() - (size - 1) / 2) * min(0.07, 0.7 / size.max())
    lowest = table.groupby("round")["public_error"].min().cummin()
    ax.plot(table["round"] + aside, table["public_error"], ls="none", **style.ESTIMATE_MARKER)
    ax.hlines(lowest, lowest.index - 0.5, lowest.index + 0.5, **LINE)
    ax.set_xticks(lowest.index)
    style.in_percent(ax, "y")
    keys = [style.key("an entry", **style.ESTIMATE_MARKER), style.key("lowest so far", **LINE)]
    style.legend_below(ax, keys)


def three_errors(table: pd.DataFrame, *, ax: Axes) -> None:
    top = table.head(TOP)
    rows = np.arange(len(top))
    style.dress(ax, xlabel="error", title="Top of the leaderboard")
    ax.hlines(rows, top["public_error"], top["true_error"], color=style.ESTIMATE_FILL, linewidth=3)
    looks = {"public": style.ESTIMATE_MARKER, "private": PRIVATE_MARKER, "true": style.TRUTH_MARKER}
    for kind, look in looks.items():
        lift = 0.25 if kind == "private" else 0  # The true error's marker would often hide it.
        ax.plot(top[f"{kind}_error"], rows - lift, linestyle="none", **look)
    labels = [f"{shortened(row.entry, 18)} (round {row.round})" for row in top.itertuples()]
    ax.set_yticks(rows, [style.as_label(label) for label in labels])
    ax.set_ylim(len(top) - 0.4, -0.7)
    style.in_percent(ax, "x")
    style.legend_below(ax, [style.key(kind, **look) for kind, look in looks.items()])


def luck(table: pd.DataFrame, *, ax: Axes) -> None:
    average, actual = luck_by_number(table), luck_by_round(table)
    style.dress(ax, xlabel="number of entries", ylabel="the leader's luck (points)")
    ax.axhline(0, color=style.MUTED, linewidth=1)
    ax.plot(average.index, average, **LINE)
    ax.plot(actual["entries"], actual["luck"], linestyle="none", **style.ESTIMATE_MARKER)
    for number, place in actual.iterrows():
        ax.annotate(number, tuple(place), color=style.ESTIMATE, size=style.FONT_SIZE, **ABOVE)
    ax.margins(y=0.15)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    style.in_percent(ax, "y", signed=True)
    after = style.key("our leader after each round", **style.ESTIMATE_MARKER)
    style.legend_below(ax, [style.key("entries picked at random", **LINE), after])


def could_be_best(table: pd.DataFrame, *, ax: Axes) -> None:
    table = table.sort_values("private_error", kind="stable")
    x, kept = np.arange(1, len(table) + 1), table["could_be_best"].to_numpy()
    style.dress(ax, xlabel="entries, in order of private error", ylabel="error")
    # In a crowd, large markers and white edges would hide their neighbours.
    size = 8 if len(table) <= 60 else 4
    truth: Look = {**style.TRUTH_MARKER, "markersize": 0.6 * size, "markeredgewidth": 0}
    ax.plot(x, table["true_error"], linestyle="none", **truth)
    keys = [style.key("true", **style.TRUTH_MARKER)]
    looks: dict[str, Look] = {"could be best": KEPT | {"mec": "none"}, "ruled out": RULED_OUT}
    for chosen, (label, look) in zip((kept, ~kept), looks.items(), strict=True):
        ax.plot(x[chosen], table["private_error"][chosen], linestyle="none", ms=size, **look)
        keys.append(style.key(f"private: {label}", ms=8, **look))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    style.in_percent(ax, "y")
    style.legend_below(ax, keys)
