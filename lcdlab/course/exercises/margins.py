"""The step that all the intervals share, and the usual ways of getting it wrong."""

import numpy as np
from scipy import stats

from lcdlab.course.diagnosis import Mistake

AN_INTERVAL = "two numbers, (low, high)"


def interval(
    centre: float,
    stderr: float,
    confidence: float,
    df: float = np.inf,
    *,
    tails: int = 2,
    normal: bool = False,
    always_95: bool = False,
) -> tuple[float, float]:
    area = (0.05 if always_95 else 1 - confidence) / tails
    margin = stats.t.isf(area, np.inf if normal else df) * stderr
    return centre - margin, centre + margin


def draw_confidence(rng: np.random.Generator) -> float:
    return float(rng.choice([0.8, 0.9, 0.95, 0.99]))


def draw_fold_errors(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Two learners' errors on the same few folds, some of which are harder for both."""
    difficulty = rng.normal(0.2, 0.04, rng.integers(5, 11))
    a, b = (rng.normal(difficulty + handicap, 0.02) for handicap in (0.01, 0))
    return a.round(2), b.round(2)


ONE_TAIL = Mistake(
    "You put the whole of 1 − confidence in one tail. A two-sided interval has half in each: "
    "at 95% it needs the 0.975 quantile.",
    tails=1,
)
ALWAYS_95 = Mistake(
    "Your interval is at 95% whatever `confidence` says. Compute the quantile from it.",
    always_95=True,
)
Z_FOR_T = Mistake(
    "You used z where t is needed. The spread is estimated from a few values, so the quantile "
    "must come from `stats.t`.",
    normal=True,
)
DDOF = Mistake(
    "Your variance divides by the number of values, as NumPy does unless told otherwise. "
    "An estimate from a sample divides by one less: pass `ddof=1`.",
    ddof=0,
)
NO_ROOT_K = Mistake(
    "The division by √k is missing, so this is the spread of single values and not of their mean.",
    power=0,
)
K_FOR_ROOT_K = Mistake("You divide the standard deviation by k. It should be √k.", power=1)
DF_IS_K = Mistake("The degrees of freedom are k − 1, not k: the mean has used one up.", lost=0)
T_MISTAKES = (Z_FOR_T, DDOF, NO_ROOT_K, K_FOR_ROOT_K, ONE_TAIL, ALWAYS_95)
