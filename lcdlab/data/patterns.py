"""Numbering the 2^d input patterns: attribute i is bit i of a pattern's code."""

import numpy as np

# 2^22 is about four million patterns, or 34 MB for one number each.
MAX_ENUMERATED_ATTRIBUTES = 22


def encode(X: np.ndarray) -> np.ndarray:
    """The code of each row of -1s and +1s."""
    place_values = 1 << np.arange(X.shape[1], dtype=np.int64)
    return (X.astype(np.int64, copy=False) @ place_values + place_values.sum()) >> 1


def decode(codes: np.ndarray, n_attributes: int) -> np.ndarray:
    """The row of -1s and +1s for each code."""
    return 2 * ((codes[:, None] >> np.arange(n_attributes)) & 1) - 1
