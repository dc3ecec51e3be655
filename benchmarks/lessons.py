"""The time and peak memory of each lesson and lab, solved, in a fresh kernel on one thread."""

import os
from collections.abc import Iterator

import nbformat

from benchmarks.measuring import Figure
from lcdlab.course.lessons import LESSONS_AND_LABS
from lcdlab.course.sources import solved_form
from tools.build_notebooks import execute
from tools.lesson_forms import ROOT

MOST_SECONDS, MOST_MEGABYTES = 30, 600
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")

# The kernel measures itself, from its start, so imports are counted.
LAST_CELL = f"""
import runpy, time
measuring = runpy.run_path({str(ROOT / "benchmarks" / "measuring.py")!r})
print(time.process_time(), measuring["peak_megabytes"]())
"""


def measure(lesson: str) -> tuple[float, float]:
    notebook = solved_form(lesson)
    notebook.cells.append(nbformat.v4.new_code_cell(LAST_CELL))
    seconds, megabytes = execute(notebook).cells[-1].outputs[0].text.split()
    return float(seconds), float(megabytes)


def other_figures() -> Iterator[Figure]:
    os.environ.update(ONE_THREAD)
    for lesson in LESSONS_AND_LABS:
        seconds, megabytes = measure(lesson)
        yield Figure(
            lesson,
            f"{seconds:4.1f} s, {megabytes:.0f} MB",
            limit=f"{MOST_SECONDS} s and {MOST_MEGABYTES} MB",
            within_limit=seconds < MOST_SECONDS and megabytes < MOST_MEGABYTES,
        )
