"""How far a student has got, read from the notebooks that they have saved. None of it is run."""

import html
import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lcdlab.course.cards import BLUE, CROSS, TICK, Card, paragraph
from lcdlab.course.lessons import LESSONS_AND_LABS, assignment_of
from lcdlab.course.sources import read_source
from lcdlab.writing import user_path

# From least to most advanced. Where a lesson has several copies, the most advanced counts.
LEFT, UNCHECKED, WRONG, DONE = "not started", "not checked yet", "not right yet", "done"
_ORDER = [LEFT, UNCHECKED, WRONG, DONE]
_ADVICE = "This reads the saved files. To count new work, run its check cell and save the notebook."
_CELL = '<td style="text-align: left; vertical-align: top">'


@dataclass(frozen=True)
class _Cell:
    kind: str
    source: str
    shown: str


def progress(folder: str | os.PathLike[str] = ".") -> Card:
    """The exercises done and left, across the lessons and labs in a folder.

    A code exercise is done if its check said "Correct" when the notebook was last saved. A
    written answer is done once you have typed something in its place; it is not marked. A copy
    counts too if its name starts with the lesson's, as in `03_confidence_intervals-Copy1.ipynb`.

    Parameters
    ----------
    folder : str or path, default "."
        Where the notebooks are. In a notebook, "." is that notebook's own folder.

    Returns
    -------
    Card
        A table with a row for each lesson and lab, which a notebook displays.

    Examples
    --------
    >>> import lcdlab as lab
    >>> from pathlib import Path
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     _ = Path(folder, "00_start_here.ipynb").write_text('{"cells": []}')
    ...     lab.course.progress(folder)  # doctest: +ELLIPSIS
    You have done 0 of ... exercises.
    00_start_here: 0 of 1. Left: error_rate
    01_sample_and_true_error: 0 of 4. Not in this folder
    ...
    """
    folder = user_path(folder).resolve()
    copies = {lesson: _copies_of(lesson, folder) for lesson in LESSONS_AND_LABS}
    if not any(copies.values()):
        raise ValueError(
            f"There are no lessons in {folder}. Name the folder that holds them, "
            'as in progress("~/course").'
        )
    rows, n_done, n_exercises = [], 0, 0
    for lesson, paths in copies.items():
        states, remarks = _states_in(lesson, paths)
        left = [
            name if state == LEFT else f"{name} ({state})"
            for name, state in states.items()
            if state != DONE
        ]
        n_done += len(states) - len(left)
        n_exercises += len(states)
        if paths:
            remarks.insert(0, f"Left: {', '.join(left)}" if left else "✓ All done")
        rows.append((lesson, f"{len(states) - len(left)} of {len(states)}", ". ".join(remarks)))
    return _card(f"You have done {n_done} of {n_exercises} exercises.", rows)


def _copies_of(lesson: str, folder: Path) -> list[Path]:
    # Labs are in a folder beneath the lessons. nbgrader gives each notebook a folder of its own.
    is_beneath = folder.name in ("labs", *map(assignment_of, LESSONS_AND_LABS))
    top, place = folder.parent if is_beneath else folder, Path(lesson)
    homes = [folder, top / place.parent, top / assignment_of(lesson)]
    return sorted({path for home in homes for path in home.glob(f"{place.name}*.ipynb")})


def _states_in(lesson: str, paths: list[Path]) -> tuple[dict[str, str], list[str]]:
    """The state of each exercise, and remarks on the files."""
    kinds = {
        cell.metadata.nbgrader.grade_id: cell.cell_type
        for cell in read_source(lesson).cells
        if cell.metadata.get("nbgrader", {}).get("solution")
    }
    states = dict.fromkeys(kinds, LEFT)
    remarks = [] if paths else ["Not in this folder"]
    for path in paths:
        try:
            cells = [_read_cell(cell) for cell in json.loads(path.read_bytes())["cells"]]
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            remarks.append(f"{path.name} could not be read")
            continue
        for name, kind in kinds.items():
            state = _code_state(name, cells) if kind == "code" else _written_state(name, cells)
            states[name] = max(states[name], state, key=_ORDER.index)
    return states, remarks


def _read_cell(cell: dict[str, Any]) -> _Cell:
    shown = [
        "".join(each.get("data", {}).get("text/plain", "")) for each in cell.get("outputs", ())
    ]
    return _Cell(cell["cell_type"], "".join(cell["source"]), "\n".join(shown))


def _code_state(name: str, cells: list[_Cell]) -> str:
    checks = [cell for cell in cells if re.search(rf"check\(\s*[\"']{name}[\"']", cell.source)]
    if any(re.search(f"^{TICK}", cell.shown, re.MULTILINE) for cell in checks):
        return DONE
    if any(re.search(f"^{CROSS}", cell.shown, re.MULTILINE) for cell in checks):
        return WRONG
    answers = [cell for cell in cells if cell.kind == "code" and f"def {name}(" in cell.source]
    return UNCHECKED if any("NotImplementedError" not in cell.source for cell in answers) else LEFT


def _written_state(name: str, cells: list[_Cell]) -> str:
    """The answer is the last Markdown cell before the one that offers the model answer."""
    answers, latest = [], ""
    for cell in cells:
        if cell.kind == "markdown":
            latest = cell.source.replace("YOUR ANSWER HERE", "").strip()
        elif f'solution("{name}")' in cell.source:
            answers.append(latest)
    # A heading starts the question itself, which comes last if the answer's cell was deleted.
    written = [answer != "" and not answer.startswith("### ") for answer in answers]
    return DONE if written and all(written) else LEFT


def _card(total: str, rows: list[tuple[str, str, str]]) -> Card:
    lines = [f"{lesson}: {count}. {remark}" for lesson, count, remark in rows]
    table = "".join(
        f"<tr>{_CELL}{lesson}</td>{_CELL}{count.replace(' ', '&nbsp;')}</td>"
        f"{_CELL}{html.escape(remark)}</td></tr>"
        for lesson, count, remark in rows
    )
    body = paragraph(_ADVICE, lead=total) + f'<table style="table-layout: auto">{table}</table>'
    return Card("\n".join([total, *lines, _ADVICE]), body, BLUE)
