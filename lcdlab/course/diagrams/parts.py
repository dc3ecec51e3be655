"""Boxes, arrows and labels on a blank sheet whose coordinates are inches."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

from lcdlab.plots import style

Point = tuple[float, float]
TEST = "#f6c99f"  # The fill of a box of test examples.


def sheet(width: float, height: float) -> tuple[Figure, Axes]:
    """A white figure, and invisible axes that fill it."""
    figure = Figure(figsize=(width, height), facecolor="white")
    ax = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(0, height))
    ax.set_axis_off()
    return figure, ax


def label(ax: Axes, at: Point, text: str, **look: Any) -> None:
    """Text, centred on a point unless `look` says otherwise."""
    text_drawn = ax.text(*at, text, ha="center", va="center", color=style.INK)
    text_drawn.set(**({"size": style.FONT_SIZE - 1} | look))


def box(ax: Axes, centre: Point, size: Point, text: str = "", fill: str = "white") -> None:
    """A rounded rectangle with text in its middle."""
    corner = (centre[0] - size[0] / 2, centre[1] - size[1] / 2)
    shape = "round,pad=0,rounding_size=0.06"
    ax.add_patch(FancyBboxPatch(corner, *size, boxstyle=shape, fc=fill, ec=style.MUTED))
    label(ax, centre, text)


def arrow(ax: Axes, start: Point, end: Point, colour: str = style.MUTED) -> None:
    """A straight arrow."""
    look = {"arrowstyle": "-|>", "color": colour, "linewidth": 1.3, "shrinkA": 1, "shrinkB": 1}
    ax.annotate("", xy=end, xytext=start, arrowprops=look)
