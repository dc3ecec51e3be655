"""A competition's folder: making a new one, and scoring what has been put in it."""

import secrets
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from lcdlab.course.competition import pages
from lcdlab.course.competition.entries import read_entries
from lcdlab.course.competition.handout import handout_files
from lcdlab.course.competition.secret import Secret, as_json, draw_secret, load_secret
from lcdlab.course.competition.standings import final_standings, public_standings
from lcdlab.course.copying import copy_out
from lcdlab.writing import write_files

HANDOUT, SUBMISSIONS, LEADERBOARD = "handout", "submissions", "leaderboard.html"
SECRET, REVEAL, REVEAL_CSV = "private/secret.json", "private/reveal.html", "private/reveal.csv"
ROUNDS = 3


class Scored(NamedTuple):
    table: pd.DataFrame
    skipped: list[str]


def new(directory: Path) -> None:
    """Make a competition that nobody can make again, since its seed is not kept.

    Parameters
    ----------
    directory : Path
        A new or empty folder.

    Examples
    --------
    >>> new(Path("class"))
    >>> sorted(path.name for path in Path("class/handout").iterdir())
    ['displays.csv', 'example.csv', 'starter.ipynb', 'training.csv']
    """
    check_is_empty(directory)
    secret, training = draw_secret(np.random.default_rng(secrets.randbits(128)), is_rehearsal=False)
    lay_out(directory, secret, training, {})
    for number in range(1, ROUNDS + 1):
        (directory / SUBMISSIONS / f"round-{number}").mkdir(parents=True, exist_ok=True)


def score(directory: Path, *, reveal: bool = False) -> Scored:
    """Score every round afresh, and write the leaderboard.

    Parameters
    ----------
    directory : Path
        The folder that `new` made.
    reveal : bool, default False
        Also write the reveal, in the private folder.

    Returns
    -------
    Scored
        The public `table` of standings, and a line about each file that was `skipped`.

    Examples
    --------
    >>> import shutil
    >>> new(Path("class"))
    >>> _ = shutil.copy("class/handout/example.csv", "class/submissions/round-1/Team 1.csv")
    >>> score(Path("class")).table[["entry", "round", "public_place"]]
        entry  round  public_place
    0  Team 1      1             1
    """
    if not (directory / SECRET).is_file():
        raise ValueError(
            f"{directory} has no {SECRET}. Name the folder that `lcdlab competition new` made."
        )
    secret = load_secret(directory / SECRET)
    entries, skipped = read_entries(directory / SUBMISSIONS)
    if not entries:
        place = directory / SUBMISSIONS / "round-1"
        lines = [f"There is no entry to score. Put the teams' files in {place}."]
        raise ValueError("\n".join(lines + [f"Skipped {line}" for line in skipped]))
    table = public_standings(entries, secret.public)
    n_public = secret.public.shape[1]
    files = {LEADERBOARD: pages.leaderboard(table, skipped, n_public, secret.is_rehearsal)}
    if reveal:
        final = final_standings(entries, secret)
        files |= {REVEAL: pages.reveal(final, skipped, secret), REVEAL_CSV: pages.as_csv(final)}
    write_files({directory / name: content for name, content in files.items()})
    return Scored(table, skipped)


def check_is_empty(directory: Path) -> None:
    if directory.exists() and not directory.is_dir():
        raise ValueError(f"{directory} is a file. Name a folder, which need not exist yet.")
    if any(path.is_file() and not path.name.startswith(".") for path in directory.rglob("*")):
        raise ValueError(
            f"{directory} already holds files. Nothing was written. Name a new folder."
        )


def lay_out(directory: Path, secret: Secret, training: np.ndarray, more: dict[str, bytes]) -> None:
    handout = {f"{HANDOUT}/{name}": content for name, content in handout_files(training).items()}
    # On a computer that students share, only the lecturer may open this folder.
    (directory / SECRET).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    copy_out({SECRET: as_json(secret)} | handout | more, directory)
