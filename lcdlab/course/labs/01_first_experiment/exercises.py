"""The checks of lab 1: one holdout, many holdouts, and their intervals."""

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from lcdlab.course.diagnosis.values import numbers
from lcdlab.course.labs.attempts import (
    ACCURACY,
    TRAINING_ERROR,
    Attempt,
    as_table,
    lab_step,
    match,
    match_errors,
    require,
)
from lcdlab.course.labs.folds import require_follows_seed
from lcdlab.course.labs.pictures import Picture
from lcdlab.course.labs.samples import population_of, require_fresh
from lcdlab.course.labs.watching import Fit, Watch, Watched
from lcdlab.data import true_error

TREE = DecisionTreeClassifier(random_state=0)


@lab_step(
    "learner, X, y, seed",
    "`train_test_split` returns four things: `X_train, X_test, y_train, y_test`. It has the "
    "options `test_size` and `random_state`.",
    "The error is the share of test rows on which `model.predict` differs from the label. End "
    "with `return model, error`.",
)
def holdout(attempt: Attempt) -> str:
    population, n = population_of("pen_digits"), 240
    X, y = population.sample(n, rng=1)

    def run(seed: int) -> tuple[Watch, Fit, float]:
        watch = Watch(TREE, X, y)
        answer = attempt(watch.learner, X, y, seed)
        is_pair = isinstance(answer, tuple | list) and len(answer) == 2
        require(is_pair, "Return two things: `return model, error`.")
        model, error = answer
        require(not isinstance(error, Watched), "Return the model first, and then its error.")
        require(
            watch.fits and isinstance(model, Watched) and model.latest,
            "The first thing that you return must be the model that you fitted.",
        )
        require(np.ndim(error) == 0 and numbers(error) is not None, "The error must be one number.")
        return watch, model.latest, error

    watch, fit, error = run(0)
    truth, test = true_error(fit.model, population), np.setdiff1d(np.arange(n), fit.train)
    seen = f"Your estimate is {error:.1%}, and that model's true error is {truth:.1%}."
    require(len(test) or len(watch.fits) == 1, "Return the model that you tested. Do not refit it.")
    require(len(test), "The model is fitted on every row. Keep the test rows out of `fit`.", seen)
    require(
        abs(len(test) / n - 1 / 3) < 0.015,
        "The test set should be a third of the rows, and the training set two thirds.",
        f"Of {n} rows, you train on {len(fit.train)}.",
    )
    right = watch.loss(fit, test)
    wrong = {
        ACCURACY: 1 - right,
        f"{TRAINING_ERROR} {seen}": watch.loss(fit, fit.train),
        f"You score the model on every row, training rows included. {seen}": watch.loss(fit),
        "You count the mistakes. Divide by the number of test rows.": right * len(test),
        "You divide by the number of all the rows, not of the test rows.": right * len(test) / n,
    }
    match(error, right, "the error", wrong, "Count the test rows where answer and label differ.")
    require_follows_seed(lambda seed: np.setdiff1d(np.arange(n), run(seed)[1].train))
    return f"No test row was used in training. It was tried on a fresh sample. {seen}"


@lab_step(
    "learner, population, n, n_trials",
    "Loop with `for trial in range(n_trials)`, and use `trial` as the seed.",
    'Add `{"estimate": ..., "truth": ...}` to a list in each trial. After the loop, return '
    "`pd.DataFrame` of that list.",
)
def repeat_holdout(attempt: Attempt) -> str:
    population, n, n_trials = population_of("pen_digits"), 150, 12
    watch = Watch(TREE, population.X, population.y)
    answer = attempt(watch.learner, population, n, n_trials)
    table = as_table(answer, ["estimate", "truth"], n_trials, "trial")
    fits = watch.fits
    require(
        len(fits) == n_trials,
        "Each trial should fit one model. Call `holdout` once, and use the model that it returns "
        "for the truth.",
        f"In {n_trials} trials, you fit {len(fits)}.",
    )
    tests = [fit.held_out(fewer_than=len(population)) for fit in fits]
    require_fresh([np.union1d(fit.train, t) for fit, t in zip(fits, tests, strict=True)], n)
    estimates = np.array([watch.loss(fit, test) for fit, test in zip(fits, tests, strict=True)])
    truths = np.array([watch.loss(fit) for fit in fits])
    match_errors(
        table,
        {"estimate": estimates, "truth": truths},
        estimate="the error that `holdout` returns",
        truth="the model's error on the whole `population`, and not on its sample",
    )
    return (
        f"Each of {n_trials} trials had a fresh sample. Your estimates average "
        f"{estimates.mean():.1%}, and their true errors {truths.mean():.1%}."
    )


def _results() -> pd.DataFrame:
    """With intervals for 50 examples, some of these miss on each side."""
    estimates = [0.24, 0.36, 0.12, 0.5, 0.3, 0.18, 0]
    return pd.DataFrame(
        {"estimate": estimates, "truth": [0.271, 0.293, 0.257, 0.313, 0.331, 0.23, 0.04]}
    )


@lab_step(
    "results, n_test",
    'Work on whole columns. With `e = results["estimate"]`, `np.sqrt(e * (1 - e) / n_test)` is '
    "every row's standard error.",
    "To join two comparisons of columns, write `(a <= b) & (b <= c)`.",
)
def add_intervals(attempt: Attempt) -> str:
    for n in (50, 120):
        e, truth = _results().to_numpy().T
        columns = ["estimate", "truth", "low", "high", "covered"]
        table = as_table(attempt(_results(), n), columns, len(e), "trial")
        stderr = np.sqrt(e * (1 - e) / n)
        half_widths = {
            "You leave out the square root.": 1.96 * stderr**2,
            "You leave out the 1.96, which gives a 68% interval.": stderr,
            "You use 1.645, which gives a 90% interval. Use 1.96.": 1.645 * stderr,
            "You use 2. Use 1.96.": 2 * stderr,
            "The 1.96 belongs outside the square root.": 1.4 * stderr,
            "`n_test` belongs inside the square root.": 1.96 * stderr / np.sqrt(n),
            "You do not divide by `n_test`.": 1.96 * stderr * np.sqrt(n),
            "You divide by the number of trials. Use `n_test`.": 1.96
            * stderr
            * np.sqrt(n / len(e)),
            "You divide by 100. Use `n_test`.": 1.96 * stderr * np.sqrt(n / 100),
            "You use the truth, which a researcher never has. Use the estimate.": (
                1.96 * np.sqrt(truth * (1 - truth) / n)
            ),
            "`low` and `high` are swapped.": -1.96 * stderr,
        }
        centre, half = (table["high"] + table["low"]) / 2, (table["high"] - table["low"]) / 2
        require(not centre.isna().any(), "An estimate of 0 gives you `nan`. Its ends should be 0.")
        match(centre, e, "the middle of each interval", {}, "Centre each interval on its estimate.")
        otherwise = "Use the formula above, with each row's own estimate."
        match(half, 1.96 * stderr, "half of each interval's width", half_widths, otherwise)
        above, below = truth >= e - 1.96 * stderr, truth <= e + 1.96 * stderr
        wrong = {
            "`covered` looks only at the low end. Test both.": above,
            "`covered` looks only at the high end. Test both.": below,
            "`covered` is always True. Both ends must hold, so join the tests with `&`. And it "
            "is the truth that must lie between them: the estimate always does.": above | below,
            "`covered` is True for the misses. Turn it round.": ~(above & below),
        }
        otherwise = "`covered` should be True where low ≤ truth ≤ high, row by row."
        match(table["covered"], above & below, "`covered`", wrong, otherwise)
    return "The intervals are right, and you find the misses on both sides."


@lab_step(
    "table, ax",
    "`np.arange(len(table))` gives each trial a place along the bottom.",
    "`ax.vlines` takes those places, and the columns `low` and `high`.",
)
def draw_intervals(attempt: Attempt) -> str:
    table = _results().head(6)
    half = 1.96 * np.sqrt(table["estimate"] * (1 - table["estimate"]) / 50)
    table["low"], table["high"] = table["estimate"] - half, table["estimate"] + half
    table["covered"] = table["truth"].between(table["low"], table["high"])
    picture = Picture(attempt, table)
    require(
        picture.shows(table["low"]) and picture.shows(table["high"]),
        "Not every interval is drawn from its `low` to its `high`. Draw all the rows. If you use "
        "`errorbar`, it takes distances from the estimate, and not the ends.",
    )
    require(picture.shows(table["truth"]), "Draw each row's own `truth`, as a point.")
    picture.require_dots(table["truth"], "the truths")
    picture.require_side_by_side(table, "low", "high", "truth")
    picture.require_labels()
    return "Your picture has every interval, every truth and both labels."
