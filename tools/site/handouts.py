"""The lectures' handouts, as students get them: without the speaker's notes."""

from pathlib import Path

from lcdlab.course.lecture.handout import handout
from lcdlab.course.lecture.library import load
from tools.site.caching import ROOT, cached, files_in

FILE = "handout.pdf"


def handout_file(lecture: str, place: Path) -> Path:
    def typeset(folder: Path) -> None:
        (folder / FILE).write_bytes(handout(load(lecture)))

    sources = [file for file in files_in(ROOT / "lcdlab") if file.name != "lesson.md"]
    return cached(place, sources, lecture, typeset) / FILE
