"""From a file to saved results, or to a table with each row labelled by its line number."""

import csv
import io
import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import pandas as pd

from lcdlab.checks import option
from lcdlab.reading.cells import LINE, is_counter, is_number
from lcdlab.reading.headings import is_split_label
from lcdlab.reading.limits import check_size
from lcdlab.reading.records import are_records, record_table
from lcdlab.reading.request import Request, choose
from lcdlab.results import Results
from lcdlab.results.json_files import MAX_FILE_BYTES
from lcdlab.results.loading import KINDS, load

WEKA_QUOTING = {"quotechar": "'", "escapechar": "\\", "doublequote": False}
Row = tuple[int, list[str]]


def opened(path: Path, request: Request) -> Results | pd.DataFrame:
    """Cells stay text, so that a learner called NA or 007 keeps its name."""
    if path.suffix.lower() in (".xls", ".ods", ".pkl", ".pickle", ".joblib", ".parquet", ".rds"):
        raise ValueError(f"{path.suffix} files are not read. Save {path.name} as CSV.")
    with path.open("rb") as file:
        content = file.read(MAX_FILE_BYTES + 1)
    _check_bytes(len(content))
    if path.suffix.lower() == ".xlsx":
        return _framed(_sheet_rows(io.BytesIO(content), request), request)
    text = _decoded(content, request["encoding"] or "utf-8")
    del content
    if path.suffix.lower() == ".jsonl" or are_records(text):
        return record_table(text)
    if re.match(r'\s*\{\s*"', text):
        return load(text)
    if arff := re.match(r"(?:%.*\n|[ \t]*\n)*@relation(?s:.*?)\n@data", text, re.I):
        names = re.findall(r"^@attribute\s+('.*?'|\S+)", arff[0], re.I | re.M)
        text = "\n" * arff[0].count("\n") + ",".join(names) + text[arff.end() :]
        text = re.sub(r"(?m)^%.*", "", text)
    if hint := re.match(r'"?sep=(.)"?[,;\t]*$', text, re.I | re.M):
        request.notes.append("Set aside line 1, which names the separator.")
        text = text[hint.end() :]
    # A spreadsheet that saves Weka's file again puts its own quoting in place of Weka's.
    from_weka = "key_scheme" in text[:1000].lower() and not re.search('[,;\t\n]"', text)
    # The comma follows the others, since it also turns up inside names and numbers.
    signs = hint[1] if hint else "\t;|,"
    dialects = [{"delimiter": sign, **(WEKA_QUOTING if from_weka else {})} for sign in signs + " "]
    dialect = max(dialects, key=lambda each: _regularity(text[:2_000_000], each))
    widest = max((len(cells) for _, cells in islice(_text_rows(text, dialect), 9)), default=0)
    check_size(text.count("\n") - 1, columns=widest)
    return _framed(list(_text_rows(text, dialect)), request)


def reader_for(path: Path) -> str:
    """Going by a saved file's first field. A pipe is left alone, as it can be read only once."""
    if not path.is_file():
        return "read_scores"
    with path.open("rb") as file:
        head = file.read(200).decode("latin-1")
    form = re.search(rf'"format"\s*:\s*"({"|".join(KINDS)})"', head)
    return KINDS[form[1]].saved_as.reader if form else "read_scores"


def _check_bytes(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise ValueError(f"The file holds more than the limit of {MAX_FILE_BYTES // 10**6} MB.")


def _decoded(content: bytes, encoding: str) -> str:
    try:
        if "\0" not in (text := io.TextIOWrapper(io.BytesIO(content), encoding).read()):
            return text.removeprefix("\ufeff")
    except (LookupError, UnicodeError):
        pass
    raise ValueError(
        f'The file is not {encoding} text. Save it as UTF-8 ("CSV UTF-8" in Excel), or name its '
        f"encoding, as in {option('encoding', 'cp1252')} or {option('encoding', 'utf-16')}."
    )


def _sheet_rows(book: io.BytesIO, request: Request) -> list[Row]:
    try:
        _check_bytes(sum(part.file_size for part in ZipFile(book).infolist()))
        sheets = pd.read_excel(
            book, None, header=None, dtype=str, na_filter=False, engine="openpyxl"
        )
    except (BadZipFile, KeyError, OSError, SyntaxError) as error:
        raise ValueError(f"The file is not a sound workbook ({error}). Save it as CSV.") from None
    name = choose(
        "sheet", request["sheet"], [name for name in sheets if sheets[name].size] or [*sheets]
    )
    rows = ([cell.strip() for cell in row] for row in sheets[name].fillna("").to_numpy())
    return [(line, cells) for line, cells in enumerate(rows, 1) if any(cells)]


def _text_rows(text: str, dialect: dict[str, Any]) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), skipinitialspace=True, **dialect)
    try:
        for cells in reader:
            # A long table repeats a few labels a million times, and needs one copy of each.
            if any(stripped := [sys.intern(cell.strip()) for cell in cells]):
                yield reader.line_num, stripped
    except csv.Error as error:
        raise ValueError(f"Line {reader.line_num} has an open quotation mark ({error}).") from None


def _regularity(text: str, dialect: dict[str, Any]) -> tuple[bool, int]:
    """How many of the opening rows this dialect cuts into equally many cells."""
    try:
        rows = [cells for _, cells in islice(_text_rows(text, dialect), 200) if cells[0][:1] != "#"]
    except ValueError:
        return False, 0
    agreeing = max(Counter(len(cells) for cells in rows if len(cells) > 1).values(), default=0)
    # Spaces are a last resort, as any title or name may hold some.
    if dialect["delimiter"] == " " and rows:
        plain = [cell for cell in rows[len(rows) // 2] if is_number(cell)]
        agreeing = agreeing if plain and not re.search(r"[;\t|]|, |,[^\d]", text[-200:]) else 0
    return agreeing > len(rows) // 2, agreeing


def _framed(rows: list[Row], request: Request) -> pd.DataFrame:
    """The table, without the titles above it, the comments in it or the remarks below it."""
    if len(rows) < 2:
        raise ValueError("The file has no scores. It needs a line of headings, then rows.")
    top = _count_titles([cells for _, cells in rows[:200]])
    (first, header), body = rows[top], dict(rows[top + 1 :])
    remarks = {n: cells for n, cells in body.items() if _is_remark(cells, header, request)}
    aside = dict(rows[:top]) | remarks
    request.notes.extend(f"Set aside line {n}, {_excerpt(cells)}." for n, cells in aside.items())
    if all(map(is_number, header)) and not is_counter(header):
        raise ValueError(f"Line {first} holds only numbers. Add a first line of headings.")
    body = {line: cells for line, cells in body.items() if line not in aside}
    for line, cells in body.items():
        if len(cells) < len(header) or any(cells[len(header) :]):
            raise ValueError(
                f"Line {line} has {len(cells)} cells, but the headings on line {first} have "
                f"{len(header)}: {_excerpt(cells)}. The usual causes are decimal commas or commas "
                "in names without quotation marks, and a missing cell."
            )
    cells_by_row = [cells[: len(header)] for cells in body.values()]
    return pd.DataFrame(cells_by_row, pd.Index(list(body), name=LINE), header, dtype=object)


def _count_titles(rows: list[list[str]]) -> int:
    """A title is a comment, or is narrower than the table. It never stands just above scores."""
    filled = [sum(map(bool, cells)) for cells in rows]
    width = sorted(filled)[len(rows) * 2 // 3]
    for i, (cells, below) in enumerate(pairwise(rows)):
        above_scores = filled[i + 1] >= width and below[0][:1] != "#" and any(map(is_number, below))
        narrow = filled[i] < width - (not cells[0])  # An index may have no heading.
        if not (narrow or cells[0][:1] == "#") or (above_scores and filled[i] > 1):
            return i
    return 0


def _is_remark(cells: list[str], header: list[str], request: Request) -> bool:
    if cells[0][:1] == "#":
        # An example's row may be all words, and start with a hashtag.
        words = request.reader == "read_predictions" and len(cells) > 1 and cells[1] != ""
        return len(cells) != len(header) or not (words or any(map(is_number, cells)))
    alone = " " in cells[0] and not any(cells[1:]) and not re.search(r"[,;\t] ?[\d.]+$", cells[0])
    return alone and len(header) > 1 and not is_split_label(cells[0])


def _excerpt(cells: list[str]) -> str:
    return repr(", ".join(filter(None, cells[:30]))[:60])
