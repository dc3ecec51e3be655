"""Lessons 3 and 4: intervals for one model, and tests of two."""

from typing import Any

import numpy as np
from scipy import stats

from lcdlab.course.diagnosis import Case, Exercise, Mistake
from lcdlab.course.exercises import margins
from lcdlab.course.exercises.margins import AN_INTERVAL, draw_confidence, interval


def normal_interval(
    r: int, n: int, confidence: float, *, of_n: float = 0.5, root: float = 0.5, **slips: Any
) -> tuple[float, float]:
    e = r / n
    return interval(e, ((e * (1 - e)) ** 0.5 / n**of_n) ** (2 * root), confidence, **slips)


def upper_bound(
    r: int, n: int, confidence: float, *, end: int = 1, tails: int = 1, **slips: Any
) -> float:
    return normal_interval(r, n, confidence, tails=tails, **slips)[end]


def _count_and_size(rng: np.random.Generator) -> Case:
    n = 10 * int(rng.integers(6, 20))
    return int(n * rng.uniform(0.2, 0.4)), n


def t_interval(
    values: np.ndarray,
    confidence: float,
    *,
    ddof: int = 1,
    power: float = 0.5,
    lost: int = 1,
    two_sd: bool = False,
    **slips: Any,
) -> tuple[float, float]:
    k, mean, sd = len(values), values.mean(), values.std(ddof=ddof)
    if two_sd:
        return mean - 2 * sd / k**power, mean + 2 * sd / k**power
    return interval(mean, sd / k**power, confidence, k - lost, **slips)


def difference_interval(
    r1: int, n1: int, r2: int, n2: int, confidence: float, *, spread: str = "added", **slips: Any
) -> tuple[float, float]:
    e1, e2, pooled = r1 / n1, r2 / n2, (r1 + r2) / (n1 + n2)
    v1, v2 = e1 * (1 - e1) / n1, e2 * (1 - e2) / n2
    stderr = {
        "added": np.sqrt(v1 + v2),
        "sds added": np.sqrt(v1) + np.sqrt(v2),
        "averaged": np.sqrt((v1 + v2) / 2),
        "no root": v1 + v2,
        "pooled": np.sqrt(pooled * (1 - pooled) * (1 / n1 + 1 / n2)),
    }[spread]
    return interval(e1 - e2, stderr, confidence, **slips)


def mcnemar_pvalue(
    wrong_a: np.ndarray,
    wrong_b: np.ndarray,
    *,
    tails: int = 2,
    cap: float = 1,
    shared: bool = False,
    smaller: bool = True,
) -> float:
    u, v = (wrong_a & (shared | ~wrong_b)).sum(), (wrong_b & (shared | ~wrong_a)).sum()
    return min(cap, tails * stats.binom.cdf(min(u, v) if smaller else u, u + v, 0.5))


def _outcomes(rng: np.random.Generator) -> Case:
    hard = rng.random(80) < 0.1
    return tuple(hard | (rng.random(80) < rate) for rate in rng.permutation([0.05, 0.2]))


def two_sided_pvalue(
    difference: float, stderr: float, *, tails: int = 2, folded: bool = True
) -> float:
    z = difference / stderr
    return tails * stats.norm.sf(abs(z) if folded else z)


N_OUTSIDE = Mistake("The division by n belongs inside the square root.", of_n=1)
NO_N = Mistake("The standard error has no n in it, so more data would never help.", of_n=0)
NO_ROOT = Mistake("You multiply z by the variance. Take its square root first.", root=1)

EXERCISES = {
    "normal_interval": Exercise(
        formula=normal_interval,
        draw=lambda rng: (*_count_and_size(rng), draw_confidence(rng)),
        mistakes=[margins.ONE_TAIL, margins.ALWAYS_95, N_OUTSIDE, NO_N, NO_ROOT],
        returns=AN_INTERVAL,
        hints=[
            "Go through the four steps: the estimate r / n, its standard error, then z.",
            "At 90% there is 5% in each tail, so z is `stats.norm.ppf(0.95)`. Generalise that.",
        ],
    ),
    "upper_bound": Exercise(
        formula=upper_bound,
        draw=lambda rng: (*_count_and_size(rng), draw_confidence(rng)),
        mistakes=[
            Mistake(
                "That is the top of a two-sided interval. A bound on one side may spend all of "
                "1 − confidence on that side.",
                tails=2,
            ),
            Mistake("That is a lower bound. The margin should be added.", end=0),
            *(margins.ALWAYS_95, N_OUTSIDE, NO_N, NO_ROOT),
        ],
        hints=[
            "The bound is wrong only if the truth lies above it. How much area may lie there?",
            "Only z changes: at 95% it is 1.645 and no longer 1.960.",
        ],
    ),
    "t_interval": Exercise(
        formula=t_interval,
        draw=lambda rng: (margins.draw_fold_errors(rng)[0], draw_confidence(rng)),
        mistakes=[
            *margins.T_MISTAKES,
            margins.DF_IS_K,
            Mistake("The multiplier is still 2. It depends on `confidence` and on k.", two_sd=True),
        ],
        returns=AN_INTERVAL,
        hints=[
            "There are two flaws. Would the original get narrower with more values? Should it?",
            "Use the standard error of the mean, and a quantile from `stats.t.ppf(area, k - 1)`.",
        ],
    ),
    "difference_interval": Exercise(
        formula=difference_interval,
        draw=lambda rng: (*_count_and_size(rng), *_count_and_size(rng), draw_confidence(rng)),
        mistakes=[
            Mistake("You add standard deviations. It is variances that add.", spread="sds added"),
            Mistake(
                "You average the two variances. A difference has their sum.", spread="averaged"
            ),
            Mistake("You multiply z by the variance. Take its square root.", spread="no root"),
            Mistake(
                "You pool the two rates. That assumes them equal, which suits a test of equality "
                "but not an interval. Give each model its own variance.",
                spread="pooled",
            ),
            *(margins.ONE_TAIL, margins.ALWAYS_95),
        ],
        returns=AN_INTERVAL,
        hints=[
            "Each sample error has variance e (1 − e) / n, with its own e and its own n.",
            "Add the two variances, and only then take the square root.",
        ],
    ),
    "mcnemar_pvalue": Exercise(
        formula=mcnemar_pvalue,
        draw=_outcomes,
        edge_cases=[(np.array([True, True, False]), np.array([True, False, True]))],
        mistakes=[
            Mistake("That is one tail. Either model might have won, so double it.", tails=1),
            Mistake("When the counts are equal, doubling goes above 1. Cap it.", cap=np.inf),
            Mistake("You count all the mistakes. Leave out those that both make.", shared=True),
            Mistake("You always take A's count. The tail starts at the smaller.", smaller=False),
        ],
        hints=[
            "`wrong_a & ~wrong_b` marks the examples that only A gets wrong.",
            "With counts u and v, one tail is `stats.binom.cdf(min(u, v), u + v, 0.5)`.",
        ],
    ),
    "two_sided_pvalue": Exercise(
        formula=two_sided_pvalue,
        draw=lambda rng: (round(rng.uniform(-0.06, 0.06), 3), round(rng.uniform(0.02, 0.04), 3)),
        mistakes=[
            Mistake("The flaw is still there: you count one tail, chosen after looking.", tails=1),
            Mistake("A negative difference gets the wrong tail. Use its size.", folded=False),
        ],
        hints=[
            "If the models are equal, how often is the original's answer below 0.05?",
            "A gap as large in the other direction would have impressed you just as much.",
        ],
    ),
}
