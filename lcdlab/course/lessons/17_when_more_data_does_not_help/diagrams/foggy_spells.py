"""Two readers' mistakes, which come in spells, beside mistakes that do not."""

import numpy as np
from matplotlib.figure import Figure

from lcdlab.plots import style
from lcdlab.studies import FoggyCameras

ALT = (
    "Three rows along 500 hours, with a stroke for each wrong answer. A's mistakes come in "
    "bunches, with long gaps between them. So do B's, at other times. The third row has A's "
    "mistakes in a shuffled order, and they are spread over all the hours."
)

HOURS = 500


def draw() -> Figure:
    """A stroke at each hour in which a reader was wrong."""
    rng = np.random.default_rng(0)
    marks = FoggyCameras().sample(HOURS, rng=rng)
    rows = {
        "A's mistakes": (marks["A"], style.ESTIMATE),
        "B's mistakes": (marks["B"], style.ESTIMATE),
        "A's, shuffled": (rng.permutation(marks["A"].to_numpy()), style.MUTED),
    }
    figure = Figure(figsize=(8.6, 2.6), layout="constrained", facecolor="white")
    ax = figure.subplots()
    style.dress(ax, xlabel="hour")
    for row, (right, colour) in enumerate(rows.values()):
        ax.vlines(np.flatnonzero(right == 0), row - 0.33, row + 0.33, color=colour, linewidth=1.1)
    ax.set_yticks(range(len(rows)), list(rows))
    ax.set(xlim=(-2, HOURS), ylim=(len(rows) - 0.5, -0.5))
    return figure
