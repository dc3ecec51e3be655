"""An mlr3 benchmark's `$score()`."""

import re

import pandas as pd

from lcdlab.reading.request import Request
from lcdlab.reading.tools.export import Export, Found, count_folds


def recognised(table: pd.DataFrame, request: Request) -> Found:
    if not {"learner_id", "resampling_id"} <= {*table}:
        return None
    split = ["iteration"] if "iteration" in table else []
    metrics = [name for name in map(str, table) if re.match(r"(classif|regr|surv)\.", name)]
    is_k_fold = split and (table["resampling_id"] == "cv").all()
    k = count_folds(table["iteration"], r"^(\d+)") if is_k_fold else None
    return table, Export("results from mlr3", ["learner_id"], split, metrics=metrics, n_folds=k)
