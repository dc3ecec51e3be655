"""The tables of docs/league.md. To print them with every row: python -m benchmarks.league.page"""

import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.league import choosing, plan
from benchmarks.league.playing import ALONE

DOCS = Path(__file__).parents[2] / "docs"
# The page shows each method on its usual design, and the designs that its advice names.
SHOWN_FOR_A_PAIR = {
    "one 2:1 holdout": ["mcnemar"],
    "10-fold": ["wald", "unpaired", "paired", "corrected"],
    "5 x 2-fold": ["corrected", "5x2cv", "5x2cv_f"],
    "3 x 10-fold": ["corrected"],
    "6 x 5-fold": ["corrected"],
    "15 x 2-fold": ["corrected"],
    "nested, 6 x 5-fold": ["nested_cv"],
    "halves, 5 x 9": ["conservative_z"],
    "10 x 10-fold": ["corrected"],
}
SHOWN_FOR_ONE = {
    "one 2:1 holdout": ["wilson", "normal"],
    "10-fold": ["wald", "mean", "corrected"],
    "nested, 6 x 5-fold": ["nested_cv"],
    "halves, 5 x 9": ["conservative_z"],
    "10 x 10-fold": ["mean", "corrected"],
}
RECORD = ["Most false alarms", "Least coverage", "Cells missed"]


def rewrite(page: Path, parts: dict[str, str]) -> None:
    """Put each part between the comments that bear its name."""
    text = page.read_text(encoding="utf-8")
    for name, part in parts.items():
        start, end = f"<!-- {name} -->", f"<!-- end of {name} -->"
        text = re.sub(f"{start}.*{end}", f"{start}\n{part}\n{end}", text, flags=re.DOTALL)
    page.write_text(text, encoding="utf-8")


def markdown(headings: list[str], rows: Iterable[list]) -> str:
    head, *body = (f"| {' | '.join(map(str, line))} |" for line in [headings, *rows])
    return "\n".join([head, "|" + "---|" * len(headings), *body])


def tables(league: pd.DataFrame) -> dict[str, str]:
    """The parts of the page that come from league.csv."""
    fast = league[league["learner"].isin(plan.FAST_LEARNERS)]
    return {
        "standings": _standings(_only(fast, SHOWN_FOR_A_PAIR)),
        "one learner": _one_learner(_only(fast, SHOWN_FOR_ONE)),
    }


def full_tables(league: pd.DataFrame) -> dict[str, str]:
    fast = league[league["learner"].isin(plan.FAST_LEARNERS)]
    slow = league[league["learner"].isin(plan.SLOW_LEARNERS)]
    return {
        "The best procedure for a budget": _choices(league),
        "Two fast learners": _standings(fast),
        "Two slow learners": _standings(slow),
        "One learner": _one_learner(fast),
    }


def textbook_tables(results: pd.DataFrame) -> dict[str, str]:
    """The part that comes from textbook_tests.csv. Each entry has a figure for each learner."""
    rows = []
    for (design, method), trials in results.groupby(["design", "method"], sort=False):
        equal = trials[trials["question"] == "false alarms"]
        unequal = trials[trials["question"] == "power"]
        false_alarms = _each(equal["rejection_rate"], equal["rejection_low"] > 0.05, digits=1)
        power = ", ".join(_percent(rate, 0) for rate in unequal["rejection_rate"])
        coverage = _each(unequal["coverage"], unequal["coverage_high"] < 0.95, digits=0)
        rows.append([design, f"`{method}`", false_alarms, power, coverage])
    return {"textbook": markdown(["Design", "Method", "False alarms", "Power", "Coverage"], rows)}


def _each(rates: pd.Series, broken: pd.Series, *, digits: int) -> str:
    """The rates in a list, bold where the promise is broken."""
    texts = (_percent(rate, digits) for rate in rates.dropna())
    return ", ".join(
        f"**{text}**" if bold else text for text, bold in zip(texts, broken, strict=False)
    )


def _only(league: pd.DataFrame, shown: dict[str, list[str]]) -> pd.DataFrame:
    procedures = zip(league["design"], league["method"], strict=True)
    return league[[method in shown.get(design, []) for design, method in procedures]]


def _percent(value: float, digits: int = 1) -> str:
    return "" if np.isnan(value) else f"{100 * value:.{digits}f}"


def _record(row: pd.Series) -> list[str]:
    return [_percent(row["false_alarms"]), _percent(row["coverage"]), f"{row['missed']:.0f}"]


def _choices(league: pd.DataFrame) -> str:
    cells = choosing.cells_of_pairs(league)
    by_role = {role: choosing.standings(part) for role, part in cells.groupby("role")}
    rows = []
    for rule in choosing.RULES:
        budgets: dict[tuple, list[str]] = {}
        for budget in plan.BUDGETS:
            budgets.setdefault(choosing.choose(cells, budget, rule), []).append(str(budget))
        for (design, method, level), fits in budgets.items():
            name = f"`{method}`{'' if level == 95 else f' at {level}%'} on {design}"
            for role, lead in [("choose", [rule, ", ".join(fits), name]), ("confirm", [""] * 3)]:
                row = by_role[role].loc[design, method, level]
                power = [_percent(row["power_2"]), _percent(row["share"], 0)]
                rows.append([*lead, f"{row['cells']:.0f} to {role}", *_record(row), *power])
    headings = ["Rule", "Budget", "Chosen", "Cells", *RECORD, "Power at 2", "Share of oracle"]
    return markdown(headings, rows)


def _standings(league: pd.DataFrame) -> str:
    cells = choosing.cells_of_pairs(league)
    table = choosing.standings(cells[cells["level"] == 95]).sort_values("fits", kind="stable")
    gaps = [gap for gap in plan.GAPS if table[f"power_{gap}"].notna().any()]
    rows = []
    for (design, method, _), row in table.iterrows():
        power = ", ".join(_percent(row[f"power_{gap}"], 0) for gap in gaps)
        ending = [_percent(row["width"]), power, _percent(row["share"], 0)]
        rows.append([f"{row['fits']:.0f}", design, f"`{method}`", *_record(row), *ending])
    power = f"Power at {', '.join(map(str, gaps))}"
    return markdown(["Fits", "Design", "Method", *RECORD, "Width", power, "Share of oracle"], rows)


def _one_learner(league: pd.DataFrame) -> str:
    cells = choosing.with_misses(league[league["gap"] == ALONE]).sort_values("fits", kind="stable")
    rows = []
    for (design, method), part in cells.groupby(["design", "method"], sort=False):
        coverage = [_percent(value) for value in part["coverage"].agg(["mean", "min"])]
        width = _percent(part["width"].mean())
        rows.append([design, f"`{method}`", *coverage, part["missed"].sum(), width])
    return markdown(["Design", "Method", "Mean coverage", *RECORD[1:], "Width"], rows)


if __name__ == "__main__":
    for title, table in full_tables(pd.read_csv(DOCS / "league.csv", dtype={"gap": str})).items():
        print(f"## {title}\n\n{table}\n")
