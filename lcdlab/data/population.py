"""A user's own data set, standing in for the world that it came from."""

import math
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from lcdlab.checks import check_count, warn
from lcdlab.data.dataset import MAX_SAMPLE_CELLS
from lcdlab.frames import as_array, as_pandas
from lcdlab.randomness import Seed, draw_streams

# A sample of a tenth has about one example in ten twice.
SMALL_SHARE = 0.1


class Population:
    """A large data set taken as the whole world, so that an `audit` can run on your own problem.

    Data sets are drawn from its rows with replacement. A model's mean loss on all the rows is
    then exactly its true loss: the error rate of a classifier, or the squared error of a regressor.

    Parameters
    ----------
    X : array_like, DataFrame or sparse matrix
        A row for each example. A list of texts will do, though not for `twins`. A polars table
        becomes a pandas one.
    y : array_like of shape (examples,)
        The labels, of any number of classes, or the numbers to predict.

    Notes
    -----
    The rows are treated as independent, so an audit says nothing of groups or of time order. A
    sample that is not small beside the population repeats rows, which flatters a learner that
    memorises. `audit` warns when `n` is over a tenth of the rows.

    Examples
    --------
    >>> import lcdlab as lab
    >>> from sklearn.datasets import load_digits
    >>> digits = lab.Population(*load_digits(return_X_y=True))
    >>> digits
    Population of 1,797 examples with 64 attributes
    >>> X, y = digits.sample(100, rng=0)
    >>> X.shape
    (100, 64)
    """

    def __init__(self, X: Any, y: Any) -> None:
        self.X, self.y = _as_rows(as_pandas(X)), np.array(as_array(y))
        if self.y.ndim == 2 and self.y.shape[1] == 1:
            self.y = self.y[:, 0]
        if self.y.shape != self.X.shape[:1]:
            raise ValueError(
                f"y needs one label or number for each of the {self.X.shape[0]:,} rows of X, but "
                f"it has shape {self.y.shape}."
            )
        if missing := pd.isna(y if isinstance(y, list) else self.y).sum():
            raise ValueError(f"y is missing in {missing:,} of the rows. Drop those rows first.")
        if len(pd.unique(self.y)) < 2:
            raise ValueError("y needs two or more different values, or there is nothing to learn.")
        labelled = pd.DataFrame | pd.Series
        if isinstance(X, labelled) and isinstance(y, labelled) and not X.index.equals(y.index):
            raise ValueError(
                "X and y have different row labels, or the same in a different order. Line them "
                "up with y.loc[X.index], or pass y.to_numpy() to pair them by position."
            )

    @property
    def n_attributes(self) -> int:
        return math.prod(self.X.shape[1:])

    def __len__(self) -> int:
        return len(self.y)

    def __repr__(self) -> str:
        attributes = f" with {self.n_attributes:,} attributes" if self.n_attributes > 1 else ""
        return f"Population of {len(self):,} examples{attributes}"

    def sample(self, n: int, *, rng: Seed = None) -> tuple[Any, np.ndarray]:
        """Draw `n` examples with replacement, so that they are independent of each other.

        Parameters
        ----------
        n : int
            The number of examples, up to 100 million stored values in all.
        rng : int or numpy.random.Generator, optional
            The seed. One seed gives one result.

        Returns
        -------
        X, y
            The rows, as a DataFrame or a sparse matrix if the population is one, and their labels.

        Examples
        --------
        >>> import lcdlab as lab
        >>> X, y = lab.Population([[0], [1]], ["no", "yes"]).sample(5, rng=0)
        >>> len(y)
        5
        """
        (stream,) = draw_streams(rng, 1)
        rows = stream.integers(len(self), size=check_size(self, n))
        return take_rows(self.X, rows), self.y[rows]


def check_size(population: Population, n: int) -> int:
    return check_count("n", n, most=MAX_SAMPLE_CELLS // values_per_row(population))


def values_per_row(population: Population) -> int:
    return max(1, population.X.size // len(population))


def take_rows(X: Any, rows: np.ndarray) -> Any:
    return X.iloc[rows].reset_index(drop=True) if isinstance(X, pd.DataFrame) else X[rows]


def warn_of_repeats(population: Population, n: int) -> None:
    if n > (most := int(SMALL_SHARE * len(population))):
        repeated = 1 - (1 - 1 / len(population)) ** (n - 1)
        warn(
            f"n = {n:,} is not small beside the population's {len(population):,} rows: about "
            f"{repeated:.0%} of a data set's examples have a copy in it, which flatters a learner "
            f"that memorises. Keep n within {most:,}, or use more rows."
        )


def _as_rows(X: Any) -> Any:
    """A copy that can be indexed by row."""
    if isinstance(X, pd.DataFrame):
        return X.reset_index(drop=True)
    if sparse.issparse(X):
        return X.tocsr(copy=True)
    # As objects, texts keep their own lengths, and numbers beside texts stay numbers.
    rows = np.array(X, dtype=object) if isinstance(X, list | tuple) else np.array(X)
    if rows.ndim == 0:
        raise TypeError(f"X must have a row for each example, not {X!r:.80}.")
    if rows.dtype == object and pd.api.types.infer_dtype(rows.ravel()) in _NUMBERS:
        return rows.astype(float)
    return rows


_NUMBERS = ("integer", "floating", "mixed-integer-float", "boolean")
