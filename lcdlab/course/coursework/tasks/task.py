"""What is dealt for one student: files for them, and everything else for the marker."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from jinja2 import StrictUndefined, Template

from lcdlab.stats import Estimate

FOLDER = Path(__file__).parent


@dataclass
class Task:
    files: dict[str, bytes]
    answers: dict[str, dict[str, Any]] = field(default_factory=dict)
    facts: dict[str, Any] = field(default_factory=dict)  # For the marker's sheet.


def any_of(*right: Any, within: float = 0.0006, share: float = 0.0) -> dict[str, Any]:
    """The answer of each right method. The usual tolerance passes three decimal places."""
    return {"right": [np.ravel(each).tolist() for each in right], "within": within, "share": share}


def is_right(given: list[float], answer: dict[str, Any]) -> bool:
    return any(
        len(given) == len(right)
        and np.allclose(given, right, atol=answer["within"], rtol=answer["share"])
        for right in answer["right"]
    )


def as_csv(table: pd.DataFrame) -> bytes:
    return table.to_csv(index=False, lineterminator="\n").encode()


def brief(assignment: str, **values: Any) -> bytes:
    text = (FOLDER / f"{assignment}_brief.md").read_text(encoding="utf-8")
    template = Template(text, undefined=StrictUndefined, keep_trailing_newline=True)
    return template.render(values).encode()


def in_points(estimate: Estimate) -> dict[str, Any]:
    """A difference and its interval, in percentage points."""
    ends = {"value": estimate.estimate, "low": estimate.low, "high": estimate.high}
    return {name: 100 * float(end) for name, end in ends.items()}
