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
    unseeded = list(filter(_is_unseeded, parts_within(duplicate)))
    if unseeded:
        states = np.random.SeedSequence(seed).generate_state(len(unseeded)) >> 1
        for part, state in zip(unseeded, states.tolist(), strict=True):
            if hasattr(part, "set_params"):
                part.set_params(random_state=state)
            else:
                part.random_state = state
    return duplicate


def parts_within(value: Any) -> Iterator[Any]:
    """It, and every parameter within it, however deeply nested. What is frozen is left out."""
    # `get_params(deep=True)` would miss a search's splitter, and estimators in its grid.
    if isinstance(value, type | FrozenEstimator):
        return
    if hasattr(value, "get_params"):
        yield value
        yield from parts_within(value.get_params(deep=False))
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from parts_within(item)
    else:
        yield value


def _is_unseeded(part: Any) -> bool:
    if hasattr(part, "get_params"):
        return part.get_params(deep=False).get("random_state", 0) is None
    return hasattr(part, "split") and getattr(part, "random_state", 0) is None
