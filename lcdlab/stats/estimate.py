"""The result of an interval or a test."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from types import MappingProxyType
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.stats.sentences import METHOD_TITLES, sentence
from lcdlab.stats.working import Working, work_through
from lcdlab.text import Shown, level

_ONE_PER_ESTIMATE = ("estimate", "low", "high", "stderr", "statistic", "pvalue", "no_spread")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Estimate(Shown):
    """A best guess, with its interval and its test. What a method does not give is None.

    Given many samples at once, the numbers are arrays, and `estimate[i]` picks one result.
    `no_spread` marks a result for which the data had no variation to build a standard error on.
    `winner` is set by `compare`: the better learner's name, or None if the data cannot tell.
    """

    method: str
    estimate: Any
    confidence: float
    alternative: str = "two-sided"
    low: Any = None
    high: Any = None
    stderr: Any = None
    df: int | tuple[int, int] | None = None
    statistic: Any = None
    pvalue: Any = None
    no_spread: Any = False
    winner: Hashable | None = None
    names: tuple[Hashable, Hashable] | None = None
    metric: str = "score"
    # The intermediate numbers that `explain` shows.
    terms: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        shape = np.shape(self.estimate)
        for name in _ONE_PER_ESTIMATE:
            object.__setattr__(self, name, _frozen(getattr(self, name), shape))
        terms = {name: _frozen(value, shape) for name, value in self.terms.items()}
        object.__setattr__(self, "terms", MappingProxyType(terms))

    @property
    def half_width(self) -> Any:
        """Of a two-sided interval. Wilson's and the exact ones are not centred on the estimate."""
        if self.low is None or self.alternative != "two-sided":
            return None
        return (self.high - self.low) / 2

    @property
    def significant(self) -> Any:
        """Whether the test rejects "no difference" at this confidence."""
        return None if self.pvalue is None else is_significant(self.pvalue, self.confidence)

    def covers(self, truth: Any) -> Any:
        """Whether the interval holds `truth`."""
        if self.low is None:
            raise ValueError(f"This result of the {METHOD_TITLES[self.method]} has no interval.")
        return (self.low <= truth) & (truth <= self.high)

    def explain(self) -> Working:
        """The worked steps, with the numbers substituted."""
        if np.ndim(self.estimate):
            raise ValueError("These are many estimates. Pick one, as in result[0].explain().")
        return work_through(self)

    def __getitem__(self, index: Any) -> "Estimate":
        if not np.ndim(self.estimate):
            raise TypeError("This is a single estimate. Its interval is (.low, .high).")
        present = [name for name in _ONE_PER_ESTIMATE if getattr(self, name) is not None]
        picked = {name: getattr(self, name)[index] for name in present}
        terms = {name: value[index] for name, value in self.terms.items()}
        return replace(self, terms=terms, **picked)

    def __reduce__(self) -> tuple[Any, ...]:
        # The read-only view of `terms` cannot be pickled, which joblib's workers need.
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        return _rebuild, (values | {"terms": dict(self.terms)},)

    def _parts(self) -> tuple[str, pd.DataFrame | None, Iterable[str]]:
        if not np.ndim(self.estimate):
            return sentence(self), None, ()
        shown = [n for n in ("estimate", "low", "high", "pvalue") if getattr(self, n) is not None]
        lead = (
            f"{np.size(self.estimate):,} estimates at {level(self.confidence)} confidence "
            f"({METHOD_TITLES[self.method]})."
        )
        return lead, pd.DataFrame({name: getattr(self, name).ravel() for name in shown}), ()


def is_significant(pvalue: Any, confidence: float) -> Any:
    # Rounded, because 1 - 0.95 is not exactly 0.05 in floating point.
    return pvalue <= float(f"{1 - confidence:.12g}")


def _rebuild(values: dict[str, Any]) -> Estimate:
    return Estimate(**values)


def _frozen(value: Any, shape: tuple[int, ...]) -> Any:
    """A read-only array, or a plain number. A lone NaN means that there is no such number."""
    if value is None:
        return None
    if shape:
        return np.broadcast_to(value, shape)
    number = np.asarray(value).item()
    return None if number != number else number
