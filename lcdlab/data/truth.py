"""True error: a model's error on the whole population, with no sampling and so no interval."""

from typing import Any

import numpy as np
import pandas as pd

from lcdlab.data.dataset import Dataset
from lcdlab.data.patterns import MAX_ENUMERATED_ATTRIBUTES, decode
from lcdlab.data.population import Population
from lcdlab.data.rbf import as_kernel_machine
from lcdlab.data.segments import N_SEGMENTS
from lcdlab.data.world import LCD
from lcdlab.running import progress
from lcdlab.text import listed

ROWS_PER_CALL = 8192


def true_error(model: Any, population: Dataset | LCD | Population) -> float:
    """The probability that a fitted classifier mislabels an example from `population`.

    Parameters
    ----------
    model : fitted classifier
        On LCD digits it must answer 1 for the digit 0, and 0 for the others, as in ``data.y``.
    population : LCD, Dataset or Population
        On an `LCD` the error is summed exactly over every input pattern, which is offered up to
        ``n_irrelevant=15``. On the others it is the share of their examples.

    Returns
    -------
    float

    Notes
    -----
    The model is asked about each distinct pattern once, so `predict` must be deterministic.

    Examples
    --------
    >>> import lcdlab as lab
    >>> from sklearn.svm import SVC
    >>> world = lab.LCD()
    >>> data = world.sample(600, rng=0)
    >>> round(lab.true_error(SVC(C=16, gamma=1 / 128).fit(data.X, data.y), world), 3)
    0.128
    """
    if isinstance(population, Population):
        return _error_on_every_row(model, population)
    check_model(model, population)
    d = population.n_attributes
    if isinstance(population, Dataset) and d > MAX_ENUMERATED_ATTRIBUTES:
        distinct, row_pattern = np.unique(population.X, axis=0, return_inverse=True)
        says_zero = np.concatenate([_says_zero(model, X) for X in in_batches(distinct)])
        return float(np.mean(says_zero[row_pattern.ravel()] != population.y))

    codes, zeros, others = population._tally
    says_zero = says_zero_by_code(model, codes, d)
    wrong = others @ says_zero + zeros @ ~says_zero
    return float(wrong / len(population) if isinstance(population, Dataset) else wrong)


def _error_on_every_row(model: Any, population: Population) -> float:
    _check_predicts(model)
    answers = np.ravel(model.predict(population.X))
    if unknown := set(pd.unique(answers)) - set(pd.unique(population.y)):
        raise ValueError(
            f"The model answers with {listed(sorted(unknown))}, which no example of this "
            "population has. An error rate needs a classifier, fitted on the same labels."
        )
    return float(np.mean(answers != population.y))


def says_zero_by_code(model: Any, codes: np.ndarray, d: int) -> np.ndarray:
    machine = as_kernel_machine(model)
    if machine is None:
        says_zero, to_ask = np.empty(len(codes), dtype=bool), np.arange(len(codes))
    else:
        decision = machine.decide_all_patterns()[codes]
        says_zero = decision > 0
        to_ask = np.flatnonzero(np.abs(decision) <= machine.rounding_margin)
    if len(to_ask):
        for batch in in_batches(to_ask):
            says_zero[batch] = _says_zero(model, decode(codes[batch], d))
    return says_zero


def in_batches(rows: np.ndarray) -> Any:
    starts = range(0, len(rows), ROWS_PER_CALL)
    return progress([rows[start : start + ROWS_PER_CALL] for start in starts], unit="batch")


def ask(model: Any, method: str, X: np.ndarray) -> np.ndarray:
    names = getattr(model, "feature_names_in_", None)
    return np.asarray(
        getattr(model, method)(X if names is None else pd.DataFrame(X, columns=names))
    )


def _says_zero(model: Any, X: np.ndarray) -> np.ndarray:
    labels = ask(model, "predict", X)
    _check_labels(np.unique(labels))
    return labels.reshape(len(X)) == 1


def _check_labels(labels: Any) -> None:
    if not set(labels) <= {0, 1}:
        raise ValueError(
            f"The model answers with the labels {listed(labels)}, but the task has only 0 and 1. "
            "Fit a classifier on data.y, which is 1 for the digit 0."
        )


def _check_predicts(model: Any) -> None:
    if isinstance(model, type) or not hasattr(model, "predict"):
        raise TypeError(f"model must be a fitted classifier with a predict method, not {model!r}.")


def check_model(model: Any, population: object) -> None:
    if not isinstance(population, Dataset | LCD):
        raise TypeError(f"population must be a Dataset or an LCD, not {type(population).__name__}.")
    _check_predicts(model)
    _check_labels(getattr(model, "classes_", ()))
    d = population.n_attributes
    if isinstance(population, LCD) and d > MAX_ENUMERATED_ATTRIBUTES:
        raise ValueError(
            f"This world has 2^{d} input patterns; exact enumeration is offered up to "
            f"n_irrelevant={MAX_ENUMERATED_ATTRIBUTES - N_SEGMENTS}. Use a large finite "
            "population instead: true_error(model, world.sample(100_000))."
        )
    expected = getattr(model, "n_features_in_", population.n_attributes)
    if expected != population.n_attributes:
        raise ValueError(
            f"The model was fitted on {expected} attributes, but this population has "
            f"{population.n_attributes}. Use the world that the training data came from."
        )
