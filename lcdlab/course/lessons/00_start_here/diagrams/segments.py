"""The letters of the seven segments, and what a flipped segment looks like."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lcdlab.course.diagrams.parts import box, label, sheet
from lcdlab.data.segments import LIT_SEGMENTS
from lcdlab.plots import style
from lcdlab.plots.display import GLASS, LIT, UNLIT

ALT = (
    "Four seven-segment displays. The first names the segments: a is the top, b upper right, "
    "c lower right, d the bottom, e lower left, f upper left and g the middle. The second is a 0, "
    "with every segment on except g. The third is a 0 in which e has flipped off. The fourth is "
    "a 2 in which f has flipped on."
)

# The two ends of each segment, on a digit one unit wide and two high.
ENDS = {
    "a": [(0, 2), (1, 2)],
    "b": [(1, 2), (1, 1)],
    "c": [(1, 1), (1, 0)],
    "d": [(0, 0), (1, 0)],
    "e": [(0, 1), (0, 0)],
    "f": [(0, 2), (0, 1)],
    "g": [(0, 1), (1, 1)],
}
INCHES_PER_UNIT = 0.75


def draw() -> Figure:
    """A lettered display, a clean 0, and two digits with one flipped segment each."""
    figure, ax = sheet(8, 2.7)
    for letter, middle in _display(ax, 1, "The seven segments", digit=8).items():
        label(ax, middle, letter, color="white", weight="bold")
    _display(ax, 3, "A 0 with no flips", digit=0)
    _display(ax, 5, "A 0 with e flipped off", digit=0, flipped="e")
    _display(ax, 7, "A 2 with f flipped on", digit=2, flipped="f")
    return figure


def _display(
    ax: Axes, x: float, caption: str, *, digit: int, flipped: str = ""
) -> dict[str, tuple[float, float]]:
    """Draw one digit centred on `x`, and return the middle of each segment."""
    box(ax, (x, 1.55), (1.5, 2.1), fill=GLASS)
    label(ax, (x, 0.25), caption)
    lit = set(LIT_SEGMENTS[digit]) ^ set(flipped)
    middles = {}
    for letter, ends in ENDS.items():
        start, end = INCHES_PER_UNIT * (np.array(ends) - (0.5, 1)) + (x, 1.55)
        middle = (start + end) / 2
        shortened = middle + 0.5 * (np.array([start, end]) - middle)
        colour = LIT if letter in lit else UNLIT
        ax.plot(*shortened.T, color=colour, linewidth=15, solid_capstyle="round")
        if letter in flipped:
            (mark,) = ax.plot(*middle, markeredgecolor="white", **style.MISS_MARKER)
            mark.set_markersize(13)
        middles[letter] = tuple(middle)
    return middles
