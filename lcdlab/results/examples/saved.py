"""`Predictions` as versioned JSON."""

from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import warn
from lcdlab.results.examples.times import periods_of
from lcdlab.results.json_files import (
    SavedFormat,
    axis_from_json,
    axis_to_json,
    label_from_json,
    label_to_json,
)

FORMAT = SavedFormat(
    "lcdlab predictions", version=2, holds="predictions", reader="read_predictions"
)


def to_fields(arguments: dict[str, Any]) -> dict[str, Any]:
    if not isinstance(arguments["metric"], str):
        raise ValueError(
            "A function cannot be saved as the metric. Save these answers under a named metric, "
            "and after reading pass .y_true and .predicted to Predictions with your function."
        )
    examples, checked = arguments["examples"], arguments["checked"]
    is_plain = examples.equals(pd.RangeIndex(len(examples))) and examples.name is None
    return {
        "metric": arguments["metric"],
        "higher_is_better": arguments["higher_is_better"],
        "positive": label_to_json(arguments["positive"]),
        "examples": len(examples) if is_plain else axis_to_json(examples),
        "y_true": _array_to_json(arguments["y_true"]),
        "clusters": _array_to_json(arguments["clusters"]),
        "time_ordered": arguments["time_ordered"],
        "predicted": [
            {
                "model": label_to_json(name),
                "run": label_to_json(run),
                "answers": _array_to_json(answers),
                "checked": checked and [None if np.isnan(x) else x for x in checked[name].tolist()],
            }
            for name, runs in arguments["predicted"].items()
            for run, answers in runs.items()
        ],
    }


def from_fields(fields: dict[str, Any]) -> dict[str, Any]:
    """What `to_fields` was given."""
    predicted: dict[Any, dict[Any, Any]] = {}
    checked = {}
    for entry in fields["predicted"]:
        name = label_from_json(entry["model"])
        predicted.setdefault(name, {})[label_from_json(entry["run"])] = entry["answers"]
        if entry.get("checked"):
            checked[name] = entry["checked"]
    examples, clusters = fields["examples"], fields["clusters"]
    examples = pd.RangeIndex(examples) if isinstance(examples, int) else axis_from_json(examples)
    is_first_version = fields.get("version") == 1
    return {
        "metric": str(fields["metric"]),
        "higher_is_better": fields["higher_is_better"],
        "positive": label_from_json(fields["positive"]),
        "examples": examples,
        "time_ordered": _order_of_labels(examples) if is_first_version else fields["time_ordered"],
        "checked": checked or None,
        "y_true": fields["y_true"],
        "clusters": clusters and pd.Series(map(label_from_json, clusters)).to_numpy(),
        "predicted": predicted,
    }


def _order_of_labels(examples: pd.Index) -> np.ndarray | None:
    """Version 1 did not record a time order. Its files must open, whatever their labels are."""
    try:
        return periods_of(examples, None)
    except ValueError:
        warn(
            "These examples are labelled with dates that give no clear order, so they are taken to "
            "be independent. If time matters, make the Predictions again with each example's date "
            "as time_ordered, written as in 2025-03-04."
        )
        return None


def _array_to_json(array: np.ndarray | None) -> list[Any] | None:
    if array is None:
        return None
    if array.dtype.kind in "biuf" or array.ndim > 1:
        return array.tolist()
    return [label_to_json(label) for label in pd.Series(array)]
