"""Marking the class. Numbers are judged here, after the student's code has stopped."""

from contextlib import chdir
from dataclasses import dataclass, field
from typing import Any

import nbformat
from nbgrader.api import Gradebook, MissingEntry
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import AssignLatePenalties
from traitlets.config.loader import PyFileConfigLoader

from lcdlab.course.coursework.added_cells import grade_id, work_by_part
from lcdlab.course.coursework.answering import ANSWER_TYPE
from lcdlab.course.coursework.autograding import NotRun, When, autograde, submission
from lcdlab.course.coursework.dealing import is_as_dealt
from lcdlab.course.coursework.folders import Course, label_of, read_json
from lcdlab.course.coursework.keys import identity
from lcdlab.course.coursework.tasks.task import is_right
from lcdlab.text import counted


@dataclass
class Marked:
    assignment: str
    student: str
    record: dict[str, Any]
    notes: list[str] = field(default_factory=list)
    cells: list[Any] = field(default_factory=list)
    given: dict[str, list[float]] = field(default_factory=dict)
    scores: dict[str, float | None] = field(default_factory=dict)  # None awaits the marker.
    total: float = 0.0
    most: float = 0.0
    formgrader_id: str | None = None

    @property
    def waiting(self) -> int:
        return list(self.scores.values()).count(None)


def mark_student(
    course: Course, assignment: str, student: str, *, seconds: int, run: When
) -> Marked:
    if not is_as_dealt(course, assignment, student):
        raise ValueError(
            f"{course.handout(assignment, student)} is not as it was dealt. "
            "Run `lcdlab coursework deal` again, which restores it."
        )
    marked = Marked(assignment, student, read_json(course.record(assignment, student)))
    try:
        autograde(course, assignment, student, seconds=seconds, run=run)
        _read_notebook(course, marked)
    except NotRun as reason:
        marked.notes.append(str(reason))

    config = PyFileConfigLoader("nbgrader_config.py", str(course.root)).load_config()
    settings = CourseDirectory(config=config, root=str(course.root))
    with chdir(course.root), Gradebook(settings.db_url, settings.course_id) as gradebook:
        if assignment not in [each.name for each in gradebook.assignments]:
            raise ValueError(
                f"nbgrader's gradebook has no {assignment}. Restore it from your copy, or delete "
                "release/ and autograded/ and deal again."
            )
        gradebook.update_or_create_student(student)  # So that the export lists everyone.
        marked.most = gradebook.find_assignment(assignment).max_score
        try:
            work = gradebook.find_submission_notebook(assignment, assignment, student)
        except MissingEntry:
            return marked
        marked.formgrader_id = work.id
        _enter_scores(
            marked, work.grades, work_by_part(marked.cells, course.released_cells(assignment))
        )
        gradebook.db.commit()
        # nbgrader worked out any penalty for lateness before these scores were known.
        names = {"notebook": assignment, "assignment": assignment, "student": student}
        about = {"nbgrader": names | {"db_url": settings.db_url}}
        AssignLatePenalties(config=config).preprocess(nbformat.v4.new_notebook(), about)
        gradebook.db.expire_all()
        marked.total = max(0, work.score - (work.late_submission_penalty or 0))
    return marked


def _read_notebook(course: Course, marked: Marked) -> None:
    assignment, student = marked.assignment, marked.student
    marked.cells = nbformat.read(course.notebook("autograded", assignment, student), 4).cells
    label = label_of(submission(course, assignment, student)[f"{assignment}.ipynb"])
    if label and label[1] != student:
        marked.notes.append(f"This notebook was dealt to {label[1]}.")
    folders = course.submitters()[identity(student)]
    if sum(len(list(folder.glob(f"{assignment}/*.ipynb"))) for folder in folders) > 1:
        marked.notes.append(f"There are several notebooks. Only {assignment}.ipynb was marked.")
    released = course.released_cells(assignment)
    if lost := set(map(grade_id, released)) - set(map(grade_id, marked.cells)) - {None}:
        marked.notes.append(f"It lacks {counted(len(lost), 'cell')} of those handed out.")
    outputs = [(grade_id(c), output) for c in marked.cells for output in c.get("outputs", ())]
    errors = [output.ename for _, output in outputs if output.output_type == "error"]
    if "CellTimeoutError" in errors:
        marked.notes.append("A cell ran out of time, and was stopped.")
    elif errors:
        marked.notes.append(f"Its code stops with an error, first {errors[0]:.40}.")
    for name, output in outputs:
        # The student's code made this output, so it could hold anything.
        match output.get("data", {}).get(ANSWER_TYPE):
            case {"numbers": list(numbers)} if all(type(each) is float for each in numbers):
                marked.given[str(name).removeprefix("test_")] = numbers[:20]


def _enter_scores(marked: Marked, grades: list[Any], parts: dict[str | None, list[Any]]) -> None:
    """Only automatic scores are set. A mark that a person gave always stands."""
    for grade in grades:
        name = grade.name.removeprefix("test_")
        if answer := marked.record["answers"].get(name):
            grade.auto_score = grade.max_score * is_right(marked.given.get(name, []), answer)
            grade.needs_manual_grade = False
            if grade.manual_score not in (None, grade.auto_score):
                marked.notes.append(
                    f"Your mark for {name} stands in place of {grade.auto_score:g}."
                )
        elif name not in parts:
            grade.auto_score, grade.needs_manual_grade = 0, False
        elif grade.auto_score:  # The student changed the cell's metadata, to pass it as a test.
            grade.auto_score, grade.needs_manual_grade = None, True
        elif grade.auto_score == 0 and any(
            c.source.strip() for c in parts[name] if not grade_id(c)
        ):
            # The answer's own cell is untouched, but the student has written in one beside it.
            grade.auto_score, grade.needs_manual_grade = None, True
        by_hand = grade.manual_score is not None
        marked.scores[name] = grade.manual_score if by_hand else grade.auto_score
        if by_hand and grade.needs_manual_grade:
            marked.notes.append(f"Check your mark for {name}: the work has been run again since.")
