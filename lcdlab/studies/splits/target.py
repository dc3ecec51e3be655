"""What an audit's intervals should contain."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from lcdlab.studies.splits.trials import Trials

FRESH_TEST_EXAMPLES = 2_000
TARGETS = ("algorithm", "fold_models", "model")


@dataclass(frozen=True)
class Target:
    """One learner's true error, or the first's minus the second's.

    For the `kind` "algorithm" it is averaged over training sets of `training_size`. It is exact if
    `n_draws` is 0, and otherwise has the standard error `stderr`. For the other kinds each trial
    has a target of its own, and `value` is their mean.
    """

    value: float
    stderr: float
    training_size: int
    n_draws: int
    kind: str = "algorithm"
    alone: bool = False
    squared: bool = False

    @property
    def is_zero(self) -> bool:
        """Whether it is known to be exactly zero, so that every rejection is a false alarm."""
        return self.kind == "algorithm" and not self.n_draws

    def __str__(self) -> str:
        loss = "mean squared error" if self.squared else "error"
        quantity = f"true {loss}" if self.alone else f"difference in true {loss}"
        size = f"training size {self.training_size:,}"
        if self.is_zero:
            return f"The expected {quantity} at {size} is exactly 0."
        sign = "" if self.alone else "+"
        if self.squared:
            value, stderr = f"{self.value:{sign}.4g}", f"{self.stderr:.2g}"
        else:
            unit = "%" if self.alone else " percentage points"
            value, stderr = f"{100 * self.value:{sign}.2f}{unit}", f"{100 * self.stderr:.2f}"
        if self.kind == "algorithm":
            return (
                f"The expected {quantity} at {size} is {value} (standard error {stderr}, from "
                f"{self.n_draws:,} independent draws)."
            )
        models = "fitted model" if self.alone else "two fitted models"
        whose = f"its own {models}" if self.kind == "model" else "its own fold models"
        return f"Each trial's target is the {quantity} of {whose}, at {size}: on average {value}."


def training_size(trials: Trials) -> int:
    """Of the models that the target is about."""
    design = trials.design
    # The nested CV estimate is extrapolated to all the data.
    extrapolated = design.n_nested_folds and trials.target == "algorithm"
    if extrapolated or (trials.target == "model" and design.n_splits > 1):
        return trials.n
    return round(np.take(design.train_sizes or (), design.main_splits).mean())


def first_minus_second(values: np.ndarray) -> np.ndarray:
    """Along the first axis. One learner stands alone."""
    return values[0] - values[1] if len(values) == 2 else values[0]


def draw_differences(
    trials: Trials, n_draws: int, seed: int, n_jobs: int | None
) -> Generator[np.ndarray, None, None]:
    """Train on fresh data and test on more: each difference is an unbiased draw of the target."""
    size = training_size(trials)
    n = size + max(FRESH_TEST_EXAMPLES, size)
    fresh = Trials(trials.learners, trials.world, n, [(np.arange(size), np.arange(size, n))])
    for chunk in fresh.chunks(n_draws, seed, n_jobs):
        yield first_minus_second(chunk.scores[..., 0])


def target_of(trials: Trials, draws: np.ndarray) -> Target:
    """With no draws, the target is zero."""
    value = draws.mean() if len(draws) else 0
    stderr = draws.std(ddof=1) / np.sqrt(len(draws)) if len(draws) > 1 else 0
    about = trials.target, len(trials.learners) == 1, trials.is_regression
    return Target(float(value), float(stderr), training_size(trials), len(draws), *about)
