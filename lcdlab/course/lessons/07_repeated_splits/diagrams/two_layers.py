"""The luck of the data set, and under it the luck of the split. The numbers are invented."""

import numpy as np
from matplotlib.figure import Figure

from lcdlab.course.diagrams.parts import arrow, box, label, sheet
from lcdlab.plots import style

ALT = (
    "A tree with two layers, drawn over an axis of differences in error. At the top, the "
    "algorithms' true difference is zero. The first layer of luck leads to three data sets, each "
    "with a difference of its own, to the left or right of zero. The second layer leads from each "
    "data set to its splits, which scatter around that data set's difference and not around zero."
)

ZERO, INCHES_PER_POINT = 5.6, 0.48
DATA_SETS = (-3.8, 1.4, 4.4)
SPLITS = np.array([-1.3, -0.7, -0.2, 0.3, 0.7, 1.2])


def draw() -> Figure:
    """Three data sets around the true difference, and six splits around each data set."""
    figure, ax = sheet(8.6, 4.1)
    top, middle, bottom, axis = 3.7, 2.35, 1.05, 0.7
    ax.plot([ZERO, ZERO], [axis, top - 0.2], ":", color="black", linewidth=1, zorder=0)
    box(ax, (ZERO, top), (3.2, 0.4), "the algorithms' true difference")
    style.truth_points(ax, ZERO, top - 0.2)

    for number, difference in enumerate(DATA_SETS, start=1):
        x = ZERO + INCHES_PER_POINT * difference
        arrow(ax, (ZERO, top - 0.25), (x, middle + 0.2), style.THIRD)
        box(ax, (x, middle), (1.1, 0.4), f"data set {number}", style.ESTIMATE_FILL)
        for split in x + INCHES_PER_POINT * SPLITS:
            arrow(ax, (x, middle - 0.2), (split, bottom + 0.07), style.SECOND)
            ax.plot(split, bottom, **style.ESTIMATE_MARKER)

    layers = (
        (3.15, "Luck of the data set", "Which examples you drew.\nOnly more data reduces it."),
        (1.85, "Luck of the split", "Which of them were tested.\nMore splits average it away."),
    )
    for y, name, meaning in layers:
        label(ax, (0.15, y), name, ha="left", weight="bold", size=style.FONT_SIZE)
        label(ax, (0.15, y - 0.35), meaning, ha="left")

    ax.plot(ZERO + INCHES_PER_POINT * np.array([-5.8, 5.8]), [axis, axis], color=style.MUTED)
    for points, text in ((-4, "−4"), (-2, "−2"), (0, "0"), (2, "+2"), (4, "+4")):
        x = ZERO + INCHES_PER_POINT * points
        ax.plot([x, x], [axis, axis - 0.05], color=style.MUTED)
        label(ax, (x, axis - 0.18), text)
    label(ax, (ZERO, 0.2), "A's error minus B's on one split (points; invented numbers)")
    return figure
