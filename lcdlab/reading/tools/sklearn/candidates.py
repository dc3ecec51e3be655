"""Short names for a search's candidates, the same from the live search as from its CSV file."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import repeat
from typing import Any

import pandas as pd

from lcdlab.reading.table.cells import label
from lcdlab.reading.table.numbers import is_number, number


def candidate_names(results: pd.DataFrame) -> list[str]:
    """Such as 'C=4 gamma=0.1', from the parameters that vary. Commas would confuse lists."""
    settings = _settings(results)
    varying = {key: values for key, values in settings.items() if len(set(values)) > 1}
    endings = Counter(key.rpartition("__")[2] for key in varying)
    parts: list[list[str]] = [[] for _ in range(len(results))]
    for key, values in (varying or settings).items():
        ending = key.rpartition("__")[2]
        brief = _briefest(set(values) - {None})
        for row, value in zip(parts, values, strict=True):
            if value is not None:
                row.append(f"{ending if endings[ending] < 2 else key}={brief(value)}")
    names = [" ".join(row) or "defaults" for row in parts]
    if not settings:
        fallback = results["params"] if "params" in results else [""] * len(results)
        names = [str(params or "candidate") for params in fallback]
    return _numbered_if_repeated(names)


def _settings(results: pd.DataFrame) -> dict[str, list[str | None]]:
    """Each parameter's values as text, and None where a candidate does not set it."""
    all_params = results["params"].tolist() if "params" in results else [""] * len(results)
    keys = {str(name)[6:]: name for name in results if str(name).lower().startswith("param_")}
    settings = {}
    for key, name in sorted(keys.items()):
        texts = list(map(_text, repeat(key), results[name], all_params))
        wholes = set(texts)  # 1.0 is written as 1, unless 1 is tried too.
        settings[key] = [
            str(text)[:-2]
            if re.fullmatch(r"-?\d+\.0", str(text)) and str(text)[:-2] not in wholes
            else text
            for text in texts
        ]
    return settings


def _text(key: str, cell: Any, params: Any) -> str | None:
    if pd.isna(cell) is True:
        # An empty cell is either a parameter that was not set, or one that was set to None.
        return "None" if re.search(rf"'{re.escape(key)}':\s*None", str(params)) else None
    if is_number(cell) and "%" not in str(cell):
        # The column may have turned 1 into 1.0, but params keeps what was passed.
        whole = re.search(rf"'{re.escape(key)}': (np\.u?int\d+\()?-?\d+[,)}}]", str(params))
        return repr(int(number(cell)) if whole else number(cell))
    text = " ".join(label(str(cell)).split())
    return re.sub(r"<function (\S+) at 0x[0-9a-f]+>", r"\1", text, flags=re.I)


def _briefest(values: set[Any]) -> Callable[[str], str]:
    """Few digits for numbers and no arguments for estimators, if the values then stay apart."""
    for digits in (3, 6):

        def brief(value: str, digits: int = digits) -> str:
            if re.fullmatch(r"-?\d*\.\d+(e[-+]\d+)?", value) and value[:-2] not in values:
                return repr(float(f"{float(value):.{digits}g}")).removesuffix(".0")
            return re.sub(r"^(\w+)\(.*\)$", r"\1", value)

        if len(set(map(brief, values))) == len(values):
            return brief
    return str


def _numbered_if_repeated(names: list[str]) -> list[str]:
    total, so_far = Counter(names), Counter[str]()
    numbered = []
    for name in names:
        so_far[name] += 1
        numbered.append(f"{name} #{so_far[name]}" if total[name] > 1 else name)
    return numbered
