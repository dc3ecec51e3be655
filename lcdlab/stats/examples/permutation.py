"""The paired permutation test: swap the two models' answers at random, and score them again."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lcdlab.checks import option
from lcdlab.randomness import draw_streams
from lcdlab.results.examples.marked import MarkedSet
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.method import register
from lcdlab.stats.core.resampling import Resampling, batch_sizes, swapped
from lcdlab.stats.core.spread import noise_floor
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.examples.base import SUBTRACT, OnExamples
from lcdlab.stats.wording.working import Step
from lcdlab.text import level


def _count_as_extreme(
    a: np.ndarray, b: np.ndarray, marked: MarkedSet, resampling: Resampling
) -> tuple[float, int, int]:
    """The difference in score, and how many random swaps give at most and at least that."""
    kinds, counts = replace(marked, columns={"a": [a], "b": [b]}).merged()
    # Every kind of example appears twice, with A's answer and with B's. Weights choose between.
    score = marked.metric.prepare(
        np.concatenate([kinds.truth, kinds.truth]), np.concatenate(kinds.all_columns())
    )

    def scores_after(swaps: np.ndarray) -> np.ndarray:
        kept = counts - swaps
        return np.array([score(np.hstack([kept, swaps])), score(np.hstack([swaps, kept]))])

    score_a, score_b = real = scores_after(np.zeros_like(counts))
    (rng,), differences = draw_streams(resampling.rng, 1), []
    for size in batch_sizes(resampling.n_resamples, 2 * len(counts)):
        swapped_a, swapped_b = scores_after(swapped(counts, kinds.clusters, size, rng))
        differences.append(swapped_a - swapped_b)
    excess, rounding = np.concatenate(differences) - (score_a - score_b), noise_floor(real)
    # An undefined score counts as extreme both ways, which can only raise p.
    return score_a - score_b, np.sum(~(excess > rounding)), np.sum(~(excess < -rounding))


def _can_swap(marked: MarkedSet) -> bool:
    """Two models' ranking scores may be on different scales, so mixing them would mean nothing."""
    if marked.has_runs or (marked.metric.takes == "scores" and not marked.metric.is_mean):
        return False
    if marked.metric.takes != "anything":
        return True
    columns = [marked.truth, *marked.all_columns()]
    if any(column.ndim > 1 or column.dtype.kind not in "biuf" for column in columns):
        return False
    is_regression = not np.array_equal(marked.truth, marked.truth.round())
    return is_regression or all(np.isin(column, marked.truth).all() for column in columns)


STEPS = (
    SUBTRACT,
    Step(
        "swap",
        "If the models were interchangeable, it would be chance which of them gave which answer. "
        "So toss a coin for each of the @g units (clusters if any were given, and otherwise "
        "examples), swap the two models' answers on heads, and subtract again. Do that "
        "$B = @count$ times.",
    ),
    Step(
        "tails",
        "Count the results at most $d$, and at least $d$. Add one for the real arrangement.",
        r"\frac{@n_at_most + 1}{@count + 1}, \quad \frac{@n_at_least + 1}{@count + 1}",
    ),
    Step("test", "The p-value is @which_tail.", "p = @pvalue"),
)


class Permutation(OnExamples):
    """Fisher's permutation test, with the p-value of Phipson and Smyth (2010).

    References
    ----------
    .. [1] SciPy, ``scipy.stats.permutation_test`` with ``permutation_type="samples"``.
    """

    name = "permutation"
    title = "permutation test"
    target = "whether these two fitted models' answers are interchangeable"
    steps = STEPS
    needs = (
        "answers that can be swapped between the models, which ranking scores cannot (nor, "
        "for your own function, anything but numbers like y_true's), and one run of each"
    )
    has_interval = ranks = False

    def difference(self, a: np.ndarray, b: np.ndarray, marked: MarkedSet, tails: Tails) -> Estimate:
        resampling = self.resampling
        pairs = zip(*map(np.atleast_2d, np.broadcast_arrays(a, b)), strict=True)
        tallies = np.array([_count_as_extreme(x, y, marked, resampling) for x, y in pairs]).T
        estimate, n_at_most, n_at_least = tallies if max(a.ndim, b.ndim) > 1 else tallies[:, 0]

        # The real arrangement counts as one of the swaps, so that p is never zero.
        count = resampling.n_resamples
        at_most, at_least = (1 + n_at_most) / (1 + count), (1 + n_at_least) / (1 + count)
        terms = {"n": marked.n, "g": marked.n_units, "count": count}
        terms |= {"n_at_most": n_at_most.astype(int), "n_at_least": n_at_least.astype(int)}
        return self.result(
            tails,
            estimate=estimate,
            statistic=estimate,
            pvalue=tails.pvalue(at_most, at_least),
            terms=terms,
        )

    def fits(self, marked: MarkedSet) -> bool:
        return _can_swap(marked)

    def out_of_reach(self, values: np.ndarray, marked: MarkedSet, tails: Tails) -> Iterator[str]:
        count, at = self.resampling.n_resamples, f"{level(tails.confidence)} confidence"
        if 0.5**marked.n_units > tails.area:
            yield (
                f"There are so few ways to swap {marked} that no result could be significant "
                f"at {at}."
            )
        elif 1 / (count + 1) > tails.area:
            yield (
                f"With {count:,} resamples, no p-value could be small enough for {at}. It needs a "
                f"larger {option('n_resamples')}."
            )


register(Permutation())
