"""Random arguments that several exercises share."""

import numpy as np


def confidence(rng: np.random.Generator) -> float:
    """One of the usual confidence levels."""
    return float(rng.choice([0.8, 0.9, 0.95, 0.99]))


def fold_errors(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Two learners' errors on the same few folds, some of which are harder for both."""
    difficulty = rng.normal(0.2, 0.04, rng.integers(5, 11))
    a, b = (rng.normal(difficulty + handicap, 0.02) for handicap in rng.permutation([0.015, 0]))
    return a.round(2), b.round(2)


def count_and_size(rng: np.random.Generator) -> tuple[int, int]:
    """A number of mistakes, and the size of the test set."""
    n = 10 * int(rng.integers(6, 20))
    return int(n * rng.uniform(0.2, 0.4)), n
