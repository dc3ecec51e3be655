"""The paired percentile bootstrap: draw the test set again from itself, and score it again."""

import math
from collections.abc import Hashable, Iterator, Sequence

import numpy as np
from scipy import special

from lcdlab.checks import option
from lcdlab.metrics.totals import score_all
from lcdlab.randomness import draw_streams
from lcdlab.results import Predictions
from lcdlab.results.examples.marked import MarkedSet
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.method import Method, register
from lcdlab.stats.core.resampling import Resampling, batch_sizes, drawn_again
from lcdlab.stats.core.spread import (
    noise_floor,
)
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.examples.base import (
    MODELS,
    NOTHING_VARIES,
    ONE_MODEL,
    SCORE,
    SUBTRACT,
    FromSpread,
    OneModel,
)
from lcdlab.stats.wording.working import Step
from lcdlab.text import level

MAX_RESAMPLED_SCORES = 20_000_000


def resampled_scores(marked: MarkedSet, resampling: Resampling) -> dict[Hashable, np.ndarray]:
    """Each model's score on the test set, then its scores on the resamples, which all share."""
    n_resamples = resampling.n_resamples
    if n_resamples * len(marked.columns) > MAX_RESAMPLED_SCORES:
        raise ValueError(
            f"{len(marked.columns):,} models on {n_resamples:,} resamples make more than "
            f"{MAX_RESAMPLED_SCORES:,} scores. Use fewer of either."
        )
    for_examples, for_runs = draw_streams(resampling.rng, 2)
    kinds, counts = marked.merged()
    scorers = [
        [marked.metric.prepare(kinds.truth, run) for run in runs] for runs in kinds.columns.values()
    ]
    observed = [np.array([score(counts) for score in runs]) for runs in scorers]

    sizes = batch_sizes(n_resamples, len(counts))
    batches = (drawn_again(counts, kinds.clusters, size, for_examples) for size in sizes)
    largest_unit = 1 if marked.clusters is None else np.bincount(marked.clusters).max()
    every_run = [score for runs in scorers for score in runs]
    n_runs = np.array([len(runs) for runs in scorers])
    sums_over_runs = [
        np.add.reduceat(batch, n_runs.cumsum() - n_runs)
        for batch in score_all(every_run, batches, marked.n_units * largest_unit)
    ]
    scores = np.hstack(sums_over_runs) / n_runs[:, None]

    for row, runs in enumerate(observed):
        if len(runs) > 1:
            # Picking among a few runs would understate their spread. Student's t does not.
            stderr = runs.std(ddof=1) / math.sqrt(len(runs))
            scores[row] += stderr * for_runs.standard_t(len(runs) - 1, n_resamples)
    scores = scores[:, np.isfinite(scores).all(axis=0)]
    if not scores.size:
        raise ValueError(_about_undefined(n_resamples, n_resamples, marked))
    return {
        name: np.append(runs.mean(), row)
        for name, runs, row in zip(marked.columns, observed, scores, strict=True)
    }


def _percentiles(method: Method, values: np.ndarray, marked: MarkedSet, tails: Tails) -> Estimate:
    estimate, resampled = values[..., 0], np.sort(values[..., 1:], axis=-1)
    count = resampled.shape[-1]

    rank = _rank_of_end(count, marked, tails)
    if rank:
        low, high = resampled[..., rank - 1], resampled[..., count - rank]
    else:
        low, high = estimate - np.inf, estimate + np.inf

    # The p-value is the level at which the interval would just reach zero.
    not_below, not_above = np.sum(resampled >= 0, axis=-1), np.sum(resampled <= 0, axis=-1)
    at_most, at_least = (_narrowed((1 + k) / (count + 1), marked) for k in (not_below, not_above))
    low, high = tails.bounds(low, high, (-np.inf, np.inf))
    return method.result(
        tails,
        estimate=estimate,
        low=low,
        high=high,
        stderr=resampled.std(axis=-1),
        pvalue=tails.pvalue(at_most, at_least),
        terms={
            "n": marked.n,
            "g": marked.n_units,
            "count": count,
            "rank": rank,
            "not_below": not_below,
            "not_above": not_above,
            "has_clusters": marked.clusters is not None,
            "has_runs": marked.has_runs,
            "mixes_runs": bool(marked.with_one_run),
        },
    )


def _rank_of_end(count: int, marked: MarkedSet, tails: Tails) -> int:
    """Of 9,999 resamples, the 250th from each end leaves 2.5% in each tail."""
    return math.floor(round(_widened(tails.area, marked) * (count + 1), 9))


def _widened(area: float, marked: MarkedSet) -> float:
    """With few clusters the percentiles lie too close, as z does where t is due. Go further out."""
    if marked.clusters is None:
        return area
    g = marked.n_units
    return special.ndtr(math.sqrt(g / (g - 1)) * special.stdtrit(g - 1, area))


def _narrowed(area: np.ndarray, marked: MarkedSet) -> np.ndarray:
    """The inverse of `_widened`."""
    if marked.clusters is None:
        return area
    g = marked.n_units
    return special.stdtr(g - 1, special.ndtri(area) / math.sqrt(g / (g - 1)))


def _about_undefined(n_undefined: int, n_resamples: int, marked: MarkedSet) -> str:
    return (
        f"The {marked.metric.name} is undefined on {n_undefined:,} of the {n_resamples:,} "
        "resamples, as when one holds a single class."
    )


DRAW = Step(
    "stderr",
    "Draw $G = @g$ units with replacement from the test set's own: clusters if any were given, "
    "and otherwise examples. Work out the same figure on this resample, using the same resample "
    "for every model. Do that $B = @count$ times. The results' standard deviation is the "
    "standard error.",
    r"\mathrm{se} = @stderr",
)
RUNS = Step(
    "runs",
    "A model's score is the mean of its $R$ runs, and other runs would give another. So each "
    r"resample also moves it by $t s / \sqrt{R}$, where $s$ is the standard deviation of its "
    "runs, and $t$ is drawn from Student's $t$ on $R - 1$ degrees of freedom.",
    only_if="has_runs",
)
CLUSTERS = Step(
    "clusters",
    "The spread is itself estimated from only @g clusters. Allow for that by going further into "
    "the tails, by as much as Student's $t$ exceeds $z$.",
    only_if="has_clusters",
)
ENDS = Step(
    "interval",
    "Sort the $B$ results. To leave @area in @tails, count @rank in from the end.",
    r"[@low,\, @high]",
)
P_VALUE = Step(
    "test",
    "Of the results, @not_above are at most zero and @not_below at least zero. The p-value is the "
    "level at which the interval would just reach zero.",
    "p = @pvalue",
)


class Bootstrap(FromSpread):
    """Efron's percentile bootstrap, with every model scored on the same resamples.

    References
    ----------
    .. [1] SciPy, ``scipy.stats.bootstrap`` with ``paired=True`` and ``method="percentile"``.
    """

    name = "bootstrap"
    title = "paired bootstrap"
    target = f"{MODELS}, or with several runs, of their training recipes"
    steps: tuple[Step, ...] = (SUBTRACT, DRAW, RUNS, CLUSTERS, ENDS, P_VALUE)
    in_full = "paired percentile bootstrap tests"
    caveat = "the bootstrap takes this test set to resemble the population"

    def values(self, predictions: Predictions, learners: Sequence[Hashable]) -> np.ndarray:
        scores = resampled_scores(predictions.layout(learners), self.resampling)
        return np.array([scores[name] for name in learners])

    def subtract(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        # Equal scores can differ by rounding, and a tie must count for neither side.
        return np.where(np.abs(a - b) <= noise_floor(a, b)[..., None], 0, a - b)

    def formula(self, values: np.ndarray, marked: MarkedSet, tails: Tails) -> Estimate:
        return _percentiles(self, values, marked, tails)

    def cautions(self, values: np.ndarray, marked: MarkedSet) -> Iterator[str]:
        yield from super().cautions(values, marked)
        drawn, kept = self.resampling.n_resamples, values.shape[-1] - 1
        if kept < drawn:
            problem = _about_undefined(drawn - kept, drawn, marked)
            yield f"{problem} They are left out, so the interval is rough."

    def out_of_reach(self, values: np.ndarray, marked: MarkedSet, tails: Tails) -> Iterator[str]:
        count = values.shape[-1] - 1
        if not _rank_of_end(count, marked, tails):
            yield (
                f"{count:,} resamples of {marked} cannot bound an interval at "
                f"{level(tails.confidence)} confidence. It needs a larger {option('n_resamples')}, "
                "or more clusters if there are few."
            )

    def details(self, marked: MarkedSet) -> str:
        runs = " and allowing for the spread of the runs" if marked.has_runs else ""
        return f"resampling the {'examples' if marked.clusters is None else 'clusters'}{runs}"


class BootstrapInterval(OneModel, Bootstrap):
    """One model's interval, by the method of `Bootstrap`, which names the source."""

    title = "percentile bootstrap"
    target = f"{ONE_MODEL}, or with several runs, its training recipe's"
    steps = (SCORE, DRAW, RUNS, CLUSTERS, ENDS)
    no_spread_steps = (SCORE, NOTHING_VARIES)


BOOTSTRAP = register(Bootstrap())
BOOTSTRAP_INTERVAL = register(BootstrapInterval())
