"""Checking labels and answers against what a metric takes, and turning them into its numbers."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import option, warn
from lcdlab.metrics.metric import Metric
from lcdlab.metrics.top_k import check_k, n_ahead
from lcdlab.text import listed

Answers = Mapping[str, np.ndarray]
# How far from 1 the sum of probabilities may be, if they were rounded for a file.
ROUNDED = 0.011


def encode(
    metric: Metric, y_true: np.ndarray, answers: Answers, positive: Any = None
) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """The truth and each model's column, as `metric.prepare` takes them.

    The keys of `answers` say whose they are in messages, as in "model 'svm'".
    """
    if positive is not None and not metric.two_class and metric.takes != "probabilities":
        raise ValueError(f"{metric.name} has no positive class. Leave {option('positive')} out.")
    if metric.takes == "anything":
        for column in answers.values() if metric.check else []:
            metric.check(y_true, column)
        return y_true, dict(answers)
    _check_flat("y_true", y_true, metric)
    if metric.takes == "values":
        truth = as_finite("y_true", y_true, metric)
        columns = {
            who: as_finite(who, _check_flat(who, a, metric), metric) for who, a in answers.items()
        }
    else:
        classes = _classes_of(y_true, metric)
        if metric.takes == "labels":
            truth, columns = _labels(metric, y_true, classes, answers, positive)
        elif metric.top:
            truth, columns = _rankings(metric, metric.top, y_true, classes, answers)
        else:
            truth, columns = _scores(metric, y_true, classes, answers, positive)
    if metric.per_example:
        columns = {who: metric.per_example(truth, c).astype(float) for who, c in columns.items()}
    return truth, columns


def as_finite(who: str, values: np.ndarray, metric: Metric) -> np.ndarray:
    try:
        numbers = values.astype(float)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{metric.name} needs numbers, but {who} has labels: {error}. For predicted labels, "
            "use a metric such as 'error' or 'f1'."
        ) from None
    if not np.isfinite(numbers).all():
        raise ValueError(f"{who} holds {numbers[~np.isfinite(numbers)][0]}, which has no score.")
    return numbers


def _check_flat(who: str, values: np.ndarray, metric: Metric) -> np.ndarray:
    if values.ndim != 1:
        raise ValueError(
            f"{metric.name} needs one value for each example, but {who} has shape {values.shape}. "
            "For a classifier's labels, use predict and not predict_proba."
        )
    return values


def _has_fractions(values: np.ndarray) -> bool:
    return any(isinstance(value, float) and not value.is_integer() for value in values.tolist())


def _classes_of(y_true: np.ndarray, metric: Metric) -> list[Any]:
    distinct = pd.unique(y_true)
    if _has_fractions(distinct) and len(distinct) > len(y_true) / 2:
        raise ValueError(
            f"{metric.name} is for classes, but y_true holds measurements such as {distinct[0]}. "
            f"For regression, use {option('metric', 'mae')} or {option('metric', 'rmse')}."
        )
    if metric.by_class and len(distinct) < 2:
        raise ValueError(
            f"y_true has only one class, {distinct.tolist()[0]!r}, so {metric.name} has no "
            "meaning. The test set needs examples of two or more."
        )
    return in_class_order(distinct.tolist())


def in_class_order(labels: list[Any]) -> list[Any]:
    """scikit-learn's order, which is that of predict_proba's columns."""
    return sorted(labels, key=lambda label: (isinstance(label, str), label))


def _positive_class(metric: Metric, classes: list[Any], positive: Any) -> Any:
    if positive is None:
        if set(classes) <= {0, 1} or set(classes) <= {-1, 1}:
            return 1
        many = " For the average over all classes, use 'f1_macro' or the like."
        raise ValueError(
            f"{metric.name} is about one positive class, and the classes are "
            f"{listed(map(repr, classes))}. Name it, as in {option('positive', classes[-1])}."
            + (many if len(classes) > 2 and metric.takes == "labels" else "")
        )
    if positive not in classes:
        raise ValueError(
            f"The positive class {positive!r} is not in y_true, whose classes are "
            f"{listed(map(repr, classes))}."
        )
    return positive


def _labels(
    metric: Metric, y_true: np.ndarray, classes: list[Any], answers: Answers, positive: Any
) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    number = {label: position for position, label in enumerate(classes)}
    for who, labels in answers.items():
        said = pd.unique(_check_flat(who, labels, metric))
        strangers = np.array([x for x in said.tolist() if x not in classes], dtype=object)
        if _has_fractions(strangers):
            raise ValueError(
                f"{metric.name} needs labels, but {who} has scores such as {strangers[0]}. Apply "
                f"a threshold, or use a metric of scores, such as {option('metric', 'roc_auc')}."
            )
        if len(strangers) == len(said) > 0 or (
            metric.two_class and positive is None and len(strangers)
        ):
            raise ValueError(
                f"{who} answers {listed(map(repr, strangers))}, but y_true has the classes "
                f"{listed(map(repr, classes))}. Spell them alike, and as the same type."
            )
        if len(strangers) and (unused := _never_said(y_true, classes, said)):
            warn(
                f"{who} answers {listed(map(repr, strangers))}, which counts as wrong, and never "
                f"{listed(map(repr, unused), 'or')}. Is that a class in another spelling?"
            )
        for label in strangers:
            number.setdefault(label, len(number))
    if metric.two_class:
        positive = _positive_class(metric, classes, positive)
        number = {label: int(label == positive) for label in number}
    return _numbered(y_true, number), {who: _numbered(a, number) for who, a in answers.items()}


def _never_said(y_true: np.ndarray, classes: list[Any], said: np.ndarray) -> list[Any]:
    """Among many classes, luck alone leaves small ones unsaid, so those are passed over."""
    unused = [label for label in classes if label not in said.tolist()]
    return [label for label in unused if len(classes) <= 20 or np.sum(y_true == label) >= 15]


def _numbered(labels: np.ndarray, number: Mapping[Any, int]) -> np.ndarray:
    codes, distinct = pd.factorize(labels)
    return np.array([number[label] for label in distinct.tolist()], dtype=np.int32)[codes]


def _scores(
    metric: Metric, y_true: np.ndarray, classes: list[Any], answers: Answers, positive: Any
) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    if len(classes) < 2:
        raise ValueError(f"y_true has only one class, {classes[0]!r}. {metric.name} needs two.")
    columns = {who: as_finite(who, scores, metric) for who, scores in answers.items()}
    for who, scores in columns.items():
        _check_scores(who, scores, metric, classes, one_against_rest=positive is not None)
    one_column = any(scores.ndim == 1 for scores in columns.values())
    if not (metric.two_class or one_column or positive is not None):
        return _numbered(y_true, {label: i for i, label in enumerate(classes)}), columns

    positive = _positive_class(metric, classes, positive)
    for who, scores in columns.items():
        own = scores if scores.ndim == 1 else scores[:, classes.index(positive)]
        columns[who] = own if metric.takes == "scores" else np.column_stack([1 - own, own])
    return _numbered(y_true, {label: int(label == positive) for label in classes}), columns


def _rankings(
    metric: Metric, k: int, y_true: np.ndarray, classes: list[Any], answers: Answers
) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """For top-k accuracy: a score for each class, or for labels 0 and 1, that of class 1."""
    truth = _numbered(y_true, {label: i for i, label in enumerate(classes)})
    for who, scores in answers.items():
        if scores.ndim == 1 and set(classes) not in ({0, 1}, {-1, 1}):
            raise ValueError(
                f"{metric.name} needs a score for each class, as from predict_proba, but {who} "
                "has one value for each example."
            )
        if scores.ndim == 2 and scores.shape[1] > len(classes):
            # Even for numbered classes, a guess could be wrong: the numbers may have gaps.
            raise ValueError(
                f"{who} has {scores.shape[1]} columns, but y_true has only {len(classes)} classes, "
                "so it is not known which column is whose. Keep every column, mark the examples "
                f"with (model.classes_[scores.argsort(kind='stable')[:, -{k}:]] == "
                "y_true[:, None]).any(axis=1), and pass the marks to Predictions.from_scores."
            )
    columns = {who: as_finite(who, scores, metric) for who, scores in answers.items()}
    for who, scores in columns.items():
        _check_scores(who, scores, metric, classes, one_against_rest=False)
        check_k(k, len(classes))
        if scores.ndim == 2 and _lacks_a_rival(truth, scores, k):
            warn(
                f"The probabilities of {who} sum to less than 1. If a class's column was left out, "
                f"the {metric.name} may be too high: that class competes for the top places too."
            )
    return truth, columns


def _lacks_a_rival(truth: np.ndarray, scores: np.ndarray, k: int) -> bool:
    """Whether these seem to be probabilities, of which enough is missing to change a mark."""
    missing, own = 1 - scores.sum(axis=1), scores[np.arange(len(truth)), truth]
    if scores.min() < 0 or missing.min() < -ROUNDED:
        return False
    return bool(((n_ahead(truth, scores) == k - 1) & (missing > own + ROUNDED)).any())


def _check_scores(
    who: str, scores: np.ndarray, metric: Metric, classes: list[Any], *, one_against_rest: bool
) -> None:
    if scores.ndim == 1 and set(np.unique(scores).tolist()) <= {0, 1, *classes} and np.ptp(scores):
        raise ValueError(
            f"{metric.name} needs {metric.takes}, but {who} has labels. Use predict_proba and not "
            "predict. If these really are probabilities, pass a column for each class."
        )
    if scores.ndim > 1 and scores.shape[1:] != (len(classes),):
        raise ValueError(
            f"{who} has shape {scores.shape}, but needs a column for each of y_true's classes, in "
            f"the order {listed(map(repr, classes))}."
        )
    if len(classes) > 2 and not one_against_rest and (metric.two_class or scores.ndim == 1):
        raise ValueError(
            f"y_true has {len(classes)} classes. For {metric.name} of one class against the rest, "
            f"name it, as in {option('positive', classes[-1])}. For all of them, pass a column for "
            "each class and use 'roc_auc_ovr', 'log_loss' or 'brier'."
        )
    if metric.takes == "probabilities":
        sums_to_one = scores.ndim == 1 or np.allclose(scores.sum(axis=1), 1, atol=ROUNDED)
        if scores.min() < 0 or scores.max() > 1 or not sums_to_one:
            raise ValueError(
                f"{metric.name} needs probabilities, which lie between 0 and 1 and sum to 1 over "
                f"the classes. Those of {who} do not. Use predict_proba."
            )
