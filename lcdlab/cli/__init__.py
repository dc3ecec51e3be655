"""The `lcdlab` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import sys
from collections.abc import Sequence

from lcdlab.cli import compare, competition, coursework, demo, experiment, init, links, problems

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
    parser = argparse.ArgumentParser(
        prog="lcdlab", description="Tell whether one learning algorithm is better than another."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    for name, module in COMMANDS.items():
        module.add_arguments(
            commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        )
    arguments = parser.parse_args(argv)
    try:
        COMMANDS[arguments.command].run(arguments)
    except (ValueError, OSError) as error:
        print(f"lcdlab {arguments.command}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0
