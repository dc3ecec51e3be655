import json
import re
from pathlib import Path

import nbformat
import pytest
from IPython.core.formatters import DisplayFormatter

from lcdlab.cli import main
from lcdlab.course import LABS, LESSONS, check, checking, progress, solution
from lcdlab.course.solutions import model_answers

LESSON = "03_confidence_intervals"
N_EXERCISES = len(model_answers())


@pytest.fixture
def folder(tmp_path):
    main(["init", str(tmp_path)])
    return tmp_path


def row(folder, lesson=LESSON):
    return next(line for line in repr(progress(folder)).splitlines() if line.startswith(lesson))


def cell_with(notebook, text):
    return next(cell for cell in notebook.cells if text in cell.source)


def run_check(notebook, name, function, monkeypatch):
    """Save in the check's cell whatever the real checker displays."""
    shown = []
    monkeypatch.setattr(checking, "display", shown.append)
    check(name, function)
    output = nbformat.v4.new_output("display_data", DisplayFormatter().format(shown[0])[0])
    cell_with(notebook, f'check("{name}"').outputs = [output]


def model_answer(name):
    names = {}
    exec("import numpy as np\nfrom scipy import stats\n" + solution(name).data[9:-3], names)
    return names[name]


def test_a_fresh_course_has_everything_left(folder, monkeypatch):
    monkeypatch.chdir(folder)
    text = repr(progress())
    assert f"done 0 of {N_EXERCISES} " in text and "(not" not in text
    assert all(name in text for name in model_answers())


def test_each_state_is_told_apart_and_the_best_copy_counts(folder, monkeypatch):
    notebook = nbformat.read(folder / f"{LESSON}.ipynb", 4)
    run_check(notebook, "normal_interval", model_answer("normal_interval"), monkeypatch)
    run_check(notebook, "upper_bound", lambda r, n, confidence: 0.5, monkeypatch)
    stub = cell_with(notebook, "def t_interval(values, confidence):\n    # YOUR")
    stub.source = "def t_interval(values, confidence):\n    return 0, 1"
    nbformat.write(notebook, folder / f"{LESSON}-Copy1.ipynb")
    assert row(folder) == (
        f"{LESSON}: 1 of 4. Left: upper_bound (not right yet), t_interval (not checked yet), "
        "no_mistakes_in_forty"
    )


def test_a_finished_course_is_all_done(folder, monkeypatch):
    for lesson in (*LESSONS, *LABS):
        notebook = nbformat.read(folder / f"{lesson}.ipynb", 4)
        for cell in notebook.cells:
            if cell.source == "YOUR ANSWER HERE":
                cell.source += " It depends."
            elif re.match(r"lab\.course\.check\(", cell.source):
                cell.outputs[0].data["text/plain"] = "✓ Correct."
        nbformat.write(notebook, folder / f"{lesson}.ipynb")
    text = repr(progress(folder))
    assert f"done {N_EXERCISES} of {N_EXERCISES} " in text and "Left" not in text


@pytest.mark.parametrize("slip", ["emptied", "deleted", "looked up elsewhere"])
def test_a_written_answer_must_have_been_written(slip, folder):
    notebook = nbformat.read(folder / f"{LESSON}.ipynb", 4)
    answer = next(cell for cell in notebook.cells if cell.source == "YOUR ANSWER HERE")
    if slip == "emptied":
        answer.source = ""
    elif slip == "deleted":
        notebook.cells.remove(answer)
    else:
        notebook.cells[1].source = 'lab.course.solution("no_mistakes_in_forty")'
    nbformat.write(notebook, folder / f"{LESSON}.ipynb")
    assert "no_mistakes_in_forty" in row(folder)


@pytest.mark.parametrize("damage", ["", '{"cells": [', "[]", json.dumps({"cells": [3]})])
def test_a_missing_or_damaged_lesson_is_named(damage, folder):
    (folder / f"{LESSONS[0]}.ipynb").unlink()
    (folder / f"{LESSON} <b>.ipynb").write_text(damage)
    assert "Not in this folder" in row(folder, LESSONS[0])
    assert "<b>.ipynb could not be read" in row(folder)
    assert "<b>" not in progress(folder)._repr_html_()


def test_lessons_fetched_by_nbgrader_are_found_beside_each_other(folder):
    for lesson in (*LESSONS, *LABS):
        (home := folder / lesson.replace("labs/", "lab_")).mkdir()
        (folder / f"{lesson}.ipynb").rename(home / f"{Path(lesson).name}.ipynb")
    for start in (LESSON, "lab_03_tuning"):
        assert "Not in this folder" not in repr(progress(folder / start))


def test_a_lab_sees_the_whole_course(folder):
    assert repr(progress(folder / "labs")) == repr(progress(folder))


def test_a_folder_without_lessons_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    with pytest.raises(ValueError, match=re.escape(f"no lessons in {Path(tmp_path, 'course')}")):
        progress("~/course")
