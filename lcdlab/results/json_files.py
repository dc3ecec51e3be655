"""What the saved forms of all results share: versioned JSON, and labels that keep their type."""

import json
import math
from dataclasses import dataclass
from datetime import date
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.writing import user_path

MAX_FILE_BYTES = 100_000_000
SUFFIXES_OF_OTHER_FORMATS = (
    *(".xlsx", ".xlsm", ".xls", ".ods", ".arff", ".jsonl"),
    *(".pkl", ".pickle", ".joblib", ".parquet"),
)


@dataclass(frozen=True)
class SavedFormat:
    """A file's `name` and newest `version`, what it `holds`, and the `reader` that opens it."""

    name: str
    version: int
    holds: str
    reader: str
    if_too_large: str = "Save fewer learners in each file, with select."

    def check_size(self, n_bytes: int) -> None:
        if n_bytes > MAX_FILE_BYTES:
            raise ValueError(
                f"These {self.holds} would take more than {MAX_FILE_BYTES // 10**6} MB, the most "
                f"that {self.reader} opens. {self.if_too_large}"
            )


def json_path(path: str | PathLike[str]) -> Path:
    path = user_path(path)
    if path.suffix.lower() in SUFFIXES_OF_OTHER_FORMATS:
        raise ValueError(
            f"Results are saved as JSON, but a {path.suffix} file would be taken for another "
            f"format. Name it {path.stem}.json."
        )
    return path


def as_json(form: SavedFormat, fields: dict[str, Any]) -> bytes:
    """A line for each field, so that the head of a file can be read by eye."""
    options: dict = {"ensure_ascii": False, "allow_nan": False, "separators": (",", ":")}
    lines = [
        f' "{key}": {json.dumps(value, default=lambda array: array.tolist(), **options)}'
        for key, value in {"format": form.name, "version": form.version, **fields}.items()
    ]
    content = ("{\n" + ",\n".join(lines) + "\n}\n").encode("utf-8")
    form.check_size(len(content))
    return content


def axis_to_json(axis: pd.Index) -> dict[str, list[Any]]:
    return {
        "levels": list(map(label_to_json, axis.names)),
        "labels": list(map(label_to_json, axis)),
    }


def axis_from_json(fields: dict[str, list[Any]]) -> pd.Index:
    levels, labels = (list(map(label_from_json, fields[key])) for key in ("levels", "labels"))
    if len(levels) > 1:
        return pd.MultiIndex.from_tuples(labels, names=levels)
    mixed = len(set(map(type, labels))) > 1
    return pd.Index(labels, object if mixed else None, name=levels[0], tupleize_cols=False)


def label_to_json(label: Any) -> Any:
    if isinstance(label, tuple):
        return list(map(label_to_json, label))
    if isinstance(label, pd.Timestamp):
        zone = getattr(label.tz, "key", None) or getattr(label.tz, "zone", None)
        return {"timestamp": label.isoformat()} | ({"zone": zone} if zone else {})
    if isinstance(label, pd.Period):
        return {"period": label.start_time.isoformat(), "every": label.freqstr}
    if type(label) is date:
        return {"date": label.isoformat()}
    if isinstance(label, np.number | np.bool_):
        label = label.item()
    if isinstance(label, float) and not math.isfinite(label):
        return {"float": str(label)}
    if label is None or isinstance(label, str | int | float):
        return label
    raise TypeError(
        f"The name {label!r} cannot be saved. Name learners and splits with text, numbers, "
        "timestamps or tuples of those."
    )


def label_from_json(label: Any) -> Any:
    if isinstance(label, list):
        return tuple(map(label_from_json, label))
    if isinstance(label, dict) and "timestamp" in label:
        moment = pd.Timestamp(label["timestamp"])
        return moment.tz_convert(label["zone"]) if "zone" in label else moment
    if isinstance(label, dict) and "period" in label:
        return pd.Period(label["period"], label["every"])
    if isinstance(label, dict) and "date" in label:
        return date.fromisoformat(label["date"])
    if isinstance(label, dict):
        return float(label["float"])
    return label
