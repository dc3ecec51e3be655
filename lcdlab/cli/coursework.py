"""Deal, collect and mark two assignments and a capstone, on data of each student's own."""

import argparse
import shlex
import sys
from importlib.util import find_spec
from typing import TYPE_CHECKING

from lcdlab.checks import check_count
from lcdlab.reporting.escaping import printable
from lcdlab.running import progress
from lcdlab.text import counted, listed
from lcdlab.writing import user_path

if TYPE_CHECKING:
    from lcdlab.course.coursework.folders import Course


def add_arguments(parser: argparse.ArgumentParser) -> None:
    steps = parser.add_subparsers(dest="step", required=True)
    deal = steps.add_parser("deal", help="make a folder of work for each student")
    collect = steps.add_parser("collect", help="file a download of notebooks under submitted/")
    mark = steps.add_parser("mark", help="run the work, export marks and write the marker's sheets")
    for step in (deal, collect, mark):
        step.add_argument("course", metavar="COURSE", type=user_path, help="the course's folder")
    deal.add_argument(
        "--students", metavar="FILE", type=user_path, required=True, help="as CSV or .xlsx"
    )
    deal.add_argument("--column", metavar="HEADING", help="the heading above the IDs")
    collect.add_argument("download", metavar="DIR", type=user_path)
    mark.add_argument(
        "--timeout", metavar="SECONDS", type=int, default=180, help="for one cell (default: 180)"
    )
    mark.add_argument(
        "--jupyter",
        metavar="URL",
        default="http://localhost:8888",
        help="JupyterLab's address, for the sheets' links (default: %(default)s)",
    )
    mode = mark.add_mutually_exclusive_group()
    mode.add_argument("--again", action="store_true", help="also run work that has not changed")
    mode.add_argument(
        "--run-only", action="store_true", help="run the work without private/, and give no marks"
    )
    mode.add_argument("--no-run", action="store_true", help="give marks, and run nobody's code")


def run(arguments: argparse.Namespace) -> None:
    from lcdlab.course.coursework.folders import Course

    if find_spec("nbgrader") is None:
        raise ValueError(f'This needs nbgrader: "{sys.executable}" -m pip install nbgrader')
    course = Course(arguments.course)
    if arguments.step != "deal" and not course.students():
        raise ValueError(f"No work has been dealt in {course.root}. Start with `deal`.")
    {"deal": _deal, "collect": _collect, "mark": _mark}[arguments.step](course, arguments)


def _deal(course: "Course", arguments: argparse.Namespace) -> None:
    from lcdlab.course.coursework.class_list import read_class_list
    from lcdlab.course.coursework.dealing import deal

    students = read_class_list(arguments.students, arguments.column)
    print(f"The list has {counted(len(students), 'student')}: {listed(students)}.")
    new = deal(course, students)
    print(
        f"Dealt to {counted(len(new), 'new student')}. The work is in {course.root / 'handouts'}."
    )
    print(f"The key and the answers are in {course.private}. Keep it secret, and keep a copy.")
    print(f"When work comes in: lcdlab coursework collect {shlex.quote(str(course.root))} DIR")


def _collect(course: "Course", arguments: argparse.Namespace) -> None:
    from lcdlab.course.coursework.collecting import collect

    filed, known, problems = collect(course, arguments.download)
    there = f"; {known} already there" if known else ""
    print(f"Filed {counted(filed, 'notebook')} in {course.root / 'submitted'}{there}.")
    for problem in problems:
        print(f"  Not filed: {printable(problem)}")


def _mark(course: "Course", arguments: argparse.Namespace) -> None:
    from lcdlab.course.coursework.autograding import NotRun, When, autograde
    from lcdlab.course.coursework.keys import identity
    from lcdlab.course.coursework.scoring import mark_student
    from lcdlab.course.coursework.sheets import write_sheet, write_summary
    from lcdlab.course.coursework.tasks import ASSIGNMENTS

    seconds = check_count("--timeout", arguments.timeout, most=86_400)
    when: When = "always" if arguments.again else "never" if arguments.no_run else "if changed"
    if not (arguments.run_only or course.private.exists()):
        raise ValueError(f"{course.private} is missing. Put it back, or pass --run-only.")
    if not arguments.jupyter.startswith(("http://", "https://")):
        raise ValueError("--jupyter must start with http:// or https://.")
    everyone = []
    for assignment in ASSIGNMENTS:
        students = course.students(assignment)
        handed_in = {path.parent.name for path in course.root.glob(f"submitted/*/{assignment}/")}
        print(f"{assignment}: {counted(len(handed_in), 'submission')}.", flush=True)
        known = set(map(identity, students))
        notes = {s: ["This ID was dealt no work."] for s in handed_in if identity(s) not in known}
        for student in progress(students, unit="student"):
            if arguments.run_only:
                try:
                    autograde(course, assignment, student, seconds=seconds, run=when)
                except NotRun as reason:
                    notes[student] = [str(reason)]
                continue
            marked = mark_student(course, assignment, student, seconds=seconds, run=when)
            write_sheet(course, marked, arguments.jupyter)
            marked.cells = []  # A whole class's pictures would fill the memory.
            notes[student] = marked.notes
            everyone.append(marked)
        for student in sorted(notes):
            if notes[student] and handed_in:
                print(f"  {printable(student)}: {printable(' '.join(notes[student]))}")
    if arguments.run_only:
        print("No marks were given. With private/ in place, run this again with --no-run.")
        return
    write_summary(course, everyone)
    course.nbgrader("export")
    print(f"The marks are in {course.root / 'grades.csv'} and {course.private / 'marks.xlsx'}.")
    print(f"The marker starts at {course.private / 'sheets' / 'index.html'}.")
    if waiting := sum(marked.waiting for marked in everyone):
        print(f"Mark {counted(waiting, 'written part')} in the Formgrader. Then run this again.")
