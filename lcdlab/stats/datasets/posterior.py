"""The Bayesian signed-rank test of Benavoli and others."""

from dataclasses import replace

import numpy as np

from lcdlab.stats.core.posteriors import PosteriorTask
from lcdlab.stats.core.resampling import batch_sizes
from lcdlab.stats.core.spread import ARITHMETIC_NOISE
from lcdlab.stats.datasets.ties import tied_differences
from lcdlab.stats.wording.probabilities import Posterior
from lcdlab.stats.wording.working import Step, figure

# The prior is one imagined data set with no difference, which counts this much.
PRIOR_WEIGHT = 0.5
# Fewer draws at once than this would spend their time in Python.
WIDEST_BATCH = 500
# benchmarks/audit_many_data_sets.py measures how often confident claims are wrong below this.
FEW_DATASETS = 10


def signed_rank_posterior(task: PosteriorTask) -> Posterior:
    differences = tied_differences(*task.analysis.values)
    shares = signed_rank_draws(differences, task.margin, task.n_draws, task.rng)
    n = len(differences)
    note = ""
    if np.ptp(differences) == 0:
        note = "The difference is the same on every data set, so these figures are too sure."
    elif n < FEW_DATASETS:
        note = (
            f"With fewer than {FEW_DATASETS} data sets this posterior is too sure of itself: it "
            "allows for no difference larger than those seen."
        )
    result = task.answer(
        np.bincount(shares.argmax(axis=1), minlength=3) / len(shares),
        note=note,
        method="Bayesian signed-rank test",
        target=(
            "which of the three outcomes is the most common on problems like these (averaging "
            "two at a time), not what the next problem will give"
        ),
        assumptions=(
            "that the data sets are independent draws from such problems, and a prior of half a "
            "data set with no difference"
        ),
        steps=(
            Step(
                "differences",
                f"Take the difference on each of the {n} data sets. As the prior, add an imagined "
                f"data set with no difference, which counts {PRIOR_WEIGHT} where the rest count 1.",
                "",
            ),
            Step(
                "weights",
                "Draw a weight for each from the Dirichlet distribution with those counts. The "
                "weights describe one population of problems that could have given these data.",
                "",
            ),
            Step(
                "pairs",
                "Average the differences of every two data sets, and weigh the pair by the product "
                "of their weights. Add up the weight beyond the margin in A's favour, within it, "
                "and beyond it in B's favour. A pair exactly on the margin counts half each way.",
                rf"\pm {figure(task.margin)}",
            ),
            Step(
                "draws",
                f"Do that {len(shares):,} times, and count how often each total is the largest.",
                "",
            ),
        ),
    )
    counts = [round(n * share) for share in task.shares_of(differences)]
    a_first = slice(None, None, 1 if result.higher_is_better else -1)
    return replace(result, draws=shares[:, a_first], counts=tuple(counts[a_first]))


def signed_rank_draws(
    gains: np.ndarray, margin: float, n_draws: int, rng: np.random.Generator
) -> np.ndarray:
    """In each draw, the shares of pairs of data sets above, within and below the margin.

    `gains` is how much better the first learner is on each data set. A draw gives the data sets
    Dirichlet weights, and a pair is judged by its average gain.
    """
    gains = np.sort(np.append(gains, 0.0))
    imagined = np.searchsorted(gains, 0.0)
    batches = []
    for size in batch_sizes(n_draws, min(len(gains), WIDEST_BATCH)):
        # Dirichlet weights are gamma draws over their sum, and gamma(1) is the exponential.
        weights = rng.standard_exponential((len(gains), size))
        weights[imagined] = rng.standard_gamma(PRIOR_WEIGHT, size)
        batches.append(shares_of_pairs(gains, weights / weights.sum(axis=0), margin))
    return np.concatenate(batches)


def shares_of_pairs(gains: np.ndarray, weights: np.ndarray, margin: float) -> np.ndarray:
    """The three shares for each column of `weights`. `gains` must be in rising order.

    The partners with which a data set averages below a limit are the first few in that order. So a
    running total of the weights gives their share, with no sum over every pair.
    """
    running = np.zeros((len(gains) + 1, weights.shape[1]))
    np.cumsum(weights, axis=0, out=running[1:])

    def share_below(limit: float) -> np.ndarray:
        partner = 2 * limit - gains
        noise = 100 * ARITHMETIC_NOISE * (margin + np.abs(gains))
        under, up_to = np.searchsorted(gains, [partner - noise, partner + noise])
        # A pair that is exactly at the limit counts half on each side.
        return np.einsum("ij,ij->j", weights, running[under] + running[up_to]) / 2

    below, not_above = share_below(-margin), share_below(margin)
    return np.clip(np.column_stack([1 - not_above, not_above - below, below]), 0, 1)
