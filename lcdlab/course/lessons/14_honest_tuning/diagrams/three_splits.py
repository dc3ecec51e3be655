"""The same examples, split at random, by group and by time."""

from matplotlib.figure import Figure

from lcdlab.course.diagrams.parts import TEST, arrow, box, label, sheet
from lcdlab.plots import style

ALT = (
    "Three rows of the same twelve examples, in time order, each marked with its group: A, B, C or "
    "D. The shuffled split tests on three scattered examples, whose groups are also in the "
    "training set. The grouped split tests on all three examples of group B. The forward split "
    "tests on the last three examples."
)

GROUPS = "ABACBDCADBCD"
TESTED = {
    "Shuffled": ("for independent examples", (2, 5, 9)),
    "Grouped": ("to predict for new groups", (1, 4, 9)),
    "Forward": ("to predict the future", (9, 10, 11)),
}
LEFT, STEP, SIDE = 2.85, 0.49, 0.42


def draw() -> Figure:
    """One split of each kind."""
    figure, ax = sheet(8.6, 3.1)
    for x, use, fill in ((3.1, "train", style.ESTIMATE_FILL), (4.15, "test", TEST)):
        box(ax, (x, 2.85), (0.9, 0.32), use, fill)
    label(ax, (8.45, 2.85), "A letter is an example's group.", ha="right")
    for row, (name, (purpose, tested)) in enumerate(TESTED.items()):
        y = 2.25 - 0.68 * row
        label(ax, (0.15, y + 0.12), name, ha="left", weight="bold", size=style.FONT_SIZE)
        label(ax, (0.15, y - 0.13), purpose, ha="left")
        for place, group in enumerate(GROUPS):
            # Test examples are taller as well, so that colour is not the only sign.
            height, fill = (0.58, TEST) if place in tested else (0.36, style.ESTIMATE_FILL)
            box(ax, (LEFT + STEP * place, y), (SIDE, height), group, fill)
    arrow(ax, (LEFT - SIDE / 2, 0.42), (8.45, 0.42))
    label(ax, (5.55, 0.22), "time")
    return figure
