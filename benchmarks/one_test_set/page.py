"""Summarise docs/one-test-set.csv in docs/one-test-set.md."""

from pathlib import Path

import pandas as pd

from benchmarks.league import page

DOCS = Path(__file__).parents[2] / "docs"
SETTING = ["design", "metric", "question"]
# A setting in which over a tenth of the test sets get no interval is reported apart.
MOSTLY_ANSWERED = 0.1
EASY = (
    r"^(1,000 examples(, 40% positive.*|, normal errors|, 10 classes)?|(150|200|500) clusters.*)$"
)
HARD = [
    ("100 examples, 5% positive", "f1"),
    ("100 examples, 10% positive, few mistakes", "balanced_accuracy"),
    ("100 examples, 7% positive, scores", "roc_auc"),
    ("1,000 examples, little noise", "average_precision"),
    ("30 examples, normal errors", "mse"),
    ("30 examples, log-normal errors", "mae"),
    ("600 examples, 100 classes", "f1_macro"),
    ("100,000 examples, 1,000 classes", "f1_macro"),
    ("5 clusters of 60", "error"),
    ("12 clusters, hard topics", "error"),
    ("60 uneven clusters", "error"),
    ("3 runs, 100 examples, 5% positive", "f1"),
]
# The test set, the metric, the method, and what to call it.
RIVALS = [
    ("300 examples", "error", "default", "McNemar"),
    ("300 examples", "error", "paired", "paired t"),
    ("300 examples", "error", "bootstrap", "bootstrap"),
    ("300 examples", "error", "permutation", "permutation"),
    ("300 examples", "error", "posterior", "middle 95% of the posterior"),
    ("300 examples", "f1", "default", "jackknife"),
    ("300 examples", "f1", "textbook", "bootstrap"),
    ("300 examples", "f1", "permutation", "permutation"),
    ("300 examples", "roc_auc", "default", "jackknife"),
    ("300 examples", "roc_auc", "textbook", "DeLong"),
    ("300 examples", "log_loss", "default", "jackknife"),
    ("150 clusters of 5", "error", "default", "jackknife"),
    ("150 clusters of 5", "error", "ignoring clusters", "ignoring the clusters"),
    ("15 clusters of 20", "error", "default", "jackknife"),
    ("15 clusters of 20", "error", "permutation", "permutation"),
    ("10 runs on 300 examples", "error", "default", "jackknife"),
    ("10 runs on 300 examples", "error", "t test over runs", "t test over the runs"),
]


def span(rates: pd.Series) -> str:
    if rates.dropna().empty:
        return ""
    least, most = (f"{100 * rate:.1f}" for rate in (rates.min(), rates.max()))
    return least if least == most else f"{least} to {most}"


def rows_of(results: pd.DataFrame, method: str) -> pd.DataFrame:
    return results[results["method"] == method].set_index(SETTING).sort_index()


def answered(results: pd.DataFrame) -> pd.DataFrame:
    """The default's rows, less the settings that are reported apart."""
    default = rows_of(results, "default")
    return default[default["no_interval"] <= MOSTLY_ANSWERED * default["n_trials"]]


def false_alarms(rows: pd.DataFrame) -> pd.Series:
    return rows.xs("twins", level="question")["rejection_rate"]


def summary(results: pd.DataFrame) -> str:
    default = answered(results)
    textbook = rows_of(results, "textbook").loc[default.index]
    groups = {
        "Defaults": default,
        "Defaults, in the settings held back": default[default["held_back"]],
        "Textbook methods": textbook,
    }
    rows = [
        [
            name,
            len(cells),
            f"{100 * cells['coverage'].mean():.1f}",
            f"{100 * cells['coverage'].min():.1f}",
            (cells["coverage"] < 0.92).sum(),
            f"{100 * false_alarms(cells).max():.1f}",
        ]
        for name, cells in groups.items()
    ]
    headings = ["Settings", "Mean coverage", "Least", "Under 92", "Most false alarms"]
    return page.markdown(["", *headings], rows)


def widths_and_refusals(results: pd.DataFrame) -> str:
    default = rows_of(results, "default")
    ratios = default["mean_width"] / rows_of(results, "textbook")["mean_width"]
    easy = ratios[ratios.index.get_level_values("design").str.match(EASY)] - 1
    apart = default.drop(answered(results).index)
    given = 1 - apart["no_interval"] / apart["n_trials"]
    designs = " or ".join(apart.index.unique("design"))
    return (
        f"In the {len(easy)} easy settings, with 1,000 ordinary examples or at least 150 clusters, "
        f"the default's interval is {easy.mean():.0%} wider than the textbook's on average, and "
        f"{easy.max():.0%} at most. The table leaves out {len(apart)} settings with {designs}, "
        f"where one class often lies in a single cluster. There {span(1 - given)}% of the test "
        f"sets get no interval, and the rest are covered {span(apart['coverage'] / given)}% of "
        "the time."
    )


def hard_cases(results: pd.DataFrame) -> str:
    rows = []
    for design, metric in HARD:
        old, new = (rows_of(results, m).loc[design, metric] for m in ("textbook", "default"))
        coverage = [f"{100 * each['coverage'].min():.0f}" for each in (old, new)]
        rates = [each["rejection_rate"].get("large gap") for each in (old, new)]
        power = [f"{100 * rate:.0f}" for rate in rates if rate is not None]
        ratio = new["mean_width"].sum() / old["mean_width"].sum()
        rows.append([design, f"`{metric}`", ", ".join(coverage), ", ".join(power), f"{ratio:.1f}"])
    return page.markdown(["Test set", "Metric", "Least coverage", "Power", "Times as wide"], rows)


def methods_side_by_side(results: pd.DataFrame) -> str:
    rows = []
    for design, metric, method, title in RIVALS:
        cells = rows_of(results, method).loc[design, metric]
        found = cells["rejection_rate"]
        rates = [span(found[[question]]) for question in ("twins", "small gap", "large gap")]
        coverage = span(cells["coverage"].drop("one model", errors="ignore"))
        rows.append([design, f"`{metric}`", title, *rates, coverage])
    headings = ["False alarms", "Power, small gap", "Power, large gap", "Coverage"]
    return page.markdown(["Test set", "Metric", "Method", *headings], rows)


def tables(results: pd.DataFrame) -> dict[str, str]:
    return {
        "summary": summary(results),
        "widths and refusals": widths_and_refusals(results),
        "hard cases": hard_cases(results),
        "methods side by side": methods_side_by_side(results),
    }


def rewrite_page() -> None:
    page.rewrite(DOCS / "one-test-set.md", tables(pd.read_csv(DOCS / "one-test-set.csv")))
