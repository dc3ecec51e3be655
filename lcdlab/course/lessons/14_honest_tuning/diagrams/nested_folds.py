"""Nested cross-validation: the outer splits, and the search within one of them."""

from matplotlib.figure import Figure

from lcdlab.course.diagrams.parts import TEST, arrow, box, label, sheet
from lcdlab.plots import style

ALT = (
    "On the left, three outer splits of the data, each with a different third as its test set. On "
    "the right, one split's training set is divided again, into three inner folds that take turns "
    "as the validation set. The setting that wins there is trained on that whole training set, and "
    "tested once on that split's test set."
)

VALIDATE = "#a8e0cf"
OUTER_WIDTH, INNER_WIDTH, HEIGHT = 1.1, 0.9, 0.42


def draw() -> Figure:
    """Three outer folds and three inner ones."""
    figure, ax = sheet(8.6, 3.1)
    label(ax, (2.6, 2.9), "Outer folds: to measure", weight="bold", size=style.FONT_SIZE)
    label(ax, (6.9, 2.9), "Inner folds: to choose", weight="bold", size=style.FONT_SIZE)
    for split in range(3):
        y = 2.4 - 0.5 * split
        label(ax, (0.5, y), f"split {split + 1}")
        for fold in range(3):
            outer = ("test", TEST) if fold == 2 - split else ("train", style.ESTIMATE_FILL)
            inner = ("validate", VALIDATE) if fold == split else ("train", style.ESTIMATE_FILL)
            box(ax, (1.5 + OUTER_WIDTH * fold, y), (OUTER_WIDTH, HEIGHT), *outer)
            box(ax, (6.0 + INNER_WIDTH * fold, y), (INNER_WIDTH, HEIGHT), *inner)

    label(ax, (4.9, 1.9), "each split's\ntraining set\nis divided\nagain", size=style.FONT_SIZE - 2)
    arrow(ax, (4.35, 2.45), (5.45, 2.45))
    arrow(ax, (6.9, 1.15), (6.9, 0.75))
    box(
        ax,
        (6.9, 0.42),
        (3.1, 0.62),
        "Choose a setting. Train it on\nthat split's whole training set.",
    )
    arrow(ax, (5.35, 0.42), (4.25, 0.42))
    box(ax, (2.6, 0.42), (3.3, 0.62), "Test that model once,\non that split's test set.", TEST)
    return figure
