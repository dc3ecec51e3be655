"""The result of `subgroups`, and how it is put into words."""

from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from lcdlab.metrics.names import name_of
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.tails import is_significant
from lcdlab.stats.wording.comparisons import RULES
from lcdlab.stats.wording.sentences import margin_phrase
from lcdlab.stats.wording.working import Step, Working, figure
from lcdlab.text import Shown, level, listed, p_equals


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Subgroups(Shown):
    """The result of `subgroups`. `lcdlab.plots.intervals` draws it.

    Attributes
    ----------
    table : DataFrame
        A row for each group, with the columns of `compare_all`. The numbers are NaN for a group
        that is too small to have them.
    sizes : Series
        The number of rows in each group.
    overall : Estimate
        The comparison on all the rows, as from `compare`.
    statistic, pvalue : float or None
        The test of whether the true gap differs from group to group. It takes two groups with
        intervals.
    shared : str
        What makes the groups depend on each other, such as "clusters", or "" if nothing does.
    notes : tuple of str
        Reasons to doubt the result.

    Examples
    --------
    >>> import lcdlab as lab
    >>> marks = lab.studies.WornDisplays().sample(2000, rng=0)
    >>> results = lab.Predictions.from_scores(marks[["A", "B"]], higher_is_better=True)
    >>> lab.subgroups(results, "A", "B", by=marks["display"]).differs
    True
    """

    table: pd.DataFrame
    sizes: pd.Series
    overall: Estimate
    statistic: float | None
    pvalue: float | None
    shared: str
    notes: tuple[str, ...]

    _properties = ("verdict", "differs")

    @property
    def differs(self) -> bool:
        """Whether the data show that the gap differs by group."""
        return self.pvalue is not None and bool(
            is_significant(self.pvalue, self.overall.confidence)
        )

    @property
    def verdict(self) -> str:
        """Who wins where, and whether the gap differs."""
        a, b = self.overall.names or ()
        gap = f"the difference in {name_of(self.overall.metric).name}, {a} minus {b},"
        if self.pvalue is None:
            test = f"Too few groups have an interval to test whether {gap} varies by group."
        elif self.differs:
            test = f"The evidence is that {gap} varies by group ({p_equals(self.pvalue)})."
        else:
            test = f"The data cannot tell whether {gap} varies by group ({p_equals(self.pvalue)})."
        winners = self.table["winner"].tolist()
        wins = {
            name: [group for group, x in zip(self.table.index, winners, strict=True) if x == name]
            for name in (a, b)
        }
        where = [f"{name} is better in {listed(groups)}" for name, groups in wins.items() if groups]
        who = "; ".join(where) or "no group has a winner"
        return f"At {level(self.overall.confidence)} confidence, {who}. {test}"

    def explain(self) -> Working:
        """The steps from each group's comparison to the verdict.

        Returns
        -------
        Working

        Examples
        --------
        >>> import lcdlab as lab
        >>> marks = lab.studies.WornDisplays().sample(500, rng=0)
        >>> results = lab.Predictions.from_scores(marks[["A", "B"]], higher_is_better=True)
        >>> working = lab.subgroups(results, "A", "B", by=marks["display"]).explain()
        >>> working.step("intervals").formula
        '1 - 0.05 / 2 = 0.975'
        """
        m, alpha = len(self.table), 1 - self.overall.confidence
        steps = [
            Step(
                "intervals",
                f"Compare the two within each of the $m = {m}$ groups. So that all the intervals "
                "hold together, share the significance level among them. Each has this confidence.",
                f"1 - {figure(alpha)} / {m} = {1 - alpha / m:.6g}",
            ),
            Step("adjust", f"For the winners, use Holm's correction. {RULES['holm']}"),
        ]
        if self.statistic is not None and self.pvalue is not None:
            errors = "Read each group's standard error off its interval, one for each side."
            how = (
                f"The groups share {self.shared}, so their gaps may move together. For each two "
                "groups, divide the distance between their gaps by the sum of their standard "
                "errors. Take the largest, $z$, and allow for the number of groups."
                if self.shared
                else "Suppose that all the groups have one true gap. Count how many standard "
                "errors each lies from it, and add up the squares. Take the gap that makes this "
                "sum, $Q$, least. Compare $Q$ with the chi-squared distribution, whose degrees of "
                "freedom are one fewer than the groups with an interval."
            )
            test = rf"{'z' if self.shared else 'Q'} = {figure(self.statistic)}, \quad p = "
            steps += [Step("stderr", errors), Step("test", how, test + figure(self.pvalue))]
        return Working("The gap within each group", tuple(steps), self.verdict, self.notes)

    def _parts(self) -> tuple[str, pd.DataFrame, Iterable[str]]:
        overall = self.overall
        winners = ["cannot tell" if name is None else name for name in self.table["winner"]]
        shown = pd.concat([self.sizes, self.table], axis=1)
        shown["winner"] = pd.Series(winners, shown.index, dtype=object)
        if name_of(overall.metric).is_negated:
            shown[["estimate", "low", "high"]] = 0 - shown[["estimate", "high", "low"]].to_numpy()
        notes = [
            f"The intervals hold all at once at {level(overall.confidence)} confidence, by "
            "Bonferroni's correction. The winners have Holm's, which is sharper."
        ]
        if overall.margin is not None:
            margin = margin_phrase(overall.margin, overall.metric)
            notes.append(
                f"The practical column says what the first is to the second, by the {margin}."
            )
        notes.append(f"On all the rows together: {overall.sentence}")
        return self.verdict, shown, (*notes, *self.notes, *name_of(overall.metric).notes)
