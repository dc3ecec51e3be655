"""A table's predicted labels, probabilities or values, scored against its true ones."""

import re
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import keyword, warn
from lcdlab.metrics.catalogue import find_metric
from lcdlab.reading.request import Request, choose
from lcdlab.reading.roles.entries import ask, like_columns
from lcdlab.reading.roles.headings import (
    ASIDE,
    PREDICTION_WORD,
    SCORE,
    find,
    is_other_number,
    words_in,
)
from lcdlab.reading.roles.layout import Layout
from lcdlab.reading.roles.pairing import Pairing
from lcdlab.reading.table.cells import as_label, converted, filled, label, labels_in, quoted
from lcdlab.reading.table.numbers import as_numbers, as_scores, holds_fractions, holds_words
from lcdlab.results.examples.classes import class_columns, class_in, spelling
from lcdlab.results.examples.predictions import Predictions


def scored(layout: Layout, pairing: Pairing, options: dict[str, Any]) -> Predictions:
    table, request, column = layout.table, layout.request, layout.table[layout.other[0]]
    owner, labels = pairing.owner, pairing.labels[pairing.owner]
    if layout.part:
        options = _one_cluster_each(layout, pairing, options)
    takes, truth, positive = _what_it_takes(column, request), filled(column), request["positive"]
    if takes == "values":
        truth, classes = as_scores(column.to_frame(), request.notes)[:, 0], []
    else:  # Classes are numbers if all are written plainly as such, and otherwise text.
        truth = converted(column, _as_text) if any(isinstance(x, str) for x in {*truth}) else truth
        classes = pd.unique(truth).tolist()
        request.notes.append(f"The classes are {quoted(classes)}.")
        positive = None if positive is None else choose("positive", as_label(positive), classes)
    models = _models(layout, classes, takes)
    layout.use([name for own in models.values() for name in own])
    predicted: dict[Any, dict[Any, Any]] = {}
    for name, own in models.items():
        if takes == "labels" and len(own) == 1:
            answers = pd.Series(_said(table[name], classes, request))
        else:
            answers = pd.DataFrame(as_scores(table[list(own)], request.notes), columns=own.values())
            if takes == "scores" and len(own) == 1:
                answers = _of_both_classes(answers[0], layout, classes, positive)
            answers = answers.idxmax(axis=1) if takes == "labels" else answers
        for (learner, run), rows in zip(pairing.answerers, pairing.at.T, strict=True):
            ordered = answers.iloc[rows].set_axis(labels).infer_objects()
            predicted.setdefault(learner if layout.learner else name, {})[run] = ordered
    y_true = pd.Series(pairing.shared(column, truth)[owner], labels).infer_objects()
    options = options | {"metric": request["metric"] or "error", "positive": positive}
    return Predictions(y_true, predicted, higher_is_better=request["higher_is_better"], **options)


def _one_cluster_each(layout: Layout, pairing: Pairing, options: dict[str, Any]) -> dict[str, Any]:
    """Answers cannot be averaged before they are scored, so each example's form a cluster."""
    if pairing.at.min() < 0 or np.ptp(np.bincount(pairing.owner)):
        raise ValueError(
            f"Column {layout.part[0]!r} labels several answers to each example, and some have more "
            f"than others. Mark each in a column called correct, and leave {keyword('truth')} out."
        )
    options = {"clusters": np.arange(len(pairing.labels))} | options
    return {key: x[pairing.owner] if np.ndim(x) else x for key, x in options.items()}


def _what_it_takes(truth: pd.Series, request: Request) -> str:
    """What the answers must be: "labels", "values", or "scores", which include probabilities."""
    metric = find_metric(request["metric"] or "error", request["higher_is_better"])
    # Fractions may name a few classes, as 1.1 and 1.10 do. Many of them are measurements.
    is_varied = metric.takes == "anything" or truth.nunique() > min(20, len(truth) / 2)
    if is_varied and holds_fractions(truth):
        return "values"
    if metric.takes != "anything":
        return "scores" if metric.takes == "probabilities" else metric.takes
    if re.search("auc|top_k", metric.name):  # These are scikit-learn's other scorers.
        return "scores"
    of_labels = re.match("precision|recall|f1|jaccard", metric.name) or holds_words(truth)
    return "labels" if of_labels else "values"


def _models(layout: Layout, classes: list[Any], takes: str) -> dict[Any, dict[Any, Any]]:
    """Each model's one column, or its columns of probabilities and their classes."""
    free = layout.free.drop(columns=find(layout.free, "unnamed.*|index"))
    cells = layout.table[layout.entries] if layout.entries else free
    groups = {}
    found = class_columns(list(cells), classes)
    # Top-k accuracy also takes logits, if the caller has named them and each has its class.
    metric = find_metric(layout.request["metric"] or "error", layout.request["higher_is_better"])
    are_named = metric.top and sum(map(len, found.values())) == len(layout.entries)
    for stem, group in found.items():
        if (
            are_named
            or abs(np.median(np.nansum(as_numbers(cells[list(group)]), axis=1)) - 1) < 0.02
        ):
            groups[stem or "model"] = group
    grouped = [name for group in groups.values() for name in group]
    single = [name for name in cells if name not in grouped]
    if not layout.entries:
        names = labels_in(pd.Series(classes, dtype=object))
        fits = [name for name in single if _fits(cells[name], names, takes)]
        marked = [c for c in fits if words_in(c, PREDICTION_WORD) and not _is_no_answer(c)]
        groups, grouped = ({}, []) if takes == "labels" and marked else (groups, grouped)
        if layout.learner:
            single = [] if groups else marked or find(cells[fits], SCORE) or single
        elif marked or groups:
            single = _only_the_marked(cells[fits], marked, grouped, takes, layout.request)
        else:  # If none fits, Predictions can best say why.
            single = _unless_features(cells, fits, names, layout) if fits else single
        if takes == "scores" and len(classes) == 2:
            _check_are_about_one_class(cells[single], layout)
    models = groups | {name: {name: 0} for name in single}
    if not models or (layout.learner and len(models) > 1):
        raise ValueError(
            f"Which column holds the answers: {quoted(single or cells, 'or')}? Name it, or a "
            f"column called after each class, with {keyword(layout.entries_option)}."
        )
    return models


def _is_no_answer(heading: Any) -> bool:
    about = r"(?i).*[ _.](?:correct|right|wrong|error|residual|var|lower|upper)"
    return is_other_number(heading) or re.fullmatch(about, str(heading)) is not None


def _unless_features(cells: pd.DataFrame, fits: list, classes: set[str], layout: Layout) -> list:
    """Where no heading says "prediction". A feature seldom has the names of the classes."""
    if holds_words(cells[fits[0]]) and not classes <= {"yes", "no"}:
        return fits
    others = [c for c in cells if _is_no_answer(c) or not (c in fits or holds_words(cells[c]))]
    if others := [name for name in others if name in fits or name not in find(cells, ASIDE)]:
        doubts = dict.fromkeys(others, "No answers, so others may be features too")
        ask(doubts, list(dict.fromkeys(others + fits)), "learner", [], layout.request)
    truth = None if classes else as_numbers(layout.table[layout.other[0]])
    return fits if holds_words(cells[fits[0]]) else like_columns(cells[fits], layout, truth)


def _check_are_about_one_class(cells: pd.DataFrame, layout: Layout) -> None:
    """Unless the caller has named these columns."""
    values = as_numbers(cells)
    for i, name in enumerate(cells):
        is_chosen = len(values) > 20 and ((values[:, i] >= 0.5) & (values[:, i] <= 1)).all()
        if is_chosen or (i and np.allclose(values[:, i - 1] + values[:, i], 1, atol=0.011)):
            which = "whichever class was chosen" if is_chosen else "the opposite class"
            raise ValueError(
                f"Column {name!r} seems to be about {which}. Name the probabilities of the "
                f"positive class with {keyword(layout.entries_option)}."
            )


def _only_the_marked(cells: Any, marked: list, grouped: list, takes: str, request: Request) -> list:
    """Features can look just like answers, so beside svm_pred and the like, lcdlab asks."""
    rivals = [name for name in cells if name not in marked and not is_other_number(name)]
    outside = [name for name in cells if (abs(as_numbers(cells[name]) - 0.5) > 0.5).any()]
    if takes == "scores" and not {*outside} & {*marked}:  # They are no further probabilities.
        rivals = [name for name in rivals if name not in outside]
    if rivals:
        doubts = dict.fromkeys(rivals, "Not headed as a prediction, so perhaps a feature")
        ask(doubts, [*rivals, *marked, *grouped], "learner", [*marked, *grouped], request)
    return marked


def _fits(column: pd.Series, classes: set[str], takes: str) -> bool:
    """An empty column may be a model whose answers are missing."""
    if takes == "values" or not column.count():
        return not holds_words(column)
    if takes == "scores":  # Even so, a tree's probabilities can all be 0 or 1.
        are_labels = not holds_fractions(column) and labels_in(column) <= classes
        return not holds_words(column) and (bool(words_in(column.name, "prob.*")) or not are_labels)
    said = labels_in(column)
    return bool(said & classes) and (said <= classes or not holds_fractions(column))


def _of_both_classes(scores: pd.Series, layout: Layout, classes: list[Any], positive: Any) -> Any:
    """Probabilities are about the positive class, unless every heading names the same other one."""
    stems, named = zip(*(class_in(name, classes) for name in layout.entries), strict=True)
    are_probabilities = all(words_in(x, "p|prob.*") for x in stems) and scores.between(0, 1).all()
    own = [x for x in (named[0] if len({*named}) == 1 else None, positive, 1) if x in classes]
    if not (len(classes) == 2 and are_probabilities and own):
        return scores
    return pd.DataFrame({name: scores if name == own[0] else 1 - scores for name in classes})


def _said(column: pd.Series, classes: list[Any], request: Request) -> np.ndarray:
    answers = converted(column, _as_text if isinstance(classes[0], str) else _as_numbered_class)
    if odd := [each for each in pd.unique(answers) if each not in {*classes, None}]:
        request.notes.append(
            f"In {column.name!r}, these are no class, so are wrong: {quoted(odd)}."
        )
    if near := [each for each in odd if spelling(each).lstrip("0") in map(spelling, classes)]:
        warn(f"Counted as wrong, but perhaps a class in another spelling: {quoted(near)}.")
    return answers


def _as_text(cell: Any) -> str:
    return label(str(cell))


def _as_numbered_class(cell: Any) -> Any:
    """R's NA is a missing answer. A fraction stays one, so that `Predictions` can refuse it."""
    value = as_numbers([cell])[0] if re.match(r"(?i)-?\d*[.,e]\d|true|false", str(cell)) else np.nan
    return None if cell in ("NA", "nan") else as_label(cell if np.isnan(value) else float(value))
