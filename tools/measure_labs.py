"""Try the labs' checks on the answers in tests/course/labs/answers: python -m tools.measure_labs

`--show` prints every message, so that it can be read against the answer's fault.
"""

import argparse
import linecache
import time
import tomllib
from collections.abc import Iterator
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from typing import Any
from unittest.mock import patch

import matplotlib
import matplotlib.pyplot as plt

from lcdlab.course import LABS
from lcdlab.course.checking import assess
from lcdlab.course.diagnosis.verdicts import Verdict
from lcdlab.course.sources import read_source

ANSWERS = Path(__file__).parents[1] / "tests" / "course" / "labs" / "answers"


def answers_to(lab: str, folder: Path = ANSWERS) -> Iterator[tuple[str, dict[str, str]]]:
    """Each has its `code`. A wrong one has its `fault`, and words that the check `says` of it."""
    steps = tomllib.loads((folder / f"{Path(lab).name}.toml").read_text(encoding="utf-8"))
    return ((name, answer) for name, answers in steps.items() for answer in answers)


def run_cell(source: str, notebook: dict[str, Any]) -> None:
    """As Jupyter does, so that the checker can read the source."""
    name = f"<cell {hash(source)}>"
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    exec(compile(source, name, "exec"), notebook)


def solved(lab: str) -> dict[str, Any]:
    """The variables at the end of the solved lab. A hidden test or a claim that fails raises."""
    notebook: dict[str, Any] = {"__name__": "__main__"}
    with (
        redirect_stdout(StringIO()),
        patch("lcdlab.course.show", lambda figure, alt: plt.close(figure)),
        patch("lcdlab.course.check"),  # The hidden test makes the same check.
        patch("lcdlab.course.labs.waiting.display", side_effect=AssertionError("A cell waits.")),
    ):
        for cell in read_source(lab).cells:
            if cell.cell_type == "code":
                run_cell(cell.source, notebook)
    return notebook


def verdict_on(name: str, code: str, notebook: dict[str, Any]) -> Verdict:
    with patch.dict(notebook):
        run_cell(code, notebook)
        return assess(name, notebook[name])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="print every message")
    parser.add_argument("--answers", type=Path, default=ANSWERS, help="another folder of answers")
    arguments, passed, slowest = parser.parse_args(), {True: [], False: []}, 0.0
    matplotlib.use("agg")
    for lab in LABS:
        notebook = solved(lab)
        for name, answer in answers_to(lab, arguments.answers):
            start = time.process_time()
            verdict = verdict_on(name, answer["code"], notebook)
            slowest = max(slowest, time.process_time() - start)
            is_right, passes = "fault" not in answer, verdict.status == "correct"
            passed[is_right].append(passes)
            if passes != is_right or (arguments.show and not is_right):
                print(f"{name} ({answer.get('fault', 'RIGHT')}): {verdict.status}.")
                print(f"    {verdict.message} {verdict.evidence:.200}")
    print(f"{sum(passed[True])} of {len(passed[True])} right answers pass.")
    print(f"{passed[False].count(False)} of {len(passed[False])} wrong answers are refused.")
    print(f"The slowest check took {slowest:.1f} s.")


if __name__ == "__main__":
    main()
