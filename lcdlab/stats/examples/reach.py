"""Wilson's idea for any score: judge each possible true value by the spread that it would have."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import special

# Further out than this, where p is below 1e-100, Student's t can be too large for a computer.
FURTHEST_Z = 22.0


@dataclass(frozen=True, kw_only=True)
class Side:
    """The variance of an estimate, if the truth lies at a distance x to one side of it.

    Attributes
    ----------
    estimated : list of (variance, df)
        The parts that were estimated from data. Each is multiplied by its own t², and not by z².
    allowed : float
        The part that allows for what the test set cannot show.
    growth : float
        How much the variance grows for each unit of x.
    room : float
        The distance to the metric's limit, at which the variance falls to nothing.
    """

    estimated: list[tuple[Any, Any]]
    allowed: Any
    growth: Any
    room: Any

    def reach(self, z: Any) -> Any:
        """The distance x that is just z standard errors, where x solves x² = a + b x - c x²."""
        tail = special.ndtr(-np.abs(z))
        a = z**2 * self.allowed
        a = a + sum(special.stdtrit(df, tail) ** 2 * variance for variance, df in self.estimated)
        # Short of the limit, the variance may not fall faster than a straight line to it.
        b = np.maximum(z**2 * self.growth, -a / self.room)
        c = (b + a / self.room) / self.room
        return (b + np.sqrt(b**2 + 4 * a * (1 + c))) / (2 * (1 + c))


@dataclass(frozen=True, kw_only=True)
class Reach:
    """The true values that lie any number of standard errors to either side of a centre."""

    centre: Any
    below: Side
    above: Side

    def end(self, z: Any) -> Any:
        """The true value that lies z of its own standard errors above the centre, or -z below."""
        return self.centre + np.where(z > 0, self.above.reach(z), -self.below.reach(z))

    def z_at(self, value: float) -> Any:
        """The inverse of `end`, found by halving the range that holds it."""
        z, step = np.zeros(np.shape(self.centre)), FURTHEST_Z
        for _ in range(36):
            step /= 2
            z = z + np.where(self.end(z) < value, step, -step)
        return z
