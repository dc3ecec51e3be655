"""scikit-learn's functions, and a quick form of each that takes many rows of weights at once.

They take the labels and answers as the user gave them. scikit-learn's own function is called once
for each model, to refuse what it cannot score. Its quick form then does all the scoring.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn import metrics as sk

from lcdlab.metrics import confusion, ranking, regression
from lcdlab.metrics.confusion import Formula
from lcdlab.metrics.metric import Metric, Prepare, Scorer
from lcdlab.metrics.regression import for_each_output, mean_of
from lcdlab.metrics.totals import OfTotals

Function = Callable[..., float]
Limits = tuple[float, float]


def as_metric(function: Function, higher_is_better: bool, limits: Limits, *, name: str) -> Metric:
    """Any function of (y_true, y_pred). One with no quick form is called for every score."""
    quick = next((form for known, form in QUICK_FORMS.items() if known is function), None)
    return Metric(
        name=name,
        higher_is_better=higher_is_better,
        takes="anything",
        prepare=quick or calling(function),
        check=function if quick else None,
        limits=limits,
    )


def calling(function: Function) -> Prepare:
    def prepare(truth: np.ndarray, answers: np.ndarray) -> Scorer:
        def score(weights: np.ndarray) -> float:
            counts = weights.astype(np.int64)
            if not np.array_equal(counts, weights):
                return float(function(truth, answers, sample_weight=weights))
            return float(function(truth.repeat(counts, axis=0), answers.repeat(counts, axis=0)))

        return lambda weights: np.apply_along_axis(score, -1, weights)

    return prepare


def _of_labels(formula: Formula) -> Prepare:
    def prepare(truth: np.ndarray, labels: np.ndarray) -> Scorer:
        if truth.ndim == 1:
            numbers = pd.factorize(np.concatenate([truth, labels]))[0]
            return confusion.counting(formula)(numbers[: len(truth)], numbers[len(truth) :])
        # An example may have several labels, with a column of 0 or 1 for each.
        actual, said = truth != 0, labels != 0
        table = np.hstack([actual & said, actual, said]).T.astype(float)
        return OfTotals(table, lambda counts, _: formula(*np.split(counts, 3, axis=-1)))

    return prepare


def _of_class_1(formula: Formula) -> Prepare:
    return lambda truth, labels: confusion.counting_positives(formula)(truth == 1, labels == 1)


def _accuracy(truth: np.ndarray, labels: np.ndarray) -> Scorer:
    is_right = (truth == labels).reshape(len(truth), -1).all(axis=1)
    return OfTotals(is_right[None].astype(float), lambda totals, n: totals[..., 0] / n)


def _auc_of_many_classes(truth: np.ndarray, chances: np.ndarray, **options: Any) -> float:
    if chances.ndim > 1 and len(np.unique(truth)) < chances.shape[1]:
        return np.nan  # A test set can lack a class.
    two_columns = chances.shape[1:] == (2,)
    return sk.roc_auc_score(truth, chances[:, 1] if two_columns else chances, **options)


def _quick_auc(function: Function, of_many: Prepare | None = None) -> Prepare:
    def prepare(truth: np.ndarray, chances: np.ndarray) -> Scorer:
        if truth.ndim > 1:
            return calling(function)(truth, chances)
        numbers, table = np.unique(truth, return_inverse=True)[1], chances.reshape(len(truth), -1)
        if of_many and table.shape[1] > 2:
            return of_many(numbers, table.astype(float))
        return ranking.roc_auc(numbers, table[:, -1].astype(float))

    return prepare


_OF_ONE_OUTPUT: dict[Function, Prepare] = {
    sk.r2_score: regression.r2,
    sk.explained_variance_score: regression.explained_variance,
    sk.d2_absolute_error_score: regression.d2_absolute_error,
    sk.median_absolute_error: regression.median_absolute_error,
    sk.max_error: regression.max_error,
    sk.mean_absolute_error: mean_of(regression.absolute_error),
    sk.mean_squared_error: mean_of(regression.squared_error),
    sk.root_mean_squared_error: mean_of(regression.squared_error, power=0.5),
    sk.mean_absolute_percentage_error: mean_of(regression.relative_error),
    sk.mean_squared_log_error: mean_of(regression.squared_log_error),
    sk.root_mean_squared_log_error: mean_of(regression.squared_log_error, power=0.5),
    sk.mean_poisson_deviance: mean_of(regression.poisson_deviance),
    sk.mean_gamma_deviance: mean_of(regression.gamma_deviance),
}
QUICK_FORMS = {function: for_each_output(form) for function, form in _OF_ONE_OUTPUT.items()} | {
    sk.accuracy_score: _accuracy,
    sk.balanced_accuracy_score: _of_labels(confusion.balanced_accuracy),
    sk.matthews_corrcoef: _of_labels(confusion.mcc),
    sk.roc_auc_score: _quick_auc(sk.roc_auc_score),
}

# The scorers that the catalogue takes from here: whether higher is better, and their limits.
_LOSS, _RATE, _UP_TO_ONE = (False, (0, np.inf)), (True, (0.0, 1.0)), (True, (-np.inf, 1.0))
BORROWED: dict[str, tuple[Function, tuple[bool, Limits]]] = {
    "r2": (sk.r2_score, _UP_TO_ONE),
    "explained_variance": (sk.explained_variance_score, _UP_TO_ONE),
    "neg_median_absolute_error": (sk.median_absolute_error, _LOSS),
    "neg_mean_absolute_percentage_error": (sk.mean_absolute_percentage_error, _LOSS),
    "neg_mean_squared_log_error": (sk.mean_squared_log_error, _LOSS),
    "neg_root_mean_squared_log_error": (sk.root_mean_squared_log_error, _LOSS),
    "neg_max_error": (sk.max_error, _LOSS),
    "neg_mean_poisson_deviance": (sk.mean_poisson_deviance, _LOSS),
    "neg_mean_gamma_deviance": (sk.mean_gamma_deviance, _LOSS),
    "d2_absolute_error_score": (sk.d2_absolute_error_score, _UP_TO_ONE),
}
for _way, _form in (("ovr", ranking.one_against_rest), ("ovo", ranking.one_against_one)):
    for _suffix, _average in (("", "macro"), ("_weighted", "weighted")):
        _auc = partial(_auc_of_many_classes, multi_class=_way, average=_average)
        BORROWED[f"roc_auc_{_way}{_suffix}"] = _auc, _RATE
        QUICK_FORMS[_auc] = _quick_auc(_auc, partial(_form, by_size=_average == "weighted"))
for _name in ("precision", "recall", "f1", "jaccard"):
    _plain, _formula = getattr(sk, f"{_name}_score"), getattr(confusion, _name)
    QUICK_FORMS[_plain] = _of_class_1(_formula)
    for _average, _over in (("micro", confusion.micro), ("weighted", confusion.weighted)):
        _function = partial(_plain, average=_average, zero_division=0)
        BORROWED[f"{_name}_{_average}"] = _function, _RATE
        QUICK_FORMS[_function] = _of_labels(_over(_formula))
