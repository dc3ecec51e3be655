"""The committed notebooks, read without running them."""

import base64
import io
import re
import textwrap

import nbformat
import pytest
from nbformat.v4 import new_output
from PIL import Image

from lcdlab.course import LABS, LESSONS
from lcdlab.course.checking import assess
from lcdlab.course.copying import REFERENCES
from lcdlab.course.exercises import EXERCISES
from lcdlab.course.lessons import LESSONS_AND_LABS
from lcdlab.course.sources import solved_form
from tools import lesson_forms as forms
from tools.lesson_time import parts_of
from tools.notebook_faults import (
    WIDGET_VIEW,
    broken_links,
    drift,
    figure_faults,
    gate_faults,
    leaks,
    output_faults,
)

each_lesson = pytest.mark.parametrize("lesson", LESSONS)


def read(folder, name):
    return nbformat.read(folder / f"{name}.ipynb", as_version=4)


def faults_of(student, lesson):
    return [
        *drift(student, forms.student_form(lesson)),
        *output_faults(student),
        *gate_faults(student),
        *figure_faults(student),
        *leaks(student, solved_form(lesson)),
        *broken_links(student, (forms.STUDENT / lesson).parent),
    ]


def graded(lesson):
    cells = solved_form(lesson).cells
    return [(cell, cell.metadata.nbgrader) for cell in cells if "nbgrader" in cell.metadata]


@pytest.mark.parametrize("lesson", LESSONS_AND_LABS)
def test_the_notebooks_are_sound_and_match_their_source(lesson):
    assert faults_of(read(forms.STUDENT, lesson), lesson) == [], "Run `make notebooks`."


def test_the_folders_hold_the_course_and_it_is_small():
    assert sorted(path.stem for path in forms.STUDENT.glob("*.ipynb")) == [*LESSONS, *REFERENCES]
    assert sorted(f"labs/{path.stem}" for path in forms.STUDENT.glob("labs/*.ipynb")) == [*LABS]
    for name in REFERENCES:
        assert read(forms.STUDENT, name) == forms.reference(name), "Run `make notebooks`."
    assert sum(path.stat().st_size for path in forms.STUDENT.glob("*.ipynb")) < 10_000_000


def picture(alt, height):
    file = io.BytesIO()
    Image.new("L", (200, 2 * height)).save(file, "png")
    source = f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
    tag = f'<img alt="{alt}" width="100" src="{source}">'
    return new_output("display_data", {"text/html": tag})


ANSWER = "return np.mean(predicted != actual)"


@pytest.mark.parametrize(
    ("change", "finding"),
    [
        ({"source": "x = 1"}, "differs from its source"),
        ({"source": ANSWER}, "shows the answer to error_rate"),
        ({"outputs": [new_output("stream", text=ANSWER)]}, "shows the answer to error_rate"),
        ({"source": "### BEGIN HIDDEN TESTS"}, "HIDDEN TESTS"),
        ({"execution_count": None}, "unexecuted"),
        ({"outputs": [new_output("stream", name="stderr", text="Oh")]}, "stderr"),
        ({"outputs": [new_output("error", ename="E", evalue="", traceback=[])]}, "raised E"),
        ({"outputs": [new_output("display_data", {WIDGET_VIEW: {}})]}, "dead widget view"),
        ({"outputs": [new_output("stream", text="np.float64(1.0)")]}, "varies between versions"),
        ({"cell_type": "markdown", "source": "[next](99_gone.ipynb)"}, "99_gone"),
        ({"cell_type": "markdown", "source": "[up](../README.md)"}, "README"),
        ({"cell_type": "markdown", "source": "[a](glossary.ipynb#Nonsense)"}, "no such heading"),
        ({"source": 'lab.course.predict("leak")'}, "no cell is tagged after:leak"),
        ({"metadata": {"tags": ["after:digits"]}}, "no earlier cell asks"),
        (
            {"cell_type": "markdown", "source": "## A", "metadata": {"tags": ["after:digits"]}},
            "hides a heading",
        ),
        ({"outputs": [new_output("display_data", {"image/png": ""})]}, "without alt text"),
        ({"outputs": [picture(alt="", height=100)]}, "without alt text"),
        ({"outputs": [picture(alt="Tall", height=521)]}, "521 px high"),
    ],
)
def test_a_planted_fault_is_found(change, finding):
    student = read(forms.STUDENT, LESSONS[0])
    next(cell for cell in student.cells if cell.cell_type == "code").update(change)
    assert any(finding in fault for fault in faults_of(student, LESSONS[0]))


def test_a_committed_notebook_may_hold_no_prediction():
    student = read(forms.STUDENT, LESSONS[0])
    student.metadata["lcdlab"] = {"predictions": {"digits": ""}}
    assert "it holds someone's predictions" in faults_of(student, LESSONS[0])


@each_lesson
def test_a_lesson_has_the_promised_shape(lesson):
    cells = forms.student_form(lesson).cells
    assert "minutes" in cells[0].source and "?**" in cells[0].source
    last = parts_of(lesson)[0][-1].source
    assert "## Takeaways" in last and ".ipynb)" in last
    lengths = [len(cell.source.splitlines()) for cell in cells if cell.cell_type == "code"]
    assert max(lengths) <= 20 and sum(length < 10 for length in lengths) > 0.7 * len(lengths)
    if lesson != LESSONS[0]:
        answers = [cell.cell_type for cell, grading in graded(lesson) if grading.solution]
        assert answers.count("code") in (3, 4) and answers.count("markdown") == 1


@pytest.mark.parametrize("lesson", LESSONS_AND_LABS)
def test_students_see_only_the_public_package(lesson):
    code = [cell.source for cell in solved_form(lesson).cells if cell.cell_type == "code"]
    imports = re.findall(r"^ *((?:from|import) lcdlab.*)", "\n".join(code), re.MULTILINE)
    assert imports == ["import lcdlab as lab"]


@pytest.mark.parametrize("lab", LABS)
def test_a_lab_has_the_promised_shape(lab):
    cells, _ = parts_of(lab)
    assert "90 minutes" in cells[0].source and "?**" in cells[0].source
    assert "## Takeaways" in cells[-1].source
    *steps, picture, paragraph = (
        c for c in cells if c.metadata.get("nbgrader", {}).get("solution")
    )
    assert 2 <= len(steps) <= 4 and ", ax):" in picture.source and paragraph.cell_type == "markdown"
    lines = [line for cell in [*steps, picture] for line in cell.source.splitlines()]
    assert 20 <= sum("SOLUTION" not in line for line in lines) <= 40


def test_every_exercise_is_set_once_and_marked_by_a_hidden_test():
    cells = [pair for lesson in LESSONS_AND_LABS for pair in graded(lesson)]
    names = [grading.grade_id for _, grading in cells]
    assert len(set(names)) == len(names)
    tests = {g.grade_id: cell for cell, g in cells if g.grade and not g.solution}
    assert set(tests) == {f"test_{name}" for name in EXERCISES}
    for name in EXERCISES:
        hidden = forms.HIDDEN_TESTS.search(tests[f"test_{name}"].source)
        assert f'grade("{name}", {name})' in hidden[0]


@pytest.mark.parametrize("lesson", LESSONS[1:])
def test_the_flawed_listing_is_recognised_if_handed_in_unchanged(lesson):
    cells = forms.student_form(lesson).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    listing = re.search(r"^    def (\w+).*(\n    .+)+", prose, re.MULTILINE)
    names = {}
    exec("import numpy as np\nfrom scipy import stats\n" + textwrap.dedent(listing[0]), names)
    verdict = assess(listing[1], names[listing[1]])
    assert any(mistake.diagnosis in verdict.message for mistake in EXERCISES[listing[1]].mistakes)
