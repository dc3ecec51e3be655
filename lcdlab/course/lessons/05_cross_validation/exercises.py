"""The exercises of lesson 5: cross-validation."""

import numpy as np

from lcdlab.course.diagnosis.calling import Case
from lcdlab.course.diagnosis.exercise import exercise
from lcdlab.course.diagnosis.kinds import COUNT, INTERVAL, SHARE
from lcdlab.course.diagnosis.mistakes import Mistake, Step
from lcdlab.course.exercises import inputs, steps
from lcdlab.course.exercises.steps import Interval


def _outcomes_in_folds(rng: np.random.Generator) -> Case:
    n = int(rng.choice([13, 14, 17, 19]))
    return rng.permutation(n) < rng.integers(4, 7), rng.permutation(n) % rng.integers(3, 6)


@exercise(
    draw=_outcomes_in_folds,
    returns=SHARE.called("one error for each fold, in a list or an array"),
    hints=[
        "`fold == i` marks the examples of fold i, and there are `fold.max() + 1` folds.",
        "`wrong[fold == i]` keeps those examples. Take its mean, for each i in turn.",
    ],
)
def errors_by_fold(step: Step, wrong: np.ndarray, fold: np.ndarray) -> np.ndarray:
    k, n = fold.max() + 1, len(fold)
    marks = step(wrong, {"Those are accuracies. `wrong` is already True at each mistake.": ~wrong})
    numbered = "The folds are numbered from 0 to `fold.max()`, so there are `fold.max() + 1`."
    numbers = step(
        range(k),
        {
            f"You leave out the last fold. {numbered}": range(k - 1),
            f"You leave out fold 0. {numbered}": range(1, k),
            f"You count the folds from 1. {numbered}": range(1, k + 1),
            f"You go one fold too far. {numbered}": range(k + 1),
            f"You always look at 10 folds. {numbered}": range(10),
            f"You always look at 5 folds. {numbered}": range(5),
            f"You loop as many times as there are examples. {numbered}": range(n),
            "You loop over `fold` itself, which has an entry for each example. Loop over the "
            "fold numbers, once each.": fold,
            "Your folds are in the order in which they first appear. Put fold 0 first.": (
                list(dict.fromkeys(fold))
            ),
            "Your folds are in the reverse order. Put fold 0 first.": range(k)[::-1],
        },
    )
    inside = np.equal.outer(numbers, fold)
    rows = step(
        inside,
        {
            "You score the rows outside each fold, which are its training rows. Score the rows "
            "in it.": ~inside,
            "You cut the examples into blocks, in the order given. `fold` says which fold each "
            "example is in.": lambda: np.equal.outer(numbers, np.sort(np.arange(n) % k)),
            "Each fold's error includes the folds before it. Start the counts again from 0 for "
            "each fold.": np.greater_equal.outer(numbers, fold),
        },
    )
    counts, own_size = (rows & marks).sum(axis=1), "Divide each count by the size of its own fold."
    errors = step(
        counts / rows.sum(axis=1),
        {
            f"Those are counts of mistakes. {own_size}": counts,
            f"You divide by the number of all the examples. {own_size}": counts / n,
            f"You divide by the number of folds. {own_size}": counts / k,
            f"You divide by n / k, but the folds differ in size. {own_size}": counts / (n / k),
            f"You divide by n // k, but the folds differ in size. {own_size}": counts / (n // k),
            f"You divide by the number of all the mistakes. {own_size}": counts / counts.sum(),
        },
    )
    each = "Return the error of each fold."
    mistaken = {
        f"You average the folds into one number. {each}": errors.mean(),
        f"That is the error on all the examples together. {each}": marks.mean(),
        "You return only the first fold's error. Collect the errors in a list, and return it "
        "after the loop.": errors[0],
        "You return only the last fold's error. Collect the errors in a list.": errors[-1],
        "Your list holds only the first fold. Move `return` out of the loop.": errors[:1],
        "Your list holds only the last fold. Make the list before the loop, and add to it inside "
        "the loop.": errors[-1:],
        "You sort the errors. Keep them in the order of the folds.": np.sort(errors),
    }
    return step(errors, mistaken)


def _settings_by_folds(rng: np.random.Generator) -> Case:
    errors = rng.normal(0.2, 0.04, (rng.integers(3, 5), 5)).round(3)
    first, second = np.sort(errors.mean(axis=1))[:2]
    return (errors,) if second - first > 1e-6 else _settings_by_folds(rng)


@exercise(
    draw=_settings_by_folds,
    returns=COUNT.called("one row number"),
    hints=[
        "First work out the cross-validation error of each row, which is its mean.",
        "`mean(axis=1)` gives a number for each row, and `argmin` the place of the lowest.",
    ],
)
def best_setting(step: Step, errors: np.ndarray) -> int:
    rule = "Judge each row by its mean over all the folds."
    scores = step(
        errors.mean(axis=1),
        {
            "You average down the columns, which compares folds. `axis=1` averages along each "
            "row.": errors.mean(axis=0),
            Mistake("best_fold", f"You judge each setting by its best fold. {rule}"): errors.min(
                axis=1
            ),
            f"You judge each setting by its worst fold. {rule}": errors.max(axis=1),
            f"You judge each setting by its median. {rule}": np.median(errors, axis=1),
            f"You judge each setting by how much its folds vary. {rule}": errors.std(axis=1),
            f"You look only at the first fold. {rule}": errors[:, 0],
            f"You look only at the last fold. {rule}": errors[:, -1],
            f"You search all the cells of the table as one long list. {rule}": errors.ravel(),
            "You never consider the last row. `range(n)` already stops at n − 1.": (
                errors.mean(axis=1)[:-1]
            ),
        },
    )
    highest = "You pick the highest. These are errors, so the best is the lowest."
    best = step(scores.argmin(), {highest: scores.argmax()})
    wrong = {
        "You return the error itself. Return the number of its row: `argmin` gives the place of "
        "the lowest value, and `min` the value.": scores[best],
        "You count the rows from 1. Python counts them from 0.": best + 1,
        "You return the row's errors. Return the number of the row.": lambda: errors[best],
        "You return a score for every row. Return the number of the row with the lowest.": scores,
        "You find the best setting on each fold. Average over the folds first.": (
            errors.argmin(axis=0)
        ),
        "You find the best fold of each setting. Average over the folds first.": (
            errors.argmin(axis=1)
        ),
        f"You pick the setting that wins the most folds. {rule}": (
            np.bincount(errors.argmin(axis=0)).argmax()
        ),
    }
    return step(best, wrong)


@exercise(
    draw=lambda rng: (
        inputs.fold_errors(rng)[0],
        100 * int(rng.integers(3, 9)),
        inputs.confidence(rng),
    ),
    returns=INTERVAL,
    hints=[
        "How many numbers went into this mean and this standard deviation?",
        "Use k = `len(errors)` in both places. You do not need n: larger folds already make "
        "the standard deviation smaller.",
    ],
)
def cv_interval(step: Step, errors: np.ndarray, n: int, confidence: float) -> Interval:
    k, variance, e = len(errors), steps.sample_variance(step, errors), errors.mean()
    wrong = {
        steps.EXAMPLES_IN_STDERR: np.sqrt(variance / n),
        "Your standard error uses the size of a fold, n / k. The mean is over k errors, so divide "
        "by √k.": np.sqrt(variance * k / n),
        "You use the formula for one test set, √(e (1 − e) / n). Here, estimate the standard "
        "error from the k fold errors.": np.sqrt(e * (1 - e) / n),
    }
    stderr = steps.stderr_of_mean(step, variance, k, wrong)
    df = steps.degrees_of_freedom(step, k, {steps.EXAMPLES_IN_DF: n - 1})
    t = steps.two_sided_multiplier(step, confidence, df)
    return steps.ends(step, steps.mean(step, errors), t, stderr)
