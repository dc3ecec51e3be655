"""Summarise docs/one-test-set.csv in docs/one-test-set.md."""

from pathlib import Path

import pandas as pd

from benchmarks.league import page

DOCS = Path(__file__).parents[2] / "docs"
# The heading of each column, and the metric that it shows.
DEFAULTS = {"Error": "error", "F1": "f1", "ROC AUC": "roc_auc", "Log loss": "log_loss"}
# The metric, the method, what to call it, and the test set.
RIVALS = [
    ("error", "default", "McNemar", "300 examples"),
    ("error", "paired", "paired t", "300 examples"),
    ("error", "bootstrap", "bootstrap", "300 examples"),
    ("error", "permutation", "permutation", "300 examples"),
    ("error", "posterior", "middle 95% of the posterior", "300 examples"),
    ("f1", "default", "bootstrap", "300 examples"),
    ("f1", "permutation", "permutation", "300 examples"),
    ("roc_auc", "default", "DeLong", "1,000 examples"),
    ("roc_auc", "bootstrap", "bootstrap", "1,000 examples"),
    ("log_loss", "default", "paired t", "300 examples"),
    ("error", "default", "cluster-robust t", "150 clusters of 5"),
    ("error", "permutation", "permutation", "150 clusters of 5"),
    ("error", "ignoring clusters", "ignoring the clusters", "150 clusters of 5"),
    ("error", "default", "cluster-robust t", "15 clusters of 20"),
    ("error", "permutation", "permutation", "15 clusters of 20"),
    ("error", "ignoring clusters", "ignoring the clusters", "15 clusters of 20"),
    ("error", "default", "bootstrap", "10 runs on 300 examples"),
    ("error", "t test over runs", "t test over the runs", "10 runs on 300 examples"),
]


def span(rates: pd.Series) -> str:
    if rates.dropna().empty:
        return ""
    least, most = (f"{100 * rate:.1f}" for rate in (rates.min(), rates.max()))
    return least if least == most else f"{least} to {most}"


def coverage_by_design(results: pd.DataFrame) -> str:
    def lowest(cells: pd.DataFrame) -> str:
        if cells.empty:
            return ""
        worst = cells.loc[cells["coverage"].idxmin()]
        return f"{100 * worst['coverage']:.1f}{' (warned)' if worst['warned'] > 0.5 else ''}"

    rows = []
    for design, cells in results[results["method"] == "default"].groupby("design", sort=False):
        main = [lowest(cells[cells["metric"] == metric]) for metric in DEFAULTS.values()]
        rows.append([design, *main, lowest(cells[~cells["metric"].isin(DEFAULTS.values())])])
    return page.markdown(["Test set", *DEFAULTS, "Eight other metrics"], rows)


def methods_side_by_side(results: pd.DataFrame) -> str:
    names, rows = {metric: name for name, metric in DEFAULTS.items()}, []
    by_cell = results.set_index(["design", "metric", "method"]).sort_index()
    for metric, method, title, design in RIVALS:
        cells = by_cell.loc[design, metric, method].set_index("question")
        found = cells["rejection_rate"]
        rates = [span(found[[question]]) for question in ("twins", "small gap", "large gap")]
        coverage = span(cells["coverage"].drop("one model", errors="ignore"))
        rows.append([design, names[metric], title, *rates, coverage])
    headings = ["False alarms", "Power, small gap", "Power, large gap", "Coverage"]
    return page.markdown(["Test set", "Metric", "Method", *headings], rows)


def without_a_warning(results: pd.DataFrame) -> str:
    cells = results[results["method"] == "default"]
    quiet = 1 - cells["warned"]
    coverage = 1 - cells["silent_misses"] / quiet
    usually, seldom = quiet >= 0.5, (quiet > 0) & (quiet < 0.5)
    pooled = 1 - cells["silent_misses"][seldom].sum() / quiet[seldom].sum()
    short = (coverage[usually] < 0.93).sum()
    return (
        f"In {usually.sum()} of the {len(cells)} settings, most test sets got no warning. On "
        f"those test sets the defaults covered {100 * coverage[usually].mean():.1f}% on average, "
        f"and {100 * coverage[usually].min():.1f}% in the worst setting; "
        f"{short or 'none'} fell below 93%. In {seldom.sum()} more, a minority got no warning, "
        f"and {100 * pooled:.1f}% of that minority were covered. In no setting did over "
        f"{100 * cells['silent_misses'].max():.1f}% of all intervals miss without a warning."
    )


def rewrite_page() -> None:
    results = pd.read_csv(DOCS / "one-test-set.csv")
    parts = {
        "coverage by design": coverage_by_design(results),
        "methods side by side": methods_side_by_side(results),
        "without a warning": without_a_warning(results),
    }
    page.rewrite(DOCS / "one-test-set.md", parts)
