"""Serve the demonstrations for a lecture: a prediction and a panel on each screen, and no code."""

import argparse
import sys
from pathlib import Path

from lcdlab.checks import check_count

NOTEBOOK = Path(__file__).parents[1] / "course" / "lecture" / "lecture.ipynb"
LOOPBACK = "127.0.0.1"
# Voila's page asks a CDN for icons, and would wait for them on a lecture hall's dead network.
ONLY_OWN_STYLES = "style-src 'self' 'unsafe-inline' data: blob:; frame-ancestors 'self'"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8866, help="default: 8866, or the next free")
    parser.add_argument(
        "--ip",
        default=LOOPBACK,
        help="default: this computer only. Any other address needs the token that is printed",
    )
    parser.add_argument("--dark", action="store_true", help="use the dark theme")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(arguments: argparse.Namespace) -> None:
    check_count("--port", arguments.port, most=65535)
    try:
        from voila.app import Voila
    except ModuleNotFoundError:
        raise ValueError(
            f'Lecture mode needs Voila: "{sys.executable}" -m pip install voila ipykernel'
        ) from None
    options = [
        str(NOTEBOOK),
        f"--Voila.ip={arguments.ip}",
        f"--port={arguments.port}",
        f"--theme={'dark' if arguments.dark else 'light'}",
        f"--Voila.open_browser={not arguments.no_browser}",
        f"--Voila.auto_token={arguments.ip != LOOPBACK}",
    ]
    headers = {"Content-Security-Policy": ONLY_OWN_STYLES}
    Voila.launch_instance(options, tornado_settings={"headers": headers})
