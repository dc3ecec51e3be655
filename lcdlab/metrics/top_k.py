"""Top-k accuracy: an example counts as right if its true class is among the k highest scores."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.metrics import means
from lcdlab.metrics.metric import Metric


def top_k_accuracy(k: int) -> Metric:
    return Metric(
        name=f"top-{k} accuracy",
        higher_is_better=True,
        takes="scores",
        prepare=means.mean,
        per_example=partial(is_in_top, k=k),
        is_mean=True,
        top=k,
    )


def is_in_top(truth: np.ndarray, scores: np.ndarray, *, k: int) -> np.ndarray:
    """`truth` is the number of each example's column. A single column is about class 1 of two."""
    if scores.ndim == 1:  # scikit-learn's way to tell probabilities from a decision function.
        return truth == (scores > (0.5 if scores.min() >= 0 and scores.max() <= 1 else 0))
    return n_ahead(truth, scores) < k


def n_ahead(truth: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """How many classes rank above the true one.

    As in scikit-learn, a tie goes to the later class, but of only two classes, to the first.
    """
    own, columns = scores[np.arange(len(truth)), truth, None], np.arange(scores.shape[1])
    wins_a_tie = columns > truth[:, None] if len(columns) > 2 else columns < truth[:, None]
    return ((scores > own) | ((scores == own) & wins_a_tie)).sum(axis=1)


def check_k(k: int, n_classes: int) -> None:
    if k >= n_classes:
        raise ValueError(
            f"With {n_classes} classes, every model's top-{k} accuracy is 100%. Use "
            + ("'accuracy'." if n_classes <= 2 else "a smaller k, as in 'top_2_accuracy'.")
        )


def score_model(model: Any, X: Any, y: Any, *, k: int) -> float:
    """A scorer for `evaluate`. Unlike scikit-learn's, it lets a fold lack some of the classes."""
    truth = pd.Index(model.classes_).get_indexer(np.ravel(y))
    # A class that the model never saw has no score, so it is not among the highest.
    is_known = truth >= 0
    check_k(k, len(model.classes_) + len(pd.unique(np.ravel(y)[~is_known])))
    ask = model.decision_function if hasattr(model, "decision_function") else model.predict_proba
    scores = np.asarray(ask(X))
    if scores.ndim == 1:
        scores = np.column_stack([-scores, scores])
    # Three classes make three pairs, so the shape alone would not always tell.
    of_pairs = getattr(model, "decision_function_shape", "") == "ovo" and len(model.classes_) > 2
    if of_pairs or scores.shape[1] != len(model.classes_):
        raise ValueError("top-k accuracy needs one score for each class, and not for each pair.")
    return float(np.mean(is_known & is_in_top(truth, scores, k=k)))
