"""The lessons, and the marked assignment, laid out as an nbgrader course."""

import json

from lcdlab.course.copying import COURSE, REFERENCES, solved_files
from lcdlab.course.coursework.personal import checked_key
from lcdlab.course.lessons import LESSONS

ASSIGNMENT = "case_study_assignment"
KEY_PLACEHOLDER = '"the course key"'

CONFIG = """\
c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "lcdlab"
# Seconds for each cell. A marking server is often busier than a student's machine.
c.ExecutePreprocessor.timeout = 180
"""


def nbgrader_files(course_key: str | None) -> dict[str, bytes]:
    """An assignment for each lesson, and with a `course_key` the one that is set for marks."""
    solved = solved_files()
    files = {"nbgrader_config.py": CONFIG.encode()}
    for lesson in LESSONS:
        for name in (f"{each}.ipynb" for each in (lesson, *REFERENCES)):
            files[f"source/{lesson}/{name}"] = _linked_across_folders(solved[name])
    if course_key is not None:
        files[f"source/{ASSIGNMENT}/{ASSIGNMENT}.ipynb"] = _assignment_with(course_key)
    return files


def _linked_across_folders(notebook: bytes) -> bytes:
    """nbgrader gives each assignment a folder of its own."""
    for lesson in LESSONS:
        link = f"]({lesson}.ipynb"
        notebook = notebook.replace(link.encode(), f"](../{lesson}/{lesson}.ipynb".encode())
    return notebook


def _assignment_with(course_key: str) -> bytes:
    literal = repr(checked_key(course_key))
    notebook = json.loads((COURSE / "coursework" / f"{ASSIGNMENT}.ipynb").read_bytes())
    for cell in notebook["cells"]:
        cell["source"] = [line.replace(KEY_PLACEHOLDER, literal) for line in cell["source"]]
    return json.dumps(notebook, indent=1).encode()
