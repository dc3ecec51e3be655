"""How much a reader takes. Each limit is checked before the slow work that it guards."""

from typing import IO

from lcdlab.results.json_files import MAX_FILE_BYTES

MAX_ROWS, MAX_COLUMNS, MAX_CELLS, MAX_LEARNERS = 1_000_000, 20_000, 5_000_000, 100_000


def check_bytes(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise ValueError(f"The file holds more than the limit of {MAX_FILE_BYTES // 10**6} MB.")


def read_bytes(file: IO[bytes]) -> bytes:
    """It stops at the limit, since a small compressed file can unpack to any size."""
    with file:
        content = file.read(MAX_FILE_BYTES + 1)
    check_bytes(len(content))
    return content


def check_size(rows: int, *, columns: int = 1, learners: int = 1) -> None:
    counts = {"rows": rows, "columns": columns, "learners": learners}
    counts["cells"] = rows * columns * learners
    limits = (MAX_ROWS, MAX_COLUMNS, MAX_LEARNERS, MAX_CELLS)
    for (what, count), most in zip(counts.items(), limits, strict=True):
        if count > most:
            keep = "Keep only the scores to be compared."
            raise ValueError(f"There are {count:,} {what}, and the limit is {most:,}. {keep}")
