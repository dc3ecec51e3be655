"""Give a lecture in the browser: slides, questions and live panels, from a clicker."""

import argparse
import os
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from lcdlab.checks import check_count
from lcdlab.writing import user_path, write_files

if TYPE_CHECKING:
    from lcdlab.course.lecture.slides import Slide

NOTEBOOK = Path(__file__).parents[1] / "course" / "lecture" / "lecture.ipynb"
LOOPBACK = "127.0.0.1"
# Voila's page asks a CDN for icons, and would wait for them on a lecture hall's dead network.
ONLY_OWN_STYLES = "style-src 'self' 'unsafe-inline' data: blob:; frame-ancestors 'self'"
FOR_SLIDES = ("anywidget", "latex2mathml", "mdit_py_plugins", "ziamath")
# A page ends its kernel as it closes. This is for a browser that crashed or never loaded it.
ABANDONED_SECONDS = 120


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "lecture",
        nargs="?",
        default="both",
        help="your own Markdown file, or a supplied lecture: models (lecture 1), algorithms "
        "(lecture 2), both (the default), single (all in one lecture), a half lecture (metrics, "
        "resampling, benchmarks, tuning, datasets, margins or bias), competition or panels "
        "(no slides)",
    )
    parser.add_argument("--port", type=int, default=8866, help="default: 8866, or the next free")
    parser.add_argument(
        "--ip",
        default=LOOPBACK,
        help="default: this computer only. Any other address needs the token that is printed",
    )
    parser.add_argument("--dark", action="store_true", help="use the dark theme")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    instead = parser.add_argument_group("instead of serving it").add_mutually_exclusive_group()
    instead.add_argument("--copy", type=user_path, metavar="FILE.md", help="copy it out, to edit")
    instead.add_argument(
        "--handout", type=user_path, metavar="FILE.pdf", help="save it for the class"
    )
    instead.add_argument(
        "--speaker-copy",
        type=user_path,
        metavar="FILE.pdf",
        help="save the handout with your notes",
    )
    instead.add_argument(
        "--run-sheet", action="store_true", help="print its timings, notes and moves"
    )


def run(arguments: argparse.Namespace) -> None:
    check_count("--port", arguments.port, most=65535)
    _require("Lecture mode", *FOR_SLIDES)
    from lcdlab.course.lecture.library import load
    from lcdlab.course.lecture.run_sheet import run_sheet

    if arguments.copy:
        _copy(arguments.lecture, arguments.copy)
        return
    slides = load(arguments.lecture)  # A mistake is reported here, and not in front of the class.
    for flaw in (flaw for slide in slides for flaw in slide.flaws):
        print(f"{arguments.lecture}, {flaw} It will be shown as you typed it.", file=sys.stderr)
    if path := arguments.handout or arguments.speaker_copy:
        _save_handout(arguments.lecture, slides, path, notes=bool(arguments.speaker_copy))
    elif arguments.run_sheet:
        print(run_sheet(slides))
    else:
        _serve(arguments)


def _require(what: str, *modules: str) -> None:
    if missing := " ".join(name for name in modules if find_spec(name) is None):
        raise ValueError(f'{what} needs more packages: "{sys.executable}" -m pip install {missing}')


def _copy(lecture: str, path: Path) -> None:
    from lcdlab.course.lecture.library import LECTURES, source

    if lecture not in LECTURES:
        raise ValueError(f"--copy takes a supplied lecture ({', '.join(LECTURES)}), not {lecture}.")
    if path.exists():
        raise ValueError(f"{path} exists, and may hold your changes. Choose another name.")
    write_files({path: source(lecture).encode()})
    print(f'Wrote {path}. Edit it, then run: lcdlab demo "{path}"')


def _save_handout(lecture: str, slides: list["Slide"], path: Path, notes: bool) -> None:
    if path.suffix.lower() != ".pdf":
        raise ValueError(f"The handout's name must end in .pdf, and {path} does not.")
    _require("A handout", "typst")
    from lcdlab.course.lecture.handout import handout
    from lcdlab.course.lecture.library import LECTURES
    from lcdlab.course.lecture.markup import LectureError

    if lecture not in LECTURES and path.exists() and path.samefile(user_path(lecture)):
        raise ValueError(f"{path} is the lecture itself. Choose another name for the handout.")
    try:
        write_files({path: handout(slides, notes=notes)})
    except LectureError as error:
        raise ValueError(f"{lecture}, {error}") from None
    print(f"Wrote {path}")


def _serve(arguments: argparse.Namespace) -> None:
    _require("Lecture mode", "voila", "ipykernel")
    from voila.app import Voila

    from lcdlab.course.lecture.library import LECTURES
    from lcdlab.course.lecture.screens import VARIABLE

    lecture = arguments.lecture
    os.environ[VARIABLE] = lecture if lecture in LECTURES else str(user_path(lecture).absolute())
    options = [
        str(NOTEBOOK),
        f"--Voila.ip={arguments.ip}",
        f"--port={arguments.port}",
        f"--theme={'dark' if arguments.dark else 'light'}",
        f"--Voila.open_browser={not arguments.no_browser}",
        f"--Voila.auto_token={arguments.ip != LOOPBACK}",
        f"--MappingKernelManager.cull_idle_timeout={ABANDONED_SECONDS}",
        f"--MappingKernelManager.cull_interval={ABANDONED_SECONDS // 4}",
    ]
    headers = {"Content-Security-Policy": ONLY_OWN_STYLES}
    Voila.launch_instance(options, tornado_settings={"headers": headers})
