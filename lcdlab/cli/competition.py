"""Run a class competition: make the data, score each round, and reveal the true errors."""

import argparse
import secrets
from pathlib import Path

from lcdlab.checks import check_count
from lcdlab.writing import user_path

ACTIONS = {
    "new": "make a competition in a new folder",
    "score": "score the submissions, and write the public leaderboard",
    "rehearse": "play a whole competition with simulated teams, in a new folder",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    each = {name: actions.add_parser(name, help=does) for name, does in ACTIONS.items()}
    for action in each.values():
        action.add_argument("directory", metavar="DIR", type=user_path)
    each["score"].add_argument(
        "--reveal", action="store_true", help="also write the private and true errors"
    )
    rehearse = each["rehearse"]
    rehearse.add_argument("--teams", metavar="N", type=int, default=15, help="default: 15")
    rehearse.add_argument("--rounds", metavar="R", type=int, default=3, help="default: 3")
    rehearse.add_argument("--seed", metavar="S", type=int, help="default: a new one")


def run(arguments: argparse.Namespace) -> None:
    # Imported here, so that the other commands do not wait for matplotlib.
    from lcdlab.course.competition import folder, rehearsal, wording

    directory: Path = arguments.directory
    if arguments.action == "new":
        folder.new(directory)
        print(f"Give the class this folder, and nothing else: {directory / folder.HANDOUT}")
        print(f"Keep this file from them, and back it up: {directory / folder.SECRET}")
        print(f"Put the first entries in {directory / folder.SUBMISSIONS / 'round-1'}")
        print(f'Then run: lcdlab competition score "{directory}"')
        return
    if arguments.action == "score":
        scored = folder.score(directory, reveal=arguments.reveal)
    else:
        seed = secrets.randbelow(10**6) if arguments.seed is None else arguments.seed
        scored = rehearsal.rehearse(
            directory,
            teams=check_count("--teams", arguments.teams, most=100),
            rounds=check_count("--rounds", arguments.rounds, most=10),
            rng=check_count("--seed", seed, least=0),
        )
        print(f"This is a rehearsal with simulated teams. The seed is {seed}.")
    # The class may be watching the terminal, so it shows nothing private.
    for line in scored.skipped:
        print(f"Skipped {line}")
    print(f"Scored {wording.entries(len(scored.table))}. {wording.who_leads(scored.table)}")
    print(f"The leaderboard is {directory / folder.LEADERBOARD}")
    if arguments.action == "rehearse" or arguments.reveal:
        print(f"The reveal is {directory / folder.REVEAL}")
        print(f"Its table is also in {directory / folder.REVEAL_CSV}")
    elif (directory / folder.REVEAL).exists():
        print("The reveal is from an earlier run. To bring it up to date, add --reveal.")
