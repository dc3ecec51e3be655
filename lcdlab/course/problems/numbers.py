"""Drawing numbers that suit a calculator, and printing them."""

from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import TypeVar

import numpy as np

from lcdlab.course.problems.problem import Redraw, Table

T = TypeVar("T")

# Working to three significant figures moves a result by about 1%, far less than this.
CLEARANCE = 0.08
FOLDS = ["Fold", 1, 2, 3, 4, 5]  # The headings of a table of errors.


def pick(rng: np.random.Generator, *values: T) -> T:
    return values[rng.integers(len(values))]


def whole(rng: np.random.Generator, least: int, most: int, step: int = 1) -> int:
    return pick(rng, *range(least, most + 1, step))


def sample(rng: np.random.Generator, k: int, mean: int, reach: int) -> np.ndarray:
    """Whole numbers within `reach` of `mean`, which is exactly their mean."""
    deviations = rng.integers(-reach, reach + 1, k)
    deviations[-1] -= deviations.sum()
    require(abs(deviations[-1]) <= reach and len(set(deviations)) > 2)
    return (mean + deviations).astype(float)


def with_moments(k: int, mean: float, sd: float) -> np.ndarray:
    """Values with this mean and sample SD, for formulas that take values and not a summary."""
    ramp = np.arange(k) - (k - 1) / 2
    return mean + sd * ramp / ramp.std(ddof=1)


def require(fair: object) -> None:
    if not fair:
        raise Redraw


def require_clear(values: float | Iterable[float], limit: float, scale: float) -> None:
    """Redraw if rounding could move a value to the other side of `limit`."""
    require(np.all(np.abs(np.asarray(values) - limit) > CLEARANCE * scale))


def rounded(value: float, decimals: int) -> Decimal:
    """As a student rounds: 0.0625 becomes 0.063, whatever its binary form."""
    return Decimal(f"{value:.10f}").quantize(Decimal(10) ** -decimals, ROUND_HALF_UP) + 0


def shown(value: float, decimals: int = 0) -> str:
    return f"{rounded(value, decimals):f}".replace("-", "−")


def span(values: Sequence[float], decimals: int) -> str:
    """One number, or an interval as '0.1 to 0.3'."""
    return " to ".join(shown(value, decimals) for value in values)


def table(*rows: Iterable[object]) -> Table:
    return Table(tuple(tuple(_cell(cell) for cell in row) for row in rows))


def _cell(value: object) -> str:
    return value if isinstance(value, str) else f"{value:zg}".replace("-", "−")


def mistakes_and_size(rng: np.random.Generator) -> tuple[int, int]:
    """A round error rate, with enough mistakes for the normal approximation."""
    n = pick(rng, 100, 150, 200, 250, 300, 400, 500)
    return n * whole(rng, 14, 36, 2) // 100, n
