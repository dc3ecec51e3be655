"""Fitting a grid of RBF SVMs on many splits of one data set, with one kernel matrix a width."""

from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np
from joblib import effective_n_jobs
from sklearn import config_context
from sklearn.svm import SVC

from lcdlab.data import Dataset, true_error
from lcdlab.data.patterns import MAX_ENUMERATED_ATTRIBUTES, encode
from lcdlab.data.rbf import KernelMachine, rbf_kernel
from lcdlab.data.truth import says_zero_by_code
from lcdlab.results.splits.row_numbers import Split

Setting = tuple[float, float]

ROWS_COPIED_AT_ONCE = 32
# Each thread holds a copy of most of the kernel matrix. Together they stay within 200 MB.
KERNEL_ENTRIES_IN_THREADS = 25_000_000


class Fit(NamedTuple):
    setting: Setting
    wrong: np.ndarray  # On each test example.
    true_error: float


def fit_grid(
    data: Dataset,
    population: Dataset,
    splits: Sequence[Split],
    C: Sequence[float],
    sigma2: Sequence[float],
    n_jobs: int | None,
) -> Generator[Fit, None, None]:
    """How `SVC(C=c, gamma=1 / (2 * width))` does on each split. `data` is from `population`."""
    for train, _ in splits:
        if len(np.unique(data.y[train])) < 2:
            raise ValueError(
                f"A training set of {len(train)} examples holds only one class, so no SVM can "
                "be fitted. Use a larger n, or a zero_share nearer one half."
            )
    threads = min(effective_n_jobs(n_jobs), max(1, KERNEL_ENTRIES_IN_THREADS // len(data) ** 2))
    # libsvm lets go of Python's lock while it works, so threads can share one kernel matrix.
    with ThreadPoolExecutor(threads) as pool:
        for width in sigma2:
            kernel = rbf_kernel(data.X, data.X, 1 / (2 * width))
            for fits in pool.map(partial(_fit_split, data, population, kernel, width, C), splits):
                yield from fits


def _fit_split(
    data: Dataset,
    population: Dataset,
    kernel: np.ndarray,
    width: float,
    C: Sequence[float],
    split: Split,
) -> list[Fit]:
    train, test = split
    block, fits = _submatrix(kernel, train), []
    for c in C:
        with config_context(assume_finite=True, skip_parameter_validation=True):
            svm = SVC(C=c, kernel="precomputed").fit(block, data.y[train])
        support = data.X[train[svm.support_]]
        machine = KernelMachine(support, svm.dual_coef_[0], svm.intercept_[0], 1 / (2 * width))
        said, truth = _answers(machine, data.X[test], population)
        fits.append(Fit((c, width), said != data.y[test], truth))
    return fits


def _submatrix(kernel: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """``kernel[np.ix_(rows, rows)]``, a few rows at a time so that they stay in the cache."""
    block = np.empty((len(rows), len(rows)))
    for start in range(0, len(rows), ROWS_COPIED_AT_ONCE):
        some = slice(start, start + ROWS_COPIED_AT_ONCE)
        kernel[rows[some]].take(rows, axis=1, out=block[some], mode="clip")
    return block


def _answers(
    machine: KernelMachine, X: np.ndarray, population: Dataset
) -> tuple[np.ndarray, float]:
    """Its predictions on some of the population's patterns, and its true error, in one pass."""
    if population.n_attributes > MAX_ENUMERATED_ATTRIBUTES:
        return machine.predict(X), true_error(machine, population)
    codes, zeros, others = population._tally
    says_zero = says_zero_by_code(machine, codes, population.n_attributes)
    mistakes = others @ says_zero + zeros @ ~says_zero
    return says_zero[np.searchsorted(codes, encode(X))], float(mistakes / len(population))
