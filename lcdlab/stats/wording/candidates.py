"""The result of `best_set`, and how it is put into words."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

import pandas as pd

from lcdlab.metrics.names import name_of
from lcdlab.stats.core.method import OnResults
from lcdlab.stats.wording.working import Step, Working, figure
from lcdlab.text import Shown, counted, level, listed


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class BestSet(Shown):
    """The result of `best_set`. The set and all the bounds hold together at `confidence`.

    Attributes
    ----------
    table : DataFrame
        A row for each learner, best mean first: its `mean` score, whether it `could_be_best`, and
        how far it can be behind the true best (`behind_at_most`). With a margin, also
        `within_margin` and `practical`.
    candidates, winner, verdict
        The learners that could be the best; the only one, or None; and the same as a sentence.
    method, confidence, margin
        As given to `best_set`.
    practical, within_margin, margin_verdict
        With a margin: each learner's verdict; those shown to be within the margin of the true
        best; and the same as a sentence.
    behind_at_least : dict
        With a margin, the least that each learner can be behind the true best.
    groups : dict
        Maps the first of each set of identical learners to all of them.
    failed : dict
        Maps a learner that was left out to the splits or data sets that it has no score on.
    left_out : str
        The sentence of the verdict that names them, and any of them that was leading.
    no_spread : tuple
        The learners whose bound rests on differences that never varied, and so says nothing
        reliable about size.
    used_sign_test : bool
        Whether the sign test stood in for t on such differences.
    notes : tuple of str
        What else a reader of the table should know.
    rows : str
        What a row was in the results: "splits", "examples" or "datasets".
    too_few : bool
        Whether there are too few data sets for any learner to be ruled out.
    has_no_test : bool
        Whether these results allow no test of any pair. The `notes` say why.
    in_a_cycle : tuple
        The learners that were kept although each is beaten, since they beat each other in a circle.
    target : str
        What "best" means.

    Examples
    --------
    >>> import lcdlab as lab
    >>> table = {
    ...     "svm": [0.10, 0.12, 0.09, 0.11, 0.13],
    ...     "bayes": [0.11, 0.11, 0.10, 0.13, 0.12],
    ...     "tree": [0.17, 0.20, 0.15, 0.19, 0.19],
    ... }
    >>> scores = lab.Scores(table, higher_is_better=False, design=lab.Design.k_fold(5))
    >>> lab.best_set(scores).candidates
    ['svm', 'bayes']
    """

    table: pd.DataFrame
    procedure: OnResults
    metric: str
    level_of_each: float
    confidence: float
    groups: dict[Hashable, list[Hashable]]
    failed: dict[Hashable, list[Hashable]]
    no_spread: tuple[Hashable, ...]
    notes: tuple[str, ...]
    used_sign_test: bool = False
    too_few: bool = False
    has_no_test: bool = False
    left_out: str = ""
    in_a_cycle: tuple[Hashable, ...] = ()
    margin: float | None = None
    behind_at_least: dict[Hashable, float] = field(default_factory=dict)

    _properties = ("verdict", "winner", "candidates", "margin_verdict", "method", "rows", "target")

    @property
    def method(self) -> str:
        return self.procedure.name

    @property
    def rows(self) -> str:
        return self.procedure.rows

    @property
    def target(self) -> str:
        measure = self.procedure.target
        return f"the learner that no other truly beats, where each pair is judged by {measure}"

    @property
    def candidates(self) -> list[Hashable]:
        return self.table.index[self.table["could_be_best"]].tolist()

    @property
    def winner(self) -> Hashable | None:
        candidates = self.candidates
        return candidates[0] if len(candidates) == 1 else None

    @property
    def rule(self) -> str:
        """The test by which a rival must beat a learner, to rule it out."""
        m, alpha = len(self.groups), f"{1 - self.confidence:.6g}"
        if m <= 2:
            return f"a two-sided test at level {alpha}"
        if self.rows == "datasets":
            pairs = counted(m * (m - 1) // 2, "pair")
            return f"a two-sided test at level {alpha}, with Holm's correction for all {pairs}"
        return (
            f"a one-sided test at level {alpha}/{m - 1:,}, a Bonferroni correction for each "
            f"learner's {m - 1:,} rivals"
        )

    @property
    def verdict(self) -> str:
        return f"{self._among_those_compared} {self.left_out}".rstrip()

    @property
    def _among_those_compared(self) -> str:
        candidates, total = self.candidates, len(self.table)
        at = f"At {level(self.confidence)} confidence"
        if len(candidates) == 1:
            return f"{at}, {candidates[0]} is the best of these {total:,} learners."
        if self.has_no_test:
            return f"Any of the {total:,} could be the best: these results allow no test."
        if self.too_few:
            return (
                f"{at}, any of the {total:,} could be the best: there are too few data sets to "
                "rule one out, whatever the scores."
            )
        if len(candidates) == total:
            return f"{at}, the data cannot tell which is best: any of the {total:,} could be."
        out = total - len(candidates)
        return (
            f"{at}, the best is one of {listed(candidates)}; the data cannot tell which. "
            f"The other {'one is' if out == 1 else f'{out:,} are'} ruled out."
        )

    @property
    def practical(self) -> dict[Hashable, str]:
        """Each learner's verdict against the margin, or nothing if there is no margin.

        It is "equivalent" if within the margin of the true best, "worse" if further behind,
        "better" if more than the margin ahead of every other learner, and else "undecided".
        Two learners get the verdicts of `compare`, so neither is "equivalent" unless both are.
        """
        return {} if self.margin is None else self.table["practical"].to_dict()

    @property
    def within_margin(self) -> list[Hashable]:
        """The learners that are shown to be at most the margin behind the true best."""
        return [] if self.margin is None else self.table.index[self.table["within_margin"]].tolist()

    def that_are(self, *verdicts: str) -> list[Hashable]:
        """The learners with any of these verdicts against the margin."""
        return [name for name, verdict in self.practical.items() if verdict in verdicts]

    @property
    def margin_verdict(self) -> str:
        if self.margin is None:
            return ""
        margin, within = f"{self.margin:g}", self.within_margin
        worse, undecided = self.that_are("worse"), self.that_are("undecided")
        if not within and not worse:
            return f"No learner is shown to be within {margin} of the best: all are undecided."
        if not worse and not undecided:
            return f"Every learner is shown to be within {margin} of the best."
        if better := self.that_are("better"):
            return f"{better[0]} is shown to be more than {margin} ahead of every other learner."
        if len(undecided) == len(self.table):
            (rival,) = (name for name in undecided if name not in within)
            return (
                f"It is undecided whether the two are equivalent: {within[0]} is shown to be "
                f"within {margin} of the best, but {rival} may be further behind."
            )
        lists = {
            f"Shown to be within {margin} of the best": within,
            f"Shown to be more than {margin} behind the best": worse,
            "Undecided": undecided,
        }
        return " ".join(f"{words}: {listed(names)}." for words, names in lists.items() if names)

    def explain(self) -> Working:
        """The steps from the pairs' tests to the set. `compare` explains one pair's test."""
        test = self.procedure
        m, kept = len(self.groups), len(set(self.candidates) & set(self.groups))
        steps = _steps(test, m, kept, self.level_of_each, has_cycle=bool(self.in_a_cycle))
        if self.has_no_test:
            steps = (Step("pairs", "No pair can be tested, so none can be ruled out.", ""),)
        return Working(f"The best set, at {level(self.confidence)} confidence", steps, self.verdict)

    def _parts(self) -> tuple[str, pd.DataFrame, Iterable[str]]:
        basis = f"A learner is out if a rival beats it in {self.rule} ({self.procedure.title})."
        metric = name_of(self.metric)
        table = self.table.assign(mean=metric.sign * self.table["mean"])
        lead = f"{self.verdict} {self.margin_verdict}".rstrip()
        return lead, table, (*([] if self.has_no_test else [basis]), *self.notes, *metric.notes)


def _steps(
    test: OnResults, m: int, kept: int, level_of_each: float, *, has_cycle: bool
) -> tuple[Step, ...]:
    if m == 1:
        return (Step("pairs", "The learners are identical, so none can be ruled out.", ""),)
    cycles = " Learners that beat only each other, in a circle, stay." if has_cycle else ""
    share = (
        "The true best can be lost only in its own $m - 1$ tests, so divide the significance "
        "level among those. Give none more than half, which is one tail of a two-sided test."
    )
    if test.rows == "datasets":
        share = (
            "Divide the significance level among both tails of every pair. The smallest p-value "
            "must pass that, and Holm's correction eases it for each one that follows."
        )
    return (
        Step(
            "level",
            f"There are $m = {m}$ distinct learners. {share}",
            rf"\text{{level of each one-sided test}} = {figure(level_of_each)}",
        ),
        Step(
            "pairs",
            f"Test whether each learner is beaten by each rival, by the {test.title}. "
            f"Each test is about {test.target}.",
            "",
        ),
        Step(
            "rule_out",
            f"Rule out every learner that is beaten.{cycles} If only one is left, also keep each "
            "learner that it does not beat directly.",
            rf"{m} - {m - kept} = {kept}",
        ),
        Step(
            "bounds",
            "Any that remain could be the best. How far a learner can be behind is its largest "
            "upper bound against those.",
            "",
        ),
    )
