"""Some learners' results, made ready for one method."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from lcdlab.checks import warn, warnings_silenced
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
        """Row `a` minus row `b`, one of which picks several rows. A missing number is NaN.

        Each pair's own notes are dropped, unless they say why some pair cannot be decided.
        """
        with warnings_silenced():
            result = self.method.difference(self.values[a], self.values[b], self.layout, tails)
        gaps = {name: np.nan for name in ("low", "high", "pvalue") if getattr(result, name) is None}
        result = replace(result, **gaps) if gaps else result  # type: ignore[arg-type]
        if np.isnan(result.pvalue).any() or (np.any(result.no_spread) and not by_signs(result)):
            self.note(*result.notes)
        return result

    def note(self, *notes: str) -> None:
        """Keep these reasons for doubt, and warn of each that is new."""
        for note in notes:
            if note not in self.notes:
                warn(note)
                self.notes.append(note)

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


def by_signs(result: Estimate) -> bool:
    """Whether the sign test stood in wherever there is no spread, as in the textbook methods."""
    return "n_signs" in result.terms


def prepare(results: Results, method: OnResults, learners: Sequence[Hashable]) -> Analysis:
    # In the table's order, so that a seed gives the same resamples whichever learner comes first.
    row_of = {name: row for row, name in enumerate(results.learners)}
    rows = [row_of[name] for name in learners]
    in_order = sorted(learners, key=row_of.__getitem__)
    layout = results.layout(learners)
    values = method.values(results, in_order)[np.searchsorted(sorted(rows), rows)]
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
