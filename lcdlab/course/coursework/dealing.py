"""Adding the assignments to a course, and making each student's folder."""

import json
from dataclasses import asdict

from lcdlab.course.copying import copy_out
from lcdlab.course.coursework.class_list import as_first_spelt
from lcdlab.course.coursework.folders import Course, checksums, files_in, read_json, save
from lcdlab.course.coursework.keys import Secret, make_key, read_key
from lcdlab.course.coursework.notebooks import source_notebook
from lcdlab.course.coursework.tasks import ASSIGNMENTS
from lcdlab.course.grading import CONFIG
from lcdlab.course.sources import as_bytes
from lcdlab.running import progress


def deal(course: Course, students: list[str]) -> list[str]:
    """Return the students who are new. Nobody else's data change."""
    if not course.key.exists() and (course.students() or (course.root / "handouts").exists()):
        raise ValueError(
            f"Work has been dealt, but {course.key} is missing. Restore it from your copy. "
            "For a new class, name a new folder."
        )
    earlier = course.students()
    students = as_first_spelt(students, earlier)
    sources = {f"source/{n}/{n}.ipynb": as_bytes(source_notebook(n)) for n in ASSIGNMENTS}
    if not course.key.exists():
        _refuse_namesakes(course, sources)
    copy_out({"nbgrader_config.py": CONFIG.encode(), **sources}, course.root)
    if not course.key.exists():
        course.private.mkdir(exist_ok=True)
        course.private.chmod(0o700)
        copy_out({".gitignore": b"*\n"}, course.private)
        make_key(course.key)
    key = read_key(course.key)
    for assignment in ASSIGNMENTS:
        if not course.notebook("release", assignment).exists():
            course.nbgrader("generate_assignment", assignment, "--force")
    for student in progress(students, unit="student"):
        for assignment in ASSIGNMENTS:
            if not is_as_dealt(course, assignment, student):
                _deal_data(course, Secret(key, student, assignment))
            notebook = read_json(course.notebook("release", assignment))
            notebook["metadata"]["lcdlab"] = {"assignment": assignment, "student": student}
            content = json.dumps(notebook, indent=1).encode()
            copy_out({f"{assignment}.ipynb": content}, course.handout(assignment, student))
    return [student for student in students if student not in earlier]


def is_as_dealt(course: Course, assignment: str, student: str) -> bool:
    """Whether the lecturer's copy of the data is still the one that the answers are for."""
    if not (record := course.record(assignment, student)).exists():
        return False
    found = checksums(files_in(course.handout(assignment, student)))
    return read_json(record)["files"].items() <= found.items()


def _refuse_namesakes(course: Course, sources: dict[str, bytes]) -> None:
    for name, content in sources.items():
        path = course.root / name
        if files_in(path.parent) not in ({}, {path.name: content}):
            raise ValueError(
                f"{path.parent} is another assignment with the same name. "
                "Rename it, or deal into a new folder."
            )


def _deal_data(course: Course, secret: Secret) -> None:
    assignment, student = secret.assignment, secret.student
    task, record = ASSIGNMENTS[assignment](secret), course.record(assignment, student)
    folder, sums = course.handout(assignment, student), checksums(task.files)
    if record.exists():
        earlier = read_json(record)["files"]
    else:
        earlier = {
            name: found for name, found in checksums(files_in(folder)).items() if name in sums
        }
    if not earlier.items() <= sums.items():
        raise ValueError(
            f"The data that {student} was dealt for {assignment} cannot be made again, because "
            f"the key or lcdlab has changed. Restore {folder} and {course.private} from your copy."
        )
    if not record.exists():
        save({record.name: json.dumps(asdict(task) | {"files": sums}).encode()}, record.parent)
    save(task.files, folder)
