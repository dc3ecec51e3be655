"""The checks of lab 5: learning curves, true and estimated, and where two of them cross."""

import numpy as np
import pandas as pd
from sklearn.metrics import mean_absolute_error, mean_squared_error, zero_one_loss
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from lcdlab.course.diagnosis.values import brief
from lcdlab.course.labs.attempts import (
    TRAINING_ERROR,
    Attempt,
    as_numbers,
    lab_step,
    match,
    require,
)
from lcdlab.course.labs.folds import require_each_tested_once, require_follows_seed
from lcdlab.course.labs.pictures import Picture
from lcdlab.course.labs.samples import population_of, require_fresh
from lcdlab.course.labs.watching import Fit, Watch

# The second loss is not in the lab, so only a function that calls `loss` gets it right.
PROBLEMS = [
    ("letters", DecisionTreeClassifier(random_state=0), zero_one_loss),
    ("health", DecisionTreeRegressor(max_depth=3, random_state=0), mean_absolute_error),
]
OWN_LOSS = "Use the `loss` that you are given, so that your function also works for regression."


def _by_size(watch: Watch, sizes: list[int], each: int, what: str) -> list[list[Fit]]:
    found = [len(fit.train) for fit in watch.fits]
    require(
        set(found) == set(sizes),
        "Each model must be fitted on exactly `size` rows, for each of the given `sizes`.",
        f"For the sizes {sizes}, you fit on {brief(sorted(set(found)))} rows.",
    )
    require(
        all(len(set(fit.train)) == len(fit.train) for fit in watch.fits),
        "A training set holds some rows twice. Choose its rows without replacement.",
    )
    require(
        all(found.count(size) == each for size in sizes),
        f"At each size, fit one model for each {what}.",
        f"That makes {each * len(sizes)} fits here, and you make {len(found)}.",
    )
    return [[fit for fit in watch.fits if len(fit.train) == size] for size in sizes]


def _wrong_summaries(losses: np.ndarray) -> dict[str, np.ndarray]:
    """`losses` has a row for each size."""
    means = losses.mean(axis=1)
    return {
        "You give 1 minus the loss. Give the loss itself.": 1 - means,
        "You add the losses. Take their mean.": losses.sum(axis=1),
        "You keep only the last loss at each size. Take the mean.": losses[:, -1],
        "You keep the lowest loss at each size. Take the mean.": losses.min(axis=1),
        "You take the median. Take the mean.": np.median(losses, axis=1),
        "Each mean includes the earlier sizes. Start a new list for each size.": (
            means.cumsum() / np.arange(1, len(means) + 1)
        ),
    }


@lab_step(
    "learner, population, sizes, loss, n_repeats",
    "You need a loop over the repeats inside a loop over the sizes. Use the repeat as the seed.",
    "One true loss is `loss(population.y, model.predict(population.X))`.",
)
def true_curve(attempt: Attempt) -> str:
    sizes = [30, 70, 150, 260]
    for name, learner, loss in PROBLEMS:
        population = population_of(name)
        watch = Watch(learner, population.X, population.y)
        answer = attempt(watch.learner, population, list(sizes), loss, 3)
        curve = as_numbers(answer, (4,), "one mean for each size")
        require(
            np.asarray(answer).dtype.kind != "i",
            "Your array holds only whole numbers, so the means are cut short. Use `np.zeros`.",
        )
        fits = _by_size(watch, sizes, 3, "repeat")
        for size, at_size in zip(sizes, fits, strict=True):
            require_fresh([fit.train for fit in at_size], size)
        losses = np.array([[watch.loss(fit, loss=loss) for fit in row] for row in fits])
        wrong = _wrong_summaries(losses)
        wrong["You score each model on its training rows. Use the whole population."] = np.mean(
            [[watch.loss(fit, fit.train, loss) for fit in row] for row in fits], axis=1
        )
        otherwise = OWN_LOSS if name == "health" else "Find each loss on the whole `population`."
        match(curve, losses.mean(axis=1), f"the {name} data", wrong, otherwise)
    return "Your curves are right for many classes, and for regression."


@lab_step(
    "learner, X, y, sizes, loss, seed",
    "`train[:size]` is the first `size` positions of a training set.",
    "`split` can be looped over only once, so keep `list(...)` of it, or call it for each size.",
)
def estimated_curve(attempt: Attempt) -> str:
    sizes, n = [20, 50, 110], 200
    for name, learner, loss in PROBLEMS:
        X, y = population_of(name).sample(n, rng=1)
        watch = Watch(learner, X, y)
        answer = attempt(watch.learner, X, y, list(sizes), loss, 0)
        curve = as_numbers(answer, (3,), "one mean for each size")
        require(
            not np.isnan(curve[1:]).all() or np.isnan(curve[0]),
            "Only the first size gets any folds. `split` can be looped over only once, so keep "
            "`list(...)` of it.",
        )
        fits = _by_size(watch, sizes, 5, "of the 5 folds")
        for row in fits:
            tests = [fit.held_out() for fit in row]
            require(all(len(test) for test in tests), TRAINING_ERROR)
            require(
                all(len(test) == n / 5 for test in tests),
                "Test each model on one whole fold, and take its training rows from outside that "
                "fold. `X.iloc[:size]` includes test rows: take `train[:size]`.",
                f"A fold has {n // 5} rows here. You test on {brief([len(t) for t in tests])} rows "
                "that the model has not seen.",
            )
            require_each_tested_once(tests, n)
        losses = np.array([[watch.loss(f, f.held_out(), loss) for f in row] for row in fits])
        otherwise = OWN_LOSS if name == "health" else "Average the losses on the five folds."
        match(curve, losses.mean(axis=1), f"the {name} data", _wrong_summaries(losses), otherwise)

    def first_fold(seed: int) -> np.ndarray:
        watch = Watch(learner, X, y)
        attempt(watch.learner, X, y, [20], mean_squared_error, seed)
        return watch.fits[0].held_out()

    require_follows_seed(first_fold)
    return "At each size, every row is tested once, by a model that has not seen it."


@lab_step(
    "sizes, first, second",
    "For a position `i`, `np.all(second[i:] < first[i:])` says whether `second` stays lower.",
    "Try each position in turn, and return the size at the first that passes.",
)
def crossing(attempt: Attempt) -> str:
    sizes, first = [50, 100, 200, 400, 800], np.array([0.5, 0.45, 0.42, 0.41, 0.4])
    # Whether `second` is above or below, at each size.
    cases = [
        ([1, 1, 1, -1, -1], 400, "Return the first size at which `second` is the lower one."),
        ([1, -1, 1, -1, -1], 400, "`second` must stay lower at every larger size."),
        ([1, 1, 1, 1, 1], None, "If `second` is never lower, return `None`."),
        ([1, -1, -1, -1, 1], None, "If `second` is not lower at the largest size, return `None`."),
        ([-1, -1, -1, -1, -1], 50, "If `second` is always lower, the answer is the first size."),
        ([1, 1, 1, 1, -1], 800, "The largest size can be the answer."),
        ([1, 0, -1, -1, -1], 200, "A tie does not count as lower."),
        ([1, -1, 0, -1, -1], 400, "A tie does not count as lower, even after a lower value."),
    ]
    for sides, right, message in cases:
        second = first + 0.02 * np.array(sides)
        given = attempt(list(sizes), first, second, may_be_none=True)
        require(given is None or np.isscalar(given), "Return one size, or `None`.")
        if right in sizes and given == sizes.index(right):
            message = "You return the position. Return the size at that position."
        require(
            given == right,
            message,
            f"With `sizes={sizes}`, `first={brief(first)}` and `second={brief(second)}`, it gives "
            f"`{brief(given)}`. The right answer is `{right}`.",
        )
    return f"Your function is right on all {len(cases)} pairs of curves."


@lab_step(
    "curves, ax",
    "Loop with `for name in curves.columns`, and plot `curves.index` against `curves[name]`.",
    "Give each curve `label=name`, and call `ax.legend()`.",
)
def draw_curves(attempt: Attempt) -> str:
    values = np.random.default_rng(0).uniform(0.2, 0.6, (4, 3))
    curves = pd.DataFrame(values, index=[30, 60, 120, 240], columns=["svm", "forest", "bayes"])
    picture = Picture(attempt, curves)
    for name in curves:
        require(picture.shows(curves[name]), "Draw every column, however many there are.")
        require(picture.shows(curves[name], curves.index), "Put `curves.index` on the x axis.")
    require(picture.ax.get_xscale() == "log", "The axis of the sizes should be logarithmic.")
    picture.require_legend(dict(curves))
    picture.require_labels()
    return "Your picture has every curve, a logarithmic axis, a legend and both labels."
