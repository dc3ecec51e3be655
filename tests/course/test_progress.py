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
OPTIONAL = {
    *("five_by_two_statistic", "chance_of_none", "count_could_be_first"),
    *("usable_examples", "mean_rank", "chance_equivalent"),
    *("corrected_gap", "advice_on_a_judge"),
}
N_EXERCISES = len(model_answers()) - len(OPTIONAL)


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
    assert set(model_answers()) - set(re.findall(r"\w+", text)) == OPTIONAL


def test_an_optional_exercise_counts_once_it_is_started(folder, monkeypatch):
    lesson = "07_repeated_splits"
    assert "0 of 3" in row(folder, lesson)
    notebook = nbformat.read(folder / f"{lesson}.ipynb", 4)
    run_check(notebook, "five_by_two_statistic", model_answer("five_by_two_statistic"), monkeypatch)
    nbformat.write(notebook, folder / f"{lesson}.ipynb")
    assert "1 of 4" in row(folder, lesson)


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
    assert f"done {len(model_answers())} of {len(model_answers())} " in text and "Left" not in text


def text(source):
    return {"cell_type": "markdown", "id": "3f2a", "source": source}


def looked_up(name):
    return {"cell_type": "code", "id": "9b1c", "source": f"lab.course.solution('{name}')"}


# What a student does to the cells, whose answer is at i, and whether that answers the question.
EDITS = {
    "nothing": (lambda cells, i, name: None, False),
    "a heading": (lambda cells, i, name: cells[i].update(source="### Mine\nIt depends."), True),
    "emptied": (lambda cells, i, name: cells[i].update(source=" "), False),
    "deleted": (lambda cells, i, name: cells.pop(i), False),
    "a cell above": (lambda cells, i, name: cells.insert(i, text("### It depends.")), True),
    "a cell below": (lambda cells, i, name: cells.insert(i + 1, text("It depends.")), True),
    "a raw cell": (lambda cells, i, name: cells[i].update(cell_type="raw", source="So."), True),
    "looked up": (lambda cells, i, name: cells[1].update(source=looked_up(name)["source"]), False),
}


def is_done(folder, lesson, edit, edition):
    """Whether the lesson's written question counts as done, once it has been edited."""
    cells = json.loads((folder / f"{lesson}.ipynb").read_bytes())["cells"]
    i = next(i for i, cell in enumerate(cells) if "".join(cell["source"]) == "YOUR ANSWER HERE")
    name = re.search(r'solution\("(\w+)', "".join(cells[i + 1]["source"]))[1]
    if edition == "earlier":  # Its question has other words and no heading, at another place.
        cells[i - 1]["source"] = "Run the cell above, and explain."
        for number, cell in enumerate(cells, start=7):
            cell["id"] = f"cell-{number}"
    edit(cells, i, name)
    for cell in cells if edition == "without ids" else ():
        del cell["id"]
    alone = folder / "alone" / f"{lesson}.ipynb"
    alone.parent.mkdir(parents=True, exist_ok=True)
    alone.write_text(json.dumps({"cells": cells}), encoding="utf-8")
    return name not in row(folder / "alone", lesson)


@pytest.mark.parametrize("edition", ["present", "earlier", "without ids"])
@pytest.mark.parametrize("lesson", [LESSON, LABS[0]])
def test_a_written_answer_is_known_by_its_place(lesson, edition, folder):
    found = {what: is_done(folder, lesson, edit, edition) for what, (edit, _) in EDITS.items()}
    assert found == {what: done for what, (_, done) in EDITS.items()}


@pytest.mark.parametrize("answer", ["It depends.", "YOUR ANSWER HERE"])
@pytest.mark.parametrize(
    "then",
    [
        lambda cells, i, name: cells.insert(i + 1, text("")),
        lambda cells, i, name: cells.insert(i - 1, text("Ask Jo about the last exercise.")),
        lambda cells, i, name: cells.pop(i + 1),
        lambda cells, i, name: cells.append(looked_up(name)),
    ],
    ids=["an empty cell", "a note before the question", "the offer deleted", "looked up later"],
)
def test_the_cells_around_a_written_answer_do_not_change_its_state(then, answer, folder):
    def edit(cells, i, name):
        cells[i]["source"] = answer
        then(cells, i, name)

    assert is_done(folder, LESSON, edit, "present") == (answer == "It depends.")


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
