"""Students' IDs from a class list. An ID stays text, so 007 is not 7."""

import re
import unicodedata
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from lcdlab.course.coursework.keys import identity
from lcdlab.reading.table.cells import Row, quoted
from lcdlab.reading.table.delimited import delimited_rows

HEADING = re.compile(r"(student|user|sisuser)?id(number)?|student(number|no)?|username|login")
# An ID names a folder, is a pattern for nbgrader, and goes into spreadsheets.
SAFE_ID = re.compile(r"[^\W_]([\w.@-]{0,78}\w)?")
SPOILT_NUMBER = re.compile(r"\d+[.,]0+|\d([.,]\d+)?E[+-]\d+", re.IGNORECASE)


def read_class_list(path: Path, column: str | None = None) -> list[str]:
    rows = _sheet_rows(path) if path.suffix.lower() == ".xlsx" else _text_rows(path)
    rows = [row for row in rows if not row[1][0].startswith("# ")]
    top, place = _find_column(rows, column)
    width = len(rows[top - 1][1]) if top else 1
    lines: dict[str, int] = {}
    students = []
    for line, cells in rows[top:]:
        where = f"Line {line} of {path.name}"
        if len(cells) < width or any(cells[width:]):
            raise ValueError(
                f"{where} does not have one cell for each of the {width} headings. "
                "Mend it, or delete it if it is not a student."
            )
        student = _checked(unicodedata.normalize("NFKC", cells[place]), where)
        if (first := lines.setdefault(identity(student), line)) != line:
            raise ValueError(
                f"{where} repeats the ID {student!r} of line {first}. Capital and small letters "
                "count as the same. Delete one of the lines."
            )
        students.append(student)
    if not students:
        raise ValueError(f"{path.name} lists no students.")
    return students


def as_first_spelt(students: list[str], earlier: Iterable[str]) -> list[str]:
    """A student who was dealt to before keeps their folder, however the new list spells them."""
    known = {identity(student): student for student in earlier}
    unpadded = {key.lstrip("0"): student for key, student in known.items()}
    listed = set(map(identity, students))
    for student in students:
        old = unpadded.get(identity(student).lstrip("0"))
        if identity(student) not in known and old and identity(old) not in listed:
            raise ValueError(
                f"The list has {student}, but work was dealt to {old}. A spreadsheet may have "
                "changed the leading zeros. If these are two students, list them both."
            )
    return [known.get(identity(student), student) for student in students]


def _checked(student: str, where: str) -> str:
    if not student:
        raise ValueError(f"{where} has no ID. Add it, or delete the line.")
    if SPOILT_NUMBER.fullmatch(student):
        raise ValueError(
            f"{where} has the ID {student!r}, which a spreadsheet has changed into a number. "
            "Export the list again, with the IDs as text."
        )
    if not SAFE_ID.fullmatch(student):
        raise ValueError(
            f"{where} has the ID {student!r:.90}, which cannot name a folder. Use up to 80 letters "
            "and digits. Between them, you may use the signs . _ - and @."
        )
    return student


def _find_column(rows: list[Row], column: str | None) -> tuple[int, int]:
    """The number of rows above the first student, and the place of the ID in a row."""

    def is_wanted(cell: str) -> Any:
        if column is not None:
            return identity(cell) == identity(column)
        return HEADING.fullmatch(re.sub(r"[\W_]", "", identity(cell)))

    for top, (_, cells) in enumerate(rows[:10], 1):
        places = [place for place, cell in enumerate(cells) if is_wanted(cell)]
        if len(places) == 1:
            return top, places[0]
        if places:
            several = quoted(cells[place] for place in places)
            raise ValueError(f"{several} could each be the ID. Choose one with --column.")
    first = rows[0][1] if rows else ["0"]
    if column is None and not any(first[1:]) and re.search(r"\d", first[0]):
        return 0, 0  # A bare list: an ID usually has a digit, and a heading does not.
    raise ValueError(
        f"No column is headed {column or 'id'!r}. The list starts with {quoted(first)}. "
        "Put the heading id above the IDs, or give their heading with --column."
    )


def _text_rows(path: Path) -> list[Row]:
    try:
        return delimited_rows(path.read_text(encoding="utf-8-sig"), notes=[])
    except UnicodeError:
        raise ValueError(
            f'{path.name} is not UTF-8 text. Save it as .xlsx, or as "CSV UTF-8".'
        ) from None


def _sheet_rows(path: Path) -> list[Row]:
    """pandas would lose the zeros that Excel shows by a format such as 000000."""
    import openpyxl

    def shown(cell: Any) -> str:
        text = "" if cell.value is None else str(cell.value).strip()
        is_padded = text.isdigit() and set(cell.number_format) == {"0"}
        return text.zfill(len(cell.number_format)) if is_padded else text

    try:
        sheets = openpyxl.load_workbook(path, data_only=True).worksheets
    except (zipfile.BadZipFile, KeyError, SyntaxError):
        raise ValueError(f"{path.name} is not an Excel workbook. Save it again.") from None
    used = [sheet for sheet in sheets if any(map(any, sheet.values))] or sheets[:1]
    if len(used) > 1:
        raise ValueError(f"{path.name} has {len(used)} sheets. Save the class list by itself.")
    rows = ([shown(cell) for cell in row] for row in used[0].iter_rows())
    return [(line, cells) for line, cells in enumerate(rows, 1) if any(cells)]
