"""Two learners over several training sizes: who is ahead at each, and whether that changes."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from lcdlab.metrics.names import name_of
from lcdlab.stats import Estimate
from lcdlab.text import Shown, counted, level, listed


class Crossing(NamedTuple):
    """The learner that overtakes, a size at which it is behind, and a later one where it leads."""

    learner: Hashable
    behind_at: int
    ahead_at: int


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Overtaking(Shown):
    """The result of `LearningCurves.compare`.

    Attributes
    ----------
    table : DataFrame
        For each size, the `difference` of the first learner minus the second, its `low` and `high`,
        and the `winner`, which is None where the data cannot tell.
    crossings : list of (learner, behind_at, ahead_at)
        Each change of winner. None being shown does not mean that there is none.
    estimates : mapping
        Each size's `Estimate`, at the stricter confidence that makes them hold together. It is None
        where a fit failed.
    confidence : float
        How often all the intervals are meant to hold at once.
    notes : tuple of str
        Reasons for doubt.
    """

    names: tuple[Hashable, Hashable]
    metric: str
    estimates: Mapping[int, Estimate | None]
    confidence: float
    notes: tuple[str, ...]

    _properties = ("verdict", "crossings")

    @property
    def table(self) -> pd.DataFrame:
        sizes = pd.Index(list(self.estimates), name="size")
        rows = list(map(with_ends, self.estimates.values()))
        table = pd.DataFrame(rows, sizes, ["difference", "low", "high"])
        winners = self._winners
        table["winner"] = pd.Series([winners.get(size) for size in sizes], sizes, dtype=object)
        return table

    @property
    def crossings(self) -> list[Crossing]:
        return [
            Crossing(later, before, after)
            for (before, earlier), (after, later) in pairwise(self._winners.items())
            if earlier != later
        ]

    @property
    def verdict(self) -> str:
        """The answer to "does one overtake the other?", in a sentence."""
        if self.crossings:
            return " ".join(
                f"{name} overtakes {self._other(name)} between {before:,} and {after:,} training "
                "examples."
                for name, before, after in self.crossings
            )
        if not (winners := self._winners):
            return "No overtaking is shown: at no size can the data tell which is better."
        leader = next(iter(winners.values()))
        if len(winners) == len(self.estimates):
            return f"{leader} is better than {self._other(leader)} at every size tried."
        return f"No overtaking is shown, and none is ruled out. {self._who_leads}"

    @property
    def _winners(self) -> dict[int, Hashable]:
        results = self.estimates.items()
        return {size: each.winner for size, each in results if each and each.winner is not None}

    @property
    def _who_leads(self) -> str:
        def at(winner: Hashable) -> str:
            return listed(f"{n:,}" for n in self.estimates if self._winners.get(n) == winner)

        parts = [f"{name} is better at {at(name)}" for name in self.names if at(name)]
        if at(None):
            parts.append(f"the data cannot tell at {at(None)}")
        return f"By training size, {'; '.join(parts)}."

    def _other(self, name: Hashable) -> Hashable:
        return self.names[1] if name == self.names[0] else self.names[0]

    def _parts(self) -> tuple[str, pd.DataFrame, Iterable[str]]:
        metric, table, (a, b) = name_of(self.metric), self.table, self.names
        if metric.is_negated:
            table = table.assign(difference=-table["difference"], low=-table.high, high=-table.low)
        table["winner"] = ["cannot tell" if name is None else str(name) for name in table.winner]
        scope = (
            f"The difference in {metric.name} is {a} minus {b}. The intervals hold together over "
            f"{counted(len(table), 'size')} at {level(self.confidence)} confidence. They say "
            f"nothing of other sizes, such as more than {table.index[-1]:,} examples."
        )
        return self.verdict, table, (scope, *self.notes)


def with_ends(result: Estimate | None) -> list[float]:
    """The estimate, low and high, with NaN for any that is not given."""
    numbers = (result.estimate, result.low, result.high) if result else (None, None, None)
    return [np.nan if number is None else float(number) for number in numbers]
