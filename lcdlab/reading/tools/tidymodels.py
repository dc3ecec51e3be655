"""tidymodels' `collect_metrics(summarize = FALSE)`, of a tuning run or a workflow set."""

import pandas as pd

from lcdlab.reading.request import Request
from lcdlab.reading.roles.headings import LEARNER, MEASURE, SPLITS, find, find_labels
from lcdlab.reading.tools.export import Export, Found, count_folds


def recognised(table: pd.DataFrame, request: Request) -> Found:
    has_metrics = ".config" in table or {".metric", ".estimate"} <= {*table}
    if not has_metrics or ".row" in table:  # collect_predictions gives an ordinary table.
        return None
    table = table.drop(columns=".estimator", errors="ignore")
    named = ["wflow_id"] if "wflow_id" in table else find(table, LEARNER)[:1]
    learner = [name for name in [*named, ".config"] if name in table and table[name].nunique() > 1]
    split = [name for name in ("id", "id2") if name in table] or find_labels(table, *SPLITS)
    metrics = [name for name in (".estimate", "mean") if name in table] or find(table, MEASURE)
    k = count_folds(table[split[-1]]) if split else None
    return table, Export("results from tidymodels", learner, split, metrics=metrics, n_folds=k)
