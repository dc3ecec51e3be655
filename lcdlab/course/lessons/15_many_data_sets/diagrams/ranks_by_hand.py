"""A critical-difference diagram that is small enough to work by hand. The errors are invented."""

from matplotlib.figure import Figure

from lcdlab.plots.rank_diagram import critical_difference
from lcdlab.results import Benchmark

ERRORS = {
    "A": [12, 20, 6, 25, 9, 31, 17, 3],
    "B": [20, 25, 5, 40, 13, 29, 28, 9],
    "C": [22, 23, 9, 44, 15, 35, 30, 7],
}

ALT = (
    "A, B and C hang from their mean ranks of 1.25, 2 and 2.75. The critical difference is 1.17. "
    "One bar joins A and B, and another joins B and C. No bar joins A and C."
)


def draw() -> Figure:
    """Three algorithms on eight data sets, with the bars of Nemenyi's test."""
    figure = Figure(figsize=(7.5, 2.4), layout="constrained", facecolor="white")
    results = Benchmark(ERRORS, higher_is_better=False)
    critical_difference(results, method="nemenyi", ax=figure.subplots())
    return figure
