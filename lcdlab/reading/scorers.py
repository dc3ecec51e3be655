"""Which way is better for a scikit-learn scorer. A search takes the highest, even of a loss."""

import re
from typing import Any

import numpy as np
from sklearn import metrics
from sklearn.base import is_classifier
from sklearn.pipeline import Pipeline

from lcdlab.checks import option
from lcdlab.metrics.scorers import made_scorer
from lcdlab.reading.request import Request

LOSS = r"(?i)err(or)?(?![a-z])|loss|deviance|brier|(?<![a-z])(r?ms(l?)e|map?e|cost)(?![a-z])"


def lone_metric(search: Any) -> str | None:
    scoring, last = getattr(search, "scoring", None), getattr(search, "estimator", None)
    last = getattr(search, "best_estimator_", last)
    last = last[-1] if isinstance(last, Pipeline) else last
    own = getattr(getattr(last, "score", None), "__module__", "").startswith("sklearn.")
    if scoring is None and own and not getattr(last, "scoring", None) and is_classifier(last):
        return "accuracy"
    return scoring if isinstance(scoring, str) else None


def direction_of_search(search: Any, metric: str, request: Request) -> bool | None:
    scoring = getattr(search, "scoring", None)
    scorer = scoring[metric] if isinstance(scoring, dict) else scoring
    if not callable(scorer):
        return True
    made = made_scorer(scorer)
    name, negated = (made.function_name, made.is_negated) if made else ("", False)
    gain = hasattr(metrics, name) and re.search(r"(?<!bouldin)_score$|corrcoef", name)
    if gain:
        return not negated
    return (
        True
        if negated and (hasattr(metrics, name) or request["higher_is_better"] is None)
        else None
    )


def direction_of_results(metric: str, values: np.ndarray, request: Request) -> bool | None:
    """Results do not keep their scorer. The built-in ones negate losses, and stay at or below 1."""
    if metric in metrics.get_scorer_names() or ((values < 0).any() and not (values > 0).any()):
        return True
    if request["higher_is_better"] is not None or (values > 1).any() or re.search(LOSS, metric):
        return None
    request.notes.append(
        "Higher is taken to be better, as for scikit-learn's built-in scorers. If yours gave a "
        f"loss, pass {option('higher_is_better', False)}."
    )
    return True
