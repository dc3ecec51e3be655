"""Filing a download of notebooks under submitted/, by the label that each was dealt with."""

from pathlib import Path

from lcdlab.course.coursework.folders import Course, files_in, label_of, save
from lcdlab.course.coursework.keys import identity
from lcdlab.course.coursework.tasks import ASSIGNMENTS
from lcdlab.text import listed


def collect(course: Course, download: Path) -> tuple[int, list[str]]:
    """Return how many notebooks were filed, and why each of the others was not."""
    if not download.is_dir():
        raise ValueError(f"{download} is not a folder. If it is a zip file, unpack it first.")
    dealt = {(each, student) for each in ASSIGNMENTS for student in course.students(each)}
    files, submitters = files_in(download), course.submitters()
    claims: dict[tuple[str, str], list[str]] = {}
    filed, problems = 0, []
    for name, content in files.items():
        label = label_of(content)
        if label is not None and label in dealt:
            claims.setdefault(label, []).append(name)
        elif Path(name).suffix.lower() not in (".csv", ".md"):
            problems.append(f"{name} is not a notebook that was dealt in this course.")
    for (assignment, student), names in claims.items():
        if len(names) > 1:
            problems.append(f"{listed(names)} are all copies of {student}'s {assignment}.")
            continue
        owner = submitters.get(identity(student), [Path(student)])[0].name
        target, content = course.notebook("submitted", assignment, owner), files[names[0]]
        if target.exists() and target.read_bytes() != content:
            problems.append(f"{names[0]} differs from {target}. To replace that, delete it first.")
            continue
        save({target.name: content}, target.parent)
        filed += 1
    return filed, problems
