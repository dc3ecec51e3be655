"""The exercises of lesson 10: drawing conclusions from one's own results."""

import numpy as np

from lcdlab.course.diagnosis.calling import Case
from lcdlab.course.diagnosis.exercise import exercise
from lcdlab.course.diagnosis.kinds import POSITIVE, SHARE, YES_OR_NO
from lcdlab.course.diagnosis.mistakes import Mistake, Step, Usual, Wrong
from lcdlab.course.exercises import steps


def _ratio_of_sizes(step: Step, n_folds: int, n_repeats: int) -> float:
    rule = "Each split tests on one fold and trains on all the others."
    same = "Repeating makes more splits, but does not change the size of any of them."
    ratio = step(
        1 / (n_folds - 1),
        {
            steps.RATIO_OVER_ALL: 1 / n_folds,
            steps.RATIO_UPSIDE_DOWN: n_folds - 1,
            steps.RATIO_TRAINING_SHARE: 1 - 1 / n_folds,
            f"Your ratio is all the data divided by the training size. {steps.RATIO}": (
                n_folds / (n_folds - 1)
            ),
            f"Your ratio is 1 / (n_folds + 1). {rule}": 1 / (n_folds + 1),
            "Brackets are missing. Python reads `1 / n_folds - 1` as (1 / n_folds) − 1.": (
                1 / n_folds - 1
            ),
            Mistake(
                "splits_as_folds", f"Your ratio counts all the splits as if they were folds. {same}"
            ): (1 / (n_folds * n_repeats - 1)),
            f"Your ratio uses the number of repeats. {rule}": lambda: 1 / (n_repeats - 1),
        },
    )
    wrong = {
        f"You divide the ratio by the number of repeats. {same}": ratio / n_repeats,
        f"You multiply the ratio by the number of repeats. {same}": ratio * n_repeats,
    }
    return step(ratio, wrong)


@exercise(
    draw=lambda rng: (int(rng.integers(3, 11)), int(rng.integers(2, 6))),
    returns=POSITIVE,
    hints=[
        "In any one split, how many folds are tested on, and how many are trained on?",
        "One of the two arguments makes no difference to the answer.",
    ],
)
def fold_ratio(step: Step, n_folds: int, n_repeats: int) -> float:
    ratio = _ratio_of_sizes(step, n_folds, n_repeats)
    whole = "That is the whole factor, 1/k + ratio. Return only the ratio."
    return step(ratio, {whole: 1 / (n_folds * n_repeats) + ratio})


def _repeated_folds(rng: np.random.Generator) -> Case:
    n_folds = int(rng.integers(3, 6))
    differences = rng.normal(rng.choice([-0.02, 0.02]), 0.02, n_folds * rng.integers(2, 5))
    # The folds are of equal size, so that a ratio worked out from whole sizes is right too.
    return differences.round(3), 60 * int(rng.integers(3, 12)), n_folds


@exercise(
    draw=_repeated_folds,
    returns=SHARE,
    hints=[
        "The variance of the mean is s² (1/k + ratio), where k is `len(differences)`.",
        "The two tails hold `2 * stats.t.sf(abs(t), k - 1)`. You do not need n.",
    ],
)
def corrected_pvalue(step: Step, differences: np.ndarray, n: int, n_folds: int) -> float:
    k = len(differences)
    splits = "k is the number of splits in all the repeats, `len(differences)`."
    counts = {f"Your variance has `n_folds` in place of k. {splits}": n_folds}
    ratio = _ratio_of_sizes(step, n_folds, k // n_folds)
    stderr = steps.corrected_stderr(step, differences, ratio, n, counts)
    wrong: Wrong = {
        steps.EXAMPLES_IN_DF: n - 1,
        Usual(
            "folds_in_df", f"Your degrees of freedom have `n_folds` in place of k. {splits}"
        ): n_folds - 1,
    }
    df = steps.degrees_of_freedom(step, k, wrong)
    return steps.two_tails(step, differences.mean(), stderr, df)


def _interval_and_margin(rng: np.random.Generator) -> Case:
    """The ends never touch the margin, so `<` and `<=` are both right."""
    margin = float(rng.choice([0.01, 0.02, 0.05]))
    low, high = np.sort(rng.choice(np.arange(-175, 180, 10), 2, replace=False)) * margin / 100
    return round(float(low), 5), round(float(high) + 0.0001, 5), margin


@exercise(
    draw=_interval_and_margin,
    edge_cases=[(-0.08, 0.09, 0.02), (0.002, 0.008, 0.01), (-0.05, 0.01, 0.03)],
    returns=YES_OR_NO,
    hints=[
        "With very little data the interval is very wide. What does the original say then?",
        "Every value in the interval must lie between −margin and +margin.",
    ],
)
def within_margin(step: Step, low: float, high: float, margin: float) -> bool:
    rule = "The whole interval must lie between −margin and +margin."
    limit = step(
        margin,
        {
            f"You halve the margin. {rule}": margin / 2,
            f"You double the margin. {rule}": margin * 2,
            "You always use a margin of 0.02. Use the argument `margin`.": 0.02,
        },
    )
    low_in, high_in, holds_zero = -limit < low, high < limit, low <= 0 <= high
    inside, width = low_in and high_in, high - low
    wrong = {
        "The flaw is still there: you ask whether the interval holds 0. A wide interval holds 0 "
        f"and large differences too. {rule}": holds_zero,
        f"You ask whether the interval leaves out 0, which is significance. {rule}": not holds_zero,
        f"You also require the interval to hold 0, but a real difference can be small. {rule}": (
            inside and holds_zero
        ),
        f"You also accept any interval that holds 0. {rule}": inside or holds_zero,
        f"You look only at the middle of the interval. {rule}": abs(low + high) / 2 < limit,
        f"You check only the high end. {rule}": high_in,
        f"You check only the low end. {rule}": low_in,
        f"You check only the size of the high end. {rule}": abs(high) < limit,
        f"You check only the size of the low end. {rule}": abs(low) < limit,
        f"You join your two conditions with `or`. Use `and`. {rule}": low_in or high_in,
        f"You accept an interval with just one end inside. {rule}": min(abs(low), abs(high))
        < limit,
        f"You accept an interval that only overlaps that range. {rule}": (
            low < limit and high > -limit
        ),
        f"You ask whether the interval holds that whole range. {rule}": not (low_in or high_in),
        f"You ask whether the interval holds the margin. {rule}": low <= limit <= high,
        f"You ask whether the interval leaves out the margin. {rule}": not low <= limit <= high,
        f"You compare the width with the margin, wherever the interval lies. {rule}": width < limit,
        f"You compare the half-width with the margin, wherever the interval lies. {rule}": (
            width / 2 < limit
        ),
        f"You require the interval to hold 0 and be narrower than the margin. {rule}": (
            holds_zero and width < limit
        ),
        f"You allow no negative differences. {rule}": low >= 0 and high_in,
        f"Your answer is the opposite of the right one. {rule}": not inside,
        "You return your two conditions separately. Join them with `and`.": (low_in, high_in),
    }
    return step(inside, wrong)
