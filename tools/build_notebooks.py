"""Generate the students' notebooks: python -m tools.build_notebooks [lesson ...]"""

import argparse
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from lcdlab.course.copying import REFERENCES
from lcdlab.course.gates import awaited_by
from lcdlab.course.lessons import LESSONS_AND_LABS
from lcdlab.course.sources import METADATA, as_bytes
from tools import lesson_forms as forms
from tools.notebook_faults import WIDGET_VIEW, figure_faults, gate_faults, output_faults


def execute(notebook: NotebookNode) -> NotebookNode:
    """Run every cell, and keep what a reader without a kernel can use."""
    client = NotebookClient(
        notebook, timeout=600, record_timing=False, store_widget_state=False, coalesce_streams=True
    )
    # In an empty folder, since a lesson must need no file and leave none among the others.
    with TemporaryDirectory() as folder:
        client.execute(cwd=folder, env=os.environ | {"TQDM_DISABLE": "1"})
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [
                each for each in cell.outputs if WIDGET_VIEW not in each.get("data", {})
            ]
        if awaited_by(cell) and cell.get("outputs"):
            # A folded cell previews its first output, so that one must say nothing.
            cell.outputs.insert(0, nbformat.v4.new_output("display_data"))
    return notebook


def write(notebook: NotebookNode, path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(as_bytes(notebook))


def lessons_named(text: str) -> list[str]:
    if matches := [lesson for lesson in LESSONS_AND_LABS if lesson.startswith(text)]:
        return matches
    raise argparse.ArgumentTypeError(f"no lesson starts with {text!r}; try 03 or labs/03")


def stop_at(faults: Iterable[str], lesson: str) -> None:
    if lines := [f"{lesson}: {fault}" for fault in faults]:
        sys.exit("\n".join(lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lesson", nargs="*", type=lessons_named, help="a name or its number")
    chosen = [lesson for matches in parser.parse_args().lesson for lesson in matches]
    for name in REFERENCES:
        write(forms.reference(name), forms.STUDENT / f"{name}.ipynb")
    for lesson in chosen or LESSONS_AND_LABS:
        student = forms.student_form(lesson)
        stop_at(gate_faults(student), lesson)
        execute(student)
        stop_at([*output_faults(student), *figure_faults(student)], lesson)
        write(student, forms.STUDENT / f"{lesson}.ipynb")
        print(f"Built {lesson}", flush=True)


if __name__ == "__main__":
    main()
