"""Summarise docs/beyond-luck.csv in docs/beyond-luck.md."""

from typing import Any

import pandas as pd

from benchmarks.league import page
from benchmarks.one_test_set.page import DOCS, span

SHOWN = {
    "time order": [
        "200 forecasts, memory 0, mse",
        "200 forecasts, memory 0.8, mse",
        "1,000 forecasts, memory 0.9, mse",
        "1,000 digits, spells of 20",
        "40 shops on 50 days",
        "60 forecasts, memory 0.9, mse",
        "200 digits, spells of 20",
        "200 digits, spells of 60",
    ],
    "judge": [
        "passes 30% and 10%, 30 of 2,000 checked",
        "passes 30% and 10%, 100 of 2,000 checked",
        "passes 10% and none, 50 of 20,000 checked",
        "guesses, 100 of 2,000 checked",
        "passes half of few mistakes, 30 of 2,000 checked",
        "grades, 50 of 1,000 checked",
        "wins, ties and losses, 100 of 1,000 checked",
    ],
    "several answers": ["5 answers to 200 questions", "20 answers to 200 questions"],
    "subgroups": [
        "marks, groups of 1,000 and 100",
        "marks, groups of 5 of 400",
        "marks, groups of 1,000 and 11 of 20",
        "40 patients, each in one group",
        "40 patients, opposite in the two groups",
    ],
}
RATES = ["Least coverage", "False alarms", "Power"]


def rates(rows: pd.DataFrame) -> list[str]:
    equal, unequal = (rows[rows["question"] == x]["rejection_rate"] for x in ("equal", "unequal"))
    return [span(rows["coverage"].nsmallest(1)), span(equal.nlargest(1)), span(unequal)]


def side_by_side(rows: pd.DataFrame) -> list[str]:
    """The usual mistake's figure, and then the default's."""
    pairs = zip(*(rates(rows[rows["method"] == x]) for x in ("naive", "default")), strict=True)
    return [", ".join(pair) if all(pair) else "" for pair in pairs]


def width_against_checks(rows: pd.DataFrame) -> str:
    widths = rows[rows["question"] == "equal"].set_index("method")["mean_width"]
    return f"{widths['default'] / widths['checks alone']:.2f}"


def tables(results: pd.DataFrame) -> dict[str, str]:
    summary: list[list[Any]] = []
    for topic, rows in results[results["promised"]].groupby("topic", sort=False):
        summary.append(
            [topic.capitalize(), sum(rows["method"] == "default"), *side_by_side(rows)[:2]]
        )
    parts = {
        "summary": page.markdown(["", "Settings", "Least coverage", "Most false alarms"], summary)
    }
    for topic, names in SHOWN.items():
        settings = [results[results["setting"] == name] for name in names]
        body = [[name, *side_by_side(rows)] for name, rows in zip(names, settings, strict=True)]
        headings = ["Setting", *RATES]
        for line, rows in zip(body, settings, strict=True):
            line[0] += "" if rows["promised"].all() else " (too short)"
            line += [width_against_checks(rows)] if topic == "judge" else []
        parts[topic] = page.markdown(headings + ["Width"] * (topic == "judge"), body)
    return parts


def write(results: pd.DataFrame) -> None:
    results.to_csv(DOCS / "beyond-luck.csv", index=False, float_format="%.4g")
    page.rewrite(DOCS / "beyond-luck.md", tables(pd.read_csv(DOCS / "beyond-luck.csv")))
