"""The three true errors that a cross-validation error might be taken to estimate."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lcdlab.course.diagrams.parts import Point, arrow, box, label, sheet
from lcdlab.plots import style

ALT = (
    "Three rows, each leading from training sets to models to a target. First: your whole data set "
    "trains one model, and the target is the true error of this final model. Second: your data "
    "set, with a different fold left out each time, trains k models, and the target is the mean "
    "true error of these fold models. Third: many new data sets from the world each train a "
    "model, and the target is the algorithm's expected true error."
)

N_FOLDS = 5
FOLD_WIDTH, STRIP_HEIGHT = 0.42, 0.13
OTHER_DATA = ("#f3d9a4", "#b9e2cf", "#e6c5da", "#d5d5d5", "#f2c4a8")


def draw() -> Figure:
    """A row for each target: the training sets, the models, and what is averaged."""
    figure, ax = sheet(8.6, 4.4)
    for x, heading in ((1.45, "Training sets"), (4.05, "Models"), (6.9, "Target")):
        label(ax, (x, 4.2), heading, weight="bold", size=style.FONT_SIZE)

    yours = [style.ESTIMATE_FILL] * N_FOLDS
    _row(ax, 3.5, [yours], "all of your data set", "one model")
    _target(ax, 3.5, "The final model", "its true error")

    without_a_fold = [[*yours[:i], "white", *yours[i + 1 :]] for i in range(N_FOLDS)]
    _row(ax, 2.3, without_a_fold, "your data set, without one fold", "k models")
    _target(ax, 2.3, "The fold models", "their mean true error")

    new_data = [[colour] * N_FOLDS for colour in OTHER_DATA]
    _row(ax, 0.85, new_data, "new data sets, without end", "a model for each")
    _target(ax, 0.85, "The algorithm", "its expected true error")
    return figure


def _row(ax: Axes, y: float, training_sets: list[list[str]], data: str, models: str) -> None:
    step = STRIP_HEIGHT + 0.05
    top = y + step * (len(training_sets) - 1) / 2
    for i, colours in enumerate(training_sets):
        _strip(ax, (0.4, top - i * step), colours)
        arrow(ax, (2.6, top - i * step), (3.9, top - i * step))
        ax.plot(4.05, top - i * step, "o", markersize=9, color=style.ESTIMATE)
    below = 2 * y - top - 0.22
    label(ax, (1.45, below), data)
    label(ax, (4.05, below), models)


def _strip(ax: Axes, left: Point, colours: list[str]) -> None:
    starts = [left[0] + i * FOLD_WIDTH for i in range(N_FOLDS)]
    ax.barh(left[1], FOLD_WIDTH, STRIP_HEIGHT, starts, color=colours, edgecolor=style.MUTED, lw=0.6)


def _target(ax: Axes, y: float, name: str, meaning: str) -> None:
    arrow(ax, (4.4, y), (5.5, y))
    box(ax, (6.9, y), (2.7, 0.75))
    style.truth_points(ax, 5.8, y)
    label(ax, (6.05, y + 0.14), name, ha="left", weight="bold")
    label(ax, (6.05, y - 0.14), meaning, ha="left")
