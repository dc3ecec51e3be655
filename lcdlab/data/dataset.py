"""A finite set of labelled digits, which can also serve as a population."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lcdlab.checks import check_count, warn
from lcdlab.data.patterns import MAX_ENUMERATED_ATTRIBUTES, encode
from lcdlab.data.segments import CLEAN_DIGITS, N_SEGMENTS
from lcdlab.frames import as_array
from lcdlab.randomness import Seed, draw_streams

MAX_SAMPLE_CELLS = 100_000_000
# A display agrees with its own digit on 7 segments in 8, and with others on about half.
LOOKS_ALIKE = 0.7


class Tally(NamedTuple):
    """How much of a population shows each distinct pattern, as a zero and as another digit."""

    codes: np.ndarray
    zeros: np.ndarray
    others: np.ndarray


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """A finite set of digits, which can also serve as a population. Its arrays are read-only.

    Parameters
    ----------
    X : array_like of shape (examples, attributes)
        Each is -1 or +1: the segments a to g, then the irrelevant attributes.
    digit : array_like of int
        The digit, 0 to 9, that each display was meant to show. This is not the label.

    Attributes
    ----------
    y : ndarray
        The label: 1 for the digit 0, and 0 for every other digit.

    Examples
    --------
    >>> import lcdlab as lab
    >>> zero, one = [1, 1, 1, 1, 1, 1, -1], [-1, 1, 1, -1, -1, -1, -1]
    >>> lab.Dataset([zero, one], digit=[0, 1]).y
    array([1, 0])
    """

    X: np.ndarray
    digit: np.ndarray

    def __post_init__(self) -> None:
        X, digit = np.asarray(as_array(self.X)), np.asarray(as_array(self.digit))
        if X.ndim != 2 or X.size == 0 or digit.shape != X.shape[:1]:
            raise ValueError(
                f"X needs a row for each digit, but X has shape {X.shape} and digit {digit.shape}."
            )
        if not ((X == 1) | (X == -1)).all():
            raise ValueError("X must hold only -1 and +1. For 0/1 data, pass 2 * X - 1.")
        if not np.isin(digit, np.arange(10)).all():
            raise ValueError("digit must hold only the whole numbers 0 to 9.")
        _store(self, X, digit)
        if digit.max() <= 1:
            _check_not_labels(self.X, self.digit)

    @cached_property
    def y(self) -> np.ndarray:
        return _read_only((self.digit == 0).astype(np.int64))

    @property
    def n_attributes(self) -> int:
        return self.X.shape[1]

    def __len__(self) -> int:
        return len(self.digit)

    def __repr__(self) -> str:
        return (
            f"Dataset of {len(self):,} digits with {self.n_attributes} attributes; "
            f"{self.y.mean():.1%} are zeros"
        )

    def sample(self, n: int, *, rng: Seed = None) -> "Dataset":
        """Draw `n` examples with replacement, so that they are independent of each other.

        Parameters
        ----------
        n : int
            The number of examples, up to 100 million attribute values in all.
        rng : int or numpy.random.Generator, optional
            The seed. One seed gives one result.

        Returns
        -------
        Dataset

        Examples
        --------
        >>> import lcdlab as lab
        >>> population = lab.LCD().sample(10_000, rng=0)
        >>> len(population.sample(300, rng=1))
        300
        """
        (stream,) = draw_streams(rng, 1)
        rows = stream.integers(len(self), size=check_sample_size(n, self.n_attributes))
        return drawn(self.X[rows], self.digit[rows])

    @cached_property
    def _tally(self) -> Tally:
        assert self.n_attributes <= MAX_ENUMERATED_ATTRIBUTES
        codes = encode(self.X)
        everyone = np.bincount(codes)
        zeros = np.bincount(codes, weights=self.y)
        seen = np.flatnonzero(everyone > 0)
        return Tally(seen, zeros[seen], everyone[seen] - zeros[seen])


def check_sample_size(n: int, n_attributes: int) -> int:
    return check_count("n", n, most=MAX_SAMPLE_CELLS // n_attributes)


def drawn(X: np.ndarray, digit: np.ndarray) -> Dataset:
    """A sample that lcdlab drew itself. It skips the checks, which an odd sample could fail."""
    dataset = object.__new__(Dataset)
    _store(dataset, X, digit)
    return dataset


def _store(dataset: Dataset, X: np.ndarray, digit: np.ndarray) -> None:
    for name, values in (("X", X), ("digit", digit)):
        object.__setattr__(dataset, name, _read_only(values.astype(np.int64)))


def _check_not_labels(X: np.ndarray, digit: np.ndarray) -> None:
    """The label 1 means the digit 0, so labels taken for digits would be turned round."""
    advice = (
        "The second argument is the digit shown, 0 to 9, and y is 1 where that is 0. Pass "
        "data.digit, or if you have only the labels, np.where(y == 1, 0, 8)."
    )
    if X.shape[1] >= N_SEGMENTS:
        segments, ones = X[:, :N_SEGMENTS], digit == 1
        if ones.any() and np.mean(segments[ones] == CLEAN_DIGITS[0]) > LOOKS_ALIKE:
            raise ValueError(f"The examples marked 1 show zeros, so these are labels. {advice}")
        shown = [segments[digit == each] == CLEAN_DIGITS[each] for each in np.unique(digit)]
        if all(agrees.mean() > LOOKS_ALIKE for agrees in shown):
            return
    warn(f"digit holds only 0 and 1, so it may be the labels. {advice}")


def _read_only(values: np.ndarray) -> np.ndarray:
    values.flags.writeable = False
    return values
