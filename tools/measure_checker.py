"""What each of the checker's aids adds, on the wrong answers of tests/course/wrong_answers.toml.

Each aid is switched off in turn, and the answers whose message then changes are counted.
`--show` prints every message, so that it can be read against the answer's label.
"""

import argparse
import linecache
import math
import textwrap
import tomllib
from pathlib import Path
from unittest.mock import patch

import numpy as np
from scipy import stats

import lcdlab as lab
from lcdlab.course.checking import assess
from lcdlab.course.diagnosis.clues import UNKNOWN
from lcdlab.course.exercises import EXERCISES

ANSWERS = Path(__file__).parents[1] / "tests" / "course" / "wrong_answers.toml"
# What earlier cells of a lesson leave behind.
LESSON = {"e": np.arange(31) / 30, "n": 100, "k": 10, "z": 1.959964, "Z": 1.96}
# Each aid's function in lcdlab.course.diagnosis, and the type of what it returns.
AIDS = {
    "known mistakes": ("exercise.explanations", list),
    "small edits": ("exercise.repair", str),
    "advice on a crash": ("crashes._advice", str),
    "the cause of nan": ("exercise.gives_nan", str),
    "values from outside": ("code.outside_values", str),
    "doubtful operators": ("code.doubtful_operators", list),
}


def wrong_answers():
    """The exercise, the label and the body of each."""
    exercises = tomllib.loads(ANSWERS.read_text(encoding="utf-8"))
    return [(name, *answer) for name, answers in exercises.items() for answer in answers.items()]


def typed(name, body, arguments=None):
    """The function with this body, as if a student had run its cell. "; " starts a new line."""
    arguments = arguments or ", ".join(getattr(EXERCISES[name], "arguments", "ab"))
    source = f"def {name}({arguments}):\n" + textwrap.indent(body.replace("; ", "\n"), "    ")
    linecache.cache["<cell>"] = len(source), None, source.splitlines(keepends=True), "<cell>"
    notebook = {"np": np, "stats": stats, "math": math, "lab": lab, **LESSON}
    exec(compile(source, "<cell>", "exec"), notebook)
    return notebook[name]


def verdicts(answers):
    return [assess(name, typed(name, body)) for name, _, body in answers]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="print every message")
    show, answers = parser.parse_args().show, wrong_answers()
    with_all = verdicts(answers)
    if show:
        for (name, label, _), verdict in zip(answers, with_all, strict=True):
            print(f"{name} ({label}): {verdict.message}")
    refused = sum(verdict.status == "not yet" for verdict in with_all)
    print(f"{refused} of {len(answers)} wrong answers are refused.")
    unknown = sum(UNKNOWN in verdict.message for verdict in with_all)
    print(f"{unknown:4} are told that the checker does not know the mistake.")
    for aid, (function, empty) in AIDS.items():
        with patch(f"lcdlab.course.diagnosis.{function}", lambda *_, empty=empty, **__: empty()):
            changed = sum(a != b for a, b in zip(with_all, verdicts(answers), strict=True))
        print(f"{changed:4} messages depend on {aid}.")


if __name__ == "__main__":
    main()
