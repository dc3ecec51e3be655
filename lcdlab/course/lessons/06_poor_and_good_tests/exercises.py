"""The exercises of lesson 6: the two t tests on shared folds."""

import numpy as np

from lcdlab.course.diagnosis.calling import Case
from lcdlab.course.diagnosis.exercise import exercise
from lcdlab.course.diagnosis.kinds import INTERVAL, POSITIVE
from lcdlab.course.diagnosis.mistakes import Mistake, Step, Usual
from lcdlab.course.exercises import inputs, steps
from lcdlab.course.exercises.steps import Interval

_UNSIGNED = "You drop the sign of each difference. Keep the signs, so that wins and losses cancel."


def _two_learners(rng: np.random.Generator) -> Case:
    return *inputs.fold_errors(rng), inputs.confidence(rng)


@exercise(
    draw=_two_learners,
    returns=INTERVAL,
    hints=[
        "Average the two sample variances to get the pooled variance.",
        "The standard error is √(2 × pooled variance / k), with 2k − 2 degrees of freedom.",
    ],
)
def unpaired_interval(step: Step, a: np.ndarray, b: np.ndarray, confidence: float) -> Interval:
    k, va, vb = len(a), steps.sample_variance(step, a), steps.sample_variance(step, b)
    pooled = "The pooled variance is the mean of the two variances"
    variance = step(
        va + vb,
        {
            **steps.wrong_sums(va, vb),
            "You use the spread of the differences, as the paired test does. The unpaired test "
            "uses the variance of `a` and the variance of `b`.": (
                steps.sample_variance(step, a - b)
            ),
            Mistake(
                "variance_doubled",
                f"Your variance is twice what it should be. {pooled}, and not their sum.",
            ): (2 * (va + vb)),
            f"You average the two standard deviations. {pooled}.": (va**0.5 + vb**0.5) ** 2 / 2,
            f"You join `a` and `b` into one sample. {pooled}, each about its own mean.": (
                2 * steps.sample_variance(step, np.concatenate([a, b]))
            ),
            f"Only one of your variances is halved. {pooled}: `(x + y) / 2`, with brackets.": (
                2 * va + vb
            ),
        },
    )
    formula = "The standard error is √(pooled variance × 2 / k)."
    wrong = {
        f"You put standard deviations where the variances belong. {formula}": (
            np.sqrt((va**0.5 + vb**0.5) / k)
        ),
        f"The pooled variance is outside your square root. {formula}": variance / np.sqrt(2 * k),
        f"The 2 / k is outside your square root. {formula}": np.sqrt(variance / 2) * 2 / k,
        f"Only one of your variances is divided by k, so check your brackets. {formula}": (
            np.sqrt(va + vb / k)
        ),
    }
    stderr = steps.stderr_of_mean(step, variance, k, wrong)
    rule = "Two samples of k values have 2k − 2 degrees of freedom"
    welch = (k - 1) * (va + vb) ** 2 / (va**2 + vb**2)
    valid = "It is a valid test, with other degrees of freedom. This exercise asks for 2k − 2."
    df = step(
        2 * k - 2,
        {
            steps.Z_FOR_T: steps.NORMAL,
            Usual("df_paired", f"{rule}, not k − 1."): k - 1,
            f"{rule}, not 2k − 1. Each sample loses one.": 2 * k - 1,
            f"{rule}, not 2k. Each sample loses one.": 2 * k,
            f"{rule}, not k.": k,
            f"{rule}, not k − 2.": k - 2,
            f"{rule}. You always use 18, which is right only for k = 10.": 18,
            f"That is Welch's interval. {valid}": welch,
            f"That is Welch's interval, as read from a table. {valid}": np.floor(welch),
        },
    )
    t = steps.two_sided_multiplier(step, confidence, df)
    return steps.ends(step, _mean_difference(step, a, b), t, stderr)


@exercise(
    draw=_two_learners,
    returns=INTERVAL,
    hints=[
        "Start with the differences, `d = a - b`. You need nothing else from `a` and `b`.",
        "Then work out the t interval for the mean of `d`, as in lesson 3.",
    ],
)
def paired_interval(step: Step, a: np.ndarray, b: np.ndarray, confidence: float) -> Interval:
    k, stderr = len(a), paired_stderr.formula(step, a, b)
    rule = "There are only k differences, so there are k − 1 degrees of freedom"
    wrong = {
        Usual("df_unpaired", f"{rule}, not 2k − 2."): 2 * k - 2,
        f"{rule}, not 2k − 1.": 2 * k - 1,
    }
    t = steps.two_sided_multiplier(step, confidence, steps.degrees_of_freedom(step, k, wrong))
    return steps.ends(step, _mean_difference(step, a, b), t, stderr)


def _mean_difference(step: Step, a: np.ndarray, b: np.ndarray) -> float:
    wrong = {
        "Your interval is centred on the mean of `a`. Centre it on the difference.": a.mean(),
        _UNSIGNED: abs(a - b).mean(),
    }
    return steps.signed(step, steps.mean(step, a - b, wrong), "`a` minus `b`")


@exercise(
    draw=inputs.fold_errors,
    returns=POSITIVE,
    hints=[
        "After sorting, do the first elements of the two arrays come from the same fold?",
        "The arrays are already in fold order, so subtract them as they are.",
    ],
)
def paired_stderr(step: Step, a: np.ndarray, b: np.ndarray) -> float:
    as_given = "Subtract the arrays as they are given, so that each pair comes from one fold."
    differences = step(
        a - b,
        {
            Mistake(
                "sorted_pairs",
                f"You sort the errors, which pairs them by rank. {as_given}",
                on_paper="You sort the errors, which pairs them by rank. Subtract the rows as "
                "they are given, so that each pair comes from one fold.",
            ): np.sort(a) - np.sort(b),
            f"You still sort `a`. {as_given}": np.sort(a) - b,
            f"You still sort `b`. {as_given}": a - np.sort(b),
            f"You reverse one of the arrays. {as_given}": a - b[::-1],
            _UNSIGNED: abs(a - b),
            "You add the two errors on each fold. Subtract them.": a + b,
            "You use the spread of `a` alone. Use the spread of the differences.": a,
            "You use the spread of `b` alone. Use the spread of the differences.": b,
        },
    )
    va, vb, k = steps.sample_variance(step, a), steps.sample_variance(step, b), len(a)
    first = "Subtract fold by fold first, and take the spread of those differences."
    variance = step(
        steps.sample_variance(step, differences),
        {
            Usual(
                "unpaired", f"You treat the folds as unpaired, by adding two variances. {first}"
            ): va + vb,
            f"You treat the folds as unpaired, by averaging two variances. {first}": (va + vb) / 2,
            "You subtract the covariance once. Var(a − b) = Var(a) + Var(b) − 2 Cov(a, b).": (
                va + vb - np.cov(a, b)[0, 1]
            ),
            f"You add two standard deviations. {first}": (va**0.5 + vb**0.5) ** 2,
            f"You take the gap between two standard deviations. {first}": (va**0.5 - vb**0.5) ** 2,
        },
    )
    wrong = {
        "You divide by √(2k). There are only k differences, so divide by √k.": (
            np.sqrt(variance / (2 * k))
        ),
        "You have the factor √(2 / k) of the unpaired test. There is one mean here, the mean of "
        "the differences, so divide by √k.": np.sqrt(variance * 2 / k),
        f"You subtract one standard deviation from the other. {first}": (
            (va**0.5 - vb**0.5) / np.sqrt(k)
        ),
    }
    return steps.stderr_of_mean(step, variance, k, wrong)
