"""Fitting a grid of RBF SVMs on many subsets of one data set, with one kernel matrix a width."""

from collections.abc import Iterator, Sequence

import numpy as np
from sklearn import config_context
from sklearn.svm import SVC

from lcdlab.data import Dataset
from lcdlab.data.rbf import KernelMachine, rbf_kernel

Setting = tuple[float, float]


def fit_grid(
    data: Dataset, subsets: Sequence[np.ndarray], C: Sequence[float], sigma2: Sequence[float]
) -> Iterator[tuple[Setting, int, KernelMachine]]:
    """Yield what `SVC(C=c, gamma=1 / (2 * width))` would learn from each numbered subset."""
    for width in sigma2:
        gamma = 1 / (2 * width)
        kernel = rbf_kernel(data.X, data.X, gamma)
        for number, rows in enumerate(subsets):
            if len(np.unique(data.y[rows])) < 2:
                raise ValueError(
                    f"A training set of {len(rows)} examples holds only one class, so no SVM can "
                    "be fitted. Use a larger n, or a zero_share nearer one half."
                )
            block = kernel[rows].take(rows, axis=1)
            for c in C:
                with config_context(assume_finite=True):
                    svm = SVC(C=c, kernel="precomputed").fit(block, data.y[rows])
                support = data.X[rows[svm.support_]]
                machine = KernelMachine(support, svm.dual_coef_[0], svm.intercept_[0], gamma)
                yield (c, width), number, machine
