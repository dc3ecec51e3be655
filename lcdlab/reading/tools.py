"""A reader for each of caret, tidymodels, mlr3 and PyCaret. It gives None for another's table."""

import re
from typing import Any

import pandas as pd

from lcdlab.reading import headings
from lcdlab.reading.cells import as_whole
from lcdlab.reading.layouts import Layout, assembled, name_from
from lcdlab.reading.long import long_layout
from lcdlab.reading.refusals import MEANS
from lcdlab.reading.request import Request, choose
from lcdlab.results.splits.scores import Scores

# These tools' own names for their measures. They give a direction, and identify no table.
HIGHER = (
    r"(?:bal|balanced)?accuracy|b?acc|kap|kappa|r2|rsq|rsquared|(?:roc|pr)?auc|roc|mcc|f1?|fmeas"
    r"|fbeta|sens|sensitivity|spec|specificity|prec|precision|recall|[pn]pv|t[pn]r"
)
LOWER = r"r?msl?e|mae|s?mape|mase|meda?s?e|ce|(?:mn)?logloss|[bm]brier|brierclass|f[pn]r"
MEASURES = f"{HIGHER}|{LOWER}"
CARET_SUMMARIES = ("RMSE Rsquared", "Accuracy Kappa", "ROC Sens Spec", "AUC Precision Recall F")


def read_caret(table: pd.DataFrame, request: Request) -> Scores | None:
    """`resamples(...)$values`, or one `train`'s `$resample`."""
    pairs = [name.rpartition("~") for name in map(str, table) if "~" in name]
    if "Resample" in table and pairs and request["learner"] is None and request["score"] is None:
        metric = choose("metric", request["metric"], list(dict.fromkeys(pair[2] for pair in pairs)))
        names = {"".join(pair): pair[0] for pair in pairs if pair[2] == metric}
        split = request.columns(table, "split") or ["Resample"]
        table = table[[*split, *names]].rename(columns=names)
        return _read(Layout(table, [], split, list(names.values()), metric), request, "caret")
    summarised = any({*names.split()} <= {*table} for names in CARET_SUMMARIES)
    if summarised and any(f"{name}SD" in table for name in table) and request["learner"] is None:
        raise ValueError(MEANS)
    if not summarised or "Resample" not in table:
        return None
    learner, offered = headings.learner_column(table), headings.find(table, MEASURES)
    columns = table.columns.drop(["Resample", *offered])
    # Each value of a tuning parameter is tried on every resample.
    tried = {name: table.groupby(name)["Resample"].nunique().min() for name in columns}
    settings = [name for name in columns if tried[name] == table["Resample"].nunique()]
    if not learner and settings and table.duplicated("Resample").any():
        candidates = [name_from(row) for row in table[settings].to_dict("records")]
        table, learner = table.assign(candidate=candidates), ["candidate"]
    return _read(long_layout(table, request, learner, ["Resample"], offered), request, "caret")


def read_tidymodels(table: pd.DataFrame, request: Request) -> Scores | None:
    """`collect_metrics(summarize = FALSE)`, of a tuning run or a workflow set."""
    if ".config" not in table and not {".metric", ".estimate"} <= {*table}:
        return None
    named = headings.learner_column(table.drop(columns=".estimator", errors="ignore"))
    candidates = ["wflow_id", ".config"] if "wflow_id" in table else [*named, ".config"]
    learner = [name for name in candidates if name in table and table[name].nunique() > 1]
    split = [name for name in ("id", "id2") if name in table] or headings.split_columns(table)
    offered = [".estimate"] if ".estimate" in table else headings.find(table, MEASURES)
    return _read(long_layout(table, request, learner, split, offered), request, "tidymodels")


def read_mlr3(table: pd.DataFrame, request: Request) -> Scores | None:
    """A benchmark's `$score()`."""
    if not {"learner_id", "resampling_id"} <= {*table}:
        return None
    split = ["iteration"] if "iteration" in table else []
    offered = [name for name in map(str, table) if re.match(r"(classif|regr|surv)\.", name)]
    layout = long_layout(table, request, ["learner_id"], split, offered)
    folds = table["iteration"] if split and (table["resampling_id"] == "cv").all() else []
    return _read(layout, request, "mlr3", folds)


def read_pycaret(table: pd.DataFrame, request: Request) -> Scores | None:
    """What `pull()` gives after `create_model`."""
    if not ({"Accuracy", "Prec.", "Kappa"} <= {*table} or {"R2", "RMSLE", "MAPE"} <= {*table}):
        return None
    if "Split" in table and (tested := table["Split"] == "CV-Val").any():
        request.notes.append("Set aside the scores on training data.")
        table = table[tested].drop(columns="Split")
    offered, split = headings.find(table, MEASURES), headings.split_columns(table)
    layout = long_layout(table, request, headings.learner_column(table), split, offered)
    return _read(layout, request, "PyCaret", folds=[])  # It also calls time-ordered splits folds.


def refuse_optuna(table: pd.DataFrame, request: Request) -> None:
    if {"number", "datetime_start", "state"} <= {*table} and not (
        request["learner"] or request["score"]
    ):
        raise ValueError(f"Each row is one of Optuna's trials. {MEANS}")


def _read(layout: Layout, request: Request, tool: str, folds: Any = None) -> Scores:
    """Labels from Fold1 to FoldK are how caret and tidymodels record k-fold."""
    if folds is None:
        labels = layout.table[layout.split[-1]].astype(str)
        folds = labels.str.extract(r"^Fold(\d+)(?:\.Rep\d+)?$")[0]
    numbers = set(map(as_whole, folds))
    told = request["n_folds"] is not None or request["test_train_ratio"] is not None
    if not told and len(numbers) > 1 and numbers == set(range(1, len(numbers) + 1)):
        request = request.amended(n_folds=len(numbers))
    measure = re.sub(r"^(classif|regr)\.", "", layout.metric)
    higher = headings.means(HIGHER, measure) if headings.means(MEASURES, measure) else None
    return assembled(layout, request, f"results from {tool}", higher)
