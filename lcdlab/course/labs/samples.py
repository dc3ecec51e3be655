"""Real rows for the checks, all different so that a watched learner can tell them apart."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from lcdlab.course.labs.attempts import require
from lcdlab.data import Population, load_table
from lcdlab.data.population import take_rows
from lcdlab.randomness import Seed, as_generator


class WithoutRepeats(Population):
    """A population whose samples never hold a row twice."""

    def sample(self, n: int, *, rng: Seed = None) -> tuple[Any, np.ndarray]:
        rows = as_generator(rng).choice(len(self), n, replace=False)
        return take_rows(self.X, rows), self.y[rows]


@cache
def population_of(name: str) -> Population:
    """3,000 rows of a shipped table, whose last column is the label."""
    table = load_table(name).drop(columns="person", errors="ignore")
    table = table.drop_duplicates(list(table.columns[:-1])).sample(3000, random_state=0)
    return WithoutRepeats(table.iloc[:, :-1], table.iloc[:, -1])


def require_fresh(samples: Sequence[Any], n: int) -> None:
    """`samples` has the positions of each trial's rows."""
    for rows in samples:
        require(
            len(rows) == n,
            "A trial uses the wrong number of examples. Draw one sample of the size asked for, "
            "and take all of the trial's rows from it.",
            f"It should use {n} here, and uses {len(rows):,}.",
        )
    # Seeds that are drawn at random can agree once in a while.
    require(
        len({frozenset(rows) for rows in samples}) > len(samples) / 2,
        "Your trials use the same sample again. Draw inside the loop, with another seed each "
        "time, such as the loop's counter.",
    )
