"""How often what the lessons say holds under other seeds: python -m tools.check_claims [lesson ...]

A source's cells tagged "claims" restate its prose as assertions. They reach no notebook.
"""

import argparse
import ast
import re
import sys
import warnings
from collections import defaultdict
from contextlib import redirect_stdout
from io import StringIO
from typing import Any
from unittest.mock import patch

import matplotlib
import matplotlib.pyplot as plt
from joblib import Parallel, delayed
from nbformat import NotebookNode

from lcdlab.course.lessons import LESSONS_AND_LABS
from lcdlab.course.sources import has_tag, read_source
from tools.build_notebooks import lessons_named

SEED_LINE = re.compile(r"^SEED = \d+", re.MULTILINE)
ONLY_SHOWS = re.compile(r"lab\.(widgets|course)\.")


def seeds_to_try(count: int) -> list[int]:
    """0 and 42, which students try first, and then 1, 2, 3 and so on."""
    return list(dict.fromkeys([0, 42, *range(count)]))[:count]


def outcomes(cells: list[NotebookNode], seed: int) -> dict[str, bool]:
    """Run a lesson's code with another seed, and say whether each of its claims held."""
    matplotlib.use("agg")
    names: dict[str, Any] = {}
    held = {}
    with (
        redirect_stdout(StringIO()),
        warnings.catch_warnings(record=True) as caught,
        patch("lcdlab.course.show"),  # Painting figures would take most of the time.
    ):
        warnings.simplefilter("always")
        for cell in cells:
            if cell.cell_type != "code":
                continue
            for statement in ast.parse(SEED_LINE.sub(f"SEED = {seed}", cell.source)).body:
                code = ast.unparse(statement)
                if ONLY_SHOWS.match(code):
                    continue
                if has_tag(cell, "claims") and "assert " in code:
                    held.setdefault(code, True)
                try:
                    exec(code, names)
                except AssertionError:
                    held[code] = False
                except Exception as error:
                    return held | {f"(the lesson runs) {code} raised {error!r}": False}
            plt.close("all")
    return held | {f"(no warning) {each.message}": False for each in caught}


def failing_seeds(
    cells: list[NotebookNode], seeds: list[int], n_jobs: int = 1
) -> dict[str, list[int]]:
    """Every claim, with the seeds under which it is false."""
    runs = Parallel(n_jobs=n_jobs)(delayed(outcomes)(cells, seed) for seed in seeds)
    failures = defaultdict(list)
    for seed, held in zip(seeds, runs, strict=True):
        for claim, holds in held.items():
            failures[claim] += [] if holds else [seed]
    return dict(failures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lesson", nargs="*", type=lessons_named, help="a name or its number")
    parser.add_argument("--seeds", type=int, default=20, help="how many, of 0, 42, 1, 2, ...")
    parser.add_argument("--jobs", type=int, default=1, help="how many seeds to run at once")
    arguments = parser.parse_args()
    if arguments.seeds < 1:
        parser.error("--seeds must be at least 1")
    seeds, any_false = seeds_to_try(arguments.seeds), False
    chosen = [lesson for matches in arguments.lesson for lesson in matches]
    for lesson in chosen or LESSONS_AND_LABS:
        print(lesson, flush=True)
        failures = failing_seeds(read_source(lesson).cells, seeds, arguments.jobs)
        for claim, false_for in failures.items():
            print(f"{len(seeds) - len(false_for):4} of {len(seeds)}  {' '.join(claim.split())}")
            if false_for:
                any_false = True
                print(f"            FALSE for SEED = {', '.join(map(str, sorted(false_for)))}")
    sys.exit(any_false)


if __name__ == "__main__":
    main()
