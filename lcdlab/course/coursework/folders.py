"""Where things are in a lecturer's nbgrader course, and running nbgrader there."""

import hashlib
import json
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import nbformat

from lcdlab.course.coursework.keys import identity
from lcdlab.writing import write_files


class Course:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.private = self.root / "private"
        self.key = self.private / "key.txt"

    def handout(self, assignment: str, student: str) -> Path:
        """By assignment first, so that one folder can be shared with the whole class."""
        return self.root / "handouts" / assignment / student

    def record(self, assignment: str, student: str) -> Path:
        return self.private / "answers" / assignment / f"{student}.json"

    def notebook(self, step: str, assignment: str, student: str = ".") -> Path:
        """`step` is one of nbgrader's folders, such as "release" or "autograded"."""
        return self.root / step / student / assignment / f"{assignment}.ipynb"

    def released_cells(self, assignment: str) -> list[Any]:
        return nbformat.read(self.notebook("release", assignment), 4).cells

    def students(self, assignment: str = "*") -> list[str]:
        """Everyone who has been dealt the assignment."""
        dealt = {path.stem for path in self.private.glob(f"answers/{assignment}/*.json")}
        folders = {path.parent.name for path in self.root.glob(f"handouts/{assignment}/*/brief.md")}
        return sorted(dealt if self.private.exists() else folders)

    def submitters(self) -> dict[str, list[Path]]:
        """The folders in submitted/, by identity."""
        found: dict[str, list[Path]] = {}
        for folder in sorted(self.root.glob("submitted/*/")):
            found.setdefault(identity(folder.name), []).append(folder)
        return found

    def nbgrader(self, *arguments: str, seconds: float | None = None) -> None:
        command = [sys.executable, "-m", "nbgrader", *arguments]
        with (log := self.root / "nbgrader.log").open("ab") as output:
            done = subprocess.run(
                command,
                cwd=self.root,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                timeout=seconds,
            )
        if done.returncode:
            raise ChildProcessError(f"nbgrader {arguments[0]} failed. The cause is in {log}.")


def files_in(folder: Path) -> dict[str, bytes]:
    """Without hidden files, such as Jupyter's checkpoints, or links, which could lead anywhere."""
    found = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        is_hidden = any(part.startswith((".", "__MACOSX")) for part in name.parts)
        if path.is_file() and path.resolve() == folder.resolve() / name and not is_hidden:
            found[name.as_posix()] = path.read_bytes()
    return found


def save(files: Mapping[str, bytes], folder: Path) -> None:
    for name in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
    write_files({folder / name: content for name, content in files.items()})


def checksums(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except ValueError:
        raise ValueError(f"{path} is damaged. Delete it, and run the last step again.") from None


def label_of(notebook: bytes) -> tuple[str, str] | None:
    """The assignment and student that a notebook was dealt for, if it still says."""
    try:
        label = json.loads(notebook)["metadata"]["lcdlab"]
        return str(label["assignment"]), str(label["student"])
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
