"""Copying the course out of the package, without ever replacing a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from lcdlab.course.lessons import COURSE, LESSONS_AND_LABS
from lcdlab.course.sources import as_bytes, solved_form
from lcdlab.writing import write_files

REFERENCES = ("choosing-a-test", "formulas", "further_reading", "glossary")

Files = Mapping[str, bytes]


@dataclass
class Copied:
    written: list[str] = field(default_factory=list)
    already_there: list[str] = field(default_factory=list)
    left_alone: list[str] = field(default_factory=list)


def student_files() -> dict[str, bytes]:
    # A wheel carries the notebooks inside the package; a checkout has them at its root.
    folder = COURSE / "notebooks"
    if not folder.is_dir():
        folder = COURSE.parents[1] / "notebooks"
    names = [f"{name}.ipynb" for name in (*LESSONS_AND_LABS, *REFERENCES)]
    return {name: (folder / name).read_bytes() for name in names}


def solved_files() -> dict[str, bytes]:
    return student_files() | {
        f"{name}.ipynb": as_bytes(solved_form(name)) for name in LESSONS_AND_LABS
    }


def copy_out(files: Files, directory: Path) -> Copied:
    """Write the files that are not there yet: all of them or, if one fails, none."""
    if directory.exists() and not directory.is_dir():
        raise ValueError(f"{directory} is a file. Name a folder, which need not exist yet.")
    copied = Copied()
    for name, content in files.items():
        path = directory / name
        if path.exists() or path.is_symlink():
            same = path.is_file() and path.read_bytes() == content
            (copied.already_there if same else copied.left_alone).append(name)
            continue
        path.parent.mkdir(parents=True, exist_ok=True)
        copied.written.append(name)
    write_files({directory / name: files[name] for name in copied.written})
    return copied
