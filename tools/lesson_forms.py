"""From a lesson's one source to its two forms: the student's notebook and the solved one."""

import re
from pathlib import Path

import jupytext
import nbformat
from nbformat import NotebookNode

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ROOT / "lcdlab" / "course" / "lessons"
SOLVED = ROOT / "lcdlab" / "course" / "solved"
STUDENT = ROOT / "notebooks"
FORMULA_SHEET = ROOT / "docs" / "formulas.md"

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
# The same stubs as nbgrader's, so that both routes give students the same notebook.
STUBS = {
    "code": r"\1# YOUR CODE HERE\n\1raise NotImplementedError()",
    "markdown": "YOUR ANSWER HERE",
}
SOLUTION = re.compile(r"^( *)\S+ BEGIN SOLUTION(.*?)\S+ END SOLUTION[^\n]*", re.M | re.S)
HIDDEN_TESTS = re.compile(r"\n### BEGIN HIDDEN TESTS.*?### END HIDDEN TESTS", re.S)


def read_source(lesson: str) -> NotebookNode:
    return jupytext.read(SOURCES / f"{lesson}.md", fmt="md")


def has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", ())


def solved_form(lesson: str) -> NotebookNode:
    return _notebook([cell for cell in read_source(lesson).cells if not has_tag(cell, "claims")])


def student_form(lesson: str) -> NotebookNode:
    """Without solutions, hidden tests or marks, and not yet executed."""
    notebook = solved_form(lesson)
    for cell in notebook.cells:
        cell.source = HIDDEN_TESTS.sub("", SOLUTION.sub(STUBS[cell.cell_type], cell.source))
        cell.metadata.pop("nbgrader", None)
    return notebook


def formula_sheet() -> NotebookNode:
    """As a notebook, because JupyterLab opens a linked Markdown file as untypeset text."""
    return _notebook([nbformat.v4.new_markdown_cell(FORMULA_SHEET.read_text(encoding="utf-8"))])


def _notebook(cells: list[NotebookNode]) -> NotebookNode:
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # Random ids would change the file at every build.
    return nbformat.v4.new_notebook(cells=cells, metadata=nbformat.from_dict(METADATA))
