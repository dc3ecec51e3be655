"""From a file to saved results, or to a table with each row labelled by its line number."""

import bz2
import gzip
import io
import lzma
import re
import sys
import zlib
from pathlib import Path
from typing import Any

import pandas as pd

from lcdlab.checks import option
from lcdlab.reading.request import Request, choose
from lcdlab.reading.table import records
from lcdlab.reading.table.cells import Row
from lcdlab.reading.table.delimited import delimited_rows
from lcdlab.reading.table.framing import framed
from lcdlab.reading.table.latex import TABULAR, latex_tables
from lcdlab.reading.table.limits import check_bytes, read_bytes
from lcdlab.reading.table.markdown import RULE, markdown_tables
from lcdlab.reading.table.typeset import one_of
from lcdlab.reading.tools import harness, inspect_logs
from lcdlab.results import Results
from lcdlab.results.loading import KINDS, load

if sys.version_info >= (3, 14):
    import zipfile

    from compression import zstd
else:  # Inspect's logs are zip files that need zstd.
    from backports import zstd
    from backports.zstd import zipfile

PACKED: dict[str, Any] = {".gz": gzip, ".bz2": bz2, ".xz": lzma, ".zst": zstd}
DAMAGED = (OSError, EOFError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, zstd.ZstdError)
NOT_READ = (".xls", ".ods", ".pkl", ".pickle", ".joblib", ".parquet", ".rds", ".html", ".tar")


def opened(path: Path, request: Request) -> Results | pd.DataFrame:
    content = read_bytes(path.open("rb"))
    try:
        content, suffix = _unpacked(content, path)
        if suffix == ".eval":
            return inspect_logs.table_of_archive(zipfile.ZipFile(io.BytesIO(content)))
        if suffix == ".xlsx":
            return framed(_sheet_rows(io.BytesIO(content), request), request)
    except (*DAMAGED, KeyError, SyntaxError, RuntimeError) as error:
        raise ValueError(f"{path.name} cannot be unpacked ({error}). Save it as CSV.") from None
    if suffix in NOT_READ:
        raise ValueError(f"{suffix} files are not read. Save {path.name} as CSV.")
    text = _decoded(content, request["encoding"] or "utf-8")
    del content
    is_list = re.match(r"\s*\[\s*\{", text)
    if (suffix == ".jsonl" and not is_list) or re.match(r"\s*\{.*\}[ \t]*\n\s*\{", text):
        return records.table_of_lines(text)
    if suffix == ".json" or is_list or re.match(r'\s*\{\s*"', text):
        return _from_json(records.parsed(text), request)
    # In a CSV file, a typeset table further down would be part of some model's answer.
    page = "\n".join(text.lstrip().split("\n", 2)[:2]) if suffix in (".csv", ".tsv") else text
    tables = [*markdown_tables(text)] if RULE.search(page) else []
    tables += latex_tables(text) if TABULAR.search(page) else []
    if tables:
        return framed(one_of(tables, request), request)
    if suffix not in (".csv", ".tsv") and "</table>" in page.lower():
        raise ValueError("HTML tables are not read. Pass one of the frames of pandas.read_html.")
    return framed(delimited_rows(text, request.notes), request)


def reader_for(path: Path) -> str:
    """Going by how the file starts. A pipe is left alone, as it can be read only once."""
    if not path.is_file():
        return "read_scores"
    with path.open("rb") as file:
        head = file.read(200).decode("latin-1")
    if form := re.search(rf'"format"\s*:\s*"({"|".join(KINDS)})"', head):
        return KINDS[form[1]].saved_as.reader
    is_log = path.suffix == ".eval" or re.match(r'\{\s*"doc_id"|\{[^{]*"eval": \{', head)
    return "read_predictions" if is_log else "read_scores"


def _unpacked(content: bytes, path: Path) -> tuple[bytes, str]:
    """The content without its compression, and the suffix that then applies."""
    suffix = path.suffix.lower()
    if suffix in PACKED:
        return read_bytes(PACKED[suffix].open(io.BytesIO(content))), Path(path.stem).suffix.lower()
    if suffix != ".zip":
        return content, suffix
    archive = zipfile.ZipFile(io.BytesIO(content))
    names = [name for name in archive.namelist() if not re.search(r"^__MACOSX/|/$", name)]
    if len(names) != 1:
        raise ValueError(f"{path.name} holds {len(names)} files. Unpack it, and pass the table.")
    return read_bytes(archive.open(names[0])), Path(names[0]).suffix.lower()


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


def _from_json(content: Any, request: Request) -> Results | pd.DataFrame:
    fields = content if isinstance(content, dict) else {}
    if str(fields.get("format")) in KINDS:
        return load(fields)
    if inspect_logs.is_log(fields):
        return inspect_logs.table_of_log(fields)
    harness.refuse_means(fields)
    return records.table_of_json(content, request.of_examples)


def _sheet_rows(book: io.BytesIO, request: Request) -> list[Row]:
    check_bytes(sum(part.file_size for part in zipfile.ZipFile(book).infolist()))
    sheets = pd.read_excel(book, None, header=None, dtype=str, na_filter=False, engine="openpyxl")
    used = [name for name in sheets if sheets[name].size] or [*sheets]
    sheet = sheets[choose("sheet", request["sheet"], used)]
    rows = ([cell.strip() for cell in row] for row in sheet.fillna("").to_numpy())
    return [(line, cells) for line, cells in enumerate(rows, 1) if any(cells)]
