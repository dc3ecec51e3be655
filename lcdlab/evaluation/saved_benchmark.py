"""A `Benchmark` as versioned JSON. docs/reports.md describes the format."""

from collections.abc import Callable
from typing import TypeVar

import pandas as pd

from lcdlab.evaluation import json_files

FORMAT = "lcdlab benchmark results"
VERSION = 1

Built = TypeVar("Built")


def to_json(table: pd.DataFrame, higher_is_better: bool, metric: str) -> bytes:
    content = json_files.as_json(
        {
            "format": FORMAT,
            "version": VERSION,
            "metric": metric,
            "higher_is_better": higher_is_better,
            "learners": json_files.axis_to_json(table.columns),
            "datasets": json_files.axis_to_json(table.index),
            "scores": [list(map(json_files.label_to_json, row)) for row in table.to_numpy()],
        }
    )
    if len(content) > json_files.MAX_FILE_BYTES:
        raise ValueError("This benchmark is too large to be read back. Save fewer learners.")
    return content


def from_json(text: str, build: Callable[..., Built]) -> Built:
    """`build` is called here, so that whatever it refuses is reported as damage to the file."""
    with json_files.opened(text, FORMAT, VERSION) as fields:
        table = pd.DataFrame([list(map(json_files.label_from_json, r)) for r in fields["scores"]])
        table.index = json_files.axis_from_json(fields["datasets"])
        table.columns = json_files.axis_from_json(fields["learners"])
        return build(table, higher_is_better=fields["higher_is_better"], metric=fields["metric"])
