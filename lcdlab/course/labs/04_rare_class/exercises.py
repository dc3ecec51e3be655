"""The checks of lab 4: metrics at a threshold, choosing the threshold, and the bootstrap."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from lcdlab.course.diagnosis.values import brief, listed
from lcdlab.course.labs.attempts import (
    Attempt,
    as_numbers,
    lab_step,
    match,
    refuse,
    require,
)
from lcdlab.course.labs.folds import require_each_tested_once
from lcdlab.course.labs.pictures import Picture
from lcdlab.course.labs.samples import population_of
from lcdlab.course.labs.watching import Watch


def _scored() -> tuple[np.ndarray, np.ndarray]:
    """Rounded, so that some scores equal a threshold."""
    rng = np.random.default_rng(0)
    y = (rng.random(200) < 0.15).astype(int)
    return y, rng.beta(1 + 2 * y, 4).round(1).clip(0, 0.9)


def _metrics(y: np.ndarray, answers: np.ndarray) -> dict[str, float]:
    found = np.sum(y * answers)
    return {
        "accuracy": np.mean(y == answers),
        "precision": found / max(answers.sum(), 1),
        "recall": found / y.sum(),
        "f1": 2 * found / (y.sum() + answers.sum()),
    }


@lab_step(
    "y, scores, threshold",
    "`answers = scores >= threshold`. The positives found are `np.sum(answers & (y == 1))`.",
    "`roc_auc_score` takes the labels and the scores themselves.",
)
def measure(attempt: Attempt) -> str:
    y, scores = _scored()
    for threshold in (0.35, 0.55, 0.3, 0.95):
        given, answers = attempt(y, scores, threshold), scores >= threshold
        right = _metrics(y, answers) | {"auc": metrics.roc_auc_score(y, scores)}
        require(
            isinstance(given, Mapping | pd.Series) and all(key in given for key in right),
            f"Return a dictionary with the keys {listed(right)}.",
            f"It gives `{brief(given)}`.",
        )
        for name, value in right.items():
            wrong = {f"`{name}` holds the {other}.": right[other] for other in right}
            wrong[f"`{name}` holds 1 minus the {name}."] = 1 - value
            if name == "auc":
                of_answers = metrics.roc_auc_score(y, answers)
                wrong["The AUC needs the scores, not the answers."] = of_answers
            else:
                others = {
                    "A score equal to the threshold counts as 1. Use `>=`.": scores > threshold,
                    "You answer 1 for the low scores. Turn the comparison round.": ~answers,
                    "You always use 0.5. Use `threshold`.": scores >= 0.5,
                }
                wrong |= {message: _metrics(y, each)[name] for message, each in others.items()}
            if name == "f1":
                mean = (right["precision"] + right["recall"]) / 2
                wrong["F1 is not the plain mean of precision and recall."] = mean
                wrong["Your F1 lacks its factor of 2."] = value / 2
            otherwise = f"Check `{name}` against its line in the table."
            if not answers.any():
                wrong, otherwise = {}, f"When no example is flagged, `{name}` is {value:.3g}."
            number = as_numbers(given[name], (), f"one number under `{name}`")
            match(number, value, f"`{name}` at a threshold of {threshold}", wrong, otherwise)
    return "All five agree with scikit-learn, at four thresholds."


@lab_step(
    "learner, X, y, thresholds",
    "`cross_val_predict` gives two columns of probabilities. `[:, 1]` takes the second.",
    "Make a list with the F1 at each threshold. `np.argmax` gives the position of the highest.",
)
def choose_threshold(attempt: Attempt) -> str:
    thresholds, n = np.arange(2, 97, 3) / 100, 500
    for seed, letters in enumerate(["BD", "RKX", "ES"]):
        X, letter = population_of("letters").sample(n, rng=seed)
        y = np.isin(letter, list(letters)).astype(int)
        watch = Watch(LinearDiscriminantAnalysis(), X, y)
        chosen = as_numbers(attempt(watch.learner, X, y, thresholds), (), "one threshold")
        scores = _held_out_scores(watch)
        table = pd.DataFrame([_metrics(y, scores >= each) for each in thresholds], index=thresholds)
        best = table["f1"].idxmax()
        if np.isclose(chosen, thresholds[np.isclose(table["f1"], table["f1"].max())]).any():
            continue
        backwards = [_metrics(y, 1 - scores >= each)["f1"] for each in thresholds]
        require(
            "predict_proba" in watch.ways_asked,
            "You never ask for probabilities, and a threshold needs them. Use `predict_proba`.",
        )
        wrong = {
            "You return the best threshold's position. Return the threshold.": table["f1"].argmax(),
            "You return the best F1. Return its threshold.": table["f1"].max(),
            "You use the first column of probabilities. Take `[:, 1]`.": (
                thresholds[np.argmax(backwards)]
            ),
            "You pick the lowest F1. Pick the highest.": table["f1"].idxmin(),
            **{
                f"That threshold has the best {name}. Choose by F1.": table[name].idxmax()
                for name in ("accuracy", "precision", "recall")
            },
            "You return the last threshold. Keep the best one so far.": thresholds[-1],
        }
        otherwise = "Find one F1 for each given threshold, from all the held-out scores together."
        match(chosen, best, "the threshold", wrong, otherwise)
    return "On three fresh samples, you chose the best threshold for scores from held-out rows."


def _held_out_scores(watch: Watch) -> np.ndarray:
    n = len(watch.y)
    fits = [fit for fit in watch.fits if len(fit.train) < n]
    require(
        fits,
        "You score the rows that the model was fitted on, and it can be too sure about those. Get "
        "each row's score from a model that has not seen it.",
    )
    require(
        len(fits) % 5 == 0, f"Use 5 folds, so that every row gets a score. You use {len(fits)}."
    )
    tests = [np.setdiff1d(np.arange(n), fit.train) for fit in fits[:5]]
    require_each_tested_once(tests, n)
    scores = np.zeros(n)
    for fit, test in zip(fits, tests, strict=False):
        scores[test] = fit.model.predict_proba(watch.X.iloc[test])[:, 1]
    return scores


def _ends(answer: Any) -> np.ndarray:
    low, high = ends = as_numbers(answer, (2,), "two numbers, `(low, high)`")
    require(
        not np.isnan(ends).any(),
        "Your interval holds `nan`. A resample with no positives and no answers of 1 gives 0 "
        "divided by 0. Call its F1 0.",
    )
    require(low <= high, "Return the low end first.")
    require(high <= 1, "F1 lies between 0 and 1, but your interval goes above 1. Use fractions.")
    return ends


@lab_step(
    "y, answers, n_resamples, seed",
    "Make one generator before the loop. `rng.integers(len(y), size=len(y))` draws the positions "
    "of one resample.",
    "Use the same positions for `y` and `answers`. End with `np.percentile(values, [2.5, 97.5])`.",
)
def bootstrap_f1(attempt: Attempt) -> str:
    """Each end is judged by the share of the exact bootstrap distribution that lies beyond it.

    From 600 resamples that share is about 2.6%, with a standard deviation of 0.65%. For the
    mean of six ends it is 0.27%, and the limits below are over four of those away.
    """
    rng, beyond = np.random.default_rng(0), []
    # The numbers of positives found, positives missed, false alarms and other examples.
    for seed, counts in enumerate([(61, 83, 23, 433), (97, 31, 118, 354), (43, 79, 59, 319)]):
        order = rng.permutation(n := sum(counts))
        y, answers = (np.repeat(each, counts)[order] for each in ([1, 1, 0, 0], [1, 0, 1, 0]))
        found, missed, false, _ = rng.multinomial(n, np.divide(counts, n), 100_000).T
        exact = 2 * found / (2 * found + missed + false)
        low, high = _ends(attempt(y, answers, 600, seed))
        right = np.percentile(exact, [2.5, 97.5])
        seen = f"It gives {low:.3f} to {high:.3f}, and should give about {right[0]:.3f} to "
        seen += f"{right[1]:.3f}."
        _require_right_place(low, high, exact, _metrics(y, answers), seen)
        beyond += [np.mean(exact < low), np.mean(exact > high)]
    require(
        np.mean(beyond) < 0.039 and max(beyond) < 0.075,
        "Your interval is too narrow. It should run from the 2.5th to the 97.5th percentile of "
        "the F1 values themselves. Draw each resample from all the rows together.",
        seen,
    )
    require(
        np.mean(beyond) > 0.015 and min(beyond) > 0.003,
        "Your interval is too wide. Each resample needs as many rows as the test set, and the "
        "ends are the 2.5th and 97.5th percentiles.",
        seen,
    )
    first, again, other = (tuple(_ends(attempt(y, answers, 40, seed))) for seed in (5, 5, 6))
    require(first == again, "The same seed gives another interval. Draw with `seed`.")
    require(first != other, "Different seeds give the same interval. Draw with `seed` itself.")
    require(np.ptp(_ends(attempt(y, answers, 1, 0))) == 0, "Draw exactly `n_resamples` resamples.")
    # One flagged positive, one missed and one false alarm: a third of the resamples lack the first.
    y, answers = (np.repeat(each, [1, 1, 1, 27]) for each in ([1, 1, 0, 0], [1, 0, 1, 0]))
    low, _ = _ends(attempt(y, answers, 200, 0))
    require(low == 0, "A resample with no flagged positive has an F1 of 0. Do not leave it out.")
    return f"Your three intervals leave out {2 * np.mean(beyond):.0%} of the exact bootstrap."


def _require_right_place(
    low: float, high: float, exact: np.ndarray, observed: dict[str, float], seen: str
) -> None:
    require(
        high > low,
        "Every resample has the same F1. Draw with replacement, use the drawn rows, and make the "
        "generator once, before the loop.",
        seen,
    )
    if low < observed["f1"] < high:
        return
    require(
        not np.percentile(exact, 0.001) - 0.03 < low < high < np.percentile(exact, 5),
        "Both ends lie in the lower tail. `np.percentile` takes 2.5 and 97.5, not fractions.",
        seen,
    )
    for name, value in observed.items():
        require(abs((low + high) / 2 - value) > 0.01, f"That is for the {name}, not F1.", seen)
    refuse(
        "Your interval does not hold the test set's own F1. Draw one set of positions, and use it "
        "for both `y` and `answers`. Then check your formula for F1.",
        seen,
    )


@lab_step(
    "y, scores, thresholds, ax",
    "Call your `measure` at each threshold, and keep two lists.",
    "Give each curve a `label=`, and call `ax.legend()`.",
)
def draw_tradeoff(attempt: Attempt) -> str:
    (y, scores), thresholds = _scored(), np.array([0.15, 0.25, 0.35, 0.45, 0.55, 0.95])
    table = pd.DataFrame([_metrics(y, scores >= each) for each in thresholds])
    curves = {name: table[name] for name in ("precision", "recall")}
    picture = Picture(attempt, y, scores, thresholds)
    for name, values in curves.items():
        require(picture.shows(values), f"Draw the {name} from your `measure`, at every threshold.")
        require(picture.shows(values, thresholds), "Put the thresholds on the x axis.")
    picture.require_legend(curves)
    picture.require_labels()
    return "Your picture has both curves, a legend and both labels."
