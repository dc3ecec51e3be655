"""From one submitted file to a label for each display. Students read these messages."""

import zipfile
from pathlib import Path
from typing import cast

import numpy as np
import pandas as pd

from lcdlab.course.competition.secret import N_DISPLAYS
from lcdlab.reading.files import opened
from lcdlab.reading.request import Request
from lcdlab.reading.table.cells import place, quoted
from lcdlab.reading.table.delimited import delimited_rows
from lcdlab.reading.table.framing import framed

MOST_BYTES = 10_000_000
LIKE_THE_EXAMPLE = "An entry has the columns id and label, like example.csv."


def read_answers(path: Path) -> np.ndarray:
    """The labels in order of id. If the file is no entry, a ValueError says why."""
    table = _table(path)
    id_cells, label_cells = _column(table, "id"), _column(table, "label")
    ids = _numbers(id_cells)
    labels = _numbers(label_cells.str.lower().replace({"true": "1", "false": "0"}))

    ids_rule = f"The ids are those of displays.csv, from 0 to {N_DISPLAYS - 1}."
    _refuse(id_cells, ~ids.isin(range(N_DISPLAYS)), ids_rule)
    _refuse(id_cells, ids.duplicated(), "An earlier line has it too. Give each id once.")
    is_probability = labels.between(0, 1, inclusive="neither")
    _refuse(label_cells, is_probability, "It looks like a probability. Use predict, for 0 or 1.")
    _refuse(label_cells, ~labels.isin([0, 1]), "Each label must be 0 or 1.")
    if missing := sorted(set(range(N_DISPLAYS)) - set(ids)):
        raise ValueError(
            f"There is no row for {len(missing):,} of the {N_DISPLAYS:,} displays. "
            f"The first missing id is {missing[0]}."
        )
    return labels.to_numpy(dtype=int)[ids.to_numpy().argsort()]


def _table(path: Path) -> pd.DataFrame:
    request = Request("read_predictions", path, {})
    if path.suffix.lower() not in (".csv", ".tsv", ".txt", ".xlsx"):
        raise ValueError("Only .csv, .tsv, .txt and .xlsx files are read.")
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"It is larger than {MOST_BYTES // 10**6} MB. {LIKE_THE_EXAMPLE}")
    if path.suffix.lower() == ".xlsx":
        return _sheet(path, request)
    try:
        rows = delimited_rows(path.read_text(encoding="utf-8-sig"), request.notes)
    except UnicodeError:
        raise ValueError('It is not UTF-8 text. In Excel, save it as "CSV UTF-8".') from None
    if len(rows) < 2:
        raise ValueError(f"It has no rows of answers. {LIKE_THE_EXAMPLE}")
    return framed(rows, request)


def _sheet(path: Path, request: Request) -> pd.DataFrame:
    cause = "The workbook is too large."
    try:
        with zipfile.ZipFile(path) as book:
            if sum(part.file_size for part in book.infolist()) <= MOST_BYTES:
                return cast(pd.DataFrame, opened(path, request))
    except ValueError:  # The reader's own advice is about options that students do not have.
        cause = "The workbook must have just one sheet in use, with headings and rows of answers."
    except Exception:  # A damaged workbook can raise almost anything, and must not stop the rest.
        cause = "It cannot be opened as a workbook."
    raise ValueError(f"{cause} Save the answers as a CSV file.")


def _column(table: pd.DataFrame, name: str) -> pd.Series:
    # NumPy's savetxt puts a # before the headings.
    is_it = [heading.lstrip("# ").lower() == name for heading in table.columns]
    if sum(is_it) != 1:
        raise ValueError(f"Its headings are {quoted(table.columns)}. {LIKE_THE_EXAMPLE}")
    return table.iloc[:, is_it.index(True)].fillna("").rename(name)


def _numbers(cells: pd.Series) -> pd.Series:
    """A comma is a decimal comma. Anything that is no number becomes NaN."""
    return pd.to_numeric(cells.str.replace(",", "."), errors="coerce")


def _refuse(cells: pd.Series, is_bad: pd.Series, advice: str) -> None:
    if is_bad.any():
        row = int(is_bad.argmax())
        found = quoted([cells.iloc[row]]) if cells.iloc[row] else "empty"
        raise ValueError(f"The {cells.name} on {place(cells, row)} is {found}. {advice}")
