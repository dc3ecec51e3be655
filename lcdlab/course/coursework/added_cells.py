"""Cells that a student has added, copied or changed, which nbgrader would lose or choke on."""

from typing import Any

import nbformat


def grade_id(cell: Any) -> str | None:
    return cell.metadata.get("nbgrader", {}).get("grade_id")


def made_markable(content: bytes, released: list[Any]) -> bytes:
    """The same work, in a form that nbgrader runs whole. A damaged file is left for it to name."""
    try:
        notebook = nbformat.reads(content.decode(), 4)
        names = [grade_id(cell) for cell in notebook.cells]
    except (ValueError, AttributeError, TypeError, RecursionError, nbformat.ValidationError):
        return content
    for original in filter(grade_id, released):
        copies = [c for c, n in zip(notebook.cells, names, strict=True) if n == grade_id(original)]
        changed = [cell for cell in copies if cell.source != original.source]
        # nbgrader fails on two cells of one name, so the others become cells of the student's own.
        kept = (changed or copies)[-1] if copies else None
        for cell in copies:
            if cell is not kept:
                del cell.metadata["nbgrader"]
        if changed and original.metadata.nbgrader.locked and not original.metadata.nbgrader.grade:
            # nbgrader restores the set-up cell, which would drop any import that was added to it.
            place = next(i for i, cell in enumerate(notebook.cells) if cell is kept) + 1
            notebook.cells.insert(place, nbformat.v4.new_code_cell(changed[-1].source))
            names.insert(place, None)
    return nbformat.writes(notebook).encode()


def work_by_part(cells: list[Any], released: list[Any]) -> dict[str | None, list[Any]]:
    """Each answer's cell, with the cells that the student added under the same question."""
    questions = {cell.source for cell in released if not grade_id(cell)}
    work: dict[str | None, list[Any]] = {}
    part: list[Any] = []
    for cell in cells:
        if name := grade_id(cell):
            work[name] = part
        elif cell.source in questions:
            part = []
            continue
        part.append(cell)
    return work
