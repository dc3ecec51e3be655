"""Examples that are alike need be scored only once, with their count as a weight."""

import numpy as np
import pandas as pd


def kinds_of(*arrays: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Give one number to the examples that agree in every array, and find one example of each."""
    n = len(arrays[0])
    kind = np.zeros(n, dtype=np.int64)
    for column in (column for array in arrays for column in array.reshape(n, -1).T):
        codes, distinct = pd.factorize(column, use_na_sentinel=False)
        kind, kinds = pd.factorize(kind * len(distinct) + codes)
        if len(kinds) == n:
            break
    examples = np.empty(len(kinds), dtype=np.int64)
    examples[kind] = np.arange(n)
    return kind, examples


def has_classes(truth: np.ndarray) -> bool:
    """Whether the true values look like labels. Only a user's function leaves that in doubt."""
    if truth.ndim > 1 or (truth.dtype.kind == "f" and not np.array_equal(truth, truth.round())):
        return False
    return len(pd.unique(truth)) <= max(2, len(truth) / 2)


def are_labels(truth: np.ndarray, answers: np.ndarray) -> bool:
    """Whether most of the answers are among the true classes."""
    return answers.ndim == 1 and has_classes(truth) and pd.Index(answers).isin(truth).mean() > 0.5


def by_rarity(labels: np.ndarray) -> np.ndarray:
    """The examples' positions, with those of the rarest class first."""
    codes = pd.factorize(labels, sort=True)[0]
    return np.lexsort((codes, np.bincount(codes)[codes]))
