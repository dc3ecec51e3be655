"""The report on a `Benchmark`, which adds ranks, wins and losses, and their two pictures."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from lcdlab.checks import warnings_silenced
from lcdlab.reporting import prose
from lcdlab.reporting.escaping import printable
from lcdlab.reporting.figures import Figures
from lcdlab.reporting.formats import Block
from lcdlab.reporting.kinds import kind_of
from lcdlab.reporting.one_metric import Report
from lcdlab.reporting.pictures import Picture, on_axes
from lcdlab.stats import Comparisons, Friedman
from lcdlab.stats.datasets.base import OnDatasets
from lcdlab.text import level

COLUMNS = ["wins", "ties", "losses", "estimate", "low", "high", "adjusted"]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class BenchmarkReport(Report):
    """A `Report`, with the results of `friedman` as `ranks` and of `compare_all` as `pairs`."""

    ranks: Friedman
    pairs: Comparisons

    @property
    def paragraph(self) -> str:
        """The design, tests, results and assumptions, for a thesis or paper."""
        more = []
        if len(table := self.pairs.table) > 1:  # Of two learners, the result has said it all.
            differing = table["winner"].notna().sum()
            more += [
                f"In all, {differing:,} of the {len(table):,} pairs differed.",
                self.ranks.verdict,
            ]
            if bool(differing) != self.ranks.significant:
                more.append(
                    "That test sees only the order on each data set, and asks about all the "
                    "learners at once. Our conclusions rest on the tests of the pairs."
                )
        return prose.paragraph(kind_of(self.scores), self.best, more)

    @property
    def _by_rank(self) -> list[Hashable]:
        return [name for name in self.ranks.mean_ranks.index if name in self.pairs.groups]

    def _against_the_leader(self) -> Iterator[tuple[Any, ...]]:
        """Each other learner's wins, ties, losses, difference, interval and adjusted p-value."""
        leader, *others = self._by_rank
        table = self.pairs.table
        found = dict(zip(table.index, table[COLUMNS].itertuples(index=False), strict=True))
        for name in others:
            if (name, leader) in found:
                yield name, *found[name, leader]
            else:
                wins, ties, losses, estimate, low, high, pvalue = found[leader, name]
                yield name, losses, ties, wins, -estimate, -high, -low, pvalue

    def _effects(self) -> Block:
        show, leader = Figures.for_table(self.best), self._by_rank[0]
        rank = {name: f"{value:.2f}" for name, value in self.ranks.mean_ranks.items()}
        rows = [[printable(leader), rank[leader], "", "", ""]]
        for name, *counts, estimate, low, high, pvalue in self._against_the_leader():
            difference = f"{show.mean(estimate)} ({show.span(low, high)})"
            record, p = "/".join(f"{count:.0f}" for count in counts), f"{pvalue:.2g}"
            rows.append([printable(name), rank[name], record, difference, p])
        kind = cast(OnDatasets, self.best.procedure).word.capitalize()
        headings = ["Learner", "Mean rank", "Wins/ties/losses", f"{kind} difference", "p"]
        caption = printable(
            f"Each learner against {leader}, which has the best mean rank. A difference is the "
            f"learner's {self.scores.shown_as.name} minus that of {leader}. The "
            f"{level(self.best.confidence)} intervals (Bonferroni) and the p-values (Holm) allow "
            "for all pairs. The p-values decide, so a winner's interval may still hold zero."
        )
        return "marked_table", headings, rows, [[False] * len(headings)] * len(rows), caption

    def _tables(self) -> list[Block]:
        return [*super()._tables(), self._effects()]

    def _for_a_thesis(self) -> list[Block]:
        return [*super()._for_a_thesis(), self._effects()]

    def _draw(self, file_type: str) -> list[Picture]:
        # Imported here, so that `import lcdlab` does not wait for matplotlib.
        from lcdlab.plots import rank_diagram, two_learners

        benchmark: Any = self.scores
        options: dict = {"method": self.best.method, "confidence": self.best.confidence}
        diagram = partial(rank_diagram.critical_difference, benchmark, **options)
        size = rank_diagram.figure_size(benchmark.learners)
        views = [("ranks", "The learners at their mean ranks, where 1 is best.", diagram, size)]
        if len(self._by_rank) > 1:
            a, b = self._by_rank[:2]
            versus = partial(two_learners.versus, benchmark, a, b, margin=self.margin)
            caption = "The two best mean ranks, with a point for each data set."
            views.append(("versus", caption, versus, (size[0], two_learners.FIGURE_SIZE[1])))
        with warnings_silenced():  # The report has them among its warnings.
            return [
                (f"{name}.{file_type}", caption, on_axes(plot, inches, file_type))
                for name, caption, plot, inches in views
            ]
