import re
from pathlib import Path

import importer
import pypdfium2
import pytest

from lcdlab.cli import main, problems

TITLE = 'CS#4: $5 to $6 <b>ML</b> "*x*" \\ @a'
OPTIONS = ["--lessons", "4", "--seed", "31415", "--title", TITLE]


def run(folder, *options):
    return main(["problems", str(folder), *options])


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def text_of(path):
    pages = pypdfium2.PdfDocument(path.read_bytes())
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("problems") / "week 4" / "new"
    assert run(folder, *OPTIONS) == 0
    return folder


def test_the_pdfs_say_what_the_bank_says(written):
    assert sorted(contents(written)) == ["sheet-1-solutions.pdf", "sheet-1.pdf", "sheet-moodle.xml"]
    sheet, solved = text_of(written / "sheet-1.pdf"), text_of(written / "sheet-1-solutions.pdf")
    tables, *questions = importer.read((written / "sheet-moodle.xml").read_bytes())
    assert sheet.startswith(TITLE) and solved.startswith(TITLE) and tables.category[2] == TITLE
    assert re.search(r"code \w+", sheet)[0] == re.search(r"code \w+", solved)[0]
    assert f"Total: {sum(gap.marks for q in questions for gap in q.gaps)} marks" in sheet
    keys = []
    for question in questions:
        assert all(text in sheet and text in solved for text in [question.story, *question.asks])
        assert question.category[-1] in solved and f"{question.category[-1]} (" not in sheet
        for gap in question.gaps:
            option = ["(i)", "(ii)", "(iii)", "(iv)"][gap.answers.index(gap.right)]
            keys.append(gap.right.text.split(":")[0].replace("-", "−") if gap.numerical else option)
    printed = re.findall(r"Answer: (\S+?)(?: to (\S+?))?\.(?!\d)", solved)
    assert [each for pair in printed for each in pair if each] == keys
    assert "Answer" not in sheet and "2.262" in sheet
    assert "31415" not in sheet + solved


def test_the_same_seed_gives_the_same_files(written, tmp_path, capsys):
    assert run(tmp_path, *OPTIONS) == 0
    assert contents(tmp_path) == contents(written)
    (tmp_path / "sheet-1.pdf").unlink()
    assert run(tmp_path, *OPTIONS) == 0
    assert contents(tmp_path) == contents(written)
    assert "Wrote 1 file to" in capsys.readouterr().out


def test_an_exam_gets_a_new_seed_and_names_no_lesson(tmp_path, capsys):
    options = ["--lessons", "10", "--lessons", "9", "--exam", "15", "--short-only"]
    assert run(tmp_path, *options, "--versions", "2") == 0
    seed = re.search(r"The seed is (\d+)", capsys.readouterr().out)[1]
    assert f"seed {seed}." in (tmp_path / "exam-moodle.xml").read_text(encoding="utf-8")
    first, second = (text_of(tmp_path / f"exam-{version}.pdf") for version in (1, 2))
    assert "Time allowed: 15 minutes" in first and "Lesson" not in first and first != second
    assert run(tmp_path, *options, "--versions", "2") == 2


def test_an_exam_follows_its_blueprint_and_keeps_its_answers_in_the_guide(tmp_path, capsys):
    blueprint = ["--marks", "0-2=2", "3,5=3", "4=12", "--include", "long_mcnemar", "--seed", "1"]
    assert run(tmp_path, *blueprint) == 0
    said = capsys.readouterr().out
    assert "for 17 marks" in said and " 4=12" in said and "did not fit: " in said
    paper, guide = text_of(tmp_path / "exam-1.pdf"), text_of(tmp_path / "exam-1-solutions.pdf")
    assert "Time allowed: 30 minutes. Total: 17 marks" in paper
    assert "Section B: long questions (12 marks)" in paper
    *_, essay = importer.read((tmp_path / "exam-moodle.xml").read_bytes())
    assert all(text in paper and text in guide for text in [essay.story, *essay.asks])
    answers = re.findall(r"Answer: .*?Allow ±[\d.]+", importer.visible(essay.guide))
    assert len(answers) == 2 and all(answer in guide for answer in answers)
    for secret in ("McNemar", "M1", "Follow-through from (b)", "If (b) was"):
        assert secret in guide and secret not in paper
    # Three ruled lines a mark, on the pages of the long question.
    pages = list(pypdfium2.PdfDocument((tmp_path / "exam-1.pdf").read_bytes()))[1:-1]
    paths = [pypdfium2.raw.FPDF_PAGEOBJ_PATH]
    drawn = [each.get_bounds() for page in pages for each in page.get_objects(paths, max_depth=1)]
    assert sum(right - left > 400 for left, _, right, _ in drawn) == 3 * 12


def test_the_kinds_can_be_listed_without_a_folder(capsys):
    assert main(["problems", "--list", "--lessons", "6"]) == 0
    listed = capsys.readouterr().out
    assert re.search(r"6 +long_paired +14 +0 ", listed) and "sign_test" not in listed
    assert main(["problems"]) == 2
    assert "Name a folder" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["sheet-1-solutions.pdf", "sheet-moodle.xml"])
def test_one_file_in_the_way_stops_them_all(tmp_path, capsys, name):
    (tmp_path / name).write_bytes(b"mine")
    assert run(tmp_path, *OPTIONS) == 2
    assert contents(tmp_path) == {name: b"mine"}
    assert f"a different {name}. Nothing was written" in capsys.readouterr().err


def test_a_full_disk_leaves_nothing(tmp_path, monkeypatch):
    write = Path.write_bytes

    def fill_up(path, content):
        if len(list(tmp_path.iterdir())) == 2:
            raise OSError(28, "No space left on device")
        return write(path, content)

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    assert run(tmp_path, *OPTIONS) == 2
    assert contents(tmp_path) == {}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--lessons", "0", "3", "99"], "no problems for lesson 99."),
        (["--lessons", "0"], "no problems for lesson 0. Choose from 1 to 17"),
        (["--lessons", "4-1"], "'4-1' names no lessons. Write them as 3, or 1-4"),
        (["--lessons", "three"], "'three' names no lessons"),
        (["--marks", "1-4:20"], "cannot read '1-4:20'"),
        (["--marks", "1-4", "=", "20"], "cannot read '1-4'"),
        (["--marks", "60", "5", "7=15"], "more than one total: 60 and 5"),
        (["--marks", "0"], "would have no marks"),
        (
            ["--marks", "1=10"],
            "lesson 1 cannot make 10 marks. The nearest that --marks can have are 9 and 11",
        ),
        (["--marks", "1-2=90"], "The most that --marks can have is 23,"),
        (["--marks", "1-4=20", "4-8=20"], "names lesson 4 twice"),
        (["--marks", "1-4=20", "--lessons", "1-3"], "names lesson 4, which --lessons leaves out"),
        (["--marks", "1-4=20", "--lessons", "1-8"], "says nothing of lessons 5 to 8"),
        (
            ["--marks", "1-4=30", "5-8=30", "--exam", "60"],
            "for 60 minutes. The fewest that --marks can have is 60",
        ),
        (["--marks", "10", "--include", "long_paired"], "can have is 14, given --include"),
        (["--include", "long_mcnemer"], "Did you mean long_mcnemar"),
        (["--exclude", "zzz"], "No kind of problem is named 'zzz'. See --list."),
        (
            ["--lessons", "1-5", "--include", "sign_test"],
            "from lesson 15, but the paper is on lessons 1 to 5",
        ),
        (["--include", "leaks", "--exclude", "leaks"], "in both --include and --exclude"),
        (["--exam", "30", "--include", "long_mcnemar", "--short-only"], "is a long question"),
        (
            ["--lessons", "10", "--exclude", "four_verdicts", "plans_and_conclusions"],
            "No problem is left",
        ),
        (["--versions", "0"], "--versions must be at least 1"),
        (["--versions", "1000000"], "--versions must be at most 50"),
        (["--seed", "-1"], "--seed must be at least 0"),
        (["--exam", "2"], "--exam, in minutes, must be at least 15"),
        (["--exam", "120", "--lessons", "1"], "have problems for 16 minutes, not 120"),
        (["--title", " "], "--title must have 1 to 120 characters"),
        (["--title", "a\x07"], "cannot be printed"),
    ],
)
def test_bad_options_are_explained(tmp_path, capsys, options, message):
    assert run(tmp_path / "new", *options) == 2
    assert message in capsys.readouterr().err and contents(tmp_path) == {}


def test_a_file_is_no_folder(tmp_path, capsys):
    (tmp_path / "notes").write_bytes(b"mine")
    assert run(tmp_path / "notes") == 2
    assert "is a file" in capsys.readouterr().err


def test_a_missing_typesetter_is_named(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(problems, "find_spec", lambda name: None if name == "typst" else name)
    assert run(tmp_path) == 2
    assert "pip install typst" in capsys.readouterr().err
