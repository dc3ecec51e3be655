"""`Predictions` as versioned JSON. docs/reports.md describes the format."""

from typing import Any

import numpy as np
import pandas as pd

from lcdlab.evaluation.json_files import (
    MAX_FILE_BYTES,
    as_json,
    axis_from_json,
    axis_to_json,
    label_from_json,
    label_to_json,
    opened,
)

FORMAT = "lcdlab predictions"
VERSION = 1


def to_json(arguments: dict[str, Any]) -> bytes:
    if not isinstance(arguments["metric"], str):
        raise ValueError(
            "A function cannot be saved as the metric. Save these answers under a named metric, "
            "and after reading pass .y_true and .predicted to Predictions with your function."
        )
    examples = arguments["examples"]
    is_plain = examples.equals(pd.RangeIndex(len(examples))) and examples.name is None
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "metric": arguments["metric"],
        "higher_is_better": arguments["higher_is_better"],
        "positive": label_to_json(arguments["positive"]),
        "examples": len(examples) if is_plain else axis_to_json(examples),
        "y_true": _array_to_json(arguments["y_true"]),
        "clusters": _array_to_json(arguments["clusters"]),
        "predicted": [
            {
                "model": label_to_json(name),
                "run": label_to_json(run),
                "answers": _array_to_json(answers),
            }
            for name, runs in arguments["predicted"].items()
            for run, answers in runs.items()
        ],
    }
    content = as_json(fields)
    if len(content) > MAX_FILE_BYTES:
        raise ValueError(
            f"These predictions would take more than {MAX_FILE_BYTES // 10**6} MB, the most that "
            "read_predictions opens. Save fewer models in each file."
        )
    return content


def from_json(text: str) -> dict[str, Any]:
    """What `to_json` was given."""
    with opened(text, FORMAT, VERSION) as fields:
        predicted: dict[Any, dict[Any, Any]] = {}
        for entry in fields["predicted"]:
            runs = predicted.setdefault(label_from_json(entry["model"]), {})
            runs[label_from_json(entry["run"])] = entry["answers"]
        examples, clusters = fields["examples"], fields["clusters"]
        is_plain = isinstance(examples, int)
        return {
            "metric": str(fields["metric"]),
            "higher_is_better": fields["higher_is_better"],
            "positive": label_from_json(fields["positive"]),
            "examples": pd.RangeIndex(examples) if is_plain else axis_from_json(examples),
            "y_true": fields["y_true"],
            "clusters": clusters and pd.Series(map(label_from_json, clusters)).to_numpy(),
            "predicted": predicted,
        }


def _array_to_json(array: np.ndarray | None) -> list[Any] | None:
    if array is None:
        return None
    if array.dtype.kind in "biuf" or array.ndim > 1:
        return array.tolist()
    return [label_to_json(label) for label in pd.Series(array)]
