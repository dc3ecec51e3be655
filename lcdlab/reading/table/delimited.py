"""Text with a separator between its cells, as rows.

This uses the csv module, because pandas pads a short row in silence and keeps no line numbers.
"""

import csv
import io
import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from lcdlab.reading.table.cells import Row
from lcdlab.reading.table.limits import check_size
from lcdlab.reading.table.numbers import is_number

WEKA_QUOTING = {"quotechar": "'", "escapechar": "\\", "doublequote": False}
# Other ways to quote than a spreadsheet's, by the text that each needs: R's, Weka's, and none.
_QUOTING: dict[str, dict[str, Any]] = {
    '\\"': {"escapechar": "\\"},
    ",'": WEKA_QUOTING,
    '"': {"quoting": csv.QUOTE_NONE},
}


def delimited_rows(text: str, notes: list[str]) -> list[Row]:
    limit = csv.field_size_limit(2**31 - 1)  # A model's answer can be longer than the usual limit.
    try:
        if arff := re.match(r"(?:%.*\n|[ \t]*\n)*@relation(?s:.*?)\n@data", text, re.I):
            names = re.findall(r"^@attribute\s+('.*?'|\S+)", arff[0], re.I | re.M)
            text = "\n" * arff[0].count("\n") + ",".join(names) + text[arff.end() :]
            return _all_rows(re.sub(r"(?m)^%.*", "", text), WEKA_QUOTING)
        if hint := re.match(r'"?sep=(.)"?[,;\t]*$', text, re.I | re.M):
            notes.append("Set aside line 1, which names the separator.")
            return _unquoted(text[hint.end() :], hint[1])
        rows = _unquoted(text, sign := _separator(text[:2_000_000]))
    finally:
        csv.field_size_limit(limit)
    # R's write.table has no heading over the rows' names. Bare decimal commas look just the same.
    one_more = rows[1:] and all(len(x) == len(rows[0][1]) + 1 and x[-1] for _, x in rows[1:])
    if one_more and any(map(is_number, rows[1][1])) and (sign != "," or text.startswith('"')):
        rows[0][1].insert(0, "")
    return rows


def _separator(text: str) -> str:
    """The one that cuts most rows alike. Commas and spaces also occur in cells, so come last."""

    def regularity(dialect: dict[str, Any]) -> tuple[float, int]:
        rows = [row for row in islice(_rows(text, dialect), 200) if row[1][0][:1] != "#"]
        return _shape(rows)[1] / max(1, len(rows)), len(rows)

    quotings = ({}, *_QUOTING.values())
    shares = {s: max(regularity(q | {"delimiter": s}) for q in quotings) for s in "\t;|,"}
    sign = max(shares, key=shares.__getitem__)
    if shares[sign][0] <= 0.5 < regularity({"delimiter": " "})[0]:
        return " "
    return sign if shares[sign][0] else ","


def _unquoted(text: str, sign: str) -> list[Row]:
    """A stray quotation mark swallows the cells after it, and even whole lines."""
    rows = _all_rows(text, {"delimiter": sign})
    spans_lines = '"' in text and any("\n" in cell for _, cells in rows for cell in cells)
    width, regular = _shape(rows)
    if spans_lines or regular < len(rows):
        for needed, quoting in _QUOTING.items():
            other = _all_rows(text, quoting | {"delimiter": sign}) if needed in text else []
            its_width, count = _shape(other)
            no_worse = len(other) - count <= len(rows) - regular
            if count > regular and no_worse and (its_width <= width or sign == "\t"):
                return [(n, [re.sub(r'^"(.*)"$', r"\1", x) for x in cells]) for n, cells in other]
    if spans_lines:
        _check_quotes_close(text, sign)
    return rows


def _check_quotes_close(text: str, sign: str) -> None:
    reader, line = csv.reader(io.StringIO(text), delimiter=sign, strict=True), 1
    try:
        for _ in reader:
            line = reader.line_num + 1
    except csv.Error:
        raise ValueError(
            f"Line {line} has an open quotation mark. Close it or delete it."
        ) from None


def _shape(rows: list[Row]) -> tuple[int, int]:
    """The commonest number of cells above one, and how many rows have it."""
    widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
    return widths.most_common(1)[0] if widths else (1, 0)


def _all_rows(text: str, dialect: dict[str, Any]) -> list[Row]:
    rows = _rows(text, dialect)
    first = list(islice(rows, 9))
    check_size(text.count("\n") - 1, columns=max((len(cells) for _, cells in first), default=0))
    return [*first, *rows]


def _rows(text: str, dialect: dict[str, Any]) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), skipinitialspace=True, **dialect)
    for cells in reader:
        # A long table repeats a few labels a million times, and needs one copy of each.
        if any(stripped := [sys.intern(cell.strip()) for cell in cells]):
            yield reader.line_num, stripped
