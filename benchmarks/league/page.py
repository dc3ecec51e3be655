"""The tables of docs/league.md, from its data files."""

import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.league.counting import ALONE, BARE, BARE_DESIGN, TUNED
from benchmarks.league.playing import TWIN

DOCS = Path(__file__).parents[2] / "docs"
GOAL, MOST_FALSE_ALARMS = 0.93, 0.065
LEAST_ON_ONE_ROUND, LEAST_ON_REPEATS = 0.9, 0.85
COMMON_CLASSES = ("LCD", "noisy LCD", "breast cancer", "MNIST, odd", "RAND, any visit", "Friedman")
ALIKE = 0.5  # Pairing removes at least this share of the variance between fold scores.
MAIN_DESIGNS = ("10-fold", "10 x 10-fold")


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


def read_league() -> pd.DataFrame:
    """With each method's false alarms and power, where the cell has them."""
    league = pd.read_csv(DOCS / "league.csv")
    kind, design = league["kind"], league["design"]
    # Unlike learners were tuned at the training size of 10-fold.
    equal = (kind == TWIN) | ((kind == TUNED) & design.str.endswith("10-fold"))
    unequal = ~kind.isin([ALONE, TWIN, TUNED])
    for column in league.filter(like="rejects_"):
        method = column.removeprefix("rejects_")
        league[f"alarms_{method}"] = league[column].where(equal)
        league[f"power_{method}"] = (league[column] - league[f"wrong_{method}"]).where(unequal)
    return league.assign(
        least=np.where(design.isin(["5-fold", "10-fold"]), LEAST_ON_ONE_ROUND, LEAST_ON_REPEATS),
        large=(league["n"] >= 1000) & league["world"].isin(COMMON_CLASSES),
        alike=league["likeness"] >= ALIKE,
    )


def tables() -> dict[str, str]:
    league = read_league()
    confirming = league[league["role"] == "confirm"]
    pairs = confirming[confirming["kind"] != ALONE]
    return {
        "two learners": _standings(pairs),
        "one learner": _standings(confirming[confirming["kind"] == ALONE]),
        "power": _power(pairs),
        "misses": _misses(league),
        "other designs": _other_designs(pd.read_csv(DOCS / "other_designs.csv")),
    }


def _standings(cells: pd.DataFrame) -> str:
    rows, are_pairs = [], cells["likeness"].notna().any()
    for design, part in cells.groupby("design", sort=False):
        easy = part[part["large"] & ~part["alike"]]
        methods = {"corrected": "`corrected`", "cautious": "`cautious`"}
        if design == BARE_DESIGN:
            methods = {"plain": "plain t", **methods, BARE: "`cautious`, bare table"}
        for method, name in methods.items():
            coverage = part[f"coverage_{method}"]
            row = [design, name, _percent(coverage.mean()), _percent(coverage.min())]
            row += [(coverage < bound).sum() for bound in (LEAST_ON_ONE_ROUND, GOAL)]
            if are_pairs:
                row += [_percent(part[f"alarms_{method}"].max())]
                row += [_percent(part[f"power_{method}"].mean())]
            rows.append([*row, f"{(easy[f'width_{method}'] / easy['width_corrected']).mean():.2f}"])
    headings = ["Design", "Method", "Mean coverage", "Least", "Cells under 90", "Under 93"]
    headings += ["Most false alarms", "Mean power"] * int(are_pairs)
    count = f"Each row covers {len(cells) // cells['design'].nunique():,} cells."
    return f"{count}\n\n{markdown([*headings, 'Easy width'], rows)}"


def _power(pairs: pd.DataFrame) -> str:
    metric, near = pairs["metric"], pairs["kind"] == "near copy"
    groups = {
        "Error rate": metric == "error rate",
        "F1 and balanced accuracy": metric.isin(["F1", "balanced accuracy"]),
        "ROC AUC and log loss": metric.isin(["ROC AUC", "log loss"]),
        "Regression": metric.isin(["MSE", "MAE", "RMSE", "R2"]),
        "Alike learners, by any metric": pairs["alike"],
        "Near copies, by any metric": near,
    }
    rows = []
    for name, among in groups.items():
        row = [name]
        for design in MAIN_DESIGNS:
            part = pairs[among & (pairs["design"] == design)]
            powers = (part[f"power_{method}"].mean() for method in ("corrected", "cautious"))
            wider = (part["width_cautious"] / part["width_corrected"]).median()
            row += [" to ".join(map(_percent, powers)), f"{wider:.2f}"]
        rows.append(row)
    return markdown(["Cells", *(h for d in MAIN_DESIGNS for h in (f"Power, {d}", "Width"))], rows)


def _misses(league: pd.DataFrame) -> str:
    """The worst cell of each setting in which the default misses its bounds, in either half."""
    cells = league[league["design"].isin(MAIN_DESIGNS)]
    uncovered = cells["coverage_cautious"] < cells["least"]
    missed = cells[uncovered | (cells["alarms_cautious"] > MOST_FALSE_ALARMS)]
    missed = missed.assign(about=np.where(missed["kind"] == ALONE, "one", "two"))
    rows = []
    for (about, world, n), part in missed.groupby(["about", "world", "n"]):
        worst = part.loc[part["coverage_cautious"].idxmin()]
        which = worst["learner"] if about == "one" else f"{worst['learner']}, {worst['kind']}"
        coverage = [_percent(worst[f"coverage_{method}"]) for method in ("corrected", "cautious")]
        cell = f"{worst['metric']}, {which}, {worst['design']}"
        alarms = _percent(part["alarms_cautious"].max())
        rows.append([about, f"{world}; n = {n:,}", len(part), cell, *coverage, alarms])
    headings = ["Learners", "Setting", "Misses", "Worst of them", "`corrected`", "`cautious`"]
    count = f"{len(missed)} of the {len(cells):,} results on 10-fold and 10 x 10-fold miss a bound."
    return f"{count}\n\n{markdown([*headings, 'False alarms'], rows)}"


def _other_designs(audits: pd.DataFrame) -> str:
    rows = []
    for design, part in audits.groupby("design", sort=False):
        least = part.groupby(["learners", "method"])["coverage"].min()
        twins = part[(part["hidden"] == "nothing") & (part["learners"] == 2)].set_index("method")
        columns = [least[2], least[1], twins["rejection_rate"]]
        pairs = (" to ".join(_percent(c[m]) for m in ("textbook", "default")) for c in columns)
        rows.append([design, *pairs])
    headings = ["Design", "Least coverage, two learners", "One learner", "False alarms"]
    return markdown(headings, rows)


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


def _percent(value: float, digits: int = 1) -> str:
    return "" if np.isnan(value) else f"{100 * value:.{digits}f}"
