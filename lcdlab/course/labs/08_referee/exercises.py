"""The checks of lab 8: finding a study's three faults, and mending each."""

from collections import Counter
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import ShuffleSplit
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier

from lcdlab.course.labs.attempts import (
    ACCURACY,
    TRAINING_ERROR,
    Attempt,
    as_numbers,
    as_table,
    lab_step,
    match,
    refuse,
    require,
)
from lcdlab.course.labs.intervals import match_interval, wrong_half_widths
from lcdlab.course.labs.pictures import Picture
from lcdlab.course.labs.samples import population_of
from lcdlab.course.labs.watching import Watch
from lcdlab.results.splits.design import Split

SOUND = {
    "A": "Part A is sound. A small random sample gives wide intervals, but it favours no learner.",
    "B": "Part B is sound. It is fine to try several learners, if the analysis allows for that.",
    "D": "Part D is sound in itself. Ask what is in the rows that it splits, and how its splits "
    "are used afterwards.",
    "E": "Part E is sound. Giving every learner the same splits is what pairing needs.",
}


@lab_step(
    "",
    "Could a test row, or something just like it, also be a training row?",
    "What does the test take to be independent? How many results does the reader get to see?",
)
def faulty_parts(attempt: Attempt) -> str:
    answer = attempt()
    letters = {str(each).strip().upper() for each in answer} if np.iterable(answer) else {"?"}
    require(letters <= set("ABCDEFG"), 'Return a list of letters from A to G, as in `["A", "B"]`.')
    if accused := sorted(letters & set(SOUND)):
        refuse(SOUND[accused[0]])
    require(len(letters) == 3, f"There are three faults, and you have found {len(letters)}.")
    return "Those are the three faults. Now mend each of them."


def _study() -> tuple[Any, np.ndarray, list[Split]]:
    X, y = population_of("telescope").sample(200, rng=1)
    return X, y, list(ShuffleSplit(6, test_size=0.3, random_state=0).split(X))


def _copied(rows: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.concatenate([rows, rows[y[rows] == "hadron"]])


@lab_step(
    "learner, X, y, splits",
    "The loop is that of `fold_errors` in lab 2.",
    "`with_copies(X.iloc[train], y[train])` returns the two things that `fit` needs.",
)
def fair_errors(attempt: Attempt) -> str:
    X, y, splits = _study()
    watch = Watch(DecisionTreeClassifier(random_state=0), X, y)
    errors = as_numbers(attempt(watch.learner, X, y, splits), (6,), "one error for each split")
    for fit, (train, test) in zip(watch.fits, splits, strict=False):
        require(
            not set(fit.train) & set(test),
            "A model is fitted on some of its own test rows. Take the given split's training "
            "rows first, and copy only those.",
        )
        require(
            Counter(fit.train) == Counter(_copied(train, y)),
            "Fit on the training rows with one copy of each of their hadrons. Call `with_copies` "
            "inside the loop, on those rows.",
            f"That makes {len(_copied(train, y))} rows in one split. You fit on {len(fit.train)}.",
        )
    require(len(watch.fits) == 6, "Fit one new model for each split.")
    tested = list(zip(watch.fits, (test for _, test in splits), strict=True))
    right = np.array([watch.loss(fit, test) for fit, test in tested])
    wrong = {
        ACCURACY: 1 - right,
        TRAINING_ERROR: [watch.loss(fit, fit.train) for fit in watch.fits],
        "You copy the test rows too. New flashes come without copies, so leave them as they are.": [
            watch.loss(fit, _copied(test, y)) for fit, test in tested
        ],
        "You count the mistakes. Divide by the number of test rows.": 60 * right,
    }
    match(errors, right, "the errors", wrong, "Find the share of wrong answers on the test rows.")
    return "The copies stay inside each training set."


def _half_width(d: np.ndarray, ratio: float, confidence: float) -> Any:
    k = d.shape[-1]
    variance = (1 / k + ratio) * d.var(axis=-1, ddof=1)
    return stats.t.ppf((1 + confidence) / 2, k - 1) * np.sqrt(variance)


@lab_step(
    "d, ratio, confidence",
    "`np.var(d, ddof=1)` is the sample variance.",
    "The quantile is `stats.t.ppf((1 + confidence) / 2, k - 1)`.",
)
def fair_interval(attempt: Attempt) -> str:
    for k, ratio, confidence in [(8, 0.25, 0.8), (20, 0.5, 0.99)]:
        d = np.random.default_rng(k).normal(0.02, 0.03, k)
        right = _half_width(d, ratio, confidence)
        wrong = wrong_half_widths(right, k, confidence) | {
            "That is the plain paired interval. Add `ratio` to 1/k.": _half_width(d, 0, confidence),
            "You leave out the 1/k.": _half_width(d, ratio - 1 / k, confidence),
            "Use `ratio` as it is given.": _half_width(d, ratio / (1 + ratio), confidence),
            "Your `ratio` is upside down.": _half_width(d, 1 / ratio, confidence),
            "Check your brackets: it is `1 / k + ratio`.": (
                _half_width(d, 1 / (k + ratio) - 1 / k, confidence)
            ),
            "You divide by k twice.": right / np.sqrt(k),
            "The variance belongs under the root, not the standard deviation.": (
                right / np.sqrt(d.std(ddof=1))
            ),
            "You leave out the square root.": right * np.sqrt((1 / k + ratio) * d.var(ddof=1)),
        }
        match_interval(attempt(d, ratio, confidence), d.mean(), right, wrong)
    return "Your intervals are those of the corrected t test."


@lab_step(
    "candidates, baseline, X, y, splits",
    "Find the baseline's errors once. Then loop over `candidates.items()`, and subtract.",
    '`pd.DataFrame(rows, index=names, columns=["gap", "low", "high"])` makes the table.',
)
def rerun(attempt: Attempt) -> str:
    X, y, splits = _study()

    def errors(learner: Any) -> np.ndarray:
        fits = ((_copied(train, y), test) for train, test in splits)
        return np.array([1 - learner.fit(X.iloc[a], y[a]).score(X.iloc[b], y[b]) for a, b in fits])

    candidates = {f"bayes {s:g}": GaussianNB(var_smoothing=s) for s in (0, 0.001, 0.03, 0.3)}
    answer = attempt(dict(candidates), LinearDiscriminantAnalysis(), X, y, splits)
    table = as_table(answer, ["gap", "low", "high"], 4, "candidate")
    require(set(table.index) == set(candidates), "Label each row by its name, with `index=`.")
    table = table.loc[list(candidates)]
    own = np.array([errors(learner) for learner in candidates.values()])
    d, ratio, confidence = own - errors(LinearDiscriminantAnalysis()), 60 / 140, 1 - 0.05 / 4
    wrong = {
        "The sign is reversed. Take the candidate's error minus the baseline's.": -d.mean(axis=1),
        "That is the candidate's own error. Subtract the baseline's.": own.mean(axis=1),
    }
    match(table["gap"], d.mean(axis=1), "`gap`", wrong, "Use your `fair_errors` for every learner.")
    middle, half = (table["high"] + table["low"]) / 2, (table["high"] - table["low"]) / 2
    match(middle, d.mean(axis=1), "each interval's middle", {}, "Centre each interval on its gap.")
    mistakes = {
        "Each interval is at 95%. Adjust that for the number of candidates.": (ratio, 0.95),
        "You adjust for 3 comparisons. Count the `candidates`.": (ratio, 1 - 0.05 / 3),
        "The baseline is not a comparison. Count only the `candidates`.": (ratio, 1 - 0.05 / 5),
        "You adjust for the number of splits. Count the `candidates`.": (ratio, 1 - 0.05 / 6),
        "The confidence is 1 − 0.05/m, and not 0.95/m.": (ratio, 0.95 / 4),
        "The confidence is 1 − 0.05/m, and not 0.05/m.": (ratio, 0.05 / 4),
        "`fair_interval` shares the 0.05/m between the tails. Do not halve it.": (ratio, 0.99375),
        "The ratio is test rows over training rows, not over all the rows.": (0.3, confidence),
        "The ratio is upside down. It is test rows over training rows.": (1 / ratio, confidence),
        "Your ratio is a third. Work it out from `splits`, and count no copies.": (
            1 / 3,
            confidence,
        ),
        "Work out the ratio from `splits`. It is not the test share, 0.25.": (0.25, confidence),
        "The intervals are not corrected for overlap. Use `fair_interval`.": (0, confidence),
    }
    wrong = {message: _half_width(d, *settings) for message, settings in mistakes.items()}
    otherwise = "Give `fair_interval` the differences, the ratio, and a confidence of 1 − 0.05/m."
    match(half, _half_width(d, ratio, confidence), "half of each width", wrong, otherwise)
    return "Your table reports every candidate, with adjusted intervals."


@lab_step(
    "table, ax",
    '`ax.hlines(table.index, table["low"], table["high"])` draws the intervals, with their names.',
    "`ax.axvline(0)` draws the line.",
)
def draw_gaps(attempt: Attempt) -> str:
    gap, half = np.array([-0.031, 0.012, 0.043, -0.008]), np.array([0.052, 0.047, 0.036, 0.061])
    names = ["svm", "forest", "bayes", "net"]
    table = pd.DataFrame({"gap": gap, "low": gap - half, "high": gap + half}, index=names)
    picture = Picture(attempt, table)
    require(
        picture.shows(table["low"]) and picture.shows(table["high"]),
        "Draw every row's interval, from its `low` to its `high`. If you use `errorbar`, it takes "
        "distances from the gap, and not the ends.",
    )
    require(picture.shows(gap), "Draw every row's `gap`, as a point.")
    picture.require_dots(gap, "the gaps")
    require(
        picture.has_line_at_zero(table["low"]),
        "Add a line where the gap is zero, which crosses the intervals. `ax.axvline` is upright, "
        "and `ax.axhline` is flat.",
    )
    require(
        all(name in picture.words for name in names),
        "Show each row's name. The names are in `table.index`.",
    )
    picture.require_side_by_side(table, "low", "high", "gap")
    along = picture.ax.xaxis if picture.axis_of(table["low"]) == 0 else picture.ax.yaxis
    require(along.get_label_text(), "The axis of the gaps needs a label.")
    return "Your picture has every gap and interval, with their names, the line and a label."
