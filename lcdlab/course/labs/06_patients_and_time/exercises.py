"""The checks of lab 6: folds of whole groups, folds in time order, and what shuffling hides."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from lcdlab.course.labs.attempts import (
    Attempt,
    as_table,
    lab_step,
    match_errors,
    require,
)
from lcdlab.course.labs.folds import (
    as_pairs,
    require_cross_validation,
    require_each_tested_once,
    require_right_way_round,
)
from lcdlab.course.labs.pictures import Picture
from lcdlab.course.labs.samples import population_of
from lcdlab.course.labs.watching import Fit, Watch
from lcdlab.results.splits.design import Split


def _keys(n_different: int, gaps: list[int]) -> np.ndarray:
    """People or days, each on one to five rows, in no order and with numbers left out."""
    rng = np.random.default_rng(n_different)
    different = 100 + rng.choice(gaps, n_different).cumsum()
    return rng.permutation(np.repeat(different, rng.integers(1, 6, n_different)))


@lab_step(
    "groups, k",
    "Cut the people, not the rows: `np.array_split(np.unique(groups), k)`.",
    "`np.isin(groups, people)` is True at those people's rows, and `np.flatnonzero` turns that "
    "into positions.",
)
def group_folds(attempt: Attempt) -> str:
    for n_people, k in [(60, 5), (43, 4), (49, 8)]:
        groups = _keys(n_people, [1, 2, 7])
        pairs = as_pairs(attempt(groups, k), len(groups), k)
        require_right_way_round(pairs, len(groups))
        tested = np.concatenate([np.unique(groups[test]) for _, test in pairs])
        require(
            len(tested) == len(set(tested)),
            "Some people are in more than one fold, so a model could recognise them. Divide up "
            "the different people, `np.unique(groups)`, and then find their rows.",
        )
        require_cross_validation(pairs, len(groups))
        people = [len(set(groups[test])) for _, test in pairs]
        require(
            max(people) <= 2 * min(people),
            "The folds should have about the same number of people.",
            f"Yours have {people}.",
        )
    return "Each row is tested once, by a model that has seen no row of that person."


@lab_step(
    "learner, draw, careful_folds, n_trials",
    "`1 - cross_val_score(learner, X, y, cv=...).mean()` is one error. Use it with two `cv`s.",
    "The shuffled folds are `KFold(5, shuffle=True, random_state=trial)`.",
)
def split_trials(attempt: Attempt) -> str:
    population, n, n_trials = population_of("telescope"), 100, 3
    watch = Watch(DecisionTreeClassifier(random_state=0), population.X, population.y)
    keys, drawn = np.random.default_rng(0).integers(20, size=n) ** 2, []

    def draw(seed: int) -> tuple[Any, ...]:
        X, y = population.sample(n + 400, rng=seed)
        drawn.append(watch.positions(X))
        return X[:n], y[:n], keys.copy(), X[n:], y[n:]

    def careful_folds(keys: np.ndarray, k: int) -> list[Split]:
        fold = np.unique(keys, return_inverse=True)[1] % k
        return [(np.flatnonzero(fold != i), np.flatnonzero(fold == i)) for i in range(k)]

    answer = attempt(watch.learner, draw, careful_folds, n_trials)
    table = as_table(answer, ["shuffled", "careful", "truth"], n_trials, "trial")
    require(len(drawn) == n_trials, "Call the `draw` that you are given, once in each trial.")
    require(len({tuple(rows) for rows in drawn}) == n_trials, "Give `draw` a new seed each time.")
    folds = careful_folds(keys, 5)
    right = pd.DataFrame([_three_errors(watch, rows[:n], rows[n:], folds) for rows in drawn])
    match_errors(
        table,
        right.to_dict("list"),
        shuffled="the mean error on its five test folds",
        careful="the plain mean of the errors on its five test folds",
        truth="the error on `X_new` of the model that is fitted on all of `X`",
    )
    return "Each trial has a fresh study, and its three errors are right."


def _three_errors(
    watch: Watch, sample: np.ndarray, new: np.ndarray, folds: list[Split]
) -> dict[str, float]:
    """One trial's errors, from the models that the student's function fitted in it."""
    fits = {frozenset(fit.train): fit for fit in watch.fits if set(fit.train) <= set(sample)}
    require(
        frozenset(sample) in fits,
        "For the truth, fit the learner on all of `X` and `y`, and no more.",
    )
    final, careful = fits.pop(frozenset(sample)), [frozenset(sample[t]) for t, _ in folds]
    require(
        all(train in fits for train in careful),
        "`careful` must use the folds from `careful_folds(keys, 5)`, with the `careful_folds` "
        "that you are given.",
    )

    def mean_error(models: list[Fit]) -> float:
        return float(np.mean([watch.loss(f, np.setdiff1d(sample, f.train)) for f in models]))

    errors = {"careful": mean_error([fits.pop(train) for train in careful])}
    require(len(fits) == 5, f"`shuffled` needs 5 folds of its own. You use {len(fits)}.")
    tests = [np.flatnonzero(~np.isin(sample, fit.train)) for fit in fits.values()]
    require_each_tested_once(tests, len(sample))
    # Unshuffled folds, stratified or not, take the rows of each class in order.
    labels = watch.y[sample]
    fold_of = np.zeros(len(sample))
    for number, test in enumerate(tests):
        fold_of[test] = number
    require(
        any(np.any(np.diff(fold_of[labels == label]) < 0) for label in set(labels)),
        "Your folds for `shuffled` are not shuffled. A plain `cv=5` keeps the rows in order, so "
        "use `KFold` with `shuffle=True`.",
    )
    return {"shuffled": mean_error(list(fits.values())), **errors, "truth": watch.loss(final, new)}


@lab_step(
    "days, k",
    "`np.unique(days)` is the different days, sorted. `np.array_split` cuts them into blocks.",
    "Each block but the first is a test set. Its training rows are those with `days < block[0]`.",
)
def forward_folds(attempt: Attempt) -> str:
    for n_days, k in [(24, 5), (30, 3)]:
        days = _keys(n_days, [1, 1, 3])
        pairs = as_pairs(attempt(days, k), len(days), k)
        for train, test in pairs:
            last, first = days[train].max(), days[test].min()
            seen = f"One pair trains up to day {last}, and tests from day {first}."
            require(
                days[train].min() <= days[test].max(),
                "You train on later days and test on earlier ones. The order is `(train, test)`.",
            )
            require(
                last <= first,
                "You train on the future. The rows are not in order, so choose them by their "
                "day, and train only on the days before the test block.",
                seen,
            )
            require(last < first, "A day is on both sides of a pair. Cut the days, not the rows.")
            require(
                len(train) == np.sum(days < first),
                "Train on all the rows from before the test block, and not just some of them.",
                seen,
            )
        trains, tests = ([set(days[rows]) for rows in side] for side in zip(*pairs, strict=True))
        blocks = [trains[0], *tests]
        require(
            sum(map(len, blocks)) <= n_days,
            "Some days are tested more than once. Each pair tests one block, the next in order.",
        )
        require(
            len(pairs[0][0]) + sum(len(test) for _, test in pairs) == len(days),
            "Some rows after the first block are never tested. The days that are left over by "
            "the division need a block too, and so does every row of a day.",
        )
        sizes = [len(block) for block in blocks]
        require(
            np.ptp(sizes) <= n_days % (k + 1),
            "The blocks should have about the same number of different days.",
            f"Yours have {sizes}.",
        )
    return "Each model is tested on the block of days that follows all of its training days."


@lab_step(
    "results, ax",
    '`ax.plot(results["truth"], results["shuffled"], "x", label=...)` draws one set of points.',
    "For the line, plot the truth against itself.",
)
def draw_against_truth(attempt: Attempt) -> str:
    values = np.random.default_rng(0).normal([0.3, 0.44, 0.45], 0.02, (7, 3))
    results = pd.DataFrame(values, columns=["shuffled", "careful", "truth"])
    estimates = {name: results[name] for name in ("shuffled", "careful")}
    picture = Picture(attempt, results)
    for name, column in estimates.items():
        require(picture.shows(column), f"Draw a point for every trial's `{name}`.")
        require(
            picture.shows(column, results["truth"]),
            f"Put each trial's `truth` on the x axis, and its `{name}` on the y axis.",
        )
        picture.require_dots(column, "the trials")
    require(picture.has_diagonal(), "Add the line on which an estimate equals the truth.")
    picture.require_legend(estimates)
    picture.require_labels()
    return "Your picture has both sets of points, the line, a legend and both labels."
