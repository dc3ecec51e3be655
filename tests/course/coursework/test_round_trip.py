"""A lecturer deals, collects and marks, through real nbgrader."""

import base64
import contextlib
import copy
import io
import json
import re
import shutil
from types import SimpleNamespace

import nbformat
import openpyxl
import pandas as pd
import pytest
from nbformat.v4 import new_markdown_cell
from nbgrader.api import Gradebook
from nbgrader.utils import determine_grade
from solving import RIGHT, filled_in

from lcdlab.cli import main
from lcdlab.course.coursework import autograding
from lcdlab.course.coursework.added_cells import grade_id
from lcdlab.course.coursework.folders import Course, files_in, read_json, save
from lcdlab.course.coursework.keys import read_key
from lcdlab.course.coursework.scoring import Marked, mark_student
from lcdlab.course.coursework.sheets import write_sheet
from lcdlab.course.coursework.tasks import ASSIGNMENTS, capstone

FIRST = "assignment_1"
SCRIPT = "<script>alert(1)</script> ![x](http://localhost/x.png)"


def command(*arguments):
    with contextlib.redirect_stdout(out := io.StringIO()), contextlib.redirect_stderr(out):
        return main(["coursework", *map(str, arguments)]), out.getvalue()


def deal(course, *students):
    (class_list := course.root.with_suffix(".csv")).write_text("\n".join(["id", *students]))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(capstone, "N_FRESH_SETS", 5)
        return command("deal", course.root, "--students", class_list)


def hand_in(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("term") / "my course")
    save({"key.txt": b"0123456789abcdef" * 4}, course.private)
    assert deal(course, "007", "S2", "s3")[0] == 0

    download = course.root.with_name("download")
    # This one has an import in the set-up cell, a copied cell, and its report in an added cell.
    work = filled_in(course.handout(FIRST, "007"), report="YOUR ANSWER HERE")
    named = {grade_id(cell): cell for cell in work.cells}
    named["set_up"].source += "\nimport math as added"
    named["errors"].source += "\nadded.pi"
    work.cells.insert(work.cells.index(named["errors"]), copy.deepcopy(named["errors"]))
    work.cells[work.cells.index(named["errors"])].id = "copy"
    work.cells.insert(work.cells.index(named["report"]) + 1, new_markdown_cell("My report."))
    for name in ("final (2).ipynb", "final (3).ipynb"):
        hand_in(work, download / "A name" / name)
    # This student's own data file would make every answer wrong.
    save({"test.csv": b"x1,label\n1,1\n"}, course.notebook("submitted", FIRST, "007").parent)
    page = filled_in(course.handout("capstone", "007"), page=SCRIPT)
    page.cells[3].metadata.nbgrader.solution = False  # nbgrader would give it full marks.
    page.cells.append(new_markdown_cell("A cell of my own."))
    hand_in(page, download / "page.ipynb")
    assert "Filed 2 notebooks" in command("collect", course.root, download)[1]
    assert "; 2 already there" in command("collect", course.root, download)[1]

    # One answer is a classmate's, one cell never ends, and the folder and file are misnamed.
    theirs = read_json(course.record(FIRST, "007"))["answers"]["error_intervals"]["right"][0]
    changes = {"error_intervals": f"error_intervals = np.reshape({theirs}, (2, 2))"}
    changes["powers"] = "import time\nwhile True: time.sleep(0.1)"
    copied = filled_in(course.handout(FIRST, "S2"), **changes)
    hand_in(copied, course.root / "submitted" / "s2" / FIRST / "Untitled.ipynb")
    save({f"s3/{FIRST}/{FIRST}.ipynb": b"{", f"nobody/{FIRST}/a": b""}, course.root / "submitted")
    # One slow cell waits for a short limit. The others keep a long one, for a busy machine.
    with (course.root / "nbgrader_config.py").open("a") as config:
        config.write("c.Execute.timeout_func = lambda c: 1 if 'while True' in c.source else 180\n")
        config.write("c.LateSubmissionPlugin.penalty_method = 'zero'\n")
    submitted = files_in(course.root / "submitted")
    status, said = command("mark", course.root)
    assert status == 0 and files_in(course.root / "submitted") == submitted, said
    return SimpleNamespace(course=course, said=said)


@pytest.fixture
def course(marked, tmp_path):
    """A copy to spoil."""
    return Course(shutil.copytree(marked.course.root, tmp_path / "copy"))


def exported(course):
    grades = pd.read_csv(course.root / "grades.csv", dtype={"student_id": str})
    return grades.set_index(["assignment", "student_id"])


def test_each_student_gets_their_marks_and_each_trouble_is_named(marked):
    grades = exported(marked.course)
    assert grades.loc[FIRST, "score"].to_dict() == {"007": 12, "S2": 8, "s3": 0}
    assert grades.loc["capstone", "score"].max() == 0
    assert grades.groupby("assignment")["max_score"].max().tolist() == [20, 20, 40]
    for line in ("S2: A cell ran out", "s3: nbgrader could not", "s3: No notebook", "nobody: This"):
        assert line in marked.said
    book = openpyxl.load_workbook(marked.course.private / "marks.xlsx")
    assert list(book.active.values)[1] == ("007", FIRST, 12, 20, 2, None)


def secrets_in(files, course, student):
    """The key in any usual form, the trap's name, or any answer to five or more decimals."""
    key = read_key(course.key)
    wanted = [
        key,
        key.hex().encode(),
        base64.b64encode(key)[:40],
        str(int.from_bytes(key)).encode(),
    ]
    records = [read_json(course.record(assignment, student)) for assignment in ASSIGNMENTS]
    wanted.append(f'"{records[-1]["facts"]["trap"]}"'.encode())
    numbers = set(re.findall(r"\d+\.\d{5}", json.dumps(records)))
    wanted += [number.encode() for number in numbers]
    assert len(numbers) > 30
    return {name for name, content in files.items() if any(each in content for each in wanted)}


def test_nothing_that_students_get_or_run_beside_holds_a_secret(course):
    course.nbgrader("generate_feedback", FIRST, "--student=S2")
    files = {}
    for folder in ("handouts", "release", "source", "feedback", "autograded/S2"):
        found = files_in(course.root / folder)
        assert found
        files |= {f"{folder}/{name}": content for name, content in found.items()}
    feedback = files[page := f"feedback/S2/{FIRST}/{FIRST}.html"].decode()
    assert "HandedIn" in feedback and "Score: 8.0 / 20.0" in feedback
    # The run holds this student's own right answers, so look there for those that they missed.
    ran = {name: files.pop(name) for name in [*files] if name == page or "autograded" in name}
    assert secrets_in(files, course, "S2") == set()
    answers = read_json(course.record(FIRST, "S2"))["answers"]
    missed = [*answers["error_intervals"]["right"][0], answers["powers"]["right"][0][0]]
    hidden = [read_key(course.key).hex(), *(f"{number:.7f}"[:7] for number in missed)]
    assert [name for name in ran if any(each.encode() in ran[name] for each in hidden)] == []

    planted = {"key": course.key.read_bytes(), "answer": f"x = {missed[0]}".encode()}
    assert secrets_in(files | planted, course, "S2") == set(planted)


def test_the_notebooks_hold_no_solutions_and_differ_only_in_their_label(marked):
    for assignment in ASSIGNMENTS:
        cells = nbformat.read(marked.course.notebook("source", assignment), 4).cells
        answers = [cell for cell in cells if cell.metadata.get("nbgrader", {}).get("solution")]
        assert [cell.metadata.nbgrader.grade_id for cell in answers] == [*RIGHT[assignment]]
        assert {cell.source for cell in answers} == {"# YOUR CODE HERE", "YOUR ANSWER HERE"}
        own = read_json(marked.course.handout(assignment, "s3") / f"{assignment}.ipynb")
        assert own["metadata"].pop("lcdlab") == {"assignment": assignment, "student": "s3"}
        assert own == read_json(marked.course.notebook("release", assignment))


def test_nbgrader_alone_gives_no_marks_for_unjudged_numbers(marked):
    cells = nbformat.read(marked.course.notebook("autograded", FIRST, "007"), 4).cells
    assert [determine_grade(cell) for cell in cells if "HandedIn" in cell.source] == 6 * [(0, 2)]


def test_the_capstone_sheet_has_the_truth_and_the_students_work_as_text(course):
    sheet = course.private / "sheets" / "capstone" / "007.html"
    record, page = read_json(course.record("capstone", "007")), sheet.read_text("utf-8")
    facts = record["facts"]
    for part in ("truth", "sound", "naive"):
        assert f"{facts[part]['value']:+.1f} points" in page
    assert f"The trap: {facts['trap'].replace('_', ' ')}" in page
    assert "&lt;script&gt;" in page and "A cell of my own." in page and "data:image/png" in page
    assert "<script" not in page and 'src="http' not in page
    for value, unlucky in ((facts["sound"]["value"], False), (facts["sound"]["high"] + 1, True)):
        facts["truth"]["value"] = value
        write_sheet(course, Marked("capstone", "007", record), "http://localhost")
        assert ("Even the sound analysis is unlucky" in sheet.read_text("utf-8")) == unlucky


def test_marking_again_runs_nothing_and_keeps_the_markers_marks(course, monkeypatch):
    monkeypatch.delattr(autograding, "_run")
    with Gradebook(f"sqlite:///{course.root / 'gradebook.db'}", "lcdlab") as gradebook:
        gradebook.find_grade("page", "capstone", "capstone", "007").manual_score = 11
        gradebook.find_grade("test_powers", FIRST, FIRST, "S2").manual_score = 1
        gradebook.db.commit()
    away = course.private.rename(course.root.with_name("away"))
    assert "is missing" in command("mark", course.root)[1]
    assert command("mark", course.root, "--run-only")[0] == 0
    away.rename(course.private)
    course.notebook("submitted", FIRST, "s3").write_text("Changed")
    course.notebook("submitted", FIRST, "007").with_name("newer.ipynb").write_text("{}")
    said = command("mark", course.root, "--no-run")[1]
    for line in ("s3: This version", "007: There are several", "powers stands in place of 0"):
        assert line in said
    scores = exported(course)["score"]
    assert (scores["capstone", "007"], scores[FIRST, "S2"], scores[FIRST, "007"]) == (11, 9, 12)


def test_a_lost_gradebook_is_named(course):
    (course.root / "gradebook.db").unlink()
    assert "gradebook has no assignment_1" in command("mark", course.root)[1]


def test_a_late_student_changes_nothing_else_and_a_spoilt_handout_is_restored(course):
    before = files_in(course.root / "handouts"), files_in(course.private)
    (course.handout(FIRST, "007") / "test.csv").write_text("spoilt")
    assert "not as it was dealt" in command("mark", course.root)[1]
    assert "1 new student" in deal(course, "late", "s2", "007")[1]
    assert before[0].items() < files_in(course.root / "handouts").items()
    assert before[1].items() < files_in(course.private).items()


def test_a_lost_or_changed_key_is_refused(course):
    shutil.rmtree(course.handout(FIRST, "007"))
    for key, cause in (("f" * 64, "cannot be made again"), ("spring", "damaged"), ("", "missing")):
        course.key.write_text(key) if key else course.key.unlink()
        status, said = deal(course, "007")
        assert status == 2 and cause in said
    assert not course.handout(FIRST, "007").exists() and not course.key.exists()


def test_each_new_course_gets_a_private_key_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr("lcdlab.course.coursework.dealing.ASSIGNMENTS", {})
    courses = [Course(tmp_path / name) for name in "ab"]
    assert [deal(course, "s1")[0] for course in courses] == [0, 0]
    assert len({read_key(course.key) for course in courses}) == 2
    assert (courses[0].key.stat().st_mode | courses[0].private.stat().st_mode) & 0o077 == 0


def test_a_lecturers_own_assignment_of_the_same_name_is_left_alone(tmp_path):
    save(theirs := {"source/capstone/essay.ipynb": b"{}"}, tmp_path / "course")
    status, said = deal(Course(tmp_path / "course"), "s1")
    assert status == 2 and "same name" in said and files_in(tmp_path / "course") == theirs


def test_collecting_replaces_nothing_and_files_no_disputed_notebook(course, tmp_path):
    before, download = files_in(course.root / "submitted"), tmp_path / "download"
    for name in ("one", "two"):
        hand_in(filled_in(course.handout("capstone", "s3"), page=name), download / f"{name}.ipynb")
    hand_in(filled_in(course.handout("capstone", "S2")), download / "007_final.ipynb")
    hand_in(filled_in(course.handout(FIRST, "007"), report="New"), download / "new.ipynb")
    forged = filled_in(course.handout(FIRST, "s3"))
    forged.metadata.lcdlab.student = "../x"
    hand_in(forged, download / "forged.ipynb")
    said = command("collect", course.root, download)[1]
    for line in ("one.ipynb and two.ipynb are", "new.ipynb differs", "forged.ipynb is not"):
        assert line in said
    assert "007_final.ipynb was dealt to S2, not to 007" in said
    assert files_in(course.root / "submitted") == before


def test_a_penalty_for_lateness_covers_the_judged_numbers(course):
    with Gradebook(f"sqlite:///{course.root / 'gradebook.db'}", "lcdlab") as gradebook:
        gradebook.update_or_create_assignment(FIRST, duedate="2000-01-01")
        gradebook.update_or_create_submission(FIRST, "007", timestamp="2000-01-02")
    late = mark_student(course, FIRST, "007", seconds=1, run="never")
    assert (late.scores["errors"], late.total) == (2, 0)


def test_a_link_in_a_submission_is_not_followed(course):
    (course.notebook("submitted", FIRST, "007").parent / "notes.txt").symlink_to(course.key)
    assert "notes.txt" not in autograding.submission(course, FIRST, "007")
