"""Each learner against one baseline, and the gate: is any worse by more than the margin?"""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import check_positive, option, warnings_silenced
from lcdlab.randomness import Seed
from lcdlab.reporting import contents
from lcdlab.reporting.document import Document
from lcdlab.reporting.escaping import printable
from lcdlab.reporting.figures import Figures
from lcdlab.reporting.formats import Block
from lcdlab.reporting.kinds import kind_of
from lcdlab.reporting.pictures import Picture
from lcdlab.reporting.reports import SEED
from lcdlab.reporting.settling import how_to_settle
from lcdlab.results import Results
from lcdlab.stats import Comparisons, compare_all
from lcdlab.text import LONGEST_LIST, counted, level, listed

EXIT_CODES = {"pass": 0, "fail": 1, "undecided": 3}
NUMBERS = ["estimate", "low", "high", "adjusted"]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class BaselineReport(Document):
    """What `against_baseline` returns.

    `table` has a row for each learner but the baseline. Its `gain`, from `low` to `high`, is by how
    much that learner is better, whichever way the metric runs. With a margin, its `outcome` is
    "pass" if `low` is within the margin, "fail" if `high` is beyond it, and else "undecided".
    `comparisons` is None if only the baseline has all its scores.
    """

    scores: Results
    baseline: Hashable
    margin: float | None
    confidence: float
    is_gate: bool
    table: pd.DataFrame
    comparisons: Comparisons | None

    _title = "Is any learner worse than the baseline?"
    _properties = (
        *("outcome", "exit_code", "verdict", "advice", "rows_needed"),
        *("paragraph", "warnings"),
    )
    _not_data = ("scores",)

    @property
    def outcome(self) -> str | None:
        """The worst of the learners' outcomes, or None without a margin."""
        if self.margin is None:
            return None
        return next(each for each in ("fail", "undecided", "pass") if self._with(each))

    @property
    def exit_code(self) -> int:
        return EXIT_CODES[str(self.outcome)] if self.is_gate else 0

    @property
    def verdict(self) -> str:
        at = f"{level(self.confidence)} confidence"
        if self.margin is None:
            sides = self.table["winner"]
            better = [name for name, winner in sides.items() if winner == name]
            worse = [name for name, winner in sides.items() if winner == self.baseline]
            lists = {"better": better, "worse": worse}
            found = [f"{_are(x)} {side} than {self.baseline}" for side, x in lists.items() if x]
            nothing = f"the data cannot tell any learner from {self.baseline}"
            return f"At {at}, {'; '.join(found) or nothing}."
        worse_by = f"worse than {self.baseline} by more than {self.margin:g}"
        finding = {
            "pass": f"no learner is {worse_by}",
            "fail": f"{_are(self._with('fail'))} {worse_by}",
            "undecided": f"the data cannot tell whether {_are(self._with('undecided'))} {worse_by}",
        }[outcome := str(self.outcome)]
        return f"{outcome.upper()}: at {at}, {finding}." if self.is_gate else f"At {at}, {finding}."

    @property
    def advice(self) -> str:
        """What to do if the outcome is "undecided"."""
        return self._settling[0]

    @property
    def rows_needed(self) -> int | None:
        """About how many rows in all would settle that, where it can be said."""
        return self._settling[1]

    @cached_property
    def _settling(self) -> tuple[str, int | None]:
        if self.outcome != "undecided":
            return "", None
        undecided = self.table[self.table["outcome"] == "undecided"]
        return how_to_settle(self.scores, self.baseline, undecided, self.comparisons)

    @property
    def warnings(self) -> tuple[str, ...]:
        own = kind_of(self.scores).cautions(is_decided=self.outcome != "undecided")
        return (*(self.comparisons.notes if self.comparisons else ()), *own)

    @property
    def paragraph(self) -> str:
        """The design, test, result and assumptions."""
        kind = kind_of(self.scores)
        sentences = [
            f"We compared {counted(len(self.table), 'learner')} with {self.baseline} by "
            f"{kind.compared_by} ({self.scores.direction} is better), {kind.evidence}."
        ]
        if rows := self.scores.describe_filter():
            sentences.append(f"We used only {rows}.")
        result = [replace(self, is_gate=False).verdict, *self._reasons()]
        if self.comparisons is None:
            return " ".join([*sentences, *result])
        method = self.comparisons.procedure
        sentences.append(f"We used {method.in_full} ({method.details(kind.layout)}).")
        assumed = kind.assumptions(method.caveat, method)
        return " ".join([*sentences, self._allowance, *result, assumed])

    @property
    def _allowance(self) -> str:
        if not self.comparisons or self.comparisons.n_tests < 2:
            return f"Each interval is two-sided, at {level(self.confidence)} confidence."
        return (
            f"The {level(self.confidence)} intervals (Bonferroni) and the p-values (Holm) allow "
            f"for all {self.comparisons.n_tests:,} comparisons."
        )

    @property
    def _metric(self) -> str:
        return self.scores.shown_as.name

    @property
    def _figures(self) -> Figures:
        return Figures.for_intervals(self.table, self.margin)

    def _with(self, outcome: str) -> list[Hashable]:
        return self.table.index[self.table["outcome"] == outcome].tolist()

    def _reasons(self) -> Iterator[str]:
        """The numbers behind the verdict, for the learners that decide it."""
        missing, show = self.scores.missing, self._figures
        table = self.table[[name not in missing for name in self.table.index]]
        if missing:
            yield f"A score is missing for {listed(missing)}, which could not be compared."
        if self.margin is None:
            return
        table = table[table["outcome"] == self.outcome].sort_values("low")
        for name, row in table[:LONGEST_LIST].iterrows():
            gain, low, high = row[["gain", "low", "high"]]
            seen = f"{show.mean(abs(gain))} {'better' if gain > 0 else 'worse'}"
            seen = f"{name} scored {seen if gain else 'the same'}"
            if self.outcome == "fail":
                yield f"{seen}, and is truly worse by at least {show.mean(-high)}."
            elif not np.isfinite(low):
                yield f"{seen}, but these results put no bound on the true gap."
            elif low >= 0:
                yield f"{seen}, and is truly no worse."
            else:
                joint = "and is truly worse by at most"
                joint = joint if self.outcome == "pass" else "and may truly be worse by up to"
                yield f"{seen}, {joint} {show.bound(-low)}."

    def _table(self) -> Block:
        show, scores = self._figures, self.scores
        own = replace(show, sign=scores.shown_as.sign)
        mean = scores.means.to_dict()[self.baseline]
        rows = [[printable(f"{self.baseline} (baseline)"), own.mean(mean), "", "", ""]]
        for name, row in self.table.iterrows():
            if np.isnan(row["gain"]):
                rows.append([printable(name), "missing", "", "", "undecided"])
                continue
            gain = f"{show.mean(row['gain'])} ({show.span(row['low'], row['high'])})"
            side = "better" if row["winner"] == name else "worse"
            verdict = row["outcome"] or ("cannot tell" if row["winner"] is None else side)
            p = "" if np.isnan(row["pvalue"]) else f"{row['pvalue']:.2g}"
            p = "<0.0001" if row["pvalue"] < 0.0001 else p
            rows.append([printable(name), own.mean(row["mean"]), gain, p, verdict])
        word = "Typical gain" if scores.rows == "datasets" else "Gain"
        headings = ["Learner", "Mean", word, "p", "Verdict"]
        caption = (
            f"A gain is by how much the learner's {self._metric} is {scores.direction} than that "
            f"of {self.baseline}, so a negative one is worse. The p-value tests for no gap at all. "
            f"{self._allowance}"
        )
        if self.margin is not None:
            caption += (
                f" A learner passes if none of its interval is below -{self.margin:g}, and fails "
                "if all of it is."
            )
        return "marked_table", headings, rows, [[False] * 5] * len(rows), printable(caption)

    def _data(self) -> dict[str, Any]:
        return contents.setting_as_data(self.scores) | super()._data()

    def _blocks(self, above: Iterable[Picture] = (), below: Iterable[Picture] = ()) -> list[Block]:
        blocks = [
            *contents.setting(kind_of(self.scores)),
            self._table(),
            ("bullets", "Warnings", list(map(printable, self.warnings))),
            # At the end, where a log is read.
            ("verdict", printable(self.verdict)),
            ("paragraph", printable(" ".join([*self._reasons(), self.advice]))),
        ]
        return [block for block in blocks if block[-1]]

    def _for_a_thesis(self) -> list[Block]:
        warnings = list(map(printable, self.warnings))
        return [("comments", warnings), ("paragraph", printable(self.paragraph)), self._table()]

    def _draw(self, file_type: str) -> list[Picture]:
        return []


def against_baseline(
    results: Results,
    baseline: Hashable,
    *,
    margin: float | None = None,
    is_gate: bool = False,
    method: str | None = None,
    confidence: float = 0.95,
    n_resamples: int = 9999,
    rng: Seed = SEED,
) -> BaselineReport:
    """`compare_all` with a baseline, as a report in which every learner has a row."""
    results.check_complete([baseline])
    if margin is not None:
        margin = check_positive(option("margin"), margin)
    if is_gate:
        _check_can_fail(results, margin)
    if results.rows == "splits" and len(results) > 1:
        kind_of(results).check(method)
    pairs = None
    # If every other learner failed, that is a finding and not bad input.
    if not 0 < len(results.missing) == len(results.learners) - 1:
        options: dict[str, Any] = {"method": method, "n_resamples": n_resamples, "rng": rng}
        with warnings_silenced():  # The report lists them.
            pairs = compare_all(
                results, baseline=baseline, margin=margin, confidence=confidence, **options
            )
    return BaselineReport(
        scores=results,
        baseline=baseline,
        margin=margin,
        confidence=confidence,
        is_gate=is_gate,
        table=_gains(results, baseline, pairs, margin),
        comparisons=pairs,
    )


def _check_can_fail(results: Results, margin: float | None) -> None:
    """A margin of 1 that was meant as one point of accuracy would let every model through."""
    if margin is None:
        raise ValueError(f"A gate needs {option('margin')}: the largest loss that does not matter.")
    has_no_ceiling = results.shown_as.limits == (0, np.inf)
    if margin >= 1 and results.means.abs().max() <= 1 and not has_no_ceiling:
        raise ValueError(
            f"The margin of {margin:g} is as large as any of these scores, so nothing could fail. "
            f"For {margin:g} in 100, pass {option('margin', margin / 100)}."
        )


def _gains(
    results: Results, baseline: Hashable, pairs: Comparisons | None, margin: float | None
) -> pd.DataFrame:
    found: dict[Hashable, Any] = {}
    if pairs is not None:
        for (name, _), row in zip(pairs.table.index, pairs.table.to_dict("records"), strict=True):
            # Identical learners were tested once, as the first of them.
            found |= dict.fromkeys(pairs.groups.get(name, [name]), row)
    names = [name for name in results.learners if name != baseline]
    means, missing, rows = results.means.to_dict(), results.missing, []
    for name in names:
        # One with no row has a missing score or, without a margin, is a copy of the baseline.
        row = found.get(name, {"estimate": np.nan if name in missing else 0.0})
        gain, low, high, pvalue = (row.get(column, np.nan) for column in NUMBERS)
        if not results.higher_is_better:
            gain, low, high = 0 - gain, 0 - high, 0 - low
        outcome = "fail" if row.get("practical") == "worse" else "undecided"
        outcome = "pass" if row.get("no_worse") else outcome
        if outcome == "undecided" and low == high:  # Only the sign was tested.
            low = high = np.nan
        winner = row.get("winner")
        winner = name if winner is not None and winner != baseline else winner
        rows.append((means[name], gain, low, high, pvalue, winner, margin and outcome))
    columns = ["mean", "gain", "low", "high", "pvalue", "winner", "outcome"]
    index = pd.Index(names, name="learner", tupleize_cols=False)
    return pd.DataFrame(rows, index, columns, object).astype(dict.fromkeys(columns[:5], float))


def _are(names: list[Hashable]) -> str:
    return f"{listed(names)} {'is' if len(names) == 1 else 'are'}"
