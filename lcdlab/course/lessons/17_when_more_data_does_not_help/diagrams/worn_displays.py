"""A reader that wins overall, and loses on the worn displays."""

from matplotlib.figure import Figure

from lcdlab.plots import intervals
from lcdlab.results import Predictions
from lcdlab.stats import subgroups
from lcdlab.studies import WornDisplays

ALT = (
    "Intervals for A's accuracy minus B's, from 5,000 simulated displays. On the new displays A is "
    "about 9 points ahead, and on the worn ones about 17 behind. On all together it is a little "
    "ahead. None of the three intervals holds zero."
)

N_DISPLAYS = 5000


def draw() -> Figure:
    """Each group's interval, and the overall one, with the true differences."""
    displays = WornDisplays()
    marks = displays.sample(N_DISPLAYS, rng=0)
    results = Predictions.from_scores(marks[["A", "B"]], higher_is_better=True, metric="accuracy")
    found = subgroups(results, "A", "B", by=marks["display"])
    ends = ["estimate", "low", "high"]
    rows = found.table[ends].copy()
    rows.loc["all"] = [getattr(found.overall, end) for end in ends]
    rows["truth"] = displays.truth["A"] - displays.truth["B"]
    figure = Figure(figsize=(8.6, 2.9), layout="constrained", facecolor="white")
    intervals(
        rows.rename(index="{} displays".format),
        xlabel="A's accuracy minus B's (points)",
        difference=True,
        percent=True,
        truth_label="true difference",
        ax=figure.subplots(),
    )
    return figure
