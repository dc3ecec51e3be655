"""Filing a download of notebooks under submitted/, by the label that each was dealt with."""

import re
from pathlib import Path

from lcdlab.course.coursework.folders import Course, files_in, label_of, save
from lcdlab.course.coursework.keys import identity
from lcdlab.course.coursework.tasks import ASSIGNMENTS
from lcdlab.text import listed


def collect(course: Course, download: Path) -> tuple[int, int, list[str]]:
    """How many notebooks were filed, how many were there already, and why any other was not."""
    if not download.is_dir():
        raise ValueError(f"{download} is not a folder. If it is a zip file, unpack it first.")
    dealt = {(each, student) for each in ASSIGNMENTS for student in course.students(each)}
    files, submitters = files_in(download), course.submitters()
    claims: dict[tuple[str, str], list[str]] = {}
    filed, known, problems = 0, 0, []
    for name, content in files.items():
        label = label_of(content)
        if label is not None and label in dealt:
            named = {student for _, student in dealt if _is_in(student, name)}
            if named and label[1] not in named:
                problems.append(f"{name} was dealt to {label[1]}, not to {listed(sorted(named))}.")
                continue
            claims.setdefault(label, []).append(name)
        elif Path(name).suffix.lower() not in (".csv", ".md"):
            problems.append(f"{name} is not a notebook that was dealt in this course.")
    for (assignment, student), names in claims.items():
        if len({files[name] for name in names}) > 1:
            problems.append(f"{listed(names)} are different copies of {student}'s {assignment}.")
            continue
        owner = submitters.get(identity(student), [Path(student)])[0].name
        target, content = course.notebook("submitted", assignment, owner), files[names[0]]
        if not target.exists():
            save({target.name: content}, target.parent)
            filed += 1
        elif target.read_bytes() == content:
            known += 1
        else:
            problems.append(f"{names[0]} differs from {target}. To replace that, delete it first.")
    return filed, known, problems


def _is_in(student: str, path: str) -> bool:
    """Whether the path spells out this ID. One as short as "1" could be there by chance."""
    whole = rf"(?<![^\W_]){re.escape(identity(student))}(?![^\W_])"
    return len(student) > 2 and re.search(whole, identity(path)) is not None
