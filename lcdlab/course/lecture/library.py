"""The supplied lectures, and a lecturer's own files."""

import re
from pathlib import Path

from lcdlab.course.lecture.markup import LectureError
from lcdlab.course.lecture.slides import Slide, parse
from lcdlab.panels import SPECS
from lcdlab.text import listed
from lcdlab.writing import user_path

FOLDER = Path(__file__).parent / "lectures"
MOST_BYTES = 500_000
LECTURES = {
    "both": "Lectures 1 and 2, one after the other",
    "models": "Lecture 1: How good is this model?",
    "algorithms": "Lecture 2: Which algorithm is better?",
    "benchmarks": "Half a lecture: Reading a benchmark",
    "single": "The whole subject in one lecture",
    "panels": "The demonstrations of lectures 1 and 2 alone",
    "metrics": "Half a lecture: Beyond error rate",
    "resampling": "Half a lecture: The bootstrap and permutation tests",
    "tuning": "Half a lecture: Tuning without fooling yourself",
    "datasets": "Half a lecture: Many data sets",
    "margins": "Half a lecture: Too small to matter",
    "bias": "Half a lecture: When more data does not help",
    "competition": "A few slides: The class competition",
}
DEFAULT = "both"


def source(name: str) -> str:
    """A supplied lecture as one plain Markdown file.

    Parameters
    ----------
    name : str
        One of `LECTURES`.

    Returns
    -------
    str
        Its text, which refers to no other file.

    Examples
    --------
    >>> source("models").splitlines()[0]
    '# How good is this model?'
    """
    if name == "both":
        return f"{source('models')}\n{source('algorithms')}"
    if name == "panels":
        shown = re.findall(r"^Panel: (\w+)", source("both"), flags=re.MULTILINE)
        keys = [key for key in SPECS if key in shown]
        return "\n".join(f"## {SPECS[key].screen.title}\n\nPanel: {key}\n" for key in keys)
    text = (FOLDER / f"{name}.md").read_text(encoding="utf-8")
    borrowing = r"^## (.*)\n\nFrom: (\w+)\n(Minutes: .*)\n"
    return re.sub(borrowing, _borrowed, text, flags=re.MULTILINE)


def _borrowed(stub: re.Match[str]) -> str:
    """A slide that says `From: models` is that lecture's slide of the same title, retimed."""
    title, lecture, minutes = stub.groups()
    slides = re.split(r"\n(?=## )", source(lecture))
    (slide,) = (each for each in slides if each.startswith(f"## {title}\n"))
    return re.sub(r"^Minutes: .*", minutes, slide, flags=re.MULTILINE)


def load(lecture: str) -> list[Slide]:
    """The slides of a supplied lecture, or of a file.

    Parameters
    ----------
    lecture : str
        One of `LECTURES`, or the path of a Markdown file in UTF-8.

    Returns
    -------
    list of Slide
        As from `slides.parse`. A ValueError names the file too.

    Examples
    --------
    >>> sum(slide.minutes for slide in load("single"))
    50.0
    """
    if lecture in LECTURES:
        return parse(source(lecture))
    path = user_path(lecture)
    if not path.is_file():
        raise ValueError(f"There is no file {path}. The supplied lectures are {listed(LECTURES)}.")
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"{path} is too large for a lecture: the limit is {MOST_BYTES:,} bytes.")
    try:
        return parse(path.read_text(encoding="utf-8-sig"), path.parent)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(
            f"{path}, line {line}: this is not UTF-8 text. Save it as UTF-8."
        ) from None
    except LectureError as error:
        raise ValueError(f"{path}, {error}") from None
