"""The result of `compare_all`, and how it is put into words."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import pandas as pd

from lcdlab.metrics.names import name_of
from lcdlab.stats.core.method import OnResults
from lcdlab.stats.wording.sentences import margin_phrase
from lcdlab.stats.wording.working import Step, Working, figure
from lcdlab.text import Shown, counted, level

CORRECTION_TITLES = {
    "holm": "Holm's correction",
    "bonferroni": "Bonferroni's correction",
    "sidak": "Sidak's correction",
    "fdr": "false discovery rate control",
    "none": "no correction",
}
RULES = {
    "holm": (
        "Sort the p-values. Multiply the smallest by $m$, the next by $m - 1$, and so on, never "
        "letting one fall below the one before."
    ),
    "bonferroni": "Multiply each p-value by $m$.",
    "sidak": "Replace each p-value by $1 - (1 - p)^m$.",
    "fdr": (
        "Sort the p-values. Multiply the $i$-th smallest by $m / i$, never letting one rise above "
        "the one after."
    ),
    "none": "Leave the p-values as they are, which makes no allowance for their number.",
}


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Comparisons(Shown):
    """The result of `compare_all`.

    Attributes
    ----------
    table : DataFrame
        A row for each pair (a, b): the estimate of a - b, its interval, the raw and the adjusted
        p-value, and the winner by the adjusted one. For a `Benchmark`, also the numbers of data
        sets that a wins, ties and loses. With a margin, also `practical` and `no_worse`, which say
        what a is to b as they do for `compare`.
    method, correction, confidence, alternative, margin
        As given to `compare_all`.
    interval_correction : str
        The correction by which the intervals hold all at once at `confidence`.
    groups : dict
        Maps each name in the table to the learners that are identical to it.
    n_tests : int
        The number of pairs that the correction allows for. Identical learners add none.
    left_out : str
        A sentence that names any learner with a missing score.
    notes : tuple of str
        What else a reader of the table should know.
    rows : str
        What a row was in the results: "splits", "examples" or "datasets".
    too_few : bool
        Whether there are too few data sets for any difference to be significant.
    target : str
        The true quantity that each row is about.

    Examples
    --------
    >>> import lcdlab as lab
    >>> table = {
    ...     "svm": [0.10, 0.12, 0.09, 0.11, 0.13],
    ...     "bayes": [0.11, 0.11, 0.10, 0.13, 0.12],
    ...     "tree": [0.17, 0.20, 0.15, 0.19, 0.19],
    ... }
    >>> scores = lab.Scores(table, higher_is_better=False, design=lab.Design.k_fold(5))
    >>> round(lab.compare_all(scores).guaranteed_confidence, 2)
    0.85
    """

    table: pd.DataFrame
    procedure: OnResults
    metric: str
    margin: float | None
    correction: str
    interval_correction: str
    confidence: float
    alternative: str
    groups: dict[Hashable, list[Hashable]]
    n_tests: int
    left_out: str
    notes: tuple[str, ...]
    too_few: bool = False

    _properties = ("method", "rows", "target")

    @property
    def method(self) -> str:
        return self.procedure.name

    @property
    def rows(self) -> str:
        return self.procedure.rows

    @property
    def target(self) -> str:
        return self.procedure.target

    def explain(self) -> Working:
        """The steps from the pairs' tests to the verdict. `compare` explains one pair's test."""
        test, title = self.procedure, CORRECTION_TITLES[self.correction]
        steps = _steps(self.table[: self.n_tests], test, self.correction, self.confidence)
        return Working(f"Many comparisons, with {title}", steps, self._parts()[0])

    @property
    def summed_significance(self) -> float:
        """The significance levels of the tests added up, were each made with no correction."""
        return self.n_tests * (1 - self.confidence)

    @property
    def guaranteed_confidence(self) -> float:
        """The confidence that this sum guarantees for all the uncorrected statements at once."""
        return max(0.0, 1 - self.summed_significance)

    def _parts(self) -> tuple[str, pd.DataFrame | None, Iterable[str]]:
        if self.table.empty:
            return (
                f"The data cannot tell these learners apart. {self.left_out}".rstrip(),
                None,
                self.notes,
            )
        two_sided = self.alternative == "two-sided"
        is_less = (self.alternative == "less") != name_of(self.metric).is_negated
        sides = "" if two_sided else f"one-sided (is a {'less' if is_less else 'greater'} than b?) "
        title = self.procedure.title
        lead = (
            f"{self.table['winner'].notna().sum():,} of {counted(len(self.table), 'difference')} "
            f"(a minus b) significant at the {level(1 - self.confidence)} level: "
            f"{sides}{title}, {CORRECTION_TITLES[self.correction]}."
        )
        if self.too_few:
            lead += " There are too few data sets for any of them to be, whatever the scores."
        if untested := int(self.table["pvalue"].isna().sum()):
            lead += f" These results allow no test of {untested:,} of them."
        lead = f"{lead} {self.left_out}".rstrip()
        budget = (
            f"Uncorrected, the significance levels sum to {self.summed_significance:.4g}, which "
            f"guarantees {100 * self.guaranteed_confidence:.4g}% confidence in all of them at once."
        )
        undecided = "cannot tell" if two_sided else "not shown"
        winners = [undecided if name is None else name for name in self.table["winner"]]
        shown = self.table.assign(winner=pd.Series(winners, self.table.index, dtype=object))
        metric = name_of(self.metric)
        if metric.is_negated:
            shown[["estimate", "low", "high"]] = 0 - shown[["estimate", "high", "low"]].to_numpy()
        notes = (budget, *self._about_intervals(), *self.notes, *metric.notes)
        return lead, shown.dropna(axis=1, how="all"), notes

    def _about_intervals(self) -> Iterable[str]:
        if self.table["low"].isna().all():
            return
        if self.margin is not None:
            margin = margin_phrase(self.margin, self.metric)
            yield f"The practical column says what a is to b, by its interval and the {margin}."
        if self.interval_correction == "none":
            yield f"Each interval has {level(self.confidence)} confidence on its own, not jointly."
            return
        yield (
            f"The intervals hold all at once at {level(self.confidence)} confidence, by "
            f"{CORRECTION_TITLES[self.interval_correction]}."
        )
        if self.interval_correction != self.correction:
            yield "The test is sharper than the intervals, so a winner's interval may hold zero."


def _steps(
    table: pd.DataFrame, test: OnResults, correction: str, confidence: float
) -> tuple[Step, ...]:
    if table.empty:
        return (Step("pairs", "The learners are identical, so there is no pair to test.", ""),)
    if table["pvalue"].isna().all():
        return (Step("pairs", "These results allow no test of any pair.", ""),)
    raw, adjusted = figure(table["pvalue"].min()), figure(table["adjusted"].min())
    return (
        Step(
            "pairs",
            f"Test each of the $m = {len(table)}$ pairs on its own scores, by the {test.title}. "
            f"Each test is about {test.target}.",
            rf"\text{{smallest }} p = {raw}",
        ),
        Step("adjust", RULES[correction], rf"\text{{smallest adjusted }} p = {adjusted}"),
        Step(
            "winners",
            f"Name a winner wherever the adjusted p-value is at most {level(1 - confidence)}.",
            rf"{table['winner'].notna().sum()} \text{{ of }} {len(table)}",
        ),
    )
