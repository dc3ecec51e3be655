"""caret's `resamples(...)$values`, or one `train`'s `$resample`."""

import pandas as pd

from lcdlab.reading.request import Request
from lcdlab.reading.roles.headings import LEARNER, MEASURE, MODEL_KEY, find
from lcdlab.reading.tools.export import MEANS, Export, Found, count_folds

SUMMARIES = ("RMSE Rsquared", "Accuracy Kappa", "ROC Sens Spec", "AUC Precision Recall F")


def recognised(table: pd.DataFrame, request: Request) -> Found:
    pairs = [name.rpartition("~")[::2] for name in map(str, table) if "~" in name]
    summarised = any({*names.split()} <= {*table} for names in SUMMARIES)
    if summarised and any(f"{name}SD" in table for name in table) and not request["learner"]:
        raise ValueError(MEANS)
    if "Resample" in table and pairs and not (request["learner"] or request["score"]):
        models = {name: table[["Resample"]].assign(model=name) for name, _ in pairs}
        for name, metric in pairs:
            models[name][metric] = table[f"{name}~{metric}"]
        table, learner = pd.concat(models.values()), ["model"]
        metrics = list(dict.fromkeys(metric for _, metric in pairs))
    elif "Resample" in table and summarised:
        metrics = find(table, MEASURE)
        # Each value of a tuning parameter is tried on every resample.
        others, n = table.columns.drop(["Resample", *metrics]), table["Resample"].nunique()
        tried = [
            c for c in others if table.groupby(c)["Resample"].nunique().min() == n < len(table)
        ]
        named = find(table, LEARNER)[:1]
        learner = named or [name for name in tried if name != MODEL_KEY]
        if len(learner) == 1 and not named:
            table = table.assign(**{learner[0]: f"{learner[0]}=" + table[learner[0]].astype(str)})
    else:
        return None
    k = count_folds(table["Resample"])
    return table, Export("results from caret", learner, ["Resample"], metrics=metrics, n_folds=k)
