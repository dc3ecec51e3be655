"""The result of an interval or a test."""

import math
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from types import MappingProxyType
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import warn
from lcdlab.stats.core.tails import Tails, is_significant
from lcdlab.stats.wording.working import Working
from lcdlab.text import Shown, level

ROUNDING = 1e-12
_ONE_PER_ESTIMATE = ("estimate", "low", "high", "stderr", "statistic", "pvalue", "no_spread")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Estimate(Shown):
    """A best guess, with its interval and its test. It cannot be changed.

    Whatever a method does not give is None. So are the interval and the p-value where the data
    cannot support them, and `notes` then says why. Given many samples at once, the numbers are
    arrays, and ``result[i]`` picks one result.

    Attributes
    ----------
    method : str
        The method's name, such as "paired".
    estimate, low, high : float
        The best guess and the ends of its interval.
    confidence : float
        How often intervals made in this way are meant to hold the truth.
    alternative : {"two-sided", "less", "greater"}
        "less" gives an upper bound alone, and "greater" a lower one.
    stderr, df, statistic, pvalue : float
        The standard error, its degrees of freedom, the test statistic, and the probability of a
        statistic at least this extreme if there were no true difference.
    no_spread : bool
        Whether the data had no variation to build a standard error on.
    notes : tuple of str
        Reasons to doubt the result. Each was also issued as a `StatisticsWarning`.
    winner : name or None
        Set by `compare`: the better learner, or None if the data cannot tell.
    names : tuple or None
        Set by `compare`: the estimate is the first learner's score minus the second's. `interval`
        sets the one learner.
    margin, practical : float, str
        Set by ``compare(..., margin=)``: what the first learner is to the second, when a
        difference within the margin does not matter. It is "better" or "worse" if the interval
        lies wholly beyond the margin, "equivalent" if wholly within it, and else "undecided".
    no_worse : bool
        Set with them: whether the interval rules out that the first is worse by over the margin.
    rows : str
        What a row was in the results: "splits", "examples" or "datasets".
    metric : str
        What was measured.
    terms : mapping
        The intermediate numbers that `explain` shows.
    procedure : Method or None
        The method as an object: ``help(result.procedure)`` names its source. A result that you
        build yourself, as for an audit, has none, and so no `target` or working.

    Examples
    --------
    >>> import lcdlab as lab
    >>> result = lab.error_interval(12, 40)
    >>> round(result.low, 3), result.estimate, round(result.high, 3)
    (0.181, 0.3, 0.454)
    >>> result.target
    "this fitted model's true error"
    """

    method: str
    estimate: Any
    confidence: float
    alternative: str = "two-sided"
    low: Any = None
    high: Any = None
    stderr: Any = None
    df: float | tuple[int, int] | None = None
    statistic: Any = None
    pvalue: Any = None
    no_spread: Any = False
    winner: Hashable | None = None
    names: tuple[Hashable, ...] | None = None
    rows: str | None = None
    metric: str = "score"
    margin: float | None = None
    practical: str | None = None
    no_worse: bool | None = None
    notes: tuple[str, ...] = ()
    terms: Mapping[str, Any] = field(default_factory=dict)
    procedure: Any = None  # A `Method`. Its module imports this one.

    _properties = ("significant", "target")

    def __post_init__(self) -> None:
        shape = np.shape(self.estimate)
        for name in _ONE_PER_ESTIMATE:
            object.__setattr__(self, name, _frozen(getattr(self, name), shape))
        terms = {name: _frozen(value, shape) for name, value in self.terms.items()}
        object.__setattr__(self, "terms", MappingProxyType(terms))

    @property
    def tails(self) -> Tails:
        return Tails(self.confidence, self.alternative)

    @property
    def half_width(self) -> Any:
        """Of a two-sided interval. Wilson's and the exact ones are not centred on the estimate."""
        if self.low is None or self.alternative != "two-sided":
            return None
        return (self.high - self.low) / 2

    @property
    def is_estimate_only(self) -> bool:
        """Whether there is neither an interval nor a test."""
        return self.low is None and self.pvalue is None

    @property
    def significant(self) -> Any:
        """Whether the test rejects "no difference" at this confidence."""
        return None if self.pvalue is None else is_significant(self.pvalue, self.confidence)

    @property
    def sentence(self) -> str:
        """The result in words. Printing it adds the `notes`."""
        self._check_single("sentence")
        if self.procedure:
            return self.procedure.in_words(self)
        ends = "" if self.low is None else f", from {self.low:.4g} to {self.high:.4g}"
        return f"{self.estimate:.4g}{ends}, at {level(self.confidence)} confidence ({self.method})."

    @property
    def target(self) -> str | None:
        """The true quantity that this result is about, in words."""
        return self.procedure and self.procedure.target

    def covers(self, truth: Any) -> Any:
        """Whether the interval holds `truth`.

        Parameters
        ----------
        truth : float or array
            The true value, or one for each estimate.

        Returns
        -------
        bool or array of bool

        Examples
        --------
        >>> import lcdlab as lab
        >>> lab.error_interval(12, 40).covers(0.25)
        True
        """
        if self.low is None:
            raise ValueError(f"This result of the {self._title} has no interval.")
        truth = np.asarray(truth) if isinstance(truth, list | tuple) else truth
        return holds(self.low, self.high, truth)

    def explain(self) -> Working:
        """The worked steps, with the numbers substituted.

        Returns
        -------
        Working
            It shows as typeset mathematics in a notebook, and as plain text elsewhere.

        Examples
        --------
        >>> import lcdlab as lab
        >>> lab.mcnemar(3, 12).explain().step("disagreements").formula
        'm = 3 + 12 = 15'
        """
        self._check_single("explain()")
        if not self.procedure:
            raise ValueError("This result was built by hand, so it has no working to show.")
        return self.procedure.explain(self)

    def noting(self, *notes: str) -> "Estimate":
        """The same result with more reasons for doubt, each of which is also warned of."""
        for note in notes:
            warn(note)
        return replace(self, notes=(*self.notes, *notes)) if notes else self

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

    @property
    def _title(self) -> str:
        return self.procedure.title if self.procedure else self.method

    def _check_single(self, wanted: str) -> None:
        if np.ndim(self.estimate):
            raise ValueError(f"These are many estimates. Pick one, as in result[0].{wanted}.")

    def _parts(self) -> tuple[str, pd.DataFrame | None, Iterable[str]]:
        if not np.ndim(self.estimate):
            return self.sentence, None, self.notes
        shown = [n for n in ("estimate", "low", "high", "pvalue") if getattr(self, n) is not None]
        lead = (
            f"{np.size(self.estimate):,} estimates at {level(self.confidence)} confidence "
            f"({self._title})."
        )
        table = pd.DataFrame({name: getattr(self, name).ravel() for name in shown})
        return lead, table, self.notes


def holds(low: Any, high: Any, truth: Any) -> Any:
    """Whether each interval holds the truth. One whose ends are NaN holds nothing."""
    # With scores such as 3/110, an end often is the truth, and differs from it only by rounding.
    slack = ROUNDING * abs(truth)
    return (low <= truth + slack) & (truth - slack <= high)


def _rebuild(values: dict[str, Any]) -> Estimate:
    return Estimate(**values)


def _frozen(value: Any, shape: tuple[int, ...]) -> Any:
    """A read-only array, or a plain number. A lone NaN means that there is no such number."""
    if value is None:
        return None
    if shape:
        return np.broadcast_to(value, shape)
    number = np.asarray(value).item()
    return None if math.isnan(number) else number
