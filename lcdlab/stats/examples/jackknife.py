"""The padded jackknife: the default for one test set, wherever counting gives no exact method."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lcdlab.metrics.behaviour import Behaviour
from lcdlab.results import Predictions
from lcdlab.results.examples.marked import MarkedSet
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.method import register
from lcdlab.stats.core.spread import ARITHMETIC_NOISE
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.examples.base import MODELS, ONE_MODEL, OnExamples
from lcdlab.stats.examples.cautions import about_runs
from lcdlab.stats.examples.drift import (
    DRIFTS,
    LONGEST_SPELL,
    SLOW_DRIFT,
    about_few_periods,
    df_over_time,
    in_blocks,
    variance_over_time,
)
from lcdlab.stats.examples.extremes import NOTHING_VARIES, UNDEFINED, why_no_interval
from lcdlab.stats.examples.jackknife_steps import FOR_ONE, FOR_TWO
from lcdlab.stats.examples.pulls import degrees_of_freedom, groups_of, shares_of
from lcdlab.stats.examples.reach import Reach, Side
from lcdlab.stats.examples.sensitivity import Sensitivity, measure
from lcdlab.stats.wording.sentences import score_sentence
from lcdlab.stats.wording.working import Step

# How far off the estimate of the bias may be, as a share of itself.
DOUBT_IN_BIAS = 0.75
# A class with a single example hides its spread. In steps: its own doubt, and that shared by all.
OWN_DOUBT, SHARED_DOUBT = 0.4, 0.12


def _variance_of(pulls: np.ndarray, shares: np.ndarray) -> tuple[Any, float]:
    g = len(shares)
    return (g - 1) / g * np.vecdot(pulls, pulls), degrees_of_freedom(shares)


def _in_time(
    found: Sensitivity, marked: MarkedSet, as_clusters: Any, df: float
) -> tuple[list[tuple[Any, float]], Any, dict[str, Any]]:
    """In place of the blocks' own variance: the variances with their df, and a spell's length."""
    variance, n_waves, r = variance_over_time(found.pulls, marked.n_periods)
    spell = np.clip(variance / np.where(as_clusters > 0, as_clusters, np.inf), 1, LONGEST_SPELL)
    terms = {"variance": variance, "n_waves": n_waves, "correlation": r}
    terms |= {"of_training": found.training * variance, "has_crossing": bool(marked.crossing)}
    df, estimated = min(df, df_over_time(shares_of(marked, marked.n_units), n_waves)), []
    if marked.crossing:
        of_clusters, (of_both, _) = (
            _variance_of(pulls, np.bincount(grouping) / marked.n)
            for pulls, grouping in zip(found.across, marked.crossing, strict=True)
        )
        # The luck of one cluster within one block is in both variances, so take it off once.
        twice = np.minimum(of_both, np.minimum(variance, of_clusters[0]))
        variance, estimated = variance - twice, [of_clusters]
        terms |= {"of_crossing": of_clusters[0], "twice": twice}
    return [((1 + found.training) * variance, df), *estimated], spell, terms


def reach_of(found: Sensitivity, marked: MarkedSet) -> tuple[Reach, dict[str, Any]]:
    """How far the truth may lie from the score, and the numbers that led there."""
    marked, pulls, g = in_blocks(marked), found.pulls, found.pulls.shape[-1]
    shares = shares_of(marked, g)
    variance, df = _variance_of(pulls, shares)
    parts = (1 - shares) * pulls
    skew = np.vecdot(parts * parts, parts)

    estimated, in_time = [(variance, df)], marked.periods is not None
    terms: dict[str, Any] = {"variance": variance, "in_time": in_time, "in_no_order": not in_time}
    if in_time:
        estimated, spell, of_time = _in_time(found, marked, variance, df)
        terms |= of_time
        if len(marked.columns) == 1:  # One more bad spell would last this many blocks.
            skew = skew * spell**2
            found = replace(found, down=found.down * spell, up=found.up * spell)
    estimated = [(part, float(np.minimum(df, found.most_df))) for part, df in estimated]
    variance, df = sum(part for part, _ in estimated), estimated[0][1]
    estimated += found.runs

    # An average over many classes is biased, by more than its standard error if each is small.
    bias = doubt = 0 * variance
    if has_bias := marked.has_labels and marked.has_classes and len(marked.class_sizes) > 2:
        bias = -parts.sum(axis=-1)
        lone = np.sum(1 / marked.class_sizes**2)  # A class of two counts as a quarter.
        of_lone = lone * OWN_DOUBT**2 + (lone * SHARED_DOUBT) ** 2
        doubt = (DOUBT_IN_BIAS * bias) ** 2 + of_lone * (found.up + found.down) ** 2
    centre = np.clip(found.score - bias, *found.limits)

    def side(step: Any, skew: Any, room: Any) -> Side:
        """Pad the test set with half a unit that pulls this way."""
        room = np.maximum(room, ARITHMETIC_NOISE)
        step = np.minimum(step, room)
        padded = variance + step**2 / 2
        growth = (skew + step**3 / 2) / np.where(padded > 0, padded, 1)
        return Side(estimated=estimated, allowed=step**2 / 2 + doubt, growth=growth, room=room)

    below = side(found.down, -skew, centre - found.limits[0])
    above = side(found.up, skew, found.limits[1] - centre)
    of_runs = sum(variance for variance, _ in found.runs)
    terms |= found.terms | {"stderr": np.sqrt(sum(variance for variance, _ in estimated))}
    terms |= {"n": marked.n, "g": g, "df": df, "of_runs": of_runs}
    terms |= {"down": found.down, "up": found.up, "bias": bias, "centre": centre}
    terms |= {"has_bias": has_bias, "doubt": np.sqrt(doubt), "in_groups": g < marked.n_units}
    terms |= {"has_runs": marked.has_runs, "mixes_runs": bool(marked.with_one_run)}
    return Reach(centre=centre, below=below, above=above), terms


class Jackknife(OnExamples):
    """Tukey's jackknife, padded with half an unseen example, and read as Wilson's interval is.

    Leaving out each example or cluster in turn gives the score's variance, its skew and its bias.
    The padding and its sizes are lcdlab's own, and rest on its audit.

    References
    ----------
    .. [1] statsmodels, ``OLS.fit(cov_type="HC3")``, is the jackknife variance of a mean, but for
           the factor (n - 1) / n.
    .. [2] SciPy, ``scipy.stats.binomtest`` and its result's ``proportion_ci(method="wilson")``.
    """

    name = "jackknife"
    title = "padded jackknife"
    target = f"{MODELS}, or with several runs, of their training recipes"
    steps: tuple[Step, ...] = FOR_TWO
    needs = (
        "examples in no time order, and a metric that moves a little with each example, as a mean "
        "does and a median does not"
    )
    in_full = "paired jackknife tests, padded with half an unseen example"
    caveat = "the tests are approximate, and cautious where examples or clusters are few"
    allows_for_time = True

    def fits(self, marked: MarkedSet) -> bool:
        if marked.periods is not None:
            return False
        return marked.behaviour is not Behaviour.JUMPS or bool(why_no_interval(marked))

    def values(self, predictions: Predictions, learners: Sequence[Hashable]) -> np.ndarray:
        marked = in_blocks(predictions.layout(learners))
        groups, scores = groups_of(marked), predictions.marked.run_scores
        return np.array([measure(marked, marked.columns[m], scores[m], groups) for m in learners])

    def means(self, values: np.ndarray, marked: MarkedSet, learners: Any) -> np.ndarray:
        return self.sensitivity([values], marked).score

    def sensitivity(self, rows: Sequence[np.ndarray], marked: MarkedSet) -> Sensitivity:
        """Of one model's score, or of the first's minus the second's."""
        marked = in_blocks(marked)
        first, *second = (Sensitivity.from_row(row, marked) for row in rows)
        return first.minus(second[0], marked) if second else first

    def difference(self, a: np.ndarray, b: np.ndarray, marked: MarkedSet, tails: Tails) -> Estimate:
        return self.formula(self.sensitivity([a, b], marked), marked, tails)

    def formula(self, found: Sensitivity, marked: MarkedSet, tails: Tails) -> Estimate:
        reach, terms = reach_of(found, marked)
        estimate, z = found.score, tails.quantile()
        low, high = reach.end(-z), reach.end(z)
        if z > 0:  # Taking off the bias may not move the interval clear of the estimate.
            low, high = np.minimum(low, estimate), np.maximum(high, estimate)
        low, high = tails.bounds(low, high, found.limits)
        stderr = terms.pop("stderr")
        numbers = {"low": low, "high": high, "stderr": stderr}
        if not self.alone:
            statistic = np.where(estimate * reach.centre > 0, -reach.z_at(0), 0)
            numbers |= {"statistic": statistic, "pvalue": tails.pvalue_of(statistic)}

        is_flat = stderr + found.up + found.down <= ARITHMETIC_NOISE * np.abs(estimate)
        is_given = np.isfinite(stderr + terms["df"]) & ~is_flat
        numbers = {name: np.where(is_given, each, np.nan) for name, each in numbers.items()}
        df = terms.pop("df")
        terms |= {"quantile": tails.quantile(df), "z": z}
        result = self.result(tails, estimate=estimate, df=df, terms=terms, **numbers)
        if np.any(terms.get("correlation", 0) >= SLOW_DRIFT):
            result = result.noting(DRIFTS)
        return result.noting(NOTHING_VARIES) if np.any(is_flat) else result

    def cautions(self, values: np.ndarray, marked: MarkedSet) -> Iterator[str]:
        yield from about_runs(marked)
        yield from about_few_periods(marked)
        if reason := why_no_interval(in_blocks(marked)):
            yield reason
        elif not np.isfinite(values).all():
            yield UNDEFINED

    def details(self, marked: MarkedSet) -> str:
        runs = " and allowing for the spread of the runs" if marked.has_runs else ""
        return f"leaving out {'examples' if marked.clusters is None else 'clusters'} in turn{runs}"


class JackknifeInterval(Jackknife):
    """One model's interval, by the method of `Jackknife`, which names the source."""

    alone = True
    target = f"{ONE_MODEL}, or with several runs, its training recipe's"
    steps: tuple[Step, ...] = FOR_ONE

    def interval(self, values: np.ndarray, marked: MarkedSet, tails: Tails) -> Estimate:
        return self.formula(self.sensitivity([values], marked), marked, tails)

    def sentence(self, result: Estimate) -> str:
        return score_sentence(result, self.title)


JACKKNIFE = register(Jackknife())
JACKKNIFE_INTERVAL = register(JackknifeInterval())
