"""A run that gives no verdict must not leave an earlier run's verdict to be read as its own."""

import argparse
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from lcdlab.reporting.document import SIGNATURE, write_json
from lcdlab.writing import user_path

OPENING = re.compile(rf'\s*{{\s*"format":\s*"{SIGNATURE["format"]}"'.encode())


def withdraw(output: Path | None, why: str, *, even_if_new: bool = False) -> bool:
    """Put the reason in the place of an earlier report in JSON. No other file is changed."""
    if output is None:
        return False
    if (path := user_path(output)).is_file():
        with path.open("rb") as file:
            if not OPENING.match(file.read(100)):
                return False
    elif not (even_if_new and path.suffix.lower() == ".json"):
        return False
    write_json(path, {"outcome": "error", "exit_code": 2, "error": why})
    return True


def after_failure(argv: Sequence[str], why: str) -> None:
    """It reads the arguments afresh, since they may be what failed."""
    parser = argparse.ArgumentParser(add_help=False, exit_on_error=False)
    parser.add_argument("-o", "--output", type=Path)
    with suppress(argparse.ArgumentError):
        output = parser.parse_known_args(argv)[0].output
        with suppress(OSError, ValueError):
            # A later step of a CI script expects the gate's file, whatever happened.
            if withdraw(output, why, even_if_new="--gate" in argv):
                return
        with suppress(OSError, ValueError):
            if output and user_path(output).exists():
                print(f"{output} is unchanged: it is not this run's result.", file=sys.stderr)
