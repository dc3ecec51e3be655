"""The exercises of lesson 9: reading other people's tables."""

import numpy as np

from lcdlab.course.diagnosis.calling import Case
from lcdlab.course.diagnosis.exercise import exercise
from lcdlab.course.diagnosis.kinds import POSITIVE
from lcdlab.course.diagnosis.mistakes import Mistake, Step, Usual
from lcdlab.course.exercises import steps
from lcdlab.course.exercises.steps import quantile

_ONE_TAIL = Usual(
    "one_tail_quantile",
    "Your quantile is for one tail. A 95% interval leaves 2.5% in each, so give `ppf` 0.975.",
)


@exercise(
    draw=lambda rng: (round(rng.uniform(0.1, 0.2), 3), round(rng.uniform(0.03, 0.06), 3)),
    returns=POSITIVE,
    hints=[
        "Start from half_width = z √(e (1 − e) / n).",
        "Square both sides and solve for n. Do not round it.",
    ],
)
def implied_test_size(step: Step, error: float, half_width: float) -> float:
    z = step(
        quantile(0.975),
        {
            Mistake(
                "no_z", "You leave out z. The half-width is 1.96 standard errors, and not one."
            ): 1,
            _ONE_TAIL: quantile(0.95),
            "You use 2 for z. That is a fair rule of thumb, but here use 1.96.": 2,
            "You use the confidence, 0.95, for z. It is the quantile, 1.96.": 0.95,
            "You use the area, 0.975, for z. It is the quantile, 1.96.": 0.975,
            "Your z is for a 99% interval. For 95% it is 1.96.": quantile(0.995),
        },
    )
    width = step(
        half_width,
        {
            "You double the half-width. The formula uses it as it is.": 2 * half_width,
            "You halve the half-width. It is already half of the interval.": half_width / 2,
        },
    )
    rule = "Squaring half_width = z √(e (1 − e) / n) gives n = z² e (1 − e) / half_width²."
    spread = step(
        error * (1 - error),
        {
            Mistake(
                "no_complement",
                f"The factor 1 − e is missing. {rule}",
                on_paper="The factor 1 − e is missing. Squaring h = z √(e (1 − e) / n) gives n = "
                "z² e (1 − e) / h².",
            ): error,
            f"You have e² in place of e (1 − e). {rule}": error**2,
            f"You square e (1 − e), which is already a variance. {rule}": (error * (1 - error))
            ** 2,
            f"You keep the square root of e (1 − e). {rule}": np.sqrt(error * (1 - error)),
            f"You use 0.5 in place of the error. {rule}": 0.25,
        },
    )
    n = step(
        z**2 * spread / width**2,
        {
            Mistake(
                "z_not_squared",
                f"You do not square z. {rule}",
                on_paper="You do not square z. Squaring h = z √(e (1 − e) / n) gives n = z² e (1 "
                "− e) / h².",
            ): z * spread / width**2,
            f"You do not square the half-width. {rule}": z**2 * spread / width,
            f"You square neither z nor the half-width. {rule}": z * spread / width,
            f"That is √n. {rule}": z * np.sqrt(spread) / width,
            f"You divide by z², where you should multiply. {rule}": spread / (z * width) ** 2,
            f"You have z and the half-width in each other's places. {rule}": (
                spread * (width / z) ** 2
            ),
            f"You multiply by the half-width, where you should divide. {rule}": (
                z**2 * spread * width**2
            ),
        },
    )
    unrounded = "Do not round: this exercise asks for n as it comes."
    wrong = {f"You round n up. {unrounded}": np.ceil(n), f"You round n down. {unrounded}": n // 1}
    return step(n, wrong)


@exercise(
    draw=lambda rng: (*rng.uniform(0.015, 0.035, 2).round(3), int(rng.integers(4, 11))),
    returns=POSITIVE,
    hints=[
        "Divide each half-width by its t quantile to get back its standard error.",
        "Add the squares, take the root, and multiply by t with 2k − 2 degrees of freedom.",
    ],
)
def unpaired_half_width(step: Step, h1: float, h2: float, k: int) -> float:
    area = step(0.975, {_ONE_TAIL: 0.95})
    z, own, pooled = quantile(area), quantile(area, k - 1), quantile(area, 2 * k - 2)
    back = "Divide each by t with k − 1 degrees of freedom, to get its standard error."
    divisor = step(
        own,
        {
            Mistake(
                "half_widths_as_stderrs", f"You treat the half-widths as standard errors. {back}"
            ): 1,
            f"You divide the half-widths by z, but they were made with t. {back}": z,
            f"You divide the half-widths by t with k degrees of freedom. {back}": quantile(area, k),
            f"You divide the half-widths by 2. {back}": 2,
            f"You always divide by 2.262, which is right only for k = 10. {back}": quantile(
                area, 9
            ),
        },
    )
    v1, v2 = (h1 / divisor) ** 2, (h2 / divisor) ** 2
    once = "A half-width already holds the division by √k."
    stderr = steps.root(
        step,
        step(v1 + v2, steps.wrong_sums(v1, v2)),
        {
            f"You divide by √k again. {once}": np.sqrt((v1 + v2) / k),
            f"You multiply by √k, and never divide by it again. {once}": np.sqrt((v1 + v2) * k),
        },
    )
    forth = "Multiply the standard error by t with 2k − 2 degrees of freedom."
    wrong = {
        Usual(
            "same_quantile",
            "You combine the half-widths as they are, so one quantile serves throughout. They "
            "were made with k − 1 degrees of freedom, and the result needs 2k − 2.",
        ): divisor,
        f"That is the standard error of the difference. {forth}": 1,
        f"You finish with z where t is needed. {forth}": z,
        f"You finish with 2k − 1 degrees of freedom. {forth}": quantile(area, 2 * k - 1),
        f"You finish with 2k degrees of freedom. {forth}": quantile(area, 2 * k),
        f"You always finish with 2.101, which is right only for k = 10. {forth}": quantile(
            area, 18
        ),
        "That is the full width. Return half of it.": 2 * pooled,
        "You halve the result, but t times the standard error is already the half-width.": (
            pooled / 2
        ),
        "Your two quantiles are in each other's places. Divide by t with k − 1 degrees of "
        "freedom, and multiply by t with 2k − 2.": own**2 / pooled,
        "That is Welch's half-width. It is a valid test, with other degrees of freedom. This "
        "exercise asks for 2k − 2.": quantile(area, (k - 1) * (v1 + v2) ** 2 / (v1**2 + v2**2)),
    }
    return step(pooled, wrong) * stderr


def _estimates_and_truths(rng: np.random.Generator) -> Case:
    true_errors = rng.uniform(0.12, 0.14, rng.integers(5, 8))
    cv_errors = rng.normal(true_errors, 0.01)
    return cv_errors.round(4), true_errors.round(4)


@exercise(
    draw=_estimates_and_truths,
    returns=POSITIVE,
    hints=[
        "The original can be negative. Can any model truly be better than the best one?",
        "`cv_errors.argmin()` says which model is chosen. Look up its true error.",
    ],
)
def cost_of_choosing(step: Step, cv_errors: np.ndarray, true_errors: np.ndarray) -> float:
    highest = "You choose the highest cross-validation error. The best is the lowest."
    chosen, best = step(cv_errors.argmin(), {highest: cv_errors.argmax()}), true_errors.argmin()
    rule = "The cost is the true error of the chosen model, minus the lowest true error."
    cv, true = cv_errors, true_errors
    cost = step(
        true[chosen] - true[best],
        {
            Mistake(
                "estimate_as_truth",
                "The flaw is still there: you use the chosen model's cross-validation error, "
                f"which is only an estimate. {rule}",
                on_paper="You use the chosen model's cross-validation error, which is only an "
                "estimate. The cost is the true error of the chosen model, minus the "
                "lowest true error.",
            ): cv[chosen] - true[best],
            Mistake(
                "optimism", f"That is how optimistic the chosen model's estimate was. {rule}"
            ): (true[chosen] - cv[chosen]),
            f"You compare two cross-validation errors. {rule}": cv[best] - cv[chosen],
            f"You compare the truly best model's estimate with its true error. {rule}": (
                cv[best] - true[best]
            ),
            f"You subtract a cross-validation error. {rule}": true[chosen] - cv[best],
            f"That is the true error of the chosen model, with nothing subtracted. {rule}": (
                true[chosen]
            ),
            f"You subtract the mean true error. {rule}": true[chosen] - true.mean(),
            f"You subtract the highest true error. {rule}": true[chosen] - true.max(),
            f"You subtract the positions of the two models. {rule}": chosen - best,
            f"You subtract a position from an error: `argmin` gives a position. {rule}": (
                true[chosen] - best
            ),
            f"You compare the means over all the models. {rule}": cv.mean() - true.mean(),
            f"You return a value for every model. {rule}": true[chosen] - true,
        },
    )
    hidden = "That hides a negative answer, and does not remove its cause."
    wrong = {
        Mistake("absolute_cost", f"You take the absolute value. {hidden}"): abs(cost),
        Mistake("cost_cut_at_0", f"You cut the answer off at 0. {hidden}"): np.maximum(0, cost),
        "You divide by the lowest true error. Return the plain difference.": cost / true[best],
    }
    return step(cost, wrong)
