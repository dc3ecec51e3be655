"""Copies of estimators and splitters whose randomness comes from our seed."""

import copy
from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.frozen import FrozenEstimator


def seeded_copy(original: Any, seed: int) -> Any:
    """An unfitted copy in which every `random_state=None`, however deeply nested, is filled."""
    duplicate = clone(original) if hasattr(original, "get_params") else copy.deepcopy(original)
    unseeded = list(_unseeded_parts(duplicate))
    if unseeded:
        states = np.random.SeedSequence(seed).generate_state(len(unseeded)) >> 1
        for part, state in zip(unseeded, states.tolist(), strict=True):
            if hasattr(part, "set_params"):
                part.set_params(random_state=state)
            else:
                part.random_state = state
    return duplicate


def _unseeded_parts(value: Any) -> Iterator[Any]:
    # `get_params(deep=True)` would miss a search's splitter, and estimators in its grid.
    if isinstance(value, type | FrozenEstimator):
        return
    if hasattr(value, "get_params"):
        parameters = value.get_params(deep=False)
        if parameters.get("random_state", 0) is None:
            yield value
        yield from _unseeded_parts(parameters)
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _unseeded_parts(item)
    elif hasattr(value, "split") and getattr(value, "random_state", 0) is None:
        yield value
