"""Lessons 5 to 7: cross-validation, and the tests that work on its scores."""

from typing import Any

import numpy as np

from lcdlab.course.diagnosis import Case, Exercise, Mistake
from lcdlab.course.exercises import margins
from lcdlab.course.exercises.margins import AN_INTERVAL, draw_confidence, draw_fold_errors, interval


def errors_by_fold(wrong: np.ndarray, fold: np.ndarray, *, over: str = "fold") -> np.ndarray:
    counts, sizes = np.bincount(fold, wrong), np.bincount(fold)
    if over == "others":
        return (wrong.sum() - counts) / (len(wrong) - sizes)
    return {"fold": counts / sizes, "everything": counts / len(wrong), "nothing": counts}[over]


def _outcomes_in_folds(rng: np.random.Generator) -> Case:
    return rng.permutation(14) < 5, rng.permutation(14) % rng.integers(3, 5)


def best_setting(errors: np.ndarray, *, by: str = "lowest mean") -> int:
    return {
        "lowest mean": errors.mean(axis=1).argmin(),
        "highest mean": errors.mean(axis=1).argmax(),
        "luckiest fold": errors.min(axis=1).argmin(),
        "easiest fold": errors.mean(axis=0).argmin(),
    }[by]


def cv_interval(
    errors: np.ndarray,
    n: int,
    confidence: float,
    *,
    n_in_stderr: bool = False,
    n_in_df: bool = False,
    ddof: int = 1,
    power: float = 0.5,
    lost: int = 1,
    **slips: Any,
) -> tuple[float, float]:
    stderr = errors.std(ddof=ddof) / (n if n_in_stderr else len(errors)) ** power
    df = (n if n_in_df else len(errors)) - lost
    return interval(errors.mean(), stderr, confidence, df, **slips)


def two_learner_interval(
    a: np.ndarray,
    b: np.ndarray,
    confidence: float,
    *,
    paired: bool = True,
    paired_df: bool = True,
    means: int = 2,
    ddof: int = 1,
    power: float = 0.5,
    lost: int = 1,
    **slips: Any,
) -> tuple[float, float]:
    k, pooled = len(a), (a.var(ddof=ddof) + b.var(ddof=ddof)) / 2
    sd = (a - b).std(ddof=ddof) if paired else np.sqrt(means * pooled)
    df = k - lost if paired_df else 2 * k - 2
    return interval((a - b).mean(), sd / k**power, confidence, df, **slips)


def unpaired_interval(
    a: np.ndarray, b: np.ndarray, confidence: float, **slips: Any
) -> tuple[float, float]:
    return two_learner_interval(a, b, confidence, **{"paired": False, "paired_df": False, **slips})


def paired_stderr(
    a: np.ndarray, b: np.ndarray, *, match: str = "fold", ddof: int = 1, power: float = 0.5
) -> float:
    variance = {
        "fold": (a - b).var(ddof=ddof),
        "rank": (np.sort(a) - np.sort(b)).var(ddof=ddof),
        "none": a.var(ddof=ddof) + b.var(ddof=ddof),
    }[match]
    return np.sqrt(variance) / len(a) ** power


def corrected_interval(
    differences: np.ndarray,
    n_train: int,
    n_test: int,
    confidence: float,
    *,
    n_in_stderr: bool = False,
    n_in_df: bool = False,
    over: str = "train",
    ddof: int = 1,
    **slips: Any,
) -> tuple[float, float]:
    k, n = len(differences), n_train + n_test
    ratio = {"train": n_test / n_train, "all": n_test / n, "test": n_train / n_test, "": 0}[over]
    stderr = np.sqrt(differences.var(ddof=ddof) * (1 / (n if n_in_stderr else k) + ratio))
    return interval(differences.mean(), stderr, confidence, (n if n_in_df else k) - 1, **slips)


def _differences_and_sizes(rng: np.random.Generator) -> Case:
    a, b = draw_fold_errors(rng)
    n_test = 10 * int(rng.integers(4, 10))
    return (a - b).round(2), n_test * int(rng.integers(2, 10)), n_test, draw_confidence(rng)


def five_by_two_statistic(
    differences: np.ndarray, *, first: bool = True, ddof: int = 1, within: bool = True
) -> float:
    variance = differences.var(axis=1 if within else None, ddof=ddof).mean()
    return (differences[0, 0] if first else differences.mean()) / np.sqrt(variance)


EXAMPLES_IN_STDERR = Mistake(
    "Your standard error counts examples in place of splits. The mean is over k scores, "
    "so k is what belongs there.",
    n_in_stderr=True,
)
EXAMPLES_IN_DF = Mistake(
    "Your degrees of freedom count examples in place of splits. They should be k − 1.", n_in_df=True
)
_TWO_LEARNERS: dict[str, Any] = {
    "draw": lambda rng: (*draw_fold_errors(rng), draw_confidence(rng)),
    "returns": AN_INTERVAL,
}

EXERCISES = {
    "errors_by_fold": Exercise(
        formula=errors_by_fold,
        draw=_outcomes_in_folds,
        mistakes=[
            Mistake("You score the rows outside each fold. Score those in it.", over="others"),
            Mistake("You divide by all the examples. Use each fold's size.", over="everything"),
            Mistake("Those are counts. Divide each by the size of its fold.", over="nothing"),
        ],
        returns="one error rate for each fold, in a list or an array",
        hints=[
            "`fold == i` marks the examples of fold i, and there are `fold.max() + 1` folds.",
            "Index `wrong` with that mask, and take the mean.",
        ],
    ),
    "best_setting": Exercise(
        formula=best_setting,
        draw=lambda rng: (rng.normal(0.2, 0.04, (4, 5)).round(3),),
        mistakes=[
            Mistake("These are errors, so the best mean is the lowest.", by="highest mean"),
            Mistake("You pick the setting with the luckiest single fold.", by="luckiest fold"),
            Mistake("You average down the columns, which finds a fold.", by="easiest fold"),
        ],
        returns="one row number",
        hints=[
            "Reduce each row to its cross-validation error first.",
            "`mean(axis=1)` gives a number for each row, and `argmin` the place of the lowest.",
        ],
    ),
    "cv_interval": Exercise(
        formula=cv_interval,
        draw=lambda rng: (
            draw_fold_errors(rng)[0],
            100 * int(rng.integers(3, 9)),
            draw_confidence(rng),
        ),
        mistakes=[EXAMPLES_IN_STDERR, EXAMPLES_IN_DF, *margins.T_MISTAKES, margins.DF_IS_K],
        returns=AN_INTERVAL,
        hints=[
            "How many numbers went into this mean and this standard deviation?",
            "A fold's size already shows in how little its error varies. You do not need n.",
        ],
    ),
    "unpaired_interval": Exercise(
        formula=unpaired_interval,
        mistakes=[
            Mistake(
                "You use the spread of the differences, which is the paired test.", paired=True
            ),
            Mistake("Two samples of k have 2k − 2 degrees of freedom, not k − 1.", paired_df=True),
            Mistake("Both means are uncertain: the factor is √(2/k), not √(1/k).", means=1),
            *margins.T_MISTAKES,
        ],
        hints=[
            "Average the two sample variances to get the pooled variance.",
            "The standard error is √(2 × pooled variance / k), with 2k − 2 degrees of freedom.",
        ],
        **_TWO_LEARNERS,
    ),
    "paired_interval": Exercise(
        formula=two_learner_interval,
        mistakes=[
            Mistake(
                "You treat the folds as unpaired. Subtract fold by fold first, and take the "
                "spread of those differences.",
                paired=False,
            ),
            Mistake("There are only k differences: k − 1 degrees of freedom.", paired_df=False),
            *margins.T_MISTAKES,
            margins.DF_IS_K,
        ],
        hints=[
            "After `d = a - b` you can forget a and b.",
            "What remains is the t interval for the mean of d.",
        ],
        **_TWO_LEARNERS,
    ),
    "paired_stderr": Exercise(
        formula=paired_stderr,
        draw=draw_fold_errors,
        mistakes=[
            Mistake("The flaw is still there: sorting pairs ranks, not folds.", match="rank"),
            Mistake("Now the folds are unpaired. Keep each fold's two scores.", match="none"),
            *(margins.DDOF, margins.NO_ROOT_K, margins.K_FOR_ROOT_K),
        ],
        hints=[
            "After sorting, do the first elements of the two arrays come from the same fold?",
            "The arrays were lined up correctly when they arrived.",
        ],
    ),
    "corrected_interval": Exercise(
        formula=corrected_interval,
        draw=_differences_and_sizes,
        mistakes=[
            *(EXAMPLES_IN_STDERR, EXAMPLES_IN_DF),
            Mistake("The ratio is test size over training size, not over the total.", over="all"),
            Mistake("The ratio is upside down. It is test size over training size.", over="test"),
            Mistake("That is the plain paired interval: the correction has gone.", over=""),
            *(margins.Z_FOR_T, margins.DDOF, margins.ONE_TAIL, margins.ALWAYS_95),
        ],
        returns=AN_INTERVAL,
        hints=[
            "Compare it with the formula. What does k count there, and what does n count here?",
            "The wrong count is used twice: in the variance, and in the degrees of freedom.",
        ],
    ),
    "five_by_two_statistic": Exercise(
        formula=five_by_two_statistic,
        draw=lambda rng: (rng.normal(0.01, 0.03, (5, 2)).round(3),),
        mistakes=[
            Mistake("Odd as it is, the numerator is the first difference alone.", first=False),
            Mistake("Take the variance within each repeat, then average the five.", within=False),
            margins.DDOF,
        ],
        hints=[
            "`differences.var(axis=1, ddof=1)` gives one variance for each repeat.",
            "Divide `differences[0, 0]` by the square root of the mean of those five.",
        ],
    ),
}
