"""What a scorer from scikit-learn's `make_scorer` was made of, and which way is better for it."""

import re
from dataclasses import dataclass
from typing import Any

from sklearn import metrics


@dataclass(frozen=True)
class MadeScorer:
    """The name of its metric's function, and whether ``greater_is_better=False`` negates it."""

    function_name: str
    is_negated: bool


def made_scorer(scorer: Any) -> MadeScorer | None:
    """None for anything else. scikit-learn has no public way to ask; a test holds these names."""
    if not (hasattr(scorer, "_score_func") and hasattr(scorer, "_sign")):
        return None
    function = getattr(scorer._score_func, "func", scorer._score_func)  # It may be a partial.
    return MadeScorer(getattr(function, "__name__", ""), scorer._sign < 0)


def is_higher_better(scorer: Any, stated: bool | None) -> bool | None:
    """None if that is unknown. A search takes the highest score, even of a loss."""
    if not callable(scorer):
        return True
    made = made_scorer(scorer)
    name, negated = (made.function_name, made.is_negated) if made else ("", False)
    if hasattr(metrics, name) and re.search(r"(?<!bouldin)_score$|corrcoef", name):
        return not negated
    return True if negated and (hasattr(metrics, name) or stated is None) else None
