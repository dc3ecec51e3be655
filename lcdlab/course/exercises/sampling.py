"""Lessons 0 to 2: error rates, and how much they vary."""

import math

import numpy as np
from scipy import stats

from lcdlab.course.diagnosis import Case, Exercise, Mistake
from lcdlab.course.exercises.margins import DDOF


def error_rate(
    predicted: np.ndarray, actual: np.ndarray, *, correct: bool = False, count: bool = False
) -> float:
    marks = (predicted == actual) if correct else (predicted != actual)
    return marks.sum() if count else marks.mean()


def _labels(rng: np.random.Generator) -> Case:
    actual = rng.integers(2, size=rng.integers(8, 13))
    return np.where(rng.permutation(len(actual)) < 3, 1 - actual, actual), actual


def error_sd(p: float, n: int, *, power: float = 0.5, divide: int = 1, fewer: int = 0) -> float:
    return (p * (1 - p) / (n - fewer) ** divide) ** power


def _error_and_size(rng: np.random.Generator) -> Case:
    return round(rng.uniform(0.05, 0.4), 2), int(rng.integers(3, 20)) * 10


def chance_of_at_most(r: int, n: int, p: float, *, which: str = "at most") -> float:
    errors = stats.binom(n, p)
    return {
        "at most": errors.cdf(r),
        "exactly": errors.pmf(r),
        "fewer": errors.cdf(r - 1),
        "more": errors.sf(r),
    }[which]


def _lucky_count(rng: np.random.Generator) -> Case:
    p, n = _error_and_size(rng)
    return max(1, int(0.8 * n * p)), n, p


def honest_error(
    guesses: np.ndarray, y: np.ndarray, n_train: int, *, rows: str = "test", correct: bool = False
) -> float:
    start, stop = {
        "test": (n_train, None),
        "all": (0, None),
        "train": (0, n_train),
        "late": (n_train + 1, None),
    }[rows]
    return error_rate(guesses[start:stop], y[start:stop], correct=correct)


def _memorised(rng: np.random.Generator) -> Case:
    y, n_train = rng.integers(2, size=16), int(rng.integers(6, 11))
    guesses = y.copy()
    guesses[[1, *(n_train + rng.permutation(16 - n_train)[:2])]] ^= 1
    return guesses, y, n_train


def standard_error(values: np.ndarray, *, ddof: int = 1, power: float = 0.5) -> float:
    return values.std(ddof=ddof) / len(values) ** power


def _scores(rng: np.random.Generator) -> Case:
    return (rng.normal(0.2, 0.04, rng.integers(5, 11)).round(2),)


def examples_needed(
    sigma: float, target: float, *, power: int = 2, up: bool = True, of_sigma: int = 1
) -> float:
    n = (sigma**of_sigma / target) ** power
    return math.ceil(n) if up else math.floor(n)


def _spread_and_target(rng: np.random.Generator) -> Case:
    return round(rng.uniform(0.2, 0.5), 3), float(rng.choice([0.013, 0.017, 0.023, 0.031]))


def chance_mean_exceeds(
    limit: float, mu: float, sigma: float, n: int, *, power: float = 0.5, side: str = "above"
) -> float:
    above = stats.norm.sf(limit, mu, sigma / n**power)
    return {"above": above, "below": 1 - above, "both": 2 * above}[side]


def _limit_on_a_mean(rng: np.random.Generator) -> Case:
    mu, sigma, n = int(rng.integers(10, 30)), int(rng.integers(8, 15)), int(rng.integers(40, 120))
    return mu + int(rng.integers(1, 3)), mu, sigma, n


ACCURACY = Mistake("That is the accuracy. The error counts the labels that differ.", correct=True)

EXERCISES = {
    "error_rate": Exercise(
        formula=error_rate,
        draw=_labels,
        mistakes=[
            ACCURACY,
            Mistake("That is a count. Divide it by the number of examples.", count=True),
        ],
        hints=[
            "`predicted != actual` is an array that is True at each mistake.",
            "True counts as 1 and False as 0, so the mean of that array is a share.",
        ],
    ),
    "error_sd": Exercise(
        formula=error_sd,
        draw=_error_and_size,
        mistakes=[
            Mistake("That is the variance. Take its square root.", power=1),
            Mistake("That is the spread of one example's outcome: n is missing.", divide=0),
            Mistake("That is the spread of the count of errors, not of their rate.", divide=-1),
            Mistake("The division by n belongs inside the square root.", divide=2),
            Mistake("Here p is known, not estimated, so divide by n and not n − 1.", fewer=1),
        ],
        hints=[
            "The count of errors has variance n p (1 − p), and the rate is that count over n.",
            "Dividing a quantity by n divides its variance by n². Then take the square root.",
        ],
    ),
    "chance_of_at_most": Exercise(
        formula=chance_of_at_most,
        draw=_lucky_count,
        mistakes=[
            Mistake("That is the chance of exactly r errors. Add up 0 to r.", which="exactly"),
            Mistake("You left out r itself: `range(r)` stops at r − 1.", which="fewer"),
            Mistake("That is the other tail, the chance of more than r errors.", which="more"),
        ],
        hints=[
            "The number of errors is binomial. Add the chances of 0, 1, ..., r errors.",
            "`stats.binom.pmf` gives each term, and `stats.binom.cdf` the whole sum.",
        ],
    ),
    "honest_error": Exercise(
        formula=honest_error,
        draw=_memorised,
        mistakes=[
            Mistake("The flaw is still there: training rows are being scored too.", rows="all"),
            Mistake("That is the training error. Score the other rows.", rows="train"),
            Mistake("You skip a test row. Counting from 0, row n_train is the first.", rows="late"),
            ACCURACY,
        ],
        hints=[
            "Which of these rows has the model already seen, together with their labels?",
            "`y[n_train:]` holds the labels that played no part in training.",
        ],
    ),
    "standard_error": Exercise(
        formula=standard_error,
        draw=_scores,
        mistakes=[
            DDOF,
            Mistake("That is the spread of single values. Divide it by √n.", power=0),
            Mistake("You divide by n. It is the variance that falls as 1/n; use √n.", power=1),
        ],
        hints=[
            "First estimate the standard deviation of one value, then scale it to the mean's.",
            "You need `np.std(values, ddof=1)` and `np.sqrt(len(values))`.",
        ],
    ),
    "examples_needed": Exercise(
        formula=examples_needed,
        draw=_spread_and_target,
        mistakes=[
            Mistake("That is √n. Halving a standard error takes four times the data.", power=1),
            Mistake("You rounded down, which just misses the target. Round up.", up=False),
            Mistake("sigma is a standard deviation, and you squared it twice.", of_sigma=2),
        ],
        returns="one whole number",
        hints=[
            "Solve sigma / √n = target for n.",
            "There are no fractions of an example: `np.ceil` rounds up.",
        ],
    ),
    "chance_mean_exceeds": Exercise(
        formula=chance_mean_exceeds,
        draw=_limit_on_a_mean,
        mistakes=[
            Mistake("The flaw is still there: sigma is one value's spread, not a mean's.", power=0),
            Mistake("The mean's standard deviation is sigma / √n, not sigma / n.", power=1),
            Mistake("That is the chance of staying below the limit.", side="below"),
            Mistake("You count both tails, but only the upper one exceeds the limit.", side="both"),
        ],
        hints=[
            "The original never uses n. Should the size of a batch matter?",
            "The `scale` of `stats.norm` must be the standard deviation of the mean.",
        ],
    ),
}
