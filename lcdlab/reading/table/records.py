"""JSON and JSON Lines as a table. pandas' reader would turn the label "007" into a number."""

import json
import sys
from collections.abc import Iterable, Iterator
from typing import Any

import pandas as pd

from lcdlab.reading.table.cells import LINE, NESTED
from lcdlab.reading.table.limits import check_size

PASS_A_TABLE = (
    "Load it with json.load, and pass a DataFrame with a row for each result, as in "
    "pd.DataFrame({'model': ..., 'id': ..., 'score': ...})."
)


def parsed(text: str | bytes, what: str = "The file") -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        why = getattr(error, "msg", error)
        raise ValueError(f"{what} is not sound JSON, so is damaged or cut off: {why}.") from None


def table_of_lines(text: str) -> pd.DataFrame:
    lines = enumerate(text.split("\n"), 1)
    return table_of_records((n, parsed(line, f"Line {n}")) for n, line in lines if line.strip())


def table_of_json(content: Any, of_examples: bool) -> pd.DataFrame:
    """From a list of rows, or ``{model: {example: row}}`` with far more examples than models."""
    groups = list(content.values()) if isinstance(content, dict) and of_examples else [None]
    if groups and all(isinstance(x, dict) and len(x) > 3 * len(groups) for x in groups):
        rows = [(model, key, row) for model in content for key, row in content[model].items()]
        if all(isinstance(row, dict) for _, _, row in rows):
            content = [row | {"model": model, "id": key} for model, key, row in rows]
    if not isinstance(content, list):
        raise ValueError(f"This JSON is no list of rows, and no known log. {PASS_A_TABLE}")
    return table_of_records(enumerate(content, 1))


def table_of_records(records: Iterable[tuple[int, Any]]) -> pd.DataFrame:
    """A field that an object lacks is an empty cell. A list's objects are counted as lines."""
    lines: list[int] = []
    columns: dict[str, list[Any]] = {}
    for line, record in records:
        if not isinstance(record, dict):
            raise ValueError(f'Line {line} is not a JSON object, as in {{"id": 1}}. {PASS_A_TABLE}')
        for name, cell in dict(_cells(record)).items():
            column = columns.setdefault(name, [])
            column += [None] * (len(lines) - len(column)) + [cell]
        lines.append(line)
        if len(lines) % 1000 == 1:
            check_size(len(lines), columns=len(columns))
    for column in columns.values():
        column += [None] * (len(lines) - len(column))
    return pd.DataFrame(columns, pd.Index(lines, name=LINE), dtype=object)


def _cells(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """An inner object's fields get names such as doc.subject. A list of one item is that item."""
    for name, value in record.items():
        if isinstance(value, list) and len(value) == 1:
            value = value[0]
        if isinstance(value, str):
            yield prefix + name, sys.intern(value.strip()) or None
        elif isinstance(value, dict) and not prefix:
            yield from _cells(value, f"{name}.")
        else:
            yield prefix + name, NESTED if isinstance(value, dict | list) else value
