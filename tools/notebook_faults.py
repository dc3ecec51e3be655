"""What must never be true of a committed student notebook. Each function yields its findings."""

import re
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode

from tools.lesson_forms import SOLUTION

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
LINK = re.compile(r"(?<!\\)\]\(([^)\s]+)\)")
UNSTABLE_REPR = re.compile(r"np\.\w+\d\d\(|np\.(True|False)_|<Axes|at 0x[0-9a-f]+|sk-container")
# Shorter lines of a solution, such as `return low, high`, give nothing away.
SHORTEST_TELLING_LINE = 25


def drift(notebook: NotebookNode, expected: NotebookNode) -> Iterator[str]:
    if len(notebook.cells) != len(expected.cells):
        yield f"it has {len(notebook.cells)} cells, but its source has {len(expected.cells)}"
        return
    for cell, wanted in zip(notebook.cells, expected.cells, strict=True):
        if any(cell[part] != wanted[part] for part in ("cell_type", "source", "metadata")):
            yield f"{cell.id} differs from its source"


def output_faults(notebook: NotebookNode) -> Iterator[str]:
    if "widgets" in notebook.metadata:
        yield "it holds saved widget state"
    code_cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for count, cell in enumerate(code_cells, start=1):
        if cell.execution_count != count:
            yield f"{cell.id} is unexecuted, or was run out of order"
        for output in cell.outputs:
            data = output.get("data", {})
            if output.output_type == "error":
                yield f"{cell.id} raised {output.ename}"
            if output.get("name") == "stderr":
                yield f"{cell.id} wrote to stderr: {output.text}"
            if WIDGET_VIEW in data:
                yield f"{cell.id} has a dead widget view"
            if found := UNSTABLE_REPR.search(output.get("text", "") + data.get("text/plain", "")):
                yield f"{cell.id} shows {found[0]!r}, which varies between versions or runs"


def leaks(student: NotebookNode, solved: NotebookNode) -> Iterator[str]:
    """Markers, hidden tests, or a whole solution's telling lines, in a source or an output."""
    visible = "\n".join(_all_text(cell) for cell in student.cells)
    for marker in ("BEGIN SOLUTION", "HIDDEN TESTS", "course.grade("):
        if marker in visible:
            yield f"it shows {marker!r}"
    for cell in solved.cells:
        for _, answer in SOLUTION.findall(cell.source):
            lines = [line.strip() for line in answer.splitlines()]
            telling = [line for line in lines if len(line) >= SHORTEST_TELLING_LINE]
            if telling and all(line in visible for line in telling):
                yield f"it shows the answer to {cell.metadata.nbgrader.grade_id}"


def broken_links(notebook: NotebookNode, folder: Path) -> Iterator[str]:
    """The course gets copied anywhere and used offline, so links may name only sibling files."""
    siblings = {path.name for path in folder.iterdir()}
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            for target in LINK.findall(cell.source):
                if target not in siblings:
                    yield f"{cell.id} links to {target}, which is not beside it"


def _all_text(cell: NotebookNode) -> str:
    parts = [cell.source]
    for output in cell.get("outputs", ()):
        data = output.get("data", {})
        parts += [output.get("text", ""), *(data[kind] for kind in data if "text/" in kind)]
    return "\n".join(parts)
