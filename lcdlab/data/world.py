"""The LCD world: seven-segment digits on a faulty display."""

import math
from dataclasses import dataclass

import numpy as np

from lcdlab.checks import check_count, check_fraction
from lcdlab.data.dataset import Dataset, Tally, check_sample_size, drawn
from lcdlab.data.patterns import decode
from lcdlab.data.segments import CLEAN_DIGITS, N_SEGMENTS
from lcdlab.randomness import Seed, draw_streams


@dataclass(frozen=True, kw_only=True)
class LCD:
    """A world of noisy seven-segment digits, where the task is to tell 0 from the other nine.

    Parameters
    ----------
    noise : float, default 0.125
        The probability that a segment is flipped, independently of the others.
    n_irrelevant : int, default 10
        The number of fair coins that follow the seven segments as further attributes.
    zero_share : float, default 0.5
        The probability of the digit 0. The digits 1 to 9 share the rest equally.

    Examples
    --------
    >>> import lcdlab as lab
    >>> world = lab.LCD()
    >>> world.n_attributes, round(world.bayes_error, 6)
    (17, 0.117505)
    """

    noise: float = 0.125
    n_irrelevant: int = 10
    zero_share: float = 0.5

    def __post_init__(self) -> None:
        check_fraction("noise", self.noise)
        check_count("n_irrelevant", self.n_irrelevant, least=0)
        check_fraction("zero_share", self.zero_share)

    @property
    def n_attributes(self) -> int:
        return N_SEGMENTS + self.n_irrelevant

    @property
    def bayes_error(self) -> float:
        """The lowest error that any classifier can have: it answers with the likelier label."""
        zeros, others = self._segment_probabilities()
        return float(np.minimum(zeros, others).sum())

    def sample(self, n: int, *, rng: Seed = None) -> Dataset:
        """Draw `n` independent examples.

        Parameters
        ----------
        n : int
            The number of examples, up to 100 million attribute values in all.
        rng : int or numpy.random.Generator, optional
            The seed. One seed gives one result.

        Returns
        -------
        Dataset

        Notes
        -----
        Under one seed, a larger `n` adds examples to the same first ones, and more noise adds
        flips to the same digits. A test set therefore needs a seed of its own.

        Examples
        --------
        >>> import lcdlab as lab
        >>> lab.LCD().sample(100, rng=0).X.shape
        (100, 17)
        """
        on, digit = draw_bits(self, n, rng)
        return drawn(2 * on.astype(np.int8) - 1, digit)

    def _digit_probabilities(self) -> np.ndarray:
        return np.array([self.zero_share] + 9 * [(1 - self.zero_share) / 9])

    def _segment_probabilities(self) -> tuple[np.ndarray, np.ndarray]:
        """P(pattern and digit 0) and P(pattern and another digit), for the 128 displays."""
        displays = decode(np.arange(2**N_SEGMENTS), N_SEGMENTS)
        flips = (displays[None, :, :] != CLEAN_DIGITS[:, None, :]).sum(axis=-1)
        given_digit = self.noise**flips * (1 - self.noise) ** (N_SEGMENTS - flips)
        joint = self._digit_probabilities()[:, None] * given_digit
        return joint[0], joint[1:].sum(axis=0)

    @property
    def _tally(self) -> Tally:
        copies = 2**self.n_irrelevant
        zeros, others = (np.tile(p / copies, copies) for p in self._segment_probabilities())
        return Tally(np.arange(len(zeros)), zeros, others)


DEFAULT_WORLD = LCD()


def draw_bits(world: LCD, n: int, rng: Seed) -> tuple[np.ndarray, np.ndarray]:
    """Whether each attribute is on, and the digit meant: all that a batched audit needs."""
    n = check_sample_size(n, world.n_attributes)
    for_digits, for_flips, for_coins = draw_streams(rng, 3)
    thresholds = np.cumsum(world._digit_probabilities())[:-1]
    digit = (for_digits.random(n) >= thresholds[:, None]).sum(axis=0, dtype=np.int8)
    flipped = for_flips.random((n, N_SEGMENTS)) < world.noise
    # Whole blocks of 64 coins, so that adding an attribute keeps the others as they were.
    n_bytes = 8 * math.ceil(world.n_irrelevant / 64)
    coins = for_coins.integers(256, size=(n, n_bytes), dtype=np.uint8)
    heads = np.unpackbits(coins, axis=1, count=world.n_irrelevant)
    lit = (CLEAN_DIGITS > 0).take(digit, axis=0) ^ flipped
    return np.hstack([lit, heads.view(bool)]), digit.astype(int)


def check_world(world: object) -> None:
    if not isinstance(world, LCD):
        raise TypeError(f"world must be an LCD, such as LCD(noise=0.1), not {world!r}.")
