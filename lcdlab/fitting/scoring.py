"""From a `scoring` argument to the scorers that it names."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import get_scorer, get_scorer_names

from lcdlab.metrics.catalogue import SCIKIT_LEARN_NAMES, find_metric, key_of
from lcdlab.metrics.means import brier
from lcdlab.metrics.metric import ERROR_RATE
from lcdlab.metrics.scorers import made_scorer
from lcdlab.metrics.top_k import score_model
from lcdlab.text import listed

Several = list | tuple | Mapping
# How scikit-learn ends the name of a function for which lower is better.
LOSS_FUNCTIONS = ("_loss", "_error", "_deviance")
# scikit-learn's scorers for these take the positive class to be 1.
OF_CLASS_1 = ("precision", "recall", "f1", "jaccard")


@dataclass(frozen=True)
class Measure:
    """A metric's name, and its scikit-learn scorer. The error rate has none.

    A scorer gives minus a loss. For a loss under its own name, such as "rmse", that is undone.
    """

    name: str
    scorer: Any = None
    is_loss: bool = False
    needs_class_1: bool = False


def measures_of(scoring: Any) -> dict[Hashable, Measure]:
    """By the keys that `evaluate` gives to its results."""
    if not isinstance(scoring, Several):
        return {None: _measure(scoring, "score")}
    if not scoring:
        raise ValueError("scoring is empty. Name at least one metric, as in ['accuracy', 'f1'].")
    if not isinstance(scoring, Mapping):
        scoring = _by_name(scoring)
    return {key: _measure(each, str(key)) for key, each in scoring.items()}


def _by_name(scoring: Any) -> dict[str, str]:
    names = ["error" if each is None else each for each in scoring]
    if not all(isinstance(name, str) for name in names):
        raise TypeError(
            "A list for scoring takes the names of metrics. To use a scorer of your own, name "
            "each in a mapping: scoring={'f1': 'f1', 'mine': scorer}."
        )
    if repeated := sorted({name for name in names if names.count(name) > 1}):
        raise ValueError(f"scoring names {listed(map(repr, repeated))} more than once.")
    return {name: name for name in names}


def _measure(scoring: Any, name_of_a_scorer: str) -> Measure:
    if scoring is None:
        return Measure(ERROR_RATE)
    if isinstance(scoring, str):
        return _named(scoring)
    if not callable(scoring):
        raise TypeError(
            "scoring must be one metric's name or one scorer, or a list or mapping of them, "
            f"not {scoring!r}."
        )
    module = getattr(scoring, "__module__", None) or ""
    if module.startswith("sklearn.metrics") and hasattr(scoring, "__name__"):
        raise ValueError(
            f"{scoring.__name__} is a metric, not a scorer. Wrap it in scikit-learn's make_scorer, "
            "with greater_is_better=False if it is a loss or an error."
        )
    made = made_scorer(scoring)
    if made and made.function_name.endswith(LOSS_FUNCTIONS) and not made.is_negated:
        raise ValueError(
            f"{scoring!r} treats a higher loss as better, so the worst learner would win. "
            "Add greater_is_better=False."
        )
    if made and made.is_negated and (name := f"neg_{made.function_name}") in SCIKIT_LEARN_NAMES:
        return Measure(name, scoring)  # Under any other name, it would be shown as a negative loss.
    return Measure(name_of_a_scorer, scoring)


def _named(name: str) -> Measure:
    # scikit-learn's own scorer for top-k accuracy fails on a fold that lacks a class.
    if name in get_scorer_names() and name != "top_k_accuracy":
        return Measure(name, get_scorer(name), needs_class_1=name in OF_CLASS_1)
    key, metric = key_of(name), find_metric(name)
    if key == "error":
        return Measure(ERROR_RATE)
    if metric.top:
        return Measure(metric.name, partial(score_model, k=metric.top))
    scorer = _minus_brier if key == "neg_brier_score" else get_scorer(key)
    return Measure(metric.name, scorer, not metric.higher_is_better, key in OF_CLASS_1)


def _minus_brier(model: Any, X: Any, y: Any) -> float:
    """scikit-learn's scorer asks which of two words is the positive class, which cannot matter."""
    truth = pd.Index(model.classes_).get_indexer(np.ravel(y))
    if (truth < 0).any():
        raise ValueError("the test set has a class that the training set lacks.")
    return -brier(truth, model.predict_proba(X)).mean()
