"""Running one student's notebook under nbgrader. This needs nothing from private/."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Literal

from nbgrader.utils import rmtree

from lcdlab.course.coursework.added_cells import made_markable
from lcdlab.course.coursework.folders import Course, checksums, files_in, label_of, save
from lcdlab.course.coursework.keys import identity
from lcdlab.text import listed

When = Literal["always", "if changed", "never"]


class NotRun(Exception):
    """Why a student has no marks."""


def submission(course: Course, assignment: str, student: str) -> dict[str, bytes]:
    """The student's files, with the notebook under its proper name, and the lecturer's data."""
    folders = [each / assignment for each in course.submitters().get(identity(student), [])]
    if len(folders := [each for each in folders if each.is_dir()]) > 1:
        raise NotRun(f"There are several folders: {listed(each.parent.name for each in folders)}.")
    try:
        files = files_in(folders[0]) if folders else {}
    except OSError as error:
        raise NotRun(f"The files cannot be read: {error}") from None
    proper, notebooks = f"{assignment}.ipynb", [name for name in files if name.endswith(".ipynb")]
    if not notebooks:
        raise NotRun("No notebook was handed in.")
    if proper not in files and len(notebooks) > 1:
        raise NotRun(f"There are several notebooks, and none is called {proper}.")
    notebook = files.get(proper, files[notebooks[0]])
    if (label := label_of(notebook)) and label[0] != assignment:
        raise NotRun(f"The notebook is for {label[0]}.")
    others = {name: content for name, content in files.items() if name not in notebooks}
    return others | files_in(course.handout(assignment, student)) | {proper: notebook}


def autograde(course: Course, assignment: str, student: str, *, seconds: int, run: When) -> None:
    """Work counts as unchanged even if its last run failed, so no endless loop is run twice."""
    files = submission(course, assignment, student)
    result = course.notebook("autograded", assignment, student)
    memo = result.parent.with_suffix(".json")

    def state() -> bytes:
        """The result is part of it, since nbgrader alone could replace that without the data."""
        made = {"result": result.read_bytes()} if result.exists() else {}
        return json.dumps([checksums(files), checksums(made)]).encode()

    if run == "always" or not memo.exists() or memo.read_bytes() != state():
        if run == "never":
            raise NotRun("This version of the work has not been run. Use --run-only first.")
        memo.unlink(missing_ok=True)
        if not _run(course, assignment, student, files, seconds) and result.exists():
            rmtree(str(result.parent))
        save({memo.name: state()}, memo.parent)
    if not result.exists():
        raise NotRun(
            "nbgrader could not run the notebook. It may be damaged, end Python or never stop: "
            "see nbgrader.log. To try once more, pass --again."
        )


def _run(
    course: Course, assignment: str, student: str, files: dict[str, bytes], seconds: int
) -> bool:
    # nbgrader reads a copy, so what the student handed in is never changed.
    name = f"{assignment}.ipynb"
    files = files | {name: made_markable(files[name], course.released_cells(assignment))}
    with tempfile.TemporaryDirectory(prefix="staged_", dir=course.root) as staged:
        try:
            save(files, Path(staged, student, assignment))
            course.nbgrader(
                *("autograde", assignment, "--force", f"--student={student}"),
                f"--CourseDirectory.submitted_directory={Path(staged).name}",
                f"--Execute.timeout={seconds}",
                seconds=60 + 5 * seconds,
            )
        except (ChildProcessError, FileExistsError, IsADirectoryError, subprocess.TimeoutExpired):
            return False
    return True
