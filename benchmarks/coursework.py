"""Measure the marked coursework, for docs/grading.md: python -m benchmarks.coursework PART."""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd

from lcdlab.cli import main as lcdlab
from lcdlab.course.coursework.folders import Course, save
from lcdlab.course.coursework.keys import Secret
from lcdlab.course.coursework.tasks import ASSIGNMENTS
from lcdlab.course.coursework.tasks.task import Task, is_right

sys.path.append(str(Path(__file__).parents[1] / "tests" / "course" / "coursework"))
from solving import MISTAKES, OTHER_METHODS, Student, filled_in


def dealt(assignment: str, number: int) -> Task:
    return ASSIGNMENTS[assignment](Secret(b"benchmark", f"s{number}", assignment))


def capstone(n_students: int) -> None:
    """How the sheet's two analyses fare against its truth."""
    rows = []
    for number in range(n_students):
        facts = dealt("capstone", number).facts
        truth, row = facts["truth"]["value"], {"trap": facts["trap"]}
        for name in ("sound", "naive"):
            low, high = facts[name]["low"], facts[name]["high"]
            named = (low > 0) - (high < 0)
            row[f"{name} covers"] = low <= truth <= high
            row[f"{name} names a winner"] = named != 0
            # A lead of under one point is within the error of the truth itself.
            row[f"{name} names a false winner"] = named != 0 and named * truth < 1
            row[f"{name} is off by"] = abs(facts[name]["value"] - truth)
            row[f"{name} half-width"] = (high - low) / 2
        rows.append(row | {"truth's stderr": facts["truth"]["stderr"]})
    table = pd.DataFrame(rows)
    by_trap = pd.concat([table, table.assign(trap="all")]).groupby("trap")
    print(by_trap.mean().assign(students=by_trap.size()).T.round(3).to_string())


def tolerances(n_students: int) -> None:
    """How often right methods, mistakes and a classmate's numbers are given the marks."""
    for assignment in OTHER_METHODS:
        rows, classmate = [], None
        for number in range(n_students):
            task = dealt(assignment, number)
            with tempfile.TemporaryDirectory() as folder:
                save(task.files, Path(folder))
                student, tries = Student(assignment, folder), []
                for question in task.answers:
                    right = student.answer(question)
                    tries.append(("right", question, question, right))
                    tries.append(("right", "rounded to 3 places", question, np.round(right, 3)))
                    if classmate:
                        tries.append(("classmate", question, question, classmate.answer(question)))
                for kind, changes in (("right", OTHER_METHODS), ("mistake", MISTAKES)):
                    for name, change in changes[assignment].items():
                        tries.append((kind, name, change[0], student.answer(*change)))
            for kind, name, question, given in tries:
                rows.append((kind, name, is_right(list(np.ravel(given)), task.answers[question])))
            classmate = student
        passes = pd.DataFrame(rows, columns=[assignment, "answer", "passes"])
        print(passes.groupby([assignment, "answer"])["passes"].agg(["sum", "size", "mean"]))


def timing(n_students: int) -> None:
    """Deal to everyone, and mark all three assignments of the first ten."""

    def timed(label: str, *arguments: object) -> None:
        start = time.perf_counter()
        assert lcdlab(["coursework", *map(str, arguments)]) == 0
        print(f"TIME {label}: {time.perf_counter() - start:.0f} s", flush=True)

    with tempfile.TemporaryDirectory() as folder:
        course, students = Course(Path(folder, "course")), [f"s{i}" for i in range(n_students)]
        (class_list := Path(folder, "class.csv")).write_text("\n".join(["id", *students]))
        timed("deal", "deal", course.root, "--students", class_list)
        size = sum(path.stat().st_size for path in course.root.glob("handouts/*/*/*"))
        print(f"The handouts take {size / 1e6:.0f} MB.")
        for assignment in ASSIGNMENTS:
            for student in students[:10]:
                path = course.notebook("submitted", assignment, student)
                path.parent.mkdir(parents=True)
                nbformat.write(filled_in(course.handout(assignment, student)), path)
        timed("mark", "mark", course.root)
        timed("mark again, with nothing to run", "mark", course.root)


if __name__ == "__main__":
    parts = {"capstone": capstone, "tolerances": tolerances, "timing": timing}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--students", type=int, default=200)
    arguments = parser.parse_args()
    parts[arguments.part](arguments.students)
