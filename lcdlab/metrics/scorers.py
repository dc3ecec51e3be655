"""What a scorer from scikit-learn's `make_scorer` was made of."""

from dataclasses import dataclass
from typing import Any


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
