"""Lessons 9 and 10: reading other people's tables, and writing one's own."""

import numpy as np
from scipy import stats

from lcdlab.course.diagnosis import Case, Exercise, Mistake
from lcdlab.course.exercises import margins
from lcdlab.course.exercises.folds import EXAMPLES_IN_DF, EXAMPLES_IN_STDERR


def implied_test_size(
    error: float, half_width: float, *, area: float = 0.025, of_z: int = 2, widths: int = 1
) -> float:
    return stats.norm.isf(area) ** of_z * error * (1 - error) / (widths * half_width) ** 2


def unpaired_half_width(
    h1: float, h2: float, k: int, *, power: int = 2, quantiles: str = "both"
) -> float:
    own, pooled, z = stats.t.isf(0.025, [k - 1, 2 * k - 2, np.inf])
    rescale = {"both": pooled / own, "neither": 1, "normal": pooled / z}[quantiles]
    return rescale * (h1**power + h2**power) ** (1 / power)


def cost_of_choosing(cv_errors: np.ndarray, true_errors: np.ndarray, *, of: str = "truth") -> float:
    chosen = {
        "truth": true_errors[cv_errors.argmin()] - true_errors.min(),
        "score": cv_errors.min() - true_errors.min(),
        "optimism": true_errors[cv_errors.argmin()] - cv_errors.min(),
    }
    return chosen[of]


def _estimates_and_truths(rng: np.random.Generator) -> Case:
    true_errors = rng.uniform(0.12, 0.14, 6)
    return (true_errors + rng.normal(0, 0.01, 6)).round(4), true_errors.round(4)


def fold_ratio(n_folds: int, n_repeats: int, *, rule: str = "right") -> float:
    return {
        "right": 1 / (n_folds - 1),
        "of all": 1 / n_folds,
        "inverted": n_folds - 1,
        "splits": 1 / (n_folds * n_repeats - 1),
    }[rule]


def within_margin(low: float, high: float, margin: float, *, rule: str = "inside") -> bool:
    return {
        "inside": -margin < low and high < margin,
        "holds zero": low <= 0 <= high,
        "centre": abs(low + high) / 2 < margin,
        "one end": high < margin,
        "both": -margin < low <= 0 <= high < margin,
    }[rule]


def _interval_and_margin(rng: np.random.Generator) -> Case:
    low = round(rng.uniform(-0.03, 0.01), 4)
    return low, round(low + rng.uniform(0.01, 0.04), 4), 0.02


def corrected_pvalue(
    differences: np.ndarray,
    n: int,
    n_folds: int,
    *,
    n_in_stderr: bool = False,
    n_in_df: bool = False,
    rule: str = "right",
    ddof: int = 1,
    tails: int = 2,
    normal: bool = False,
) -> float:
    k = len(differences)
    ratio = fold_ratio(n_folds, k // n_folds, rule=rule) if rule else 0
    stderr = np.sqrt(differences.var(ddof=ddof) * (1 / (n if n_in_stderr else k) + ratio))
    df = np.inf if normal else (n if n_in_df else k) - 1
    return tails * stats.t.sf(abs(differences.mean()) / stderr, df)


def _repeated_folds(rng: np.random.Generator) -> Case:
    n_folds = int(rng.integers(3, 6))
    differences = rng.normal(rng.choice([-0.02, 0.02]), 0.02, 2 * n_folds)
    return differences.round(3), 100 * int(rng.integers(3, 9)), n_folds


_RATIO_MISTAKES = (
    Mistake("Your ratio is test size over all the data. Use the training size.", rule="of all"),
    Mistake("Your ratio is upside down. It is test size over training size.", rule="inverted"),
    Mistake("Your ratio counts splits. Repeating does not change any fold's size.", rule="splits"),
)

EXERCISES = {
    "implied_test_size": Exercise(
        formula=implied_test_size,
        draw=lambda rng: (round(rng.uniform(0.1, 0.2), 3), round(rng.uniform(0.03, 0.06), 3)),
        mistakes=[
            Mistake("You take the half-width for a standard error. It is z of them.", of_z=0),
            Mistake("z must be squared along with the half-width.", of_z=1),
            Mistake("That z is for one tail. A two-sided 95% interval has 1.96.", area=0.05),
            Mistake("You use the full width. The formula gives the half-width.", widths=2),
        ],
        hints=[
            "Start from half_width = z √(e (1 − e) / n).",
            "Square both sides and solve for n. Do not round it.",
        ],
    ),
    "unpaired_half_width": Exercise(
        formula=unpaired_half_width,
        draw=lambda rng: (*rng.uniform(0.015, 0.035, 2).round(3), int(rng.integers(4, 11))),
        mistakes=[
            Mistake("You add standard errors. It is their squares that add.", power=1),
            Mistake(
                "You keep one quantile throughout. The inputs have k − 1 degrees of freedom, "
                "and the result has 2k − 2.",
                quantiles="neither",
            ),
            Mistake("The half-widths were made with t, so divide by t, not z.", quantiles="normal"),
        ],
        hints=[
            "Divide each half-width by its t quantile to get back its standard error.",
            "Add the squares, take the root, and multiply by t with 2k − 2 degrees of freedom.",
        ],
    ),
    "cost_of_choosing": Exercise(
        formula=cost_of_choosing,
        draw=_estimates_and_truths,
        mistakes=[
            Mistake("The flaw is still there: the winner's score is not its truth.", of="score"),
            Mistake("That is the winner's optimism. Compare two true errors.", of="optimism"),
        ],
        hints=[
            "The original can be negative. Can any choice beat the best one?",
            "`cv_errors.argmin()` says which is chosen. Look up its true error.",
        ],
    ),
    "fold_ratio": Exercise(
        formula=fold_ratio,
        draw=lambda rng: (int(rng.integers(3, 11)), int(rng.integers(2, 6))),
        mistakes=_RATIO_MISTAKES,
        hints=[
            "In any one split, how many folds are tested on, and how many trained on?",
            "One of the two arguments makes no difference.",
        ],
    ),
    "corrected_pvalue": Exercise(
        formula=corrected_pvalue,
        draw=_repeated_folds,
        mistakes=[
            *(EXAMPLES_IN_STDERR, EXAMPLES_IN_DF, *_RATIO_MISTAKES),
            Mistake("That is the plain paired test: the correction is missing.", rule=""),
            Mistake("That is one tail. Either learner might have won, so double it.", tails=1),
            *(margins.DDOF, margins.Z_FOR_T),
        ],
        hints=[
            "The variance of the mean is s² (1/k + ratio), where k is `len(differences)`.",
            "The two tails hold `2 * stats.t.sf(abs(t), k - 1)`. You do not need n.",
        ],
    ),
    "within_margin": Exercise(
        formula=within_margin,
        draw=_interval_and_margin,
        edge_cases=[(-0.08, 0.09, 0.02), (0.002, 0.008, 0.01), (-0.05, 0.01, 0.03)],
        mistakes=[
            Mistake(
                "The flaw is still there: an interval can hold zero and large differences too.",
                rule="holds zero",
            ),
            Mistake("You look only at the estimate. Both ends must be inside.", rule="centre"),
            Mistake("You check one end only. Either learner might be far ahead.", rule="one end"),
            Mistake("Zero need not be inside: a real difference can be negligible.", rule="both"),
        ],
        returns="True or False",
        hints=[
            "The original is happiest when there are hardly any data. Why?",
            "Every value in the interval must lie between −margin and +margin.",
        ],
    ),
}
