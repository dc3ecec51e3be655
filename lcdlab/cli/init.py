"""Copy the course into a folder. No file that is already there is ever replaced."""

import argparse
from pathlib import Path

from lcdlab.course.copying import copy_out, solved_files, student_files
from lcdlab.course.grading import nbgrader_files
from lcdlab.text import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("directory", metavar="DIR", type=Path)
    form = parser.add_mutually_exclusive_group()
    form.add_argument(
        "--solutions", action="store_true", help="add the solved notebooks, in DIR/solutions"
    )
    form.add_argument("--nbgrader", action="store_true", help="lay DIR out as an nbgrader course")
    parser.add_argument(
        "--course-key",
        metavar="KEY",
        help="with --nbgrader, add the case study, whose data depend on KEY and each ID",
    )


def run(arguments: argparse.Namespace) -> None:
    if arguments.course_key is not None and not arguments.nbgrader:
        raise ValueError("--course-key belongs to the case study, so it needs --nbgrader.")
    files = nbgrader_files(arguments.course_key) if arguments.nbgrader else student_files()
    if arguments.solutions:
        files |= {f"solutions/{name}": content for name, content in solved_files().items()}
    try:
        directory = arguments.directory.expanduser()
    except RuntimeError:
        raise ValueError(
            f"{arguments.directory} names no user's home. A folder in your own starts with ~/."
        ) from None
    copied = copy_out(files, directory)

    unchanged = f"; {len(copied.already_there)} already there" if copied.already_there else ""
    print(f"Wrote {counted(len(copied.written), 'file')} to {directory}{unchanged}.")
    if copied.left_alone:
        print("Left alone, because they differ from this release's (rename one to get it afresh):")
        print("\n".join(f"  {name}" for name in copied.left_alone))
    if not arguments.nbgrader:
        print("Next, in that folder: jupyter lab 00_start_here.ipynb")
        return
    print("Next, in that folder: nbgrader generate_assignment 01_sample_and_true_error")
    print("These are practice, since their answers ship. For marks, see lcdlab coursework --help.")
