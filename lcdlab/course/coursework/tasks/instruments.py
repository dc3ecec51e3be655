"""The capstone's world: two instruments measure the same examples, and there is one trap.

Whatever the trap, the table has the same kinds of columns, and as many rows and units.
"""

from dataclasses import dataclass, replace

import numpy as np

TRAPS = ("groups", "rare_class", "near_equal", "selection")
ROWS_IN_A_UNIT = 6  # On average.


@dataclass(frozen=True)
class Instrument:
    """Each attribute is `loading` times one hidden quantity, plus noise of its own."""

    loading: np.ndarray
    signal: float  # How far the label moves the hidden quantity, in standard deviations.
    from_unit: float = 0.0  # The share of the variance that all the rows of a unit have in common.

    def read(self, y: np.ndarray, unit: np.ndarray, random: np.random.RandomState) -> np.ndarray:
        def noise(width: int) -> np.ndarray:
            own = random.standard_normal((len(y), width))
            if not self.from_unit:
                return own
            common = random.standard_normal((unit.max() + 1, width))[unit]
            return np.sqrt(self.from_unit) * common + np.sqrt(1 - self.from_unit) * own

        hidden = self.signal * y[:, None] + noise(1)
        X = self.loading * hidden + np.sqrt(1 - self.loading**2) * noise(len(self.loading))
        return np.rint(50 + 10 * X).astype(int)


@dataclass(frozen=True)
class World:
    trap: str
    instruments: tuple[Instrument, ...]
    share: float  # Of the label 1.

    def labels_and_units(self, n: int, random: np.random.RandomState) -> tuple[np.ndarray, ...]:
        n_units = n // ROWS_IN_A_UNIT
        unit = random.randint(n_units, size=n)
        if self.trap == "groups":
            return (random.permutation(n_units) < self.share * n_units).astype(int)[unit], unit
        return (random.permutation(n) < self.share * n).astype(int), unit


def draw_world(random: np.random.RandomState, n_attributes: int) -> World:
    trap = TRAPS[random.randint(len(TRAPS))]
    loading = random.uniform(0.5, 0.9, n_attributes)
    first = Instrument(loading, signal=random.uniform(1.0, 1.8))
    second = replace(first, loading=random.permutation(loading))
    share = random.uniform(0.42, 0.58)
    if trap == "groups":  # The second recognises the units that it has seen.
        signal, from_unit = random.uniform(0.3, 1.2), random.uniform(0.8, 0.95)
        second = replace(second, signal=signal, from_unit=from_unit)
    elif trap == "rare_class":  # The second finds few of the 1s, which costs it little accuracy.
        share = random.uniform(0.07, 0.1)
        first = replace(first, signal=random.uniform(2.2, 3.0))
        second = replace(second, signal=random.uniform(0.8, 1.6))
    elif trap == "near_equal":
        second = replace(second, signal=first.signal * random.uniform(0.97, 1.03))
    else:  # The second's attributes are nearly pure noise, so some look good by luck.
        first = replace(first, signal=random.uniform(0.9, 1.4))
        second = replace(second, loading=loading * random.uniform(0.02, 0.08))
    return World(trap, (first, second) if random.randint(2) else (second, first), share)
