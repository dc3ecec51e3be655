"""One look for every picture, set on each axes so that matplotlib's settings stay untouched.

The colours are Okabe and Ito's, which stay apart for colour-blind readers. The truth is always a
black diamond, on a black line where it is one value. A miss is orange and also has a cross.
"""

from typing import Any, Literal

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator
from matplotlib.transforms import ScaledTranslation

INK = "#1a1a1a"
ESTIMATE = "#0072B2"
ESTIMATE_FILL = "#9ccbe8"
MISS = "#D55E00"
SECOND = "#009E73"
THIRD = "#CC79A7"
MUTED = "#6b6b6b"
FAINT = "#e4e4e4"

FONT_SIZE = 12

TRUTH_MARKER: dict[str, Any] = {
    "marker": "D",
    "markersize": 7.5,
    "color": "black",
    "markeredgecolor": "white",
    "markeredgewidth": 0.8,
    "zorder": 6,
}
ESTIMATE_MARKER: dict[str, Any] = {"marker": "o", "markersize": 7, "color": ESTIMATE, "zorder": 4}
MISS_MARKER: dict[str, Any] = {"marker": "X", "markersize": 10, "color": MISS, "zorder": 4}
REFERENCE_MARKER: dict[str, Any] = {"marker": "s", "markersize": 6, "color": MUTED, "mfc": "white"}


def axes_or_new(ax: Axes | None, size: tuple[float, float]) -> Axes:
    if ax is None:
        # Through pyplot, so that a notebook shows the figure and `plt.show()` works.
        import matplotlib.pyplot as plt

        _, ax = plt.subplots(figsize=size, layout="constrained", facecolor="white")
    return ax


def dress(ax: Axes, *, xlabel: str = "", ylabel: str = "", title: str = "") -> None:
    ax.set_facecolor("white")
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(MUTED)
    ax.tick_params(color=MUTED, labelcolor=INK, labelsize=FONT_SIZE - 1)
    ax.set_xlabel(xlabel, fontsize=FONT_SIZE, color=INK)
    ax.set_ylabel(ylabel, fontsize=FONT_SIZE, color=INK)
    ax.set_title(title, fontsize=FONT_SIZE + 1, color=INK, loc="left", fontweight="bold")


def in_percent(ax: Axes, axis: Literal["x", "y"], *, signed: bool = False) -> None:
    """Show fractions as percentages, or with `signed` as differences in percentage points."""

    def label(value: float, _: int) -> str:
        percent = round(100 * value, 8)
        if not signed:
            return f"{percent:zg}%".replace("-", "−")
        return f"{percent:+g}".replace("-", "−") if percent else "0"

    which = ax.xaxis if axis == "x" else ax.yaxis
    which.set_major_locator(MaxNLocator(nbins="auto", steps=[1, 2, 5, 10]))
    which.set_major_formatter(FuncFormatter(label))


def truth_points(ax: Axes, x: Any, y: Any) -> None:
    ax.plot(x, y, linestyle="none", **TRUTH_MARKER)


def truth_line(ax: Axes, value: float, *, horizontal: bool = False) -> None:
    line = ax.axhline if horizontal else ax.axvline
    line(value, linewidth=1.6, markevery=[1], clip_on=False, **TRUTH_MARKER)


def key(label: str, **style: Any) -> Line2D:
    """A legend entry, such as `key("true error", **TRUTH_MARKER)`."""
    style.setdefault("linestyle", "none")
    return Line2D([], [], label=as_label(label), **style)


def legend_below(ax: Axes, keys: list[Line2D]) -> None:
    """Under the axis label, where it can cover no data."""
    ax.legend(
        handles=keys,
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=ax.transAxes + ScaledTranslation(0, -0.5, ax.figure.dpi_scale_trans),
        ncols=len(keys),
        frameon=False,
        fontsize=FONT_SIZE - 1,
        labelcolor=INK,
        handletextpad=0.3,
        columnspacing=1.2,
    )


def as_label(text: object) -> str:
    """Users' text, which matplotlib would otherwise typeset between dollar signs."""
    return str(text).replace("$", r"\$")
