"""Finding the entries in the folder of submissions. A bad file is named and skipped."""

import csv
import os
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lcdlab.course.competition.answers import read_answers
from lcdlab.reporting.escaping import printable

ROUND = re.compile(r"round[ _-]?(\d+)", re.IGNORECASE)
# What operating systems, Jupyter and office programs leave beside people's files.
CLUTTER = re.compile(
    r"\.(?!.*\.(csv|tsv|txt|xlsx)$).*|\._.*|~\$.*|__MACOSX|Thumbs\.db|desktop\.ini", re.IGNORECASE
)


class Entry(NamedTuple):
    name: str
    round: int
    answers: np.ndarray


def read_entries(submissions: Path) -> tuple[list[Entry], list[str]]:
    """The entries in order of round and name, and a line about each file that was skipped."""
    found, skipped = {}, []
    for path in _files(submissions):
        file = path.relative_to(submissions)
        try:
            found[file] = _round_of(file), _answers_in(path)
        except (ValueError, csv.Error) as error:
            skipped.append(printable(f"{file.as_posix()}: {error}"))
        except OSError as error:  # Its full message would show the class the lecturer's folders.
            skipped.append(printable(f"{file.as_posix()}: {error.strerror}."))
    # Two files such as a.csv and a.xlsx keep their endings, so that they can be told apart.
    uses = Counter(file.with_suffix("") for file in found)
    entries = []
    for file, (number, answers) in found.items():
        shown = file if uses[file.with_suffix("")] > 1 else file.with_suffix("")
        entries.append(Entry(printable("/".join(shown.parts[1:])), number, answers))
    return sorted(entries, key=lambda entry: entry.round), skipped


def _files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir(), key=_numbers_in_order):
        if CLUTTER.fullmatch(path.name):
            continue
        if not path.is_symlink() and path.is_dir() and os.access(path, os.R_OK | os.X_OK):
            yield from _files(path)
        else:
            yield path


def _numbers_in_order(path: Path) -> tuple[str, str]:
    """Team 2 comes before Team 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), path.name.casefold()), path.name


def _round_of(file: Path) -> int:
    if len(file.parts) < 2 or not (match := ROUND.fullmatch(file.parts[0])):
        raise ValueError("It is not in a round's folder, such as round-1.")
    return int(match[1])


def _answers_in(path: Path) -> np.ndarray:
    # A link could point at a private file, which a message would then quote.
    if path.is_symlink() or not path.is_file():
        raise ValueError("It is a link, or cannot be opened. Put the file itself here.")
    return read_answers(path)
