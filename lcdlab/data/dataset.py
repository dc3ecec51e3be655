"""A finite set of labelled digits, which can also serve as a population."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lcdlab.checks import check_count
from lcdlab.data.patterns import MAX_ENUMERATED_ATTRIBUTES, encode
from lcdlab.randomness import Seed, draw_streams


class Tally(NamedTuple):
    """How much of a population shows each distinct pattern, as a zero and as another digit."""

    codes: np.ndarray
    zeros: np.ndarray
    others: np.ndarray


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Examples `X` (-1 or +1: segments a to g, then irrelevant attributes) and their `digit`.

    The label `y` is 1 for the digit 0, and 0 for every other digit. The arrays are read-only.
    """

    X: np.ndarray
    digit: np.ndarray

    def __post_init__(self) -> None:
        X, digit = np.asarray(self.X), np.asarray(self.digit)
        if X.ndim != 2 or X.size == 0 or digit.shape != X.shape[:1]:
            raise ValueError(
                f"X needs a row for each digit, but X has shape {X.shape} and digit {digit.shape}."
            )
        if not ((X == 1) | (X == -1)).all():
            raise ValueError("X must hold only -1 and +1. For 0/1 data, pass 2 * X - 1.")
        if not np.isin(digit, np.arange(10)).all():
            raise ValueError("digit must hold only the whole numbers 0 to 9.")
        for name, values in (("X", X), ("digit", digit)):
            object.__setattr__(self, name, _read_only(values.astype(np.int64)))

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
        """Draw `n` examples with replacement, so that they are independent of each other."""
        (stream,) = draw_streams(rng, 1)
        rows = stream.integers(len(self), size=check_count("n", n))
        return Dataset(self.X[rows], self.digit[rows])

    @cached_property
    def _tally(self) -> Tally:
        assert self.n_attributes <= MAX_ENUMERATED_ATTRIBUTES
        codes = encode(self.X)
        everyone = np.bincount(codes)
        zeros = np.bincount(codes, weights=self.y)
        seen = np.flatnonzero(everyone > 0)
        return Tally(seen, zeros[seen], everyone[seen] - zeros[seen])


def _read_only(values: np.ndarray) -> np.ndarray:
    values.flags.writeable = False
    return values
