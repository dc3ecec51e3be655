"""The exercises of lesson 17: a judge, subgroups and time order."""

import numpy as np

from lcdlab.course.diagnosis.calling import Case
from lcdlab.course.diagnosis.exercise import exercise
from lcdlab.course.diagnosis.kinds import NUMBER, POSITIVE, SHARE
from lcdlab.course.diagnosis.mistakes import Mistake, Step, Usual


def _marks(rng: np.random.Generator) -> Case:
    """The judge passes more wrong answers than it fails right ones, and the means all differ."""
    right, passed, failed = rng.integers(9, 13), rng.integers(3, 6), 1
    trusted = np.arange(20) < right
    judged_checked = (np.arange(20) >= failed) & (np.arange(20) < right + passed)
    judged = np.concatenate([judged_checked, np.arange(27) < rng.integers(21, 25)])
    order = rng.permutation(20)
    return judged.astype(int), judged_checked[order].astype(int), trusted[order].astype(int)


@exercise(
    draw=_marks,
    returns=SHARE,
    hints=[
        "First find how much too high the judge's mean is, on the checked answers.",
        "The bias is `judged_checked.mean() - trusted.mean()`. Subtract it from `judged.mean()`.",
    ],
)
def corrected_accuracy(
    step: Step, judged: np.ndarray, judged_checked: np.ndarray, trusted: np.ndarray
) -> float:
    rule = "The bias is the judge's mean on the checked answers, minus the trusted mean."
    bias = judged_checked.mean() - trusted.mean()
    wrong = {
        Usual(
            "adds_bias", "You add the bias. The judge is that much too high, so subtract it."
        ): -bias,
        Usual("no_correction", f"That is the judge's own score, with no correction. {rule}"): 0,
        Mistake(
            "trusted_alone", f"That is the trusted marks' mean, which leaves the judge out. {rule}"
        ): (judged.mean() - trusted.mean()),
        Mistake(
            "all_mistakes",
            f"You count every mistake, but those in opposite directions cancel. {rule}",
        ): np.mean(judged_checked != trusted),
        Mistake(
            "one_way",
            f"The judge also fails some right answers, and you leave those out. {rule}",
        ): np.mean(judged_checked > trusted),
        Mistake("over_all", f"You divide the mistakes by the number of all the answers. {rule}"): (
            bias * len(trusted) / len(judged)
        ),
    }
    return step(judged.mean() - step(bias, wrong), {})


@exercise(
    draw=lambda rng: (
        rng.integers(50, 90) / 1000,
        rng.integers(10, 20) / 1000,
        rng.choice([-1, 1]) * rng.integers(10, 40) / 1000,
        rng.integers(25, 45) / 1000,
    ),
    returns=NUMBER,
    hints=[
        "The groups hold different examples, so the variances of their differences add.",
        "Divide `difference_1 - difference_2` by √(stderr_1² + stderr_2²).",
    ],
)
def z_between_groups(
    step: Step, difference_1: float, stderr_1: float, difference_2: float, stderr_2: float
) -> float:
    distance = step(
        difference_1 - difference_2,
        {
            "Your sign is the wrong way round. Take the first minus the second.": (
                difference_2 - difference_1
            ),
            "You add the two differences. Subtract the second.": difference_1 + difference_2,
        },
    )
    rule = "Square each standard error, add them, and take the root."
    variance = stderr_1**2 + stderr_2**2
    stderr = step(
        np.sqrt(variance),
        {
            Usual("adds_errors", f"You add the standard errors. {rule}"): stderr_1 + stderr_2,
            Usual("no_root", f"You divide by the variance. {rule}"): variance,
            Mistake("mean_variance", f"You average the variances. {rule}"): np.sqrt(variance / 2),
            Mistake("first_error", f"You use only the first standard error. {rule}"): stderr_1,
            f"You take the root without squaring first. {rule}": np.sqrt(stderr_1 + stderr_2),
        },
    )
    separate = Mistake(
        "subtracts_z",
        "You subtract one group's z from the other's. Subtract the differences first.",
    )
    return step(distance / stderr, {separate: difference_1 / stderr_1 - difference_2 / stderr_2})


def _hours(rng: np.random.Generator) -> Case:
    n_blocks, size = int(rng.integers(3, 6)), int(rng.integers(11, 16))
    chances = np.repeat(rng.permutation(np.linspace(0.15, 0.85, n_blocks)), size)
    return rng.binomial(2, chances) - 1, n_blocks


@exercise(
    draw=_hours,
    returns=POSITIVE,
    hints=[
        "Find each block's mean. Then treat those means as the scores of independent folds.",
        "`.mean(axis=1)` gives the blocks' means. Divide their `.std(ddof=1)` by √n_blocks.",
    ],
)
def stderr_from_blocks(step: Step, differences: np.ndarray, n_blocks: int) -> float:
    blocks = differences.reshape(n_blocks, -1)
    rule = "Each row of the reshaped array is a block, so use `.mean(axis=1)`."
    means = step(
        blocks.mean(axis=1),
        {
            f"You average across the blocks, and not within each. {rule}": blocks.mean(axis=0),
            f"You add up each block, and do not take its mean. {rule}": blocks.sum(axis=1),
            f"Your blocks take every few hours, so each spans the whole time. {rule}": (
                differences.reshape(-1, n_blocks).mean(axis=0)
            ),
        },
    )
    spread = step(
        means.std(ddof=1),
        {
            Usual("divides_by_k", "Your standard deviation needs `ddof=1`."): means.std(),
            "That is the spread of the hours. Take each block's mean first.": blocks.std(ddof=1),
            "That is the spread within the blocks. Take each block's mean first.": blocks.std(
                axis=1, ddof=1
            ).mean(),
        },
    )
    rule = "Divide the blocks' standard deviation by the root of the number of blocks."
    root = step(
        np.sqrt(n_blocks),
        {
            Usual("no_division", f"That is the standard deviation of the blocks. {rule}"): 1,
            Mistake("no_root", f"You leave out the root. {rule}"): n_blocks,
            Mistake("counts_hours", f"You count the hours. {rule}"): np.sqrt(len(differences)),
        },
    )
    ignores_time = Usual(
        "ignores_time", "You treat every hour as independent. Work with the blocks' means."
    )
    return step(spread / root, {ignores_time: differences.std(ddof=1) / np.sqrt(len(differences))})


def _groups(rng: np.random.Generator) -> Case:
    sizes = rng.integers([60, 20, 5], [90, 40, 15]) * 10
    return rng.integers([50, 11, -200], [90, 30, -120]) / 1000, sizes


@exercise(
    draw=_groups,
    returns=NUMBER,
    hints=[
        "The original gives a group of 50 examples as much say as a group of 800.",
        "Multiply each difference by its group's size. Add up, and divide by all the examples.",
    ],
)
def overall_difference(step: Step, differences: np.ndarray, sizes: np.ndarray) -> float:
    rule = "Weight each difference by its group's share of the examples."
    total = differences @ sizes
    wrong = {
        Usual("equal_weights", f"The flaw is still there: every group counts the same. {rule}"): (
            differences.mean()
        ),
        f"You divide by the number of groups, and not of examples. {rule}": total / len(sizes),
        f"You do not divide by the number of examples. {rule}": total,
        f"You divide by the number of examples, but do not multiply by the sizes. {rule}": (
            differences.sum() / sizes.sum()
        ),
    }
    return step(total / sizes.sum(), wrong)
