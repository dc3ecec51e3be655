"""The report on one metric: which learners could be the best, and how far behind each can be."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from lcdlab.reporting import contents, prose
from lcdlab.reporting.document import Document
from lcdlab.reporting.escaping import printable
from lcdlab.reporting.formats import Block
from lcdlab.reporting.kinds import kind_of
from lcdlab.reporting.pictures import Picture, draw
from lcdlab.results import Results
from lcdlab.stats import BestSet, Estimate


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Report(Document):
    """A verdict, a table, plots and a paragraph, as `report` returns them.

    Attributes
    ----------
    scores, best, margin : results of any kind, BestSet, float or None
        What was compared, the result of `best_set`, and the gap too small to matter.
    warnings : tuple of str
        Reasons to doubt the result.
    intervals, pair : mapping, Estimate or None
        For `Predictions`, each model's own `interval`. For two models or a `Benchmark` of two
        learners, the result of `compare`.

    Examples
    --------
    >>> import lcdlab as lab
    >>> table = {"svm": [0.90, 0.88, 0.92], "tree": [0.60, 0.59, 0.61]}
    >>> report = lab.report(lab.read_scores(table, higher_is_better=True, n_folds=3), margin=0.01)
    >>> report.practical
    {'svm': 'better', 'tree': 'worse'}
    """

    scores: Results
    best: BestSet
    warnings: tuple[str, ...]
    intervals: Mapping[Hashable, Estimate] = field(default_factory=dict)
    pair: Estimate | None = None

    _properties = ("verdict", "paragraph", "margin", "table")
    _not_data = ("scores",)

    @property
    def verdict(self) -> str:
        """Which learners could be the best, in a sentence."""
        return self.best.verdict

    @property
    def paragraph(self) -> str:
        """The design, test, result and assumptions, for a thesis or paper."""
        return prose.paragraph(kind_of(self.scores), self.best)

    @property
    def table(self) -> pd.DataFrame:
        """`best_set`'s table, with a `within_margin` column if a margin was given."""
        return self.best.table.drop(columns="practical", errors="ignore")

    @property
    def margin(self) -> float | None:
        return self.best.margin

    @property
    def within_margin(self) -> list[Hashable]:
        """The learners shown to be at most the margin behind the true best."""
        return self.best.within_margin

    @property
    def undecided(self) -> list[Hashable]:
        """The learners that `practical` calls "undecided"."""
        return self.best.that_are("undecided")

    @property
    def practical(self) -> dict[Hashable, str]:
        """Each learner's verdict against the margin, or nothing if there is no margin.

        It is "equivalent" if within the margin of the true best, "worse" if further behind,
        "better" if more than the margin ahead of every other learner, and else "undecided".
        Two learners get the verdicts of `compare`, so neither is "equivalent" unless both are.
        """
        return self.best.practical

    @property
    def _metric(self) -> str:
        return self.scores.shown_as.name

    def _data(self) -> dict[str, Any]:
        return contents.setting_as_data(self.scores) | super()._data()

    def _tables(self) -> list[Block]:
        return [contents.ranking_table(self.best, self.intervals)]

    def _blocks(self, above: Iterable[Picture] = (), below: Iterable[Picture] = ()) -> list[Block]:
        return [
            *contents.findings(kind_of(self.scores), self.best, self.pair),
            *(("picture", *picture) for picture in above),
            *self._tables(),
            *(("picture", *picture) for picture in below),
            *contents.discussion(self.best, self.warnings, self.paragraph),
        ]

    def _for_a_thesis(self) -> list[Block]:
        _, headings, rows, kept, caption = contents.ranking_table(self.best, self.intervals)
        bold = [[is_kept] + [False] * (len(headings) - 1) for is_kept in kept]
        return [
            ("comments", list(map(printable, self.warnings))),
            ("paragraph", printable(self.paragraph)),
            ("marked_table", headings, rows, bold, caption),
        ]

    def _draw(self, file_type: str) -> list[Picture]:
        return draw(self.best, file_type)
