"""Some learners' results, made ready for one method."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from lcdlab.checks import warn
from lcdlab.results import Results
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.method import OnResults
from lcdlab.stats.core.tails import Tails


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """`values` has a row for each of the `learners`, of whatever the method works on.

    `notes` gathers the reasons for doubt, for the result to keep.
    """

    results: Results
    method: OnResults
    layout: Any
    learners: list[Hashable]
    values: np.ndarray
    means: np.ndarray
    notes: list[str] = field(default_factory=list)

    def difference(self, a: Any, b: Any, tails: Tails) -> Estimate:
        """Row `a` minus row `b`. Either may pick several rows."""
        return self.method.difference(self.values[a], self.values[b], self.layout, tails)

    def note(self, *notes: str) -> None:
        """Keep these reasons for doubt, and warn of each."""
        for note in notes:
            warn(note)
        self.notes.extend(notes)

    def out_of_reach(self, tails: Tails) -> list[str]:
        """Why no result could be significant at this level, if that is so."""
        return list(self.method.out_of_reach(self.values, self.layout, tails))

    def labelled(self, result: Estimate) -> Estimate:
        """With the learners' names, the metric and the notes."""
        notes = (*self.notes, *result.notes)
        return replace(result, names=tuple(self.learners), metric=self.results.metric, notes=notes)

    def only(self, rows: Any) -> "Analysis":
        learners = [self.learners[row] for row in rows]
        return replace(self, learners=learners, values=self.values[rows], means=self.means[rows])


def prepare(results: Results, method: OnResults, learners: Sequence[Hashable]) -> Analysis:
    layout, values = results.layout(learners), method.values(results, learners)
    analysis = Analysis(
        results=results,
        method=method,
        layout=layout,
        learners=list(learners),
        values=values,
        means=method.means(values, layout, learners),
    )
    analysis.note(*method.cautions(values, layout))
    return analysis
