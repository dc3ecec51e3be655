"""A lecturer's round trip through real nbgrader."""

import subprocess
import sys

import nbformat
import pandas as pd
import pytest

from lcdlab.cli import main
from lcdlab.course import LABS, LESSONS
from lcdlab.course.grading import ASSIGNMENT

LESSON = "01_sample_and_true_error"


def nbgrader(*arguments, course):
    command = [sys.executable, "-m", "nbgrader", *arguments]
    done = subprocess.run(command, cwd=course, capture_output=True, encoding="utf-8")
    assert done.returncode == 0 and "[ERROR]" not in done.stderr, done.stderr


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    main(["init", "--nbgrader", str(folder), "--course-key", "spring"])
    nbgrader("generate_assignment", "*", course=folder)
    return folder


def read(course, stage, name):
    return nbformat.read(course / stage / name / file_of(name), as_version=4)


def file_of(name):
    return f"{name.removeprefix('lab_')}.ipynb"


def points(notebook, cell_type):
    grading = [c.metadata.get("nbgrader", {}) for c in notebook.cells if c.cell_type == cell_type]
    return {each["grade_id"]: each["points"] for each in grading if each.get("grade")}


def submit(course, student, name, *, solved, replacing=()):
    notebook = read(course, "release", name)
    for cell, model in zip(notebook.cells, read(course, "source", name).cells, strict=True):
        if solved and cell.metadata.get("nbgrader", {}).get("solution"):
            cell.source = model.source
            for old, new in replacing:
                cell.source = cell.source.replace(old, new)
    folder = course / "submitted" / student / name
    folder.mkdir(parents=True)
    nbformat.write(notebook, folder / file_of(name))


def marks(course, name):
    nbgrader("autograde", name, course=course)
    nbgrader("export", course=course)
    grades = pd.read_csv(course / "grades.csv").set_index(["assignment", "student_id"])
    return grades.loc[name, "score"]


def test_every_assignment_has_points_and_is_released_without_answers(course):
    for name in (*LESSONS, *(lab.replace("labs/", "lab_") for lab in LABS), ASSIGNMENT):
        released = read(course, "release", name)
        assert sum(points(released, "code").values()) > 0
        assert not any("BEGIN" in cell.source for cell in released.cells)


def test_a_lesson_earns_full_zero_and_partial_marks(course):
    submit(course, "solved", LESSON, solved=True)
    submit(course, "blank", LESSON, solved=False)
    submit(course, "partly", LESSON, solved=True, replacing=[("binom.cdf", "binom.pmf")])
    available = points(read(course, "source", LESSON), "code")
    full, lost = sum(available.values()), available["test_chance_of_at_most"]
    assert marks(course, LESSON)[["solved", "blank", "partly"]].tolist() == [full, 0, full - lost]


def test_a_lab_loses_the_marks_of_a_step_that_leaks(course):
    lab, leak = "lab_08_referee", ("with_copies(X.iloc[train], y[train])", "with_copies(X, y)")
    submit(course, "solved", lab, solved=True)
    submit(course, "partly", lab, solved=True, replacing=[leak])
    available = points(read(course, "source", lab), "code")
    full, lost = sum(available.values()), available["test_fair_errors"] + available["test_rerun"]
    assert marks(course, lab)[["solved", "partly"]].tolist() == [full, full - lost]


def test_the_assignment_is_marked_against_each_students_own_numbers(course):
    slip = ("lab.paired_t", "lab.unpaired_t")
    submit(course, "s1", ASSIGNMENT, solved=True, replacing=[("example", "S1")])
    submit(course, "s2", ASSIGNMENT, solved=False)
    submit(course, "s3", ASSIGNMENT, solved=True, replacing=[("example", "s3"), slip])
    submit(course, "s4", ASSIGNMENT, solved=True, replacing=[("example", "s1")])
    earned = marks(course, ASSIGNMENT)
    assert earned[["s1", "s2", "s3"]].tolist() == [10, 0, 8]
    # A copy of s1's work: now and then one of two students' five numbers agrees by chance.
    assert earned["s4"] <= 2
