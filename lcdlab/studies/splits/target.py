"""What an audit's intervals should contain."""

from collections.abc import Generator

import numpy as np

from lcdlab.studies.result import Target
from lcdlab.studies.splits.trials import Trials

FRESH_TEST_EXAMPLES = 2_000
TARGETS = ("algorithm", "fold_models", "model")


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
    """The mean of the draws, which may be the trials' own truths. With none, the target is zero."""
    value = float(draws.mean()) if len(draws) else 0.0
    stderr = float(draws.std(ddof=1) / np.sqrt(len(draws))) if len(draws) > 1 else 0.0
    return Target(
        value=value,
        sentence=_in_words(trials, value, stderr, len(draws)),
        stderr=stderr,
        n_draws=len(draws),
        training_size=training_size(trials),
        varies_by_trial=trials.target != "algorithm",
    )


def _in_words(trials: Trials, value: float, stderr: float, n_draws: int) -> str:
    alone = len(trials.learners) == 1
    loss = "mean squared error" if trials.is_regression else "error"
    quantity = f"true {loss}" if alone else f"difference in true {loss}"
    size = f"training size {training_size(trials):,}"
    if not n_draws:
        return f"The expected {quantity} at {size} is exactly 0."
    sign = "" if alone else "+"
    if trials.is_regression:
        mean, error = f"{value:{sign}.4g}", f"{stderr:.2g}"
    else:
        unit = "%" if alone else " percentage points"
        mean, error = f"{100 * value:{sign}.2f}{unit}", f"{100 * stderr:.2f}"
    if trials.target == "algorithm":
        return (
            f"The expected {quantity} at {size} is {mean} (standard error {error}, from "
            f"{n_draws:,} independent draws)."
        )
    models = "fitted model" if alone else "two fitted models"
    whose = f"its own {models}" if trials.target == "model" else "its own fold models"
    return f"Each trial's target is the {quantity} of {whose}, at {size}: on average {mean}."
