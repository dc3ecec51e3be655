"""Three small LCD worlds whose errors do not shrink with more examples. Each truth is exact.

A *reader* is a fixed rule that looks at the seven segments and says whether the digit is 0.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lcdlab.checks import check_count, check_fraction
from lcdlab.data.patterns import decode, encode
from lcdlab.data.segments import CLEAN_DIGITS, N_SEGMENTS, SEGMENTS
from lcdlab.randomness import Seed, draw_streams

MAX_EXAMPLES = 2_000_000
PATTERNS = decode(np.arange(2**N_SEGMENTS), N_SEGMENTS)
DIGIT_SHARES = np.array([0.5] + 9 * [0.5 / 9])
NAMES = ["A", "B"]


def _chances(noise: float | np.ndarray) -> np.ndarray:
    """The chance of each digit together with each pattern. `noise` may differ by segment."""
    flipped = PATTERNS[None, :, :] != CLEAN_DIGITS[:, None, :]
    return DIGIT_SHARES[:, None] * np.where(flipped, noise, 1 - noise).prod(axis=-1)


def _best_reader(noise: float | np.ndarray) -> np.ndarray:
    """For each pattern, whether 0 is the likelier answer."""
    chances = _chances(noise)
    return chances[0] > chances[1:].sum(axis=0)


def _accuracy(reader: np.ndarray, noise: float | np.ndarray) -> float:
    chances = _chances(noise)
    return float(chances[0, reader].sum() + chances[1:, ~reader].sum())


def _draw_digits(n: int, rng: np.random.Generator) -> np.ndarray:
    check_count("n", n, most=MAX_EXAMPLES)
    return np.searchsorted(np.cumsum(DIGIT_SHARES)[:-1], rng.random(n))


def _seen(digits: np.ndarray, noise: float | np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The number of the pattern that each digit shows, after the noise."""
    flipped = rng.random((len(digits), N_SEGMENTS)) < noise
    return encode(np.where(flipped, -1, 1) * CLEAN_DIGITS[digits])


def _marks(reader: np.ndarray, patterns: np.ndarray, digits: np.ndarray) -> np.ndarray:
    return (reader[patterns] == (digits == 0)).astype(int)


@dataclass(frozen=True, kw_only=True)
class JudgedReaders:
    """Two exactly equal readers, and a judge that passes some of their wrong answers.

    A and B use the same rule, each through its own noisy camera. The judge passes every right
    answer.

    Parameters
    ----------
    passes_a, passes_b : float, default 0.3 and 0.1
        The share of A's and of B's wrong answers that the judge passes.
    noise : float, default 0.25
        The probability that a camera flips a segment.

    Examples
    --------
    >>> import lcdlab as lab
    >>> lab.studies.JudgedReaders().truth.round(3)
        true  by the judge
    A  0.759         0.831
    B  0.759         0.783
    """

    passes_a: float = 0.3
    passes_b: float = 0.1
    noise: float = 0.25

    def __post_init__(self) -> None:
        for name in ("passes_a", "passes_b", "noise"):
            check_fraction(name, getattr(self, name))

    @property
    def truth(self) -> pd.DataFrame:
        """Each reader's true accuracy, and the share that the judge passes in the long run."""
        right = _accuracy(_best_reader(self.noise), self.noise)
        passed = right + (1 - right) * np.array([self.passes_a, self.passes_b])
        return pd.DataFrame({"true": right, "by the judge": passed}, NAMES)

    def sample(self, n: int, *, rng: Seed = None) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Draw `n` digits, and mark both readers' answers twice.

        Parameters
        ----------
        n : int
            The number of digits. Under one seed, a larger `n` adds to the same first ones.
        rng : int or numpy.random.Generator, optional
            The seed. One seed gives one result.

        Returns
        -------
        judged, trusted : DataFrame
            The judge's marks and the right ones, 1 or 0, with a column for each reader.

        Examples
        --------
        >>> import lcdlab as lab
        >>> judged, trusted = lab.studies.JudgedReaders().sample(100, rng=0)
        >>> bool((judged >= trusted).all(axis=None))
        True
        """
        for_digits, for_judge, *cameras = draw_streams(rng, 4)
        digits, reader = _draw_digits(n, for_digits), _best_reader(self.noise)
        right = np.transpose(
            [_marks(reader, _seen(digits, self.noise, c), digits) for c in cameras]
        )
        let_through = for_judge.random((n, 2)) < [self.passes_a, self.passes_b]
        return pd.DataFrame(right | let_through, columns=NAMES), pd.DataFrame(right, columns=NAMES)


@dataclass(frozen=True, kw_only=True)
class WornDisplays:
    """Mostly new displays, and some worn ones whose middle segment, g, is unreliable.

    Both readers see the same display. A is the best rule for new displays, and relies on g. B is
    the best rule that ignores g.

    Parameters
    ----------
    worn_share : float, default 0.2
        The share of displays that are worn.
    worn_noise : float, default 0.5
        The probability that g is flipped on a worn display.
    noise : float, default 0.125
        The probability for every other segment, and for g on a new display.

    Examples
    --------
    >>> import lcdlab as lab
    >>> lab.studies.WornDisplays().truth.round(3)
              A      B
    new   0.882  0.796
    worn  0.625  0.796
    all   0.831  0.796
    """

    worn_share: float = 0.2
    worn_noise: float = 0.5
    noise: float = 0.125

    def __post_init__(self) -> None:
        for name in ("worn_share", "worn_noise", "noise"):
            check_fraction(name, getattr(self, name))

    def _with_g(self, noise_of_g: float) -> np.ndarray:
        return np.where(np.array(list(SEGMENTS)) == "g", noise_of_g, self.noise)

    @property
    def _readers(self) -> list[np.ndarray]:
        # A segment that is flipped half of the time says nothing, so the best rule ignores it.
        return [_best_reader(self.noise), _best_reader(self._with_g(0.5))]

    @property
    def truth(self) -> pd.DataFrame:
        """Each reader's true accuracy on new displays, on worn ones, and on all together."""
        new, worn = (
            np.array([_accuracy(reader, noise) for reader in self._readers])
            for noise in (self.noise, self._with_g(self.worn_noise))
        )
        overall = (1 - self.worn_share) * new + self.worn_share * worn
        return pd.DataFrame([new, worn, overall], ["new", "worn", "all"], NAMES)

    def sample(self, n: int, *, rng: Seed = None) -> pd.DataFrame:
        """Draw `n` displays, and mark both readers' answers.

        Parameters
        ----------
        n : int
            The number of displays.
        rng : int or numpy.random.Generator, optional
            The seed. One seed gives one result.

        Returns
        -------
        DataFrame
            A row for each: whether the `display` is "new" or "worn", and each reader's mark.

        Examples
        --------
        >>> import lcdlab as lab
        >>> list(lab.studies.WornDisplays().sample(100, rng=0))
        ['display', 'A', 'B']
        """
        for_digits, for_wear, for_flips = draw_streams(rng, 3)
        digits = _draw_digits(n, for_digits)
        is_worn = for_wear.random(n) < self.worn_share
        noise = np.where(is_worn[:, None], self._with_g(self.worn_noise), self.noise)
        patterns = _seen(digits, noise, for_flips)
        a, b = (_marks(reader, patterns, digits) for reader in self._readers)
        return pd.DataFrame({"display": np.where(is_worn, "worn", "new"), "A": a, "B": b})


@dataclass(frozen=True, kw_only=True)
class FoggyCameras:
    """Two exactly equal readers, whose cameras fog up and clear in spells.

    A and B use the same rule, on one digit an hour. Each camera has spells of its own, and is
    foggy half of the time.

    Parameters
    ----------
    spell : int, default 20
        The mean length of a spell, in hours. With 2, each hour is independent of the last.
    clear_noise, foggy_noise : float, default 0.02 and 0.5
        The probability that a segment is flipped, in each kind of spell.

    Examples
    --------
    >>> import lcdlab as lab
    >>> lab.studies.FoggyCameras().truth.round(3).to_dict()
    {'A': 0.743, 'B': 0.743}
    """

    spell: int = 20
    clear_noise: float = 0.02
    foggy_noise: float = 0.5

    def __post_init__(self) -> None:
        check_count("spell", self.spell, least=2)
        for name in ("clear_noise", "foggy_noise"):
            check_fraction(name, getattr(self, name))

    @property
    def truth(self) -> pd.Series:
        """Each reader's accuracy in the long run."""
        reader = _best_reader(self.clear_noise)
        accuracy = (_accuracy(reader, self.clear_noise) + _accuracy(reader, self.foggy_noise)) / 2
        return pd.Series(accuracy, NAMES, name="true accuracy")

    def sample(self, n: int, *, rng: Seed = None) -> pd.DataFrame:
        """Watch for `n` hours, and mark both readers' answers.

        Parameters
        ----------
        n : int
            The number of hours.
        rng : int or numpy.random.Generator, optional
            The seed. One seed gives one result.

        Returns
        -------
        DataFrame
            Each reader's marks, indexed by the date and hour.

        Examples
        --------
        >>> import lcdlab as lab
        >>> str(lab.studies.FoggyCameras().sample(48, rng=0).index[-1])
        '2025-01-02 23:00:00'
        """
        for_digits, *cameras = draw_streams(rng, 3)
        digits, reader = _draw_digits(n, for_digits), _best_reader(self.clear_noise)
        marks = {}
        for name, camera in zip(NAMES, cameras, strict=True):
            changes = camera.random(n) < 1 / self.spell
            is_foggy = (camera.integers(2) + np.cumsum(changes)) % 2 == 1
            noise = np.where(is_foggy, self.foggy_noise, self.clear_noise)[:, None]
            marks[name] = _marks(reader, _seen(digits, noise, camera), digits)
        return pd.DataFrame(marks, pd.date_range("2025-01-01", periods=n, freq="h", name="hour"))
