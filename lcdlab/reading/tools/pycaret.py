"""What PyCaret's `pull()` gives after `create_model`. It calls any splits folds."""

import pandas as pd

from lcdlab.reading.request import Request
from lcdlab.reading.roles.headings import LEARNER, MEASURE, SPLITS, find, find_labels
from lcdlab.reading.tools.export import Export, Found


def recognised(table: pd.DataFrame, request: Request) -> Found:
    if not ({"Accuracy", "Prec.", "Kappa"} <= {*table} or {"R2", "RMSLE", "MAPE"} <= {*table}):
        return None
    if "Split" in table and (tested := table["Split"] == "CV-Val").any():
        request.notes.append("Set aside the scores on training data.")
        table = table[tested].drop(columns="Split")
    learner, metrics = find(table, LEARNER)[:1], find(table, MEASURE)
    return table, Export(
        "results from PyCaret", learner, find_labels(table, *SPLITS), metrics=metrics
    )
