"""The world of the two assignments: two overlapping clouds of points, of secret shape."""

import numpy as np
import pandas as pd


def draw_examples(random: np.random.RandomState, n: int, n_useful: int, n_all: int) -> pd.DataFrame:
    """Make a new world, and draw `n` examples from it."""
    useful = random.permutation(n_all) < n_useful
    shift = useful * random.uniform(0.3, 1.0, n_all) * random.choice([-1, 1], n_all)
    stretch = useful * random.uniform(-0.25, 0.4, n_all)
    shared = random.uniform(-0.9, 0.9, n_all)  # This makes the attributes move together.
    centre = random.uniform(3, 9, n_all)

    y = (random.random_sample((n, 1)) < random.uniform(0.4, 0.6)).astype(int)
    noise = (1 + y * stretch) * random.standard_normal((n, n_all))
    X = centre + y * shift + shared * random.standard_normal((n, 1)) + noise
    # With four decimal places two neighbours almost never tie, so the learners have no choices.
    table = pd.DataFrame(X.round(4), columns=[f"x{j + 1}" for j in range(n_all)])
    return table.assign(label=y)
