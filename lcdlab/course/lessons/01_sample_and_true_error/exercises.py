"""The exercises of lesson 1: sample error and true error."""

import numpy as np
from scipy import stats

from lcdlab.course.diagnosis.calling import Case
from lcdlab.course.diagnosis.exercise import exercise
from lcdlab.course.diagnosis.kinds import POSITIVE, SHARE
from lcdlab.course.diagnosis.mistakes import Mistake, Step
from lcdlab.course.exercises import steps


def _error_and_size(rng: np.random.Generator) -> Case:
    return round(rng.uniform(0.05, 0.4), 2), int(rng.integers(3, 20)) * 10


@exercise(
    draw=_error_and_size,
    returns=POSITIVE,
    hints=[
        "The number of mistakes has variance n p (1 − p). The sample error is that number "
        "divided by n.",
        "Dividing a quantity by n divides its variance by n². Then take the square root.",
    ],
)
def error_sd(step: Step, p: float, n: int) -> float:
    variance = steps.rate_variance(step, p, n, "p")
    wrong = {
        "Only part of the formula is under the square root. All of p (1 − p) / n belongs there.": (
            p * np.sqrt((1 - p) / n)
        ),
        "That is the margin of a 95% interval, 1.96 standard deviations. Return one standard "
        "deviation.": steps.quantile(0.975) * np.sqrt(variance),
        "That is the expected number of mistakes. Return the standard deviation of their rate.": (
            n * p
        ),
    }
    return steps.root(step, variance, wrong)


def _lucky_count(rng: np.random.Generator) -> Case:
    p, n = _error_and_size(rng)
    return max(2, int(0.8 * n * p)), n, p


@exercise(
    draw=_lucky_count,
    returns=SHARE,
    hints=[
        "The number of mistakes is binomial. Add the chances of 0, 1, ..., r mistakes.",
        "`stats.binom.pmf` gives each of those chances, and `stats.binom.cdf` their sum.",
    ],
)
def chance_of_at_most(step: Step, r: int, n: int, p: float) -> float:
    chance = step(
        p, {"You use 1 − p, which counts right answers. The chance of a mistake is p.": 1 - p}
    )
    most = step(
        r,
        {
            Mistake(
                "without_r",
                "You leave out r itself. 'At most r' includes r, and `range(r)` stops at r − 1.",
                on_paper="You leave out r itself. “At most r” includes r.",
            ): r - 1,
            "You go up to r + 1. `cdf(r, ...)` already includes r.": r + 1,
            "You give the rate r / n to the binomial distribution, which needs the count r. Your "
            "answer is the chance of no mistakes at all.": 0,
        },
    )
    counts, sd = np.arange(most + 1), np.sqrt(n * chance * (1 - chance))
    terms = stats.binom.pmf(counts, n, chance)
    exact = "This exercise asks for the exact chance, from `stats.binom`."
    wrong = {
        Mistake(
            "exactly_r",
            "That is the chance of exactly r mistakes. Add up the chances of 0, 1, ..., r.",
        ): terms[-1],
        Mistake("other_tail", "That is the other tail, the chance of more than r mistakes."): 1
        - terms.sum(),
        "That is the chance of r mistakes or more. 'At most r' means r or fewer.": (
            1 - terms[:-1].sum()
        ),
        "That is the chance of any count but r. Add up the chances of 0, 1, ..., r.": 1 - terms[-1],
        "That is the chance of r mistakes in one given order. Use `stats.binom`, and include the "
        "counts below r.": chance**most * (1 - chance) ** (n - most),
        "You leave out the chance of no mistakes at all. Start from 0.": terms[1:].sum(),
        "You return the chance of each count. Add them up.": terms,
        Mistake(
            "no_coefficient",
            "Your terms lack the binomial coefficient, the number of ways to choose which "
            "examples are wrong.",
        ): (chance**counts * (1 - chance) ** (n - counts)).sum(),
        f"That is the normal approximation. {exact}": lambda: stats.norm.cdf(most, n * chance, sd),
        f"That is the normal approximation, with a continuity correction. {exact}": (
            lambda: stats.norm.cdf(most + 0.5, n * chance, sd)
        ),
        f"That is the Poisson approximation. {exact}": lambda: stats.poisson.cdf(most, n * chance),
    }
    return step(terms.sum(), wrong)


def _memorised(rng: np.random.Generator) -> Case:
    y, n_train = rng.integers(2, size=rng.integers(15, 20)), int(rng.integers(6, 11))
    flipped = rng.random(len(y)) < np.where(np.arange(len(y)) < n_train, 0.1, 0.35)
    return np.where(flipped, 1 - y, y), y, n_train


@exercise(
    draw=_memorised,
    returns=SHARE,
    hints=[
        "Which of these rows has the model already seen, together with their labels?",
        "`y[n_train:]` holds the labels that played no part in training.",
    ],
)
def honest_error(step: Step, guesses: np.ndarray, y: np.ndarray, n_train: int) -> float:
    test_rows = "The test rows are those from position `n_train` to the end."
    rows = step(
        slice(n_train, None),
        {
            Mistake(
                "scores_all_rows",
                "The flaw is still there: you score the training rows too. The model has seen "
                "their labels, so they make it look better than it is.",
                on_paper="You score the training rows too. The model has seen their labels, so "
                "they make it look better than it is.",
            ): slice(None),
            Mistake(
                "scores_training_rows",
                f"You score the training rows. {test_rows}",
                on_paper="You score the training rows.",
            ): slice(n_train),
            "You skip the first test row. Counting from 0, it is row `n_train`.": (
                slice(n_train + 1, None)
            ),
            "You include the last training row. Counting from 0, the test starts at `n_train`.": (
                slice(n_train - 1, None)
            ),
            f"You score the last `n_train` rows. {test_rows}": slice(-n_train, None),
            "You leave out the last row. A slice that ends at -1 stops before it, so write "
            "`[n_train:]`.": slice(n_train, -1),
            "You score the single row `n_train`. Add a colon, `[n_train:]`, to go on to the end.": (
                slice(n_train, n_train + 1)
            ),
        },
    )
    divisors = {
        Mistake(
            "over_all_rows",
            "You divide by the number of all the rows. Divide by the number of test rows.",
        ): len(y),
        "You divide by the number of training rows. Divide by the number of test rows.": n_train,
        Mistake(
            "rows_mismatched",
            "You count mistakes in other rows than you divide by. Use the test rows for both.",
        ): (len(y) - n_train),
    }
    return steps.share_wrong(step, guesses[rows], y[rows], divisors)
