"""An assignment's Markdown, as the source notebook that nbgrader wants. It has no solutions."""

import tomllib
from typing import Any

from lcdlab.course.coursework.tasks.task import FOLDER
from lcdlab.course.sources import notebook_of

HIDDEN_TEST = """
### BEGIN HIDDEN TESTS
from lcdlab.course.coursework.answering import HandedIn

HandedIn({name})
### END HIDDEN TESTS"""
NUMBER_MARKS = 2


def guides(assignment: str) -> dict[str, Any]:
    """For each part that is marked by a person, its title and its [marks, criterion] pairs."""
    return tomllib.loads((FOLDER / "guides.toml").read_text(encoding="utf-8"))[assignment]


def source_notebook(assignment: str) -> Any:
    """A cell is an `answer`, a `check` of one, or `given`. nbgrader empties the answers."""
    import jupytext

    cells, guide = jupytext.read(FOLDER / f"{assignment}.md", fmt="md").cells, guides(assignment)
    for cell in cells:
        if name := cell.metadata.get("answer"):
            marks = sum(each for each, _ in guide[name]["criteria"]) if name in guide else 0
            cell.metadata = _for_nbgrader(name, solution=True, marks=marks)
        elif name := cell.metadata.get("check"):
            cell.source += HIDDEN_TEST.format(name=name)
            cell.metadata = _for_nbgrader(f"test_{name}", solution=False, marks=NUMBER_MARKS)
        elif name := cell.metadata.get("given"):
            cell.metadata = _for_nbgrader(name, solution=False, marks=0)
    return notebook_of(cells)


def _for_nbgrader(name: str, *, solution: bool, marks: int) -> dict[str, Any]:
    kind = {"grade": marks > 0, "solution": solution, "locked": not solution, "task": False}
    points = {"points": marks} if marks else {}
    return {"nbgrader": {"grade_id": name, "schema_version": 3, **kind, **points}}
