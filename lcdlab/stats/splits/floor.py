"""The least variance that fold scores may claim.

A data set on which two learners happen to disagree on few examples also shows little spread, so
the textbook intervals are narrowest just when they are furthest off. The constants were chosen
on half of the league: see docs/league.md.
"""

from dataclasses import replace
from typing import Any, cast

import numpy as np

from lcdlab.results import Design
from lcdlab.results.splits.scale import Scale
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.inputs import about_units
from lcdlab.stats.core.spread import noise_floor
from lcdlab.stats.core.student import t_test
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.splits.base import NOTHING_VARIES, OneLearner, OnSplits
from lcdlab.stats.wording.sentences import difference
from lcdlab.stats.wording.steps import CLIPPED_INTERVAL, INTERVAL, T_QUANTILE, TEST
from lcdlab.stats.wording.working import Step

# The floor is the variance of a count of examples, which is taken to be at least this.
FEWEST_EXAMPLES = 9
# The luck of training can add as much variance as the luck of testing.
BOTH_LUCKS = 2
# A learner that barely finds a rare class varies more between data sets than its folds show.
NEAR_CHANCE = 3
# False alarms put a two-class balanced accuracy up to this far below a half.
BELOW_CHANCE = 0.02
NO_SCALE = (
    "The scores do not vary, and nothing shows how much one example could change them, so no value "
    "can be ruled out. If this is a standard metric, give its name, as in metric='accuracy'."
)


class WithFloor(OnSplits):
    """Put first among a class's parents, it puts the floor under the variance of its `formula`."""

    no_spread_steps = (NOTHING_VARIES,)

    def difference(self, a: np.ndarray, b: np.ndarray, design: Design, tails: Tails) -> Estimate:
        result, scale = self.formula(np.subtract(a, b, dtype=float), design, tails), design.scale
        a, b = self.main(a, design), self.main(b, design)
        step = self.step(design, a, b)
        result = _with_floor(result, step, np.abs(result.estimate), noise_floor(a, b))
        mistakes = sum(_binomial(x.mean(axis=-1), scale) for x in (a, b)) if scale.counts else 0
        result = _unpaired_outwards(result, np.sqrt(step * mistakes), np.ptp(scale.limits))
        low, high = scale.ends
        if np.isinf(low) != np.isinf(high) and design.trains_on_subsets:
            own_a, own_b = (self.formula(x, design, tails) for x in (a, b))
            result = _stretched(result, own_a, own_b, scale)
        return result.noting(*about_units(a, b))

    def main(self, values: np.ndarray, design: Design) -> np.ndarray:
        """The values whose mean is a learner's own score."""
        return values

    def step(self, design: Design, *learners: np.ndarray) -> Any:
        k = min(len(design.main_splits), design.disjoint_test_sets)
        return size_of_step(design.scale, k, *learners)

    def sentence(self, result: Estimate) -> str:
        if result.no_spread:
            return f"{difference(result)}: the data cannot tell which is better (no spread)."
        return super().sentence(result)


class OneWithFloor(OneLearner, WithFloor):
    """The same for one learner. Stratified folds hide the luck in the classes' sizes."""

    def interval(self, values: np.ndarray, design: Design, tails: Tails) -> Estimate:
        result, scale = self.formula(values, design, tails), design.scale
        values = self.main(values, design)
        at_stake = _binomial(np.abs(result.estimate), scale)
        step = self.step(design, values)
        result = _with_floor(result, step, at_stake, noise_floor(values))
        return replace(_skewed(result, scale), statistic=None, pvalue=None)


def size_of_step(scale: Scale, k: int, *learners: np.ndarray) -> np.ndarray:
    """How far one example moves the mean score over k disjoint test sets.

    It is 1/n for an error rate, and far more for F1 with a rare class. The scores show it: a mean
    that is c steps from its limit has a variance of about c squared steps, as a count does.
    """
    ddof = 1 if learners[0].shape[-1] > 1 else 0  # The halves' design may have one main split.
    variance = sum(scores.var(axis=-1, ddof=ddof) for scores in learners) / k
    room = sum(_room(scale, scores.mean(axis=-1)) for scores in learners)
    # At the very limit they show nothing, and a test set may hang on a single rare example.
    most = scale.unit / k if np.isfinite(scale.ends).all() else np.inf
    at_limit = 0.0 if scale.counts or np.isinf(most) else most
    has_room = room > noise_floor(*learners)
    step = np.where(has_room, variance / np.where(has_room, room, 1), at_limit)
    return np.clip(step, scale.unit / (k * (scale.test_size or np.inf)), most)


def _room(scale: Scale, mean: np.ndarray) -> np.ndarray:
    """The distance to the nearer score at which nothing would vary."""
    low, high = scale.ends
    above = mean - low
    if scale.chance:
        has_two_classes = mean >= scale.chance - BELOW_CHANCE * scale.unit
        above = np.where(has_two_classes, np.maximum(0, mean - scale.chance), above)
    if np.isfinite(scale.ends).all() and not scale.counts:
        above = above / NEAR_CHANCE
    return np.minimum(above, high - mean)


def _binomial(score: Any, scale: Scale) -> Any:
    """p (1 - p), in the scores' units. It is 0 for a metric that has no natural unit."""
    return np.maximum(0, score * (1 - score / scale.unit)) if scale.unit else 0.0


def _with_floor(result: Estimate, step: Any, at_stake: Any, noise: Any) -> Estimate:
    """`at_stake` is made of c examples, each worth one `step`, and a count of c has variance c."""
    floor = np.sqrt(np.maximum(BOTH_LUCKS * at_stake * step, FEWEST_EXAMPLES * step**2))
    stderr = np.maximum(result.stderr, floor)
    flat = stderr <= noise
    stderr = np.where(flat, np.inf, stderr)
    terms = {"textbook": result.stderr, "step": step, "at_stake": at_stake, "floor": floor}
    tails, df = result.tails, cast(int, result.df)
    floored = t_test(result.procedure, result.estimate, stderr, tails.quantile(df), df, tails)
    floored = replace(floored, no_spread=flat, terms={**result.terms, **floored.terms, **terms})
    return floored.noting(NO_SCALE) if np.any(flat) else floored


def _unpaired_outwards(result: Estimate, unpaired: Any, widest: float) -> Estimate:
    """Learners that agree here may disagree on other data, wherever either makes a mistake.

    So pairing may show which is better, but only the unpaired standard error rules out a larger
    difference. The end that leaves out zero stays, so the test and the interval still agree.
    """
    wider = np.maximum(result.stderr, unpaired)
    reach = result.terms["quantile"] * wider
    low = np.where(result.low >= 0, result.low, np.minimum(result.low, result.estimate - reach))
    high = np.where(result.high <= 0, result.high, np.maximum(result.high, result.estimate + reach))
    # No difference exceeds the metric's range. The open end of a one-sided interval stays open.
    low, high = (np.where(np.isinf(end), end, np.clip(end, -widest, widest)) for end in (low, high))
    terms = {"paired_low": result.low, "paired_high": result.high, "wider": wider}
    terms |= {"is_widened": wider > result.stderr}
    return replace(result, low=low, high=high, terms={**result.terms, **terms})


def _stretched(result: Estimate, a: Estimate, b: Estimate, scale: Scale) -> Estimate:
    """A fit to few examples can have a huge loss, so seldom that these splits show none as large.

    So go further towards either learner being worse, as `_skewed` does for one. The end that
    leaves out zero stays, so the test and the interval still agree.
    """
    floor, ceiling = scale.ends

    def further(own: Estimate) -> np.ndarray:
        reach = result.terms["quantile"] * np.minimum(own.stderr, result.stderr)
        distance = np.minimum(own.estimate - floor, ceiling - own.estimate)
        return reach**2 / np.where(distance > 0, distance, np.inf)

    up, down = (further(a), further(b)) if np.isinf(ceiling) else (further(b), further(a))
    low = np.where(result.low >= 0, result.low, result.low - down)
    high = np.where(result.high <= 0, result.high, result.high + up)
    return replace(result, low=low, high=high, terms={**result.terms, "is_stretched": True})


def _skewed(result: Estimate, scale: Scale) -> Estimate:
    """A metric with one limit, such as a loss, varies in proportion to its distance from it."""
    mean, (low, high) = result.estimate, scale.ends
    reach = result.terms["quantile"] * result.stderr
    distance = np.minimum(mean - low, high - mean)
    is_skewed = (np.isinf(low) != np.isinf(high)) & (distance > 0) & np.isfinite(reach)
    further = reach * (1 + np.where(is_skewed, reach, 0) / np.where(is_skewed, distance, 1))
    down, up = (reach, further) if np.isinf(high) else (further, reach)
    low, high = result.tails.bounds(mean - down, mean + up, scale.limits)
    terms = {"reach": reach, "distance": distance, "further": further}
    terms |= {"is_skewed": is_skewed, "is_even": ~is_skewed}
    return replace(result, low=low, high=high, terms={**result.terms, **terms})


def _floor_steps(at_stake: str) -> tuple[Step, ...]:
    return (
        Step(
            "step",
            "Find how far one example moves the mean score. For an error rate that is about $1/n$. "
            "In general it is the variance of the mean score, over its distance from a score at "
            "which nothing would vary.",
            "u = @step",
        ),
        Step(
            "floor",
            f"A small spread may be luck, so put a floor under it. {at_stake} That is $w/u$ "
            "examples. A count varies by its square root. Double the count for the luck of "
            f"training, and take it to be at least {FEWEST_EXAMPLES}.",
            rf"@step \times \sqrt{{\text{{max}}({BOTH_LUCKS} \times @at_stake / @step,\, "
            rf"{FEWEST_EXAMPLES})}} = @floor",
        ),
        Step(
            "larger",
            "Take the larger of the two standard errors.",
            r"\mathrm{se} = \text{max}(@textbook,\, @floor) = @stderr",
        ),
    )


PAIRED_INTERVAL = replace(
    INTERVAL,
    formula=r"@estimate @sign @quantile \times @stderr \quad \text{gives} \quad "
    r"[@paired_low,\, @paired_high]",
)
UNPAIRED_OUTWARDS = Step(
    "widened",
    "On other data the learners might disagree wherever either is wrong. With mean scores $a$ and "
    r"$b$, as shares, the standard error would be $\sqrt{u (a (1 - a) + b (1 - b))} = @wider$. "
    "Use that for each end, except one that leaves out zero.",
    r"[@low,\, @high]",
    only_if="is_widened",
)
STRETCHED = Step(
    "stretched",
    "These splits train on few of the examples, and such a fit can have a huge loss. So move each "
    "end, except one that leaves out zero, by $h^2/d$ for the learner that it makes worse. Here "
    "$d$ is that learner's distance from the metric's limit, and $h$ is the half width from its "
    "own standard error or the difference's, whichever is less.",
    r"[@low,\, @high]",
    only_if="is_stretched",
)
SKEWED_INTERVAL = Step(
    "interval",
    "That many standard errors are @reach. This metric varies in proportion to its distance from "
    "its limit, which is @distance, so go further on the side away from the limit.",
    r"@reach \times \left(1 + \frac{@reach}{@distance}\right) = @further \quad \text{gives} "
    r"\quad [@low,\, @high]",
    only_if="is_skewed",
)
ENDING_FOR_TWO = (
    *_floor_steps("Let $w$ be the size of the difference."),
    T_QUANTILE,
    PAIRED_INTERVAL,
    UNPAIRED_OUTWARDS,
    STRETCHED,
    TEST,
)
ENDING_FOR_ONE = (
    *_floor_steps("Let $w$ be $y (1 - y)$ if the mean score $y$ is a share, and otherwise 0."),
    T_QUANTILE,
    replace(CLIPPED_INTERVAL, only_if="is_even"),
    SKEWED_INTERVAL,
)
