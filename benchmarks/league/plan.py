"""What the league runs, and which half of it may be used to choose a method."""

from functools import cache
from itertools import islice
from typing import NamedTuple

from sklearn.model_selection import RepeatedKFold, ShuffleSplit

from benchmarks.league.worlds import REGRESSION_WORLDS
from lcdlab import Design

NAIVE_BAYES, LEAST_SQUARES, NEAREST, TREE = "naive Bayes", "least squares", "nearest", "tree"


class Setting(NamedTuple):
    world: str
    n: int
    stratified: bool
    learners: tuple[str, ...]
    role: str

    @property
    def is_regression(self) -> bool:
        return self.world in REGRESSION_WORLDS

    @property
    def metrics(self) -> tuple[str, ...]:
        if self.is_regression:
            return ("MSE", "MAE", "RMSE", "R2")
        others = ("balanced accuracy", "F1", "ROC AUC", "log loss")
        return ("error rate", *others) if self.stratified else ("error rate",)


USUAL = (100, 300, 1000)
# A world, whether its folds are stratified, and its sizes.
ROWS = [
    ("LCD", False, USUAL),
    ("LCD, 10% zeros", False, USUAL),
    ("LCD, 3% zeros", False, USUAL),
    ("breast cancer", False, USUAL),
    ("noisy LCD", False, USUAL),
    ("clean LCD", False, USUAL),
    ("MNIST, odd", False, USUAL),
    ("RAND, any visit", False, USUAL),
    ("LCD, 10% zeros", True, (200, 500)),
    ("LCD, 3% zeros", True, (600, 2000)),
    ("MNIST, threes", True, (200, 500)),
    ("RAND, ten visits", True, (400, 2000)),
    ("breast cancer", True, (100, 300)),
    ("clean LCD", True, (100, 300)),
    ("RAND, visits", False, USUAL),
    ("diabetes", False, (100, 300)),
    ("Friedman", False, USUAL),
]
# Trees are fitted one at a time, so they meet only a few settings.
WITH_TREES = {("LCD, 10% zeros", 300), ("MNIST, odd", 100), ("Friedman", 100), ("diabetes", 100)}


def _learners(world: str, n: int) -> tuple[str, ...]:
    others = [] if world in REGRESSION_WORLDS else [NAIVE_BAYES] + [NEAREST] * (n <= 1000)
    return (LEAST_SQUARES, *others, *[TREE] * ((world, n) in WITH_TREES))


# The halves alternate like the squares of a chessboard. This was fixed before any result was seen.
SETTINGS = [
    Setting(world, n, stratified, _learners(world, n), ("choose", "confirm")[(row + column) % 2])
    for row, (world, stratified, sizes) in enumerate(ROWS)
    for column, n in enumerate(sizes)
]

# Only these are fitted. Each design is the first so many splits of one of them.
SPLITTERS = {
    10: RepeatedKFold(n_splits=10, n_repeats=10),
    5: RepeatedKFold(n_splits=5, n_repeats=6),
    2: RepeatedKFold(n_splits=2, n_repeats=5),
    "2:1": ShuffleSplit(15, test_size=1 / 3),
}
DESIGNS = {
    "5-fold": (5, 5),
    "10-fold": (10, 10),
    "5 x 2-fold": (2, 10),
    "15 random 2:1 splits": ("2:1", 15),
    "3 x 10-fold": (10, 30),
    "6 x 5-fold": (5, 30),
    "10 x 10-fold": (10, 100),
}


def columns_of(design: str) -> slice:
    """Where its splits are among those of all the SPLITTERS."""
    key, count = DESIGNS[design]
    before = list(SPLITTERS)[: list(SPLITTERS).index(key)]
    start = sum(SPLITTERS[each].get_n_splits() for each in before)
    return slice(start, start + count)


@cache
def design_of(name: str, n: int) -> Design:
    key, count = DESIGNS[name]
    return Design.from_splits(list(islice(SPLITTERS[key].split(range(n)), count)))
