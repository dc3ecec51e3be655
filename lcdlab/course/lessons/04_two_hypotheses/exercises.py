"""The exercises of lesson 4: testing two models."""

import numpy as np
from scipy import stats

from lcdlab.course.diagnosis.calling import Case
from lcdlab.course.diagnosis.exercise import exercise
from lcdlab.course.diagnosis.kinds import INTERVAL, SHARE
from lcdlab.course.diagnosis.mistakes import Mistake, Step, Usual
from lcdlab.course.exercises import inputs, steps
from lcdlab.course.exercises.steps import Interval


@exercise(
    draw=lambda rng: (
        *inputs.count_and_size(rng),
        *inputs.count_and_size(rng),
        inputs.confidence(rng),
    ),
    returns=INTERVAL,
    hints=[
        "Each sample error has variance e (1 − e) / n, with its own e and its own n.",
        "Add the two variances, and then take the square root.",
    ],
)
def difference_interval(
    step: Step, r1: int, n1: int, r2: int, n2: int, confidence: float
) -> Interval:
    own = "Each model has its own error and its own n."
    m1, m2 = step(
        (n1, n2),
        {
            f"You divide both variances by `n1`. {own}": (n1, n1),
            f"You divide both variances by `n2`. {own}": (n2, n2),
            f"You divide each variance by the size of the other test set. {own}": (n2, n1),
            f"You divide the variances by n1 + n2. {own}": (n1 + n2, n1 + n2),
            f"You divide the variances by the mean of n1 and n2. {own}": [(n1 + n2) / 2] * 2,
        },
    )
    e1, e2, pooled = r1 / n1, r2 / n2, (r1 + r2) / (n1 + n2)
    v1, v2 = steps.rate_variance(step, e1, m1), steps.rate_variance(step, e2, m2)
    wrong = {
        **steps.wrong_sums(v1, v2),
        "You pool the two errors into one. That assumes that they are equal, which suits a test "
        "but not an interval. Give each model its own variance.": (
            pooled * (1 - pooled) * (1 / n1 + 1 / n2)
        ),
    }
    stderr = steps.root(step, step(v1 + v2, wrong))
    gap = step(
        e1 - e2,
        {
            "You subtract the numbers of mistakes. Subtract the rates, r1 / n1 − r2 / n2.": r1 - r2,
            "You add the two errors. The estimate is their difference.": e1 + e2,
            "Your interval is centred on the first error. Centre it on the difference.": e1,
        },
    )
    df = steps.z_not_t(step, n1 + n2 - 1)
    z = steps.two_sided_multiplier(step, confidence, df)
    return steps.ends(step, steps.signed(step, gap, "the first minus the second"), z, stderr)


def _outcomes(rng: np.random.Generator) -> Case:
    """Two models' mistakes, with some in each of the four cells of their table."""
    only_a, only_b = rng.permutation([rng.integers(1, 4), rng.integers(5, 11)])
    cells = np.repeat([0, 1, 2, 3], [rng.integers(4, 9), only_b, only_a, rng.integers(1, 4)])
    rng.shuffle(cells)
    return cells >= 2, cells % 2 == 1


@exercise(
    draw=_outcomes,
    edge_cases=[
        (np.array([True, True, False]), np.array([True, False, True])),
        (np.arange(14) < 11, np.arange(14) > 8),
    ],
    returns=SHARE,
    hints=[
        "`wrong_a & ~wrong_b` marks the examples that only A gets wrong.",
        "With counts u and v, one tail is `stats.binom.cdf(min(u, v), u + v, 0.5)`.",
    ],
)
def mcnemar_pvalue(step: Step, wrong_a: np.ndarray, wrong_b: np.ndarray) -> float:
    only_a, only_b = (wrong_a & ~wrong_b).sum(), (wrong_b & ~wrong_a).sum()
    both, neither = (wrong_a & wrong_b).sum(), (~wrong_a & ~wrong_b).sum()
    rule = "The test uses only the examples that one model gets wrong and the other gets right."
    u, v = step(
        (only_a, only_b),
        {
            Mistake("all_mistakes", f"You count all of each model's mistakes. {rule}"): (
                only_a + both,
                only_b + both,
            ),
            f"You count the examples on which the models agree. {rule}": (both, neither),
        },
    )
    n = step(
        u + v,
        {
            f"Your number of trials is the size of the whole test set. {rule}": len(wrong_a),
            f"Your number of trials includes the examples that both get wrong. {rule}": (
                u + v + both
            ),
            "Your number of trials is the larger count. It is the two counts added.": max(u, v),
        },
    )
    smaller = "The lower tail runs from 0 up to the smaller of the two counts."
    count = step(
        min(u, v),
        {
            f"You always take the same model's count, and it may be the larger. {smaller}": u,
            f"You always take one model's count, whether or not it is the smaller. {smaller}": v,
            f"You take the tail that holds most of the chance. {smaller}": max(u, v),
            "Your tail leaves out the count that was seen. `cdf(x)` includes x, but `sf(x)` and "
            "`range(x)` do not.": min(u, v) - 1,
        },
    )
    lower = stats.binom.cdf(count, n, 0.5)
    tail = step(
        lower,
        {
            Mistake(
                "exact_count",
                "You take the chance of exactly this count. A p-value includes every count that "
                "is more extreme too: use `cdf`.",
                on_paper="You take the chance of exactly this count.",
            ): lambda: stats.binom.pmf(count, n, 0.5),
            f"You take the area above the count. {smaller}": 1 - lower,
        },
    )
    doubled = step(2 * tail, {steps.ONE_TAIL_ONLY: tail})
    z, corrected = abs(u - v) / np.sqrt(n), (abs(u - v) - 1) / np.sqrt(n)
    approximate = "It is fair for large counts, but this exercise asks for the exact binomial test."
    wrong = {
        Usual(
            "uncapped",
            "Your p-value can be above 1, as it is when the two counts are equal. Cap it with "
            "`min(1, ...)`.",
        ): doubled,
        "You take the larger of 1 and the p-value. A cap needs `min`.": max(1, doubled),
        f"That is the normal, or chi-squared, form of McNemar's test. {approximate}": (
            lambda: 2 * stats.norm.sf(z)
        ),
        "That is the chi-squared form of McNemar's test, with a continuity correction. "
        f"{approximate}": lambda: 2 * stats.norm.sf(abs(corrected)),
        "That is the test for two separate test sets. These models share their examples, so "
        "count where they disagree.": lambda: _unpaired_pvalue(wrong_a, wrong_b),
        steps.STATISTIC: z**2,
        f"{steps.STATISTIC} Here they are tails of the binomial distribution.": corrected**2,
        steps.DECISION: doubled < 0.05,
    }
    return step(min(1, doubled), wrong)


def _unpaired_pvalue(wrong_a: np.ndarray, wrong_b: np.ndarray) -> float:
    stderr = np.sqrt((wrong_a.var() + wrong_b.var()) / len(wrong_a))
    return 2 * stats.norm.sf(abs(wrong_a.mean() - wrong_b.mean()) / stderr)


def _difference_and_stderr(rng: np.random.Generator) -> Case:
    difference = float(rng.choice([-1, 1])) * round(rng.uniform(0.005, 0.08), 3)
    return difference, round(rng.uniform(0.02, 0.04), 3)


@exercise(
    draw=_difference_and_stderr,
    returns=SHARE,
    hints=[
        "If the models are equal, how often is the original's answer below 0.05?",
        "The analyst would have reported a gap of this size in either direction. How many "
        "tails is that?",
    ],
)
def two_sided_pvalue(step: Step, difference: float, stderr: float) -> float:
    spread = step(
        stderr,
        {
            "You square `stderr`. Divide by the standard error itself.": stderr**2,
            "You take the square root of `stderr`. It is already a standard error.": stderr**0.5,
        },
    )
    return steps.two_tails(step, difference, spread, steps.NORMAL)
