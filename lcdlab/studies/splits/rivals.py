"""Many equally good candidates: false discoveries, and the optimism of the winner's score."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import (
    check_choice,
    check_confidence,
    check_count,
    check_counts,
    warnings_silenced,
)
from lcdlab.data import LCD
from lcdlab.data.segments import N_SEGMENTS
from lcdlab.fitting.splitting import draw_splits
from lcdlab.metrics.metric import ERROR_RATE
from lcdlab.randomness import Seed, draw_seeds
from lcdlab.results import Design
from lcdlab.results.splits.scale import scale_of
from lcdlab.stats import adjust_pvalues
from lcdlab.stats.choosing import fitting_method
from lcdlab.stats.core.adjustment import CORRECTIONS
from lcdlab.stats.core.tails import Tails, is_significant
from lcdlab.studies.loop import run_trials
from lcdlab.studies.splits.trials import check_size_of_trial, error_rates, find_mistakes
from lcdlab.studies.splits.worlds import COINS_EACH
from lcdlab.studies.tally import rate_with_interval
from lcdlab.studies.twinning import as_estimator

MAX_CANDIDATES = 1_000
MAX_CELLS = 20_000_000


def many_rivals(
    learner: Any = "naive_bayes",
    *,
    candidates: Sequence[int] = (2, 5, 11, 20, 50, 100, 200),
    n: int = 300,
    n_folds: int = 10,
    method: str = "paired",
    correction: str = "holm",
    confidence: float = 0.95,
    n_trials: int = 200,
    rng: Seed = None,
) -> pd.DataFrame:
    """Test equally good candidates against the first of them, on many data sets.

    Each candidate is `learner` with five irrelevant attributes of its own, so every discovery is
    false.

    Parameters
    ----------
    learner : str or classifier, default "naive_bayes"
        As in `twins`.
    candidates : sequence of int, default (2, 5, 11, 20, 50, 100, 200)
        The numbers of candidates, up to 1,000.
    n, n_folds : int, default 300 and 10
        The size of each data set, and the folds of its cross-validation. `n` times the largest
        number of candidates can be at most 4 million.
    method : {"paired", "unpaired", "corrected"}, default "paired"
        The test, which must need no more than the scores of one k-fold cross-validation.
    correction, confidence
        As in `compare_all`.
    n_trials : int, default 200
        The number of data sets. Times the candidates, it can be at most 20 million. An interrupt
        keeps the trials that have finished.
    rng : int or numpy.random.Generator, optional
        The seed. One seed gives one result.

    Returns
    -------
    DataFrame
        For each number of candidates: the rate of any false alarm, `uncorrected` and `corrected`,
        with 95% Monte Carlo intervals; the `union_bound`; and the `optimism` of the winner, which
        is its expected error minus its cross-validation error. `n_trials` says how many ran.

    Examples
    --------
    >>> import lcdlab as lab
    >>> table = lab.many_rivals(candidates=[2, 11], n_trials=20, rng=0)
    >>> table["union_bound"].round(2).tolist()
    [0.05, 0.5]
    """
    counts = check_counts("candidates", candidates, least=2, most=MAX_CANDIDATES)
    check_choice("correction", correction, CORRECTIONS)
    check_confidence(confidence)
    check_count("n_trials", n_trials, least=2, most=MAX_CELLS // counts[-1])
    check_count("n", n, least=2, most=MAX_CELLS // (COINS_EACH * counts[-1]))
    check_size_of_trial(n, check_count("n_folds", n_folds, least=2))
    fitting_method(method, "splits", Design.k_fold(n_folds))
    errors = rival_fold_errors(
        learner, counts[-1], n=n, n_folds=n_folds, n_trials=n_trials, rng=rng
    )
    trials: list[tuple[np.ndarray, np.ndarray]] = []
    chunks = ([(pvalues_against_first(each, method), each.mean(axis=-1))] for each in errors)
    run_trials(chunks, trials.extend, n_trials=n_trials, unit="data set")
    pvalues, means = map(np.array, zip(*trials, strict=True))
    rows = [
        summarise_family(pvalues[:, : m - 1], means[:, :m], correction, confidence) for m in counts
    ]
    return pd.DataFrame(rows, pd.Index(counts, name="candidates"))


def rival_fold_errors(
    learner: Any, n_candidates: int, *, n: int, n_folds: int, n_trials: int, rng: Seed
) -> Iterator[np.ndarray]:
    """Yield, for each fresh data set, the fold errors with a row per candidate."""
    estimator, world = as_estimator(learner), LCD(n_irrelevant=COINS_EACH * n_candidates)
    n_folds = check_count("n_folds", n_folds, least=2)
    coins = N_SEGMENTS + np.arange(world.n_irrelevant).reshape(n_candidates, COINS_EACH)
    columns = np.hstack([np.tile(np.arange(N_SEGMENTS), (n_candidates, 1)), coins])
    for seed in draw_seeds(rng, n_trials):
        data_seed, split_seed, fit_seed = draw_seeds(seed, 3)
        data = world.sample(n, rng=data_seed)
        splits = draw_splits(n_folds, data.X, data.y, seed=split_seed)
        # Each candidate's view of the data goes through as if it were a data set of its own.
        views = data.X.astype(np.int8).T[columns].transpose(0, 2, 1)
        labels = np.broadcast_to(data.y, (n_candidates, n))
        yield error_rates(find_mistakes("candidate", estimator, views, labels, splits, fit_seed))


def pvalues_against_first(errors: np.ndarray, method: str) -> np.ndarray:
    """From k-fold errors of shape (..., candidates, folds)."""
    design = Design.k_fold(errors.shape[-1]).scored_on(scale_of(errors, ERROR_RATE, False, None))
    test = fitting_method(method, "splits", design)
    rivals, first = errors[..., 1:, :], errors[..., :1, :]
    with warnings_silenced():
        return test.difference(rivals, first, design, Tails(0.95, "two-sided")).pvalue


def summarise_family(
    pvalues: np.ndarray, mean_errors: np.ndarray, correction: str, confidence: float
) -> dict[str, float]:
    """One row of `many_rivals`, from arrays with a row per trial."""
    n_trials = len(pvalues)
    row: dict[str, float] = {}
    adjusted = adjust_pvalues(pvalues, method=correction)
    for name, values in (("uncorrected", pvalues), ("corrected", adjusted)):
        row |= rate_with_interval(name, is_significant(values, confidence).any(axis=-1))
    # All have one expected error, of which the average candidate's score is an unbiased estimate.
    optimism = mean_errors.mean(axis=-1) - mean_errors.min(axis=-1)
    return row | {
        "union_bound": min(1.0, pvalues.shape[-1] * (1 - confidence)),
        "optimism": optimism.mean(),
        "optimism_stderr": optimism.std(ddof=1) / np.sqrt(n_trials) if n_trials > 1 else np.nan,
        "n_trials": n_trials,
    }
