"""The checks of lab 3: a pipeline, a search, and the search's own error."""

from functools import cache
from itertools import product
from textwrap import shorten
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from lcdlab.course.diagnosis.calling import call
from lcdlab.course.labs.attempts import (
    ACCURACY,
    Attempt,
    as_numbers,
    as_table,
    lab_step,
    match,
    match_errors,
    refuse,
    require,
)
from lcdlab.course.labs.folds import require_each_tested_once, require_follows_seed
from lcdlab.course.labs.pictures import Picture
from lcdlab.course.labs.samples import WithoutRepeats, population_of, require_fresh
from lcdlab.course.labs.watching import Fit, Watch
from lcdlab.data import Population, true_error

SEARCH = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 5, 9]}, cv=3)
IN_A_PIPELINE = "Each step needs its brackets, as in `StandardScaler()`. The classifier comes last."
IN_A_GRID = (
    "Each name in the grid is a step's name, two underscores and a setting. `ks` and `neighbors` "
    "are lists already, so they need no more brackets."
)


@cache
def _population() -> Population:
    digits = population_of("pen_digits")
    noise = np.random.default_rng(0).normal(0, 60, (len(digits), 40))
    return WithoutRepeats(np.hstack([digits.X, noise]), digits.y >= 5)


def _fitted(learner: Any) -> Any:
    require(
        hasattr(learner, "fit") and hasattr(learner, "get_params"),
        "Return the learner itself, and not its steps, its answers or its score.",
    )
    require(not hasattr(learner, "n_features_in_"), "Do not fit it. Return it as it was made.")
    outcome = call(lambda: clone(learner).fit(*_population().sample(90, rng=1)), ())
    advice = IN_A_GRID if hasattr(learner, "cv") else IN_A_PIPELINE
    require(
        not outcome.error,
        f"What you return cannot be fitted. {advice}",
        f"Fitting it raises `{type(outcome.error).__name__}: {shorten(str(outcome.error), 200)}`.",
    )
    return outcome.answer


def _answers(learner: Any) -> bytes:
    """Two learners count as the same if they answer 500 new rows alike."""
    model = _fitted(learner)
    require(hasattr(model, "predict"), "The last step must be the classifier.")
    return model.predict(_population().X[:500]).tobytes()


def _pipeline(k: int, n_neighbors: int, scaler: Any = StandardScaler) -> Any:
    return make_pipeline(scaler(), SelectKBest(k=k), KNeighborsClassifier(n_neighbors))


@lab_step(
    "k, n_neighbors",
    "The three steps are in the script: `StandardScaler`, `SelectKBest`, `KNeighborsClassifier`.",
    "Make each step with its settings, but do not call `fit` or `fit_transform`.",
)
def make_learner(attempt: Attempt) -> str:
    for k, n in [(12, 7), (25, 3)]:
        given, right = _answers(attempt(k, n)), _pipeline(k, n)
        wrong = {
            "The scaler is missing, so wide columns outvote the others.": right[1:],
            "The step that selects columns is missing.": make_pipeline(right[0], right[2]),
            "The scaler and the selection are missing. Return the whole pipeline.": right[2],
            "`k` is for the selection, and `n_neighbors` for the vote.": _pipeline(n, k),
            "You always keep 30 columns. Use `k`.": _pipeline(30, n),
            "You keep the default of 10 columns. Pass `k=k`.": _pipeline(10, n),
            "You always ask 5 neighbours. Use `n_neighbors`.": _pipeline(k, 5),
            "You use the script's settings. Use `k` and `n_neighbors`.": _pipeline(30, 5),
            "You ask `k` neighbours. Use `n_neighbors`.": _pipeline(k, k),
            "Use the script's scaler, `StandardScaler`.": _pipeline(k, n, MinMaxScaler),
        }
        if given != _answers(right):
            known = (message for message, each in wrong.items() if given == _answers(each))
            refuse(next(known, "Use the script's three steps, with the given settings."))
    return "Your pipeline scales, selects and votes, from the rows that it is fitted on."


@lab_step(
    "ks, neighbors",
    "With `make_pipeline`, the names are `selectkbest__k` and `kneighborsclassifier__n_neighbors`.",
    "The search replaces those two settings, so `make_learner(30, 5)` will do as its learner.",
)
def make_search(attempt: Attempt) -> str:
    ks, neighbors = [8, 14, 25], [3, 9]
    search = _fitted(attempt(list(ks), list(neighbors)))
    require(hasattr(search, "cv_results_"), "Return a `GridSearchCV` around your pipeline.")
    tried = search.cv_results_["params"]
    given = {_answers(clone(search.estimator).set_params(**settings)) for settings in tried}
    require(
        len(tried) == 6,
        "The search must try each of the given `ks` with each of the given `neighbors`. Put both "
        "lists in one dictionary.",
        f"With 3 values and 2 values there are 6 combinations. Yours tries {len(tried)}.",
    )
    swapped = {_answers(_pipeline(n, k)) for k, n in product(ks, neighbors)}
    require(given != swapped, "Your two lists are swapped. `ks` is for the selection.")
    require(
        given == {_answers(_pipeline(k, n)) for k, n in product(ks, neighbors)},
        "Search over the whole pipeline from step 1, with the given lists.",
    )
    require(search.n_splits_ == 3, f"Use 3 folds. Your search has {search.n_splits_}.")
    require(search.refit, "Leave `refit` on, so that the search ends with a model.")
    X, y = _population().sample(200, rng=2)
    require(
        np.isclose(search.score(X, y), np.mean(search.predict(X) == y)),
        "The search should score by accuracy, where higher is better. Leave `scoring` as it is.",
    )
    return "Your search tries every combination, with all three steps inside each fold."


def _outer_errors(watch: Watch, fits: list[Fit], sample: np.ndarray) -> np.ndarray:
    """The errors of those searches that were fitted on a part of `sample`, on the rest of it."""
    fits = [fit for fit in fits if set(fit.train) < set(sample)]
    require(
        fits,
        "You run the search only on all the rows, so every row helps to choose the setting. Its "
        "best score is too hopeful, and so is any later test of its winner. Run the whole "
        "search again inside each fold.",
    )
    require(len(fits) == 5, f"Use 5 outer folds. You run the search on {len(fits)} parts.")
    tests = [np.setdiff1d(sample, fit.train) for fit in fits]
    require_each_tested_once([np.searchsorted(np.sort(sample), t) for t in tests], len(sample))
    return np.array([watch.loss(fit, test) for fit, test in zip(fits, tests, strict=True)])


@lab_step(
    "search, X, y, seed",
    "`KFold(5, shuffle=True, random_state=seed)` makes the folds.",
    "A search is a learner, so `cross_val_score` takes it. That gives accuracies.",
)
def nested_estimate(attempt: Attempt) -> str:
    X, y = _population().sample(80, rng=2)

    def run(seed: int) -> tuple[Watch, np.ndarray]:
        watch = Watch(SEARCH, X, y, "search")
        return watch, as_numbers(attempt(watch.learner, X, y, seed), (), "one number, the mean")

    watch, estimate = run(0)
    errors = _outer_errors(watch, watch.fits, np.arange(80))
    outer = [fit for fit in watch.fits if len(fit.train) < 80]
    best = np.mean([fit.model.best_score_ for fit in outer])
    wrong = {
        ACCURACY: 1 - errors.mean(),
        "You average the searches' own best scores. Test each on its held-out fold.": 1 - best,
        "You score each search on its training rows. Test it on its held-out fold.": (
            np.mean([watch.loss(fit, fit.train) for fit in outer])
        ),
        "You return the best fold's error. Return the mean.": errors.min(),
        "You return the last fold's error. Return the mean.": errors[-1],
        "You add the five errors. Return their mean.": errors.sum(),
    }
    match(estimate, errors.mean(), "the estimate", wrong, "Average the errors on the five folds.")
    require_follows_seed(
        lambda seed: next(
            np.setdiff1d(np.arange(80), f.train) for f in run(seed)[0].fits if len(f.train) < 80
        )
    )
    truth = true_error(clone(SEARCH).fit(X, y), _population())
    return (
        "No search saw its own test fold. On a fresh sample your estimate is "
        f"{estimate:.0%}, and the search's true error is {truth:.0%}."
    )


@lab_step(
    "search, population, n, n_trials",
    "The loop is that of lab 1. Fit a clone of `search` on the whole sample.",
    "`best_score_` is an accuracy. `lab.true_error` takes the fitted search.",
)
def tuning_trials(attempt: Attempt) -> str:
    population, n, n_trials = _population(), 50, 4
    watch = Watch(SEARCH, population.X, population.y, "search")
    answer = attempt(watch.learner, population, n, n_trials)
    table = as_table(answer, ["best", "nested", "truth"], n_trials, "trial")
    whole = [fit for fit in watch.fits if len(fit.train) == n]
    require(
        len(whole) == n_trials,
        "In each trial, fit the search once on all `n` examples of one fresh sample.",
        f"In {n_trials} trials with n = {n}, you do so {len(whole)} times.",
    )
    require_fresh([fit.train for fit in whole], n)
    for fit in whole:
        require(
            any(set(other.train) < set(fit.train) for other in watch.fits),
            "`nested` must come from your `nested_estimate`, given the whole `search` and the "
            "trial's own sample. Testing only the winning setting would be too hopeful.",
        )
    right = {
        "best": [1 - fit.model.best_score_ for fit in whole],
        "nested": [_outer_errors(watch, watch.fits, fit.train).mean() for fit in whole],
        "truth": [watch.loss(fit) for fit in whole],
    }
    match_errors(
        table,
        right,
        best="1 minus the fitted search's `best_score_`",
        nested="what your `nested_estimate` returns",
        truth="the fitted search's error on the whole `population`",
    )
    return "Each trial has a fresh sample, and its three errors are right."


@lab_step(
    "results, ax",
    '`results["best"] - results["truth"]` is a column. `ax.plot(column, "o", label=...)` draws it.',
    "`ax.axhline(0)` draws the line.",
)
def draw_misses(attempt: Attempt) -> str:
    values = np.random.default_rng(0).normal([0.3, 0.4, 0.38], 0.05, (7, 3))
    results = pd.DataFrame(values, columns=["best", "nested", "truth"])
    misses = {name: results[name] - results["truth"] for name in ("best", "nested")}
    picture = Picture(attempt, results)
    for name, miss in misses.items():
        if not picture.shows(miss):
            require(not picture.shows(-miss), f"The sign is reversed. Draw `{name}` minus `truth`.")
            require(not picture.shows(abs(miss)), "Keep the signs, which show who is too hopeful.")
            refuse(f"Draw `{name}` minus `truth`, with a point for every trial.")
        picture.require_dots(miss, "the trials")
    require(
        picture.has_line_at_zero(misses["best"]),
        "Add a line at zero, where an estimate equals the truth.",
    )
    picture.require_legend(misses)
    picture.require_labels()
    return "Your picture has both sets of points, the line, a legend and both labels."
