"""The lessons, run. `make test` also runs every student notebook under strict nbval."""

import os
import re
import subprocess
import sys

import matplotlib.pyplot as plt
import nbformat
import pytest

from lcdlab.course import LESSONS
from lcdlab.course.sources import read_source
from tools import check_claims
from tools import lesson_forms as forms

# Replaces the t quantile by the normal one, throughout the package.
BREAK_A_FORMULA = """
from lcdlab.stats.core.tails import Tails
quantile = Tails.quantile
Tails.quantile = lambda self, *args, **options: quantile(self)
"""


def nbval(notebook, folder):
    nbformat.write(notebook, folder / "lesson.ipynb")
    command = [sys.executable, "-m", "pytest", "-q", "--nbval", "--nbval-current-env"]
    command += ["--nbval-sanitize-with", str(forms.ROOT / "nbval.cfg"), "lesson.ipynb"]
    environment = os.environ | {"TQDM_DISABLE": "1"}
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, encoding="utf-8", check=False
    )


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_solved_lesson_passes_its_hidden_tests_and_its_claims_hold(
    lesson, tmp_path, monkeypatch
):
    # The source is the solved notebook plus the claims, so that one run serves for both. It needs
    # no kernel, panel or picture: nbval checks those in the student's notebook.
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("lcdlab.course.show", lambda figure, alt: plt.close("all"))
    names = {"__name__": "__main__"}
    for cell in read_source(lesson).cells:
        if cell.cell_type == "code" and not re.fullmatch(r"lab\.widgets\..*", cell.source):
            # A hidden test or a claim that fails raises AssertionError.
            exec(compile(cell.source, f"{lesson}: {cell.source}", "exec"), names)


@pytest.mark.parametrize("broken", [False, True])
def test_strict_nbval_fails_when_a_formula_is_broken(broken, tmp_path):
    notebook = nbformat.read(forms.STUDENT / "06_poor_and_good_tests.ipynb", as_version=4)
    last = next(i for i, cell in enumerate(notebook.cells) if "lab.unpaired_t" in cell.source)
    del notebook.cells[last + 1 :]
    if broken:
        next(cell for cell in notebook.cells if cell.cell_type == "code").source += BREAK_A_FORMULA
    result = nbval(notebook, tmp_path)
    assert result.returncode == broken, result.stdout
    assert ("Cell outputs differ" in result.stdout) == broken


def test_a_claim_that_holds_for_one_seed_only_is_found():
    cells = [
        nbformat.v4.new_code_cell("SEED = 1"),
        nbformat.v4.new_code_cell("assert SEED\nassert SEED == 1", metadata={"tags": ["claims"]}),
    ]
    failures = check_claims.failing_seeds(cells, [1, 2, 3])
    assert failures == {"assert SEED": [], "assert SEED == 1": [2, 3]}
    assert check_claims.seeds_to_try(20) == [0, 42, *range(1, 19)]


def test_a_seed_that_makes_a_lesson_fail_or_warn_is_found():
    code = "import warnings\nSEED = 1\n1 / SEED\nif SEED == 2: warnings.warn('Oh')"
    failures = check_claims.failing_seeds([nbformat.v4.new_code_cell(code)], [0, 1, 2])
    assert list(failures.values()) == [[0], [2]]
