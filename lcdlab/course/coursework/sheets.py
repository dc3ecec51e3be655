"""What the marker reads: a page for each student, an index, and a spreadsheet of marks."""

import io

import openpyxl
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from lcdlab.course.coursework.added_cells import work_by_part
from lcdlab.course.coursework.folders import Course, save
from lcdlab.course.coursework.notebooks import guides
from lcdlab.course.coursework.scoring import Marked
from lcdlab.course.coursework.tasks.task import FOLDER
from lcdlab.reporting.escaping import printable

# A student's page may have lists and tables, but nothing that runs or is fetched.
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
MARKDOWN.disable(["image", "link", "autolink"])
PAGES = Environment(
    loader=FileSystemLoader(FOLDER.parent / "pages"), autoescape=True, undefined=StrictUndefined
)
PAGES.filters["markdown"] = lambda text: Markup(MARKDOWN.render(text))


def write_sheet(course: Course, marked: Marked, jupyter: str) -> None:
    assignment = marked.assignment
    page = PAGES.get_template(f"{assignment}.html").render(
        marked=marked,
        formgrader=f"{jupyter.rstrip('/')}/formgrader/submissions/{marked.formgrader_id}/",
        brief=(course.handout(assignment, marked.student) / "brief.md").read_text("utf-8"),
        guides=guides(assignment),
        work=work_by_part(marked.cells, course.released_cells(assignment)),
        **marked.record["facts"],
    )
    content = page.encode(errors="replace")
    save({f"{assignment}/{marked.student}.html": content}, course.private / "sheets")


def write_summary(course: Course, everyone: list[Marked]) -> None:
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append(["student", "assignment", "marks", "out of", "parts to mark", "notes"])
    for each in everyone:
        notes = printable(" ".join(each.notes))
        sheet.append([each.student, each.assignment, each.total, each.most, each.waiting, notes])
    for column in "ABCDE":
        sheet.column_dimensions[column].width = 16
    book.save(content := io.BytesIO())
    index = PAGES.get_template("index.html").render(everyone=everyone).encode(errors="replace")
    save({"marks.xlsx": content.getvalue(), "sheets/index.html": index}, course.private)
