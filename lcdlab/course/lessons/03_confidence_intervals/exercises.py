"""The exercises of lesson 3: confidence intervals for one error rate or one mean."""

import numpy as np
from scipy import stats

from lcdlab.course.diagnosis.exercise import exercise
from lcdlab.course.diagnosis.kinds import INTERVAL, SHARE
from lcdlab.course.diagnosis.mistakes import Mistake, Step, Usual, Wrong
from lcdlab.course.exercises import inputs, steps
from lcdlab.course.exercises.steps import Interval

_COUNT_AS_CENTRE = "You start from r, the number of mistakes. The estimate is the rate, r / n."
_ACCURACY = Mistake("accuracy", "You start from the accuracy, 1 − r / n. The error is r / n.")


@exercise(
    draw=lambda rng: (*inputs.count_and_size(rng), inputs.confidence(rng)),
    returns=INTERVAL,
    hints=[
        "Work out the estimate r / n, then its standard error, then z, and then the two ends.",
        "At 90% there is 5% in each tail, so z is `stats.norm.ppf(0.95)`. How do you get that "
        "0.95 from 0.9?",
    ],
)
def normal_interval(step: Step, r: int, n: int, confidence: float) -> Interval:
    e = r / n
    centre = step(e, {_COUNT_AS_CENTRE: r, _ACCURACY: 1 - e})
    stderr = steps.root(step, steps.rate_variance(step, e, n))
    z = steps.two_sided_multiplier(step, confidence, steps.z_not_t(step, n))
    wrong = {
        "That is an interval for the number of mistakes. Divide both ends by n.": (
            (r - n * z * stderr, r + n * z * stderr)
        ),
        **_other_intervals(r, n, confidence, "interval", slice(None)),
    }
    return step(steps.ends(step, centre, z, stderr), wrong)


@exercise(
    draw=lambda rng: (*inputs.count_and_size(rng), inputs.confidence(rng)),
    returns=SHARE,
    hints=[
        "The bound is wrong only if the true error lies above it. How much area may lie there?",
        "Only z changes. At 95% it is 1.645, where the two-sided interval has 1.960.",
    ],
)
def upper_bound(step: Step, r: int, n: int, confidence: float) -> float:
    e = r / n
    centre = step(e, {_COUNT_AS_CENTRE: r, _ACCURACY: 1 - e})
    stderr = steps.root(step, steps.rate_variance(step, e, n))
    example = "For 90%, the one tail holds 0.1, so the area to give `ppf` is 0.9."
    area = step(
        confidence,
        {
            Usual(
                "two_sided_bound",
                "That is the top of a two-sided interval, which has half of 1 − confidence in "
                f"each tail. A bound has all of it on one side. {example}",
                on_paper="That is the top of a two-sided interval, which has half of 1 − "
                "confidence in each tail. A bound has all of it on one side.",
            ): (1 + confidence) / 2,
            f"You give `ppf` half of the confidence. {example}": confidence / 2,
            f"You give `ppf` 1 − confidence / 2. {example}": 1 - confidence / 2,
            f"You double the area in the tail. {example}": 2 * confidence - 1,
            steps.ALWAYS_95: 0.95,
            "Your z is always 1.96, which is for a two-sided 95% interval. Compute it from "
            f"`confidence`. {example}": 0.975,
        },
    )
    margin = steps.multiplier(step, area, confidence, steps.z_not_t(step, n)) * stderr
    wrong = {
        Usual(
            "lower_bound",
            "That is a lower bound. Add the margin. If you did, your quantile is negative: `ppf` "
            "of an area below 0.5 is below zero.",
            on_paper="That is a lower bound. Add the half-width to the estimate.",
        ): centre - margin,
        "That is only the margin. Add it to the sample error, r / n.": margin,
        "That is only the sample error. Add a margin to it.": centre,
        "You add half of the margin. Add all of it.": centre + margin / 2,
        "You return two ends. A bound is one number, the high end.": (
            (centre - margin, centre + margin)
        ),
        "You return the range from 0 to the bound. Return only the bound.": (0, centre + margin),
        **_other_intervals(r, n, 2 * area - 1, "bound", 1),
    }
    return step(centre + margin, wrong)


def _other_intervals(r: int, n: int, level: float, what: str, part: int | slice) -> Wrong:
    """Sound methods that were not asked for. `part` picks the ends that are wanted."""

    def scipys(method: str) -> Interval:
        return stats.binomtest(r, n).proportion_ci(level, method)

    def agresti_coull() -> Interval:
        z = steps.quantile((1 + level) / 2)
        centre = (r + z**2 / 2) / (n + z**2)
        margin = z * np.sqrt(centre * (1 - centre) / (n + z**2))
        return centre - margin, centre + margin

    tails = np.array([1 - level, 1 + level]) / 2
    asked = "but not the one asked for. Use the normal approximation, with √(e (1 − e) / n)."
    good = f"It is a good {what}, {asked}"
    return {
        f"That is Wilson's {what}. {good}": lambda: scipys("wilson")[part],
        f"That is Wilson's {what}, with a continuity correction. {good}": (
            lambda: scipys("wilsoncc")[part]
        ),
        f"That is the exact (Clopper-Pearson) {what}. {good}": (
            lambda: stats.beta.ppf(tails, [r, r + 1], [n - r + 1, n - r])[part]
        ),
        f"That is the Agresti-Coull {what}. {good}": lambda: agresti_coull()[part],
        f"That is Jeffreys' {what}. {good}": (
            lambda: stats.beta.ppf(tails, r + 0.5, n - r + 0.5)[part]
        ),
        f"You use quantiles of the binomial distribution. That gives a similar {what}, {asked}": (
            lambda: stats.binom.ppf(tails, n, r / n)[part] / n
        ),
    }


@exercise(
    draw=lambda rng: (inputs.fold_errors(rng)[0], inputs.confidence(rng)),
    returns=INTERVAL,
    hints=[
        "There are two flaws. Would the original get narrower with more values? Does it use "
        "`confidence`?",
        "Use the standard error of the mean, and a quantile from `stats.t.ppf(area, k - 1)`.",
    ],
)
def t_interval(step: Step, values: np.ndarray, confidence: float) -> Interval:
    k = len(values)
    stderr = steps.stderr_of_mean(step, steps.sample_variance(step, values), k)
    t = steps.two_sided_multiplier(step, confidence, steps.degrees_of_freedom(step, k))
    wrong = {
        "You take percentiles of the values. They show where single values fall, and not where "
        "the true mean is.": lambda: np.quantile(
            values, [0.5 - confidence / 2, 0.5 + confidence / 2]
        )
    }
    return step(steps.ends(step, steps.mean(step, values), t, stderr), wrong)
