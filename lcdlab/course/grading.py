"""The lessons, the labs and the case study, laid out as an nbgrader course."""

import json
import posixpath
import re

from lcdlab.course.copying import REFERENCES, solved_files
from lcdlab.course.coursework.personal import checked_key
from lcdlab.course.lessons import COURSE, LESSONS_AND_LABS, assignment_of

ASSIGNMENT = "case_study_assignment"
KEY_PLACEHOLDER = '"the course key"'

CONFIG = """\
c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "lcdlab"
# Seconds for each cell. A marking server is often busier than a student's machine.
c.ExecutePreprocessor.timeout = 180
"""


def nbgrader_files(course_key: str | None) -> dict[str, bytes]:
    """An assignment for each lesson and lab, and with a `course_key` the case study."""
    solved = solved_files()
    files = {"nbgrader_config.py": CONFIG.encode()}
    for lesson in LESSONS_AND_LABS:
        for name in (f"{each}.ipynb" for each in (lesson, *REFERENCES)):
            place = f"source/{assignment_of(lesson)}/{posixpath.basename(name)}"
            files[place] = _linked_across_folders(solved[name], posixpath.dirname(name))
    if course_key is not None:
        files[f"source/{ASSIGNMENT}/{ASSIGNMENT}.ipynb"] = _assignment_with(course_key)
    return files


def _linked_across_folders(notebook: bytes, folder: str) -> bytes:
    """nbgrader gives each assignment a folder of its own, with a copy of the references."""

    def relink(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(folder, link[1]))
        way = "" if target in REFERENCES else f"../{assignment_of(target)}/"
        return f"]({way}{posixpath.basename(target)}.ipynb"

    return re.sub(r"\]\(([\w./-]+)\.ipynb", relink, notebook.decode()).encode()


def _assignment_with(course_key: str) -> bytes:
    literal = repr(checked_key(course_key))
    notebook = json.loads((COURSE / "coursework" / f"{ASSIGNMENT}.ipynb").read_bytes())
    for cell in notebook["cells"]:
        cell["source"] = [line.replace(KEY_PLACEHOLDER, literal) for line in cell["source"]]
    return json.dumps(notebook, indent=1).encode()
