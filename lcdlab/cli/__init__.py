"""The `lcdlab` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress

from lcdlab.cli import (
    compare,
    competition,
    coursework,
    demo,
    experiment,
    init,
    links,
    problems,
    stale,
)

COMMANDS = {
    "experiment": experiment,
    "compare": compare,
    "init": init,
    "demo": demo,
    "links": links,
    "problems": problems,
    "competition": competition,
    "coursework": coursework,
}


def main(argv: Sequence[str] | None = None) -> int:
    """Every failure exits with 2, since 0, 1 and 3 are the gate's verdicts."""
    argv = sys.argv[1:] if argv is None else list(argv)
    try:
        arguments = _parser().parse_args(argv)
        return COMMANDS[arguments.command].run(arguments) or 0
    except SystemExit as stop:
        if stop.code:
            _failed(argv, "The arguments could not be read.")
        raise
    except KeyboardInterrupt:
        _failed(argv, "The run was interrupted.")
        return 130
    except Exception as error:
        is_expected = isinstance(error, ValueError | OSError)
        message = str(error) if is_expected else f"Something went wrong.\n{traceback.format_exc()}"
        with suppress(OSError):
            print(f"lcdlab {argv[0]}: {message}", file=sys.stderr)
        _failed(argv, message)
        return 2


def _failed(argv: list[str], why: str) -> None:
    if argv[:1] == ["compare"]:
        stale.after_failure(argv[1:], why)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lcdlab", description="Tell whether one learning algorithm is better than another."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    for name, module in COMMANDS.items():
        module.add_arguments(
            commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        )
    return parser
