"""PDFs by way of Typst, for the lectures' handouts and the problem sheets alike."""

import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import typst
import ziamath

LOOK = Path(__file__).with_name("look.typ")
FORMULA_POINTS = 10.5


@dataclass(frozen=True)
class Formula:
    """A drawing of a formula. `depth` is how far it hangs below its baseline, in points."""

    svg: str
    width: float
    depth: float


@cache
def draw_formula(mathml: str) -> Formula:
    """Typst reads neither LaTeX nor MathML, so each formula reaches it as a picture."""
    svg = ziamath.Math(mathml, size=FORMULA_POINTS).svg()
    _, top, width, height = map(float, ElementTree.fromstring(svg).attrib["viewBox"].split())
    return Formula(svg, width, top + height)


def typeset(source: str, files: Mapping[str, bytes]) -> bytes:
    """The PDF of a Typst document, which can import look.typ and read `files` by their names."""
    fonts = Path(matplotlib.get_data_path(), "fonts", "ttf")
    every_file = {"main.typ": source.encode(), LOOK.name: LOOK.read_bytes(), **files}
    with tempfile.TemporaryDirectory() as folder:
        for name, content in every_file.items():
            Path(folder, name).write_bytes(content)
        return typst.compile(str(Path(folder, "main.typ")), font_paths=[str(fonts)])
