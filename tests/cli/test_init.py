import errno
import json
import re
from pathlib import Path

import nbformat
import pytest

from lcdlab.cli import main
from lcdlab.course import LABS, LESSONS
from lcdlab.course.sources import solved_form


def test_students_get_no_answers_unless_they_ask(tmp_path):
    assert main(["init", str(tmp_path / "new" / "folder")]) == 0
    notebooks = list((tmp_path / "new" / "folder").rglob("*.*"))
    assert {path.stem for path in notebooks} == {
        *LESSONS,
        *(lab.removeprefix("labs/") for lab in LABS),
        "choosing-a-test",
        "formulas",
        "further_reading",
        "glossary",
    }
    assert not any(b"BEGIN SOLUTION" in path.read_bytes() for path in notebooks)
    main(["init", str(tmp_path), "--solutions"])
    assert b"BEGIN SOLUTION" in (tmp_path / "solutions" / f"{LESSONS[1]}.ipynb").read_bytes()
    for lesson in (*LESSONS, *LABS):
        assert nbformat.read(tmp_path / "solutions" / f"{lesson}.ipynb", 4) == solved_form(lesson)


def test_changed_files_are_left_alone_and_named(tmp_path, capsys):
    main(["init", str(tmp_path)])
    changed, deleted = (tmp_path / f"{lesson}.ipynb" for lesson in LESSONS[:2])
    changed.write_text("my work")
    deleted.unlink()
    capsys.readouterr()
    assert main(["init", str(tmp_path)]) == 0
    printed = capsys.readouterr().out
    assert changed.read_text() == "my work" and deleted.exists()
    assert (
        "Wrote 1 file" in printed
        and f"{len(list(tmp_path.rglob('*.ipynb'))) - 2} already there" in printed
    )
    assert re.search(f"Left alone.*\n  {changed.name}\nNext", printed)


@pytest.mark.parametrize("option", ["--solutions", "--nbgrader"])
def test_links_between_notebooks_still_lead_somewhere(option, tmp_path):
    main(["init", str(tmp_path), option])
    links = [
        path.parent / link
        for path in tmp_path.rglob("*.ipynb")
        for link in re.findall(r"\]\(([^)#]+\.ipynb)", path.read_text(encoding="utf-8"))
    ]
    assert len(links) > len(LESSONS)
    assert [link for link in links if not link.exists()] == []


def test_any_course_key_arrives_as_typed(tmp_path):
    key = 'Ünï\'s "2027" \\ key'
    main(["init", str(tmp_path), "--nbgrader", "--course-key", key])
    (path,) = tmp_path.rglob("case_study_assignment.ipynb")
    namespace = {}
    exec("".join(json.loads(path.read_bytes())["cells"][1]["source"]), namespace)
    assert namespace["COURSE_KEY"] == key


def test_bad_requests_write_nothing(tmp_path, capsys):
    (tmp_path / "file").write_text("mine")
    for arguments, message in [
        (["file"], "is a file"),
        (["new", "--course-key", "k"], "needs --nbgrader"),
        (["new", "--nbgrader", "--course-key", " "], "is empty"),
    ]:
        assert main(["init", str(tmp_path / arguments[0]), *arguments[1:]]) == 2
        assert message in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


@pytest.mark.parametrize("stop", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_copy_that_is_cut_short_leaves_no_file_for_a_rerun_to_protect(
    stop, tmp_path, monkeypatch, capsys
):
    write_bytes, written = Path.write_bytes, []

    def stop_within_the_third(path, content):
        written.append(path)
        write_bytes(path, content[:100] if len(written) == 3 else content)
        if len(written) == 3:
            raise stop

    monkeypatch.setattr(Path, "write_bytes", stop_within_the_third)
    assert main(["init", str(tmp_path)]) != 0
    assert len(written) == 3 and not any(p.is_file() for p in tmp_path.rglob("*"))
    assert main(["init", str(tmp_path)]) == 0
    assert "Left alone" not in capsys.readouterr().out


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert main(["init", "~/course"]) == 0
    assert (tmp_path / "course" / f"{LESSONS[0]}.ipynb").exists()
    assert main(["init", "~course-of-nobody"]) == 2
    assert "~/" in capsys.readouterr().err
