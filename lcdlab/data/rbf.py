"""An RBF SVM's decision on every input pattern at once.

On inputs of -1 and +1 the kernel is q^(Hamming distance), with q = exp(-4 gamma). The kernel
matrix over all 2^d patterns is therefore a Kronecker product of d copies of [[1, q], [q, 1]],
and can be applied to a vector a few bits at a time without ever being built.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import issparse
from sklearn.svm import SVC, NuSVC

from lcdlab.data.patterns import encode

BITS_PER_PASS = 4


def rbf_kernel(A: np.ndarray, B: np.ndarray, gamma: float) -> np.ndarray:
    """exp(-gamma |a - b|^2) between rows of -1s and +1s, looked up by Hamming distance."""
    d = A.shape[1]
    by_distance = np.array([math.exp(-gamma * 4 * distance) for distance in range(d + 1)])
    agreement = A.astype(np.float32) @ B.astype(np.float32).T
    return by_distance[(d - agreement.astype(np.intp)) >> 1]


@dataclass(frozen=True, eq=False)
class KernelMachine:
    """What a fitted RBF SVM comes down to: label 1 where sum_i w_i K(s_i, x) + b is positive."""

    support: np.ndarray
    weights: np.ndarray
    intercept: float
    gamma: float

    @property
    def n_features_in_(self) -> int:
        return self.support.shape[1]

    def predict(self, X: np.ndarray) -> np.ndarray:
        decision = rbf_kernel(X, self.support, self.gamma) @ self.weights + self.intercept
        return (decision >= 0).astype(np.int64)

    def decide_all_patterns(self) -> np.ndarray:
        """The decision value of each of the 2^d patterns, in the order of their codes."""
        d = self.n_features_in_
        values: np.ndarray = np.bincount(encode(self.support), self.weights, minlength=2**d)
        q = math.exp(-4 * self.gamma)
        for done in range(0, d, BITS_PER_PASS):
            block = np.arange(2 ** min(BITS_PER_PASS, d - done))
            factor = q ** np.bitwise_count(block[:, None] ^ block)
            # Each pass treats the top bits and moves them to the bottom: d bits make a full turn.
            values = values.reshape(len(block), -1).T @ factor
        values += self.intercept
        return values.ravel()

    @property
    def rounding_margin(self) -> float:
        """Decisions closer to zero than this could change sign with the order of summation."""
        size = float(np.abs(self.weights).sum()) + abs(self.intercept)
        return 8 * np.finfo(float).eps.item() * (len(self.weights) + 100) * size


def as_kernel_machine(model: Any) -> KernelMachine | None:
    """The model in kernel form, or None unless that is certain to predict as the model does."""
    if type(model) is KernelMachine:
        return model
    # A subclass, or an instance with a method replaced, may predict in any way it likes.
    if type(model) not in (SVC, NuSVC) or {"predict", "decision_function"} & set(vars(model)):
        return None
    # `_gamma` is the number that "scale" or "auto" came to, and the one that `predict` uses.
    gamma = getattr(model, "_gamma", None)
    if model.kernel != "rbf" or gamma is None or list(model.classes_) != [0, 1]:
        return None
    support = model.support_vectors_
    if issparse(support) or support.size == 0 or not (np.abs(support) == 1).all():
        return None
    return KernelMachine(support, model.dual_coef_[0], float(model.intercept_[0]), float(gamma))
