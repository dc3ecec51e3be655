"""From a table of examples whose columns are understood, to `Predictions`."""

from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import option, warn
from lcdlab.metrics.catalogue import find_metric
from lcdlab.metrics.metric import ERROR_RATE
from lcdlab.reading import headings, summaries
from lcdlab.reading.cells import is_number, label, number, quoted
from lcdlab.reading.completing import DIRECTION
from lcdlab.reading.entries import as_label, as_numbers, converted, holds_words, labels_in
from lcdlab.reading.example_notes import about_unused, understood
from lcdlab.reading.headings import means
from lcdlab.reading.pairing import Pairing, filled, paired
from lcdlab.reading.request import Request, choose
from lcdlab.reading.roles import Roles, takes_labels
from lcdlab.results.examples.marked import are_marks
from lcdlab.results.examples.predictions import Predictions

# Headings of marks whose mean is simply an accuracy or an error rate.
PLAIN_MARKS = rf"(?:is)?(?:correct|right|incorrect|wrong|error)|{headings.SCORE}"
FOOT = 3  # How many of a table's last rows may be summaries.


def as_predictions(table: pd.DataFrame, roles: Roles, request: Request) -> Predictions:
    table = _without_summaries(table, roles, request)
    pairing = paired(table, roles, request)

    def labels(name: Any) -> np.ndarray:
        return pairing.shared(table[name], filled(table[name], converted(table[name], as_label)))

    for name in headings.find(table, "dochash"):  # A harness's fingerprint of the question.
        labels(name)
    clusters = labels(roles.cluster[0]) if roles.cluster else None
    read = _scored_against_truth if roles.truth else _ready_made
    predictions = read(table, roles, pairing, clusters, request)
    request.notes.insert(0, understood(table, roles, predictions))
    request.notes.extend(about_unused(table, roles, pairing))
    return predictions


def _without_summaries(table: pd.DataFrame, roles: Roles, request: Request) -> pd.DataFrame:
    """Rows labelled as a mean or the like, at the foot of the table or among numbered rows."""
    for column in roles.example:
        words = [x for x in table[column].dropna().unique() if not any(map(str.isdigit, str(x)))]
        if not all(means(headings.SUMMARY, word) for word in words):
            words = [x for x in table[column].iloc[-FOOT:] if means(headings.SUMMARY, x)]
        if words:
            request.notes.append(f"Set aside each summary row, labelled {quoted(words, 'or')}.")
            table = table[~table[column].isin(words)]
    return table


def _by_model(values: np.ndarray, roles: Roles, pairing: Pairing) -> dict[Any, dict[Any, Any]]:
    models: dict[Any, dict[Any, Any]] = {}
    for (name, run), rows in pairing.rows.items():
        for i, model in enumerate([name] if roles.learner else roles.entries):
            entries = pd.Series(values[rows, i], pairing.examples).infer_objects()
            models.setdefault(model, {})[run] = entries
    return models


def _ready_made(
    table: pd.DataFrame, roles: Roles, pairing: Pairing, clusters: Any, request: Request
) -> Predictions:
    _check_needs_no_truth(table, roles, request)
    values = as_numbers(table[roles.entries])
    if len(values) > 3 * FOOT and are_marks(values[:-FOOT]) and (values[-FOOT:] > 1).any():
        warn("Only the last rows hold more than 0s and 1s. If they are totals, delete them.")
    if not roles.learner:
        summaries.check_no_summary_row(values, table, labelled=bool(roles.example))
        if request["learner"] is None:
            summaries.check_no_summary_column(values, roles.entries)
    heading = roles.entries[0] if roles.learner else "score"
    known = values[~np.isnan(values)]
    higher = _direction(heading, known, request)
    name = str(heading)
    if are_marks(known) and means(PLAIN_MARKS, name):
        name = "accuracy" if higher else ERROR_RATE
    models = _by_model(values, roles, pairing)
    metric = request["metric"] or name
    return Predictions.from_scores(
        models, higher_is_better=higher, clusters=clusters, metric=metric
    )


def _check_needs_no_truth(table: pd.DataFrame, roles: Roles, request: Request) -> None:
    """The mean of some predicted probabilities must never be presented as their AUC."""
    is_mean = not callable(request["metric"])
    if is_mean and request["metric"] not in (None, *roles.entries):
        with suppress(ValueError):  # Any name that lcdlab does not know is just a name.
            is_mean = find_metric(request["metric"]).is_mean
    if not is_mean or request["positive"] is not None:
        name = "positive" if is_mean else "metric"
        raise ValueError(
            f"{option(name, request[name])} needs the true answers. Name their column with the "
            f"option {option('truth')}. If each entry is a score already, leave {option(name)} out."
        )
    if words := [name for name in roles.entries if holds_words(table[name])]:
        raise ValueError(
            f"There are words in {quoted(words)}, and not marks (0 or 1, False or True) or "
            f"numbers. If they are answers, name the true ones with the option {option('truth')}."
        )


def _direction(heading: Any, values: np.ndarray, request: Request) -> bool:
    """Marks cannot show whether 1 is right or wrong. A heading can."""
    stated, marks = request[DIRECTION], are_marks(values)
    is_loss = means(headings.LOSS, heading) and bool((values >= 0).all())
    lower = is_loss or (marks and means(headings.WRONG, heading))
    if not (lower or means(headings.RIGHT, heading)):
        if stated is None:
            good, bad = ("if 1 is right", "if 1 is wrong") if marks else ("scores", "losses")
            raise ValueError(
                f"The table does not say which way is better. Pass {option(DIRECTION, True)} "
                f"({good}) or {option(DIRECTION, False)} ({bad}). If the entries are predicted "
                f"labels or values, name the true ones with the option {option('truth')}."
            )
        return stated
    if stated is not None and stated == lower:
        raise ValueError(
            f"{option(DIRECTION, stated)} contradicts the heading {heading!r}, for which "
            f"{'lower' if lower else 'higher'} is better. Leave it out, or rename the column."
        )
    return not lower


def _scored_against_truth(
    table: pd.DataFrame, roles: Roles, pairing: Pairing, clusters: Any, request: Request
) -> Predictions:
    column, cells = table[roles.truth[0]], table[roles.entries]
    metric, positive = request["metric"] or "error", request["positive"]
    takes = find_metric(metric, request[DIRECTION]).takes
    # Fractions may name a few classes, as 1.1 and 1.10 do. Many of them are measurements.
    measured = takes == "anything" or column.nunique() > len(pairing.examples) / 2
    if takes == "values" or (measured and headings.holds_fractions(column)):
        truth, answers = as_numbers(column.to_frame())[:, 0], as_numbers(cells)
    else:
        truth, answers = _classes_and_answers(column, cells, request)
        if positive is not None:
            positive = choose("positive", as_label(positive), pd.unique(truth).tolist())
    y_true = pd.Series(pairing.shared(column, filled(column, truth)), pairing.examples)
    return Predictions(
        y_true.infer_objects(),
        _by_model(answers, roles, pairing),
        metric=metric,
        clusters=clusters,
        higher_is_better=request[DIRECTION],
        positive=positive,
    )


def _classes_and_answers(
    column: pd.Series, cells: pd.DataFrame, request: Request
) -> tuple[np.ndarray, np.ndarray]:
    """Classes are numbers if all of them are written plainly as such, and otherwise text."""
    as_text = any(isinstance(each, str) for each in labels_in(column))
    truth = filled(column, converted(column, _as_text if as_text else as_label))
    classes = pd.unique(truth).tolist()
    request.notes.append(f"The classes are {quoted(classes)}.")
    if not (takes_labels(request) or (callable(request["metric"]) and as_text)):
        return truth, as_numbers(cells)
    answers = converted(cells, _as_text if as_text else _as_numbered_class)
    expected = {*classes, None}
    if strangers := [each for each in pd.unique(answers.ravel()) if each not in expected]:
        request.notes.append(f"These answers are no class, so are wrong: {quoted(strangers)}.")
    roughly = set(map(_roughly, classes))
    if near := [each for each in strangers if _roughly(each) in roughly]:
        warn(f"Counted as wrong, but perhaps a class in another spelling: {quoted(near)}.")
    return truth, answers


def _roughly(answer: Any) -> Any:
    return number(answer) if is_number(answer) else str(answer).casefold()


def _as_text(cell: Any) -> str:
    return label(str(cell))


def _as_numbered_class(cell: Any) -> Any:
    """A fraction becomes a number, so that `Predictions` can tell that it is no label."""
    fraction = isinstance(cell, str) and is_number(cell) and not cell.isdigit()
    return as_label(number(cell) if fraction else cell)
