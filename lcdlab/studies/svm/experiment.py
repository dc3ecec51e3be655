"""The reference experiment: RBF SVMs on LCD digits, with every estimate's target known."""

from collections.abc import Sequence
from contextlib import closing
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import ShuffleSplit

from lcdlab.checks import check_confidence, check_count, check_fraction, check_positive
from lcdlab.data import LCD
from lcdlab.data.world import DEFAULT_WORLD, check_world
from lcdlab.fitting.evaluating import scores_from_outcomes
from lcdlab.fitting.splitting import draw_splits, warn_of_small_test_sets
from lcdlab.randomness import Seed, draw_seeds
from lcdlab.results import Design
from lcdlab.running import progress
from lcdlab.studies.svm.fitting import Setting, fit_grid
from lcdlab.studies.svm.results import SVMExperiment, checked_baseline, svm_name

# The kernel matrix has n^2 entries: 200 MB at this size.
MAX_EXAMPLES = 5_000


def svm_experiment(
    *,
    world: LCD = DEFAULT_WORLD,
    population_size: int = 100_000,
    n: int = 1_000,
    C: Sequence[float] = (4, 16, 64),
    sigma2: Sequence[float] = (4, 16, 64),
    n_folds: int = 10,
    holdout_share: float = 0.5,
    baseline: Setting | None = None,
    confidence: float = 0.95,
    rng: Seed = None,
    n_jobs: int | None = -1,
) -> SVMExperiment:
    """Draw a data set from a finite population, and evaluate an SVM for each C and sigma2.

    Parameters
    ----------
    world : LCD, optional
        Where the population comes from.
    population_size, n : int, default 100,000 and 1,000
        The size of the population, and of the data set drawn from it: at most 5,000.
    C, sigma2 : sequence of float, default (4, 16, 64)
        The grid. The kernel is exp(-|x - x'|^2 / (2 sigma2)).
    n_folds : int, default 10
        The folds of the cross-validation.
    holdout_share : float, default 0.5
        The part that the holdout split tests on.
    baseline : (C, sigma2), optional
        The SVM that the others are compared with. By default it has the lowest CV error.
    confidence : float, default 0.95
        The level of every interval.
    rng : int or numpy.random.Generator, optional
        The seed. One seed gives one result.
    n_jobs : int, default -1
        The number of threads, where -1 is one for each core. It does not change the result.

    Returns
    -------
    SVMExperiment

    Notes
    -----
    As in the classroom experiment that this repeats, the baseline is chosen after looking, and
    nothing allows for the number of comparisons. ``best_set(run.scores)`` allows for both.

    Examples
    --------
    >>> import lcdlab as lab
    >>> run = lab.svm_experiment(n=300, population_size=2000, C=[4, 16], sigma2=[64], rng=0)
    >>> run.cv.columns.tolist(), len(run.paired)
    (['estimate', 'half_width'], 1)
    """
    check_world(world)
    check_confidence(confidence)
    check_count("population_size", population_size)
    n = check_count("n", n, least=4, most=MAX_EXAMPLES)
    check_count("n_folds", n_folds, least=2, most=n)
    check_fraction("holdout_share", holdout_share, ends_allowed=False)
    C, sigma2 = _checked_axis("C", C), _checked_axis("sigma2", sigma2)
    grid = pd.MultiIndex.from_product([C, sigma2], names=["C", "sigma2"])
    if baseline is not None:
        baseline = checked_baseline(baseline, grid)

    population_seed, data_seed, holdout_seed, fold_seed = draw_seeds(rng, 4)
    population = world.sample(population_size, rng=population_seed)
    data = population.sample(n, rng=data_seed)
    one_split = ShuffleSplit(1, test_size=holdout_share)
    holdout = draw_splits(one_split, data.X, data.y, seed=holdout_seed)
    folds = draw_splits(n_folds, data.X, data.y, seed=fold_seed)
    warn_of_small_test_sets(Design.from_splits([*holdout, *folds]))

    # Testing the first model on its own training set gives the training error.
    splits = [(np.arange(n), np.arange(n)), *holdout, *folds]
    wrong: dict[Setting, list[np.ndarray]] = {setting: [] for setting in grid}
    truth: dict[Setting, list[float]] = {setting: [] for setting in grid}
    with closing(fit_grid(data, population, splits, C, sigma2, n_jobs)) as fits:
        for fit in progress(fits, total=len(grid) * len(splits), unit="fit"):
            wrong[fit.setting].append(fit.wrong)
            truth[fit.setting].append(fit.true_error)

    def scores_on(part: slice) -> Any:
        outcomes = {svm_name(setting): tuple(wrong[setting][part]) for setting in grid}
        return scores_from_outcomes(outcomes, Design.from_splits(splits[part]))

    scores, truths = scores_on(slice(2, None)), np.array(list(truth.values()))
    training = [outcomes[0].mean() for outcomes in wrong.values()]
    # Rounded, so that a tie goes to the first of the grid and not to floating-point noise.
    lowest = grid.tolist()[scores.table.mean().round(12).argmin()]
    return SVMExperiment(
        world=world,
        population=population,
        data=data,
        true_error=pd.DataFrame({"training_error": training, "true_error": truths[:, 0]}, grid),
        truth=pd.DataFrame({"holdout": truths[:, 1], "cv": truths[:, 2:].mean(axis=1)}, grid),
        scores=scores,
        holdout_scores=scores_on(slice(1, 2)),
        baseline=baseline or lowest,
        confidence=confidence,
    )


def _checked_axis(name: str, values: Any) -> list[float]:
    axis = np.atleast_1d(values).tolist()
    labels = {f"{check_positive(name, value):g}" for value in axis}
    if not axis or len(labels) < len(axis):
        raise ValueError(f"{name} must list one or more different values, not {values!r}.")
    return sorted(axis)
