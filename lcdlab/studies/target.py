"""What an audit's intervals should contain: the expected difference in true error."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from lcdlab.studies.trials import Trials

FRESH_TEST_EXAMPLES = 2_000


@dataclass(frozen=True)
class Target:
    """The first learner's true error minus the second's, averaged over training sets of
    `training_size`. It is exact if `n_draws` is 0, and otherwise has the standard error `stderr`.
    """

    value: float
    stderr: float
    training_size: int
    n_draws: int

    def __str__(self) -> str:
        subject = f"The expected difference in true error at training size {self.training_size:,}"
        if not self.n_draws:
            return f"{subject} is exactly 0."
        return (
            f"{subject} is {100 * self.value:+.2f} percentage points (standard error "
            f"{100 * self.stderr:.2f}, from {self.n_draws:,} independent draws)."
        )


def training_size(trials: Trials) -> int:
    return round(np.mean(trials.design.train_sizes or trials.n))


def draw_differences(
    trials: Trials, n_draws: int, seed: int, n_jobs: int | None
) -> Generator[np.ndarray, None, None]:
    """Train on fresh data and test on more: each difference is an unbiased draw of the target."""
    size = training_size(trials)
    n = size + max(FRESH_TEST_EXAMPLES, size)
    fresh = Trials(trials.learners, trials.world, n, [(np.arange(size), np.arange(size, n))])
    for first, second in fresh.chunks(n_draws, seed, n_jobs):
        yield first.mean(axis=-1) - second.mean(axis=-1)


def target_from(differences: np.ndarray, size: int) -> Target:
    stderr = differences.std(ddof=1) / np.sqrt(len(differences))
    return Target(float(differences.mean()), float(stderr), size, len(differences))
