"""The leaderboard and the reveal, as pages that need no other file, and the reveal as CSV."""

import csv
from base64 import b64encode
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from jinja2 import Template

from lcdlab.course.competition import pictures, wording
from lcdlab.course.competition.secret import Secret
from lcdlab.course.competition.standings import luck_by_round
from lcdlab.reporting.formats import Block, render
from lcdlab.reporting.pictures import on_axes

TEMPLATE = Path(__file__).with_name("page.jinja")
PICTURE_INCHES = (6.2, 4.9)  # Small, so that its type is large when it fills half a screen.
# For each column of the standings: its heading on a page, and how a cell is written.
COLUMNS: dict[str, tuple[str, Callable]] = {
    "entry": ("Entry", str),
    "round": ("Round", str),
    "public_error": ("Public error", "{:.0%}".format),
    "public_place": ("Public place", str),
    "private_error": ("Private error", "{:.2%}".format),
    "private_place": ("Private place", str),
    "true_error": ("True error", "{:.2%}".format),
    "true_place": ("True place", str),
    "luck": ("Luck (points)", wording.points),
    "could_be_best": ("Could be best", lambda kept: "yes" if kept else "no"),
}


class Section(NamedTuple):
    heading: str
    body: str  # HTML from lcdlab.reporting, which escapes every name.
    picture: str = ""
    alt: str = ""


def leaderboard(table: pd.DataFrame, skipped: list[str], n_public: int, rehearsal: bool) -> bytes:
    about = f"The public error is the share of wrong answers on {n_public} secret examples."
    body = _html([wording.who_leads(table), about], _grid(table, table["public_place"] == 1))
    heading = f"After round {table['round'].max()}: {wording.entries(len(table))}"
    heading += f", and {len(skipped):,} skipped" if skipped else ""
    errors = table["public_error"]
    alt = f"Each entry's public error by round, from {errors.min():.0%} to {errors.max():.0%}."
    first = Section(heading, body, _png(pictures.rounds, table), alt)
    return _page("leaderboard", rehearsal, [first], skipped)


def reveal(table: pd.DataFrame, skipped: list[str], secret: Secret) -> bytes:
    top = table.head(pictures.TOP)
    history = ", ".join(
        f"{wording.points(luck)} points after round {number}"
        for number, luck in luck_by_round(table)["luck"].items()
    )
    about = (
        f"The public error is from {secret.public.shape[1]} examples, and the private error from "
        f"{secret.private.shape[1]:,} others. Entries in bold could be the best. An entry is "
        "ruled out if another clearly beats it, example by example, on the private examples."
    )
    sections = [
        Section(
            "How good is the leader really?",
            _html(wording.the_leaders_luck(table)),
            _png(pictures.three_errors, table),
            "Three errors for each entry at the top of the leaderboard. They average "
            f"{top['public_error'].mean():.1%} public, {top['private_error'].mean():.1%} private "
            f"and {top['true_error'].mean():.1%} true.",
        ),
        Section(
            "Did more entries bring more luck?",
            _html(wording.how_luck_grew(table)),
            _png(pictures.luck, table),
            f"The leader's luck against the number of entries. It was {history}.",
        ),
        Section(
            "Who could really be the best?",
            _html(wording.who_could_be_best(table, secret.lowest_possible_error)),
            _png(pictures.could_be_best, table),
            "Each entry's private and true error, in order of private error. The best set has "
            f"{wording.entries(table['could_be_best'].sum())}.",
        ),
        Section("Every entry", _html([about], _grid(table, table["could_be_best"]))),
    ]
    return _page("reveal", secret.is_rehearsal, sections, skipped)


def as_csv(table: pd.DataFrame) -> bytes:
    # A spreadsheet would run a name such as =1+1. An apostrophe before it makes it text.
    names = table["entry"].str.replace(r"^(?=[=+\-@])", "'", regex=True)
    text = table.assign(entry=names).round(6).to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC)
    return text.encode("utf-8-sig")  # Without the mark, Excel garbles accents.


def _page(kind: str, rehearsal: bool, sections: list[Section], skipped: list[str]) -> bytes:
    title = (
        f"{'A rehearsal with simulated teams' if rehearsal else 'Class competition'}: the {kind}"
    )
    if skipped:
        sections = [*sections, Section("Skipped files", _html([], ("list", skipped)))]
    template = Template(TEMPLATE.read_text(encoding="utf-8"), autoescape=True, trim_blocks=True)
    return template.render(kind=kind, title=title, sections=sections).encode()


def _html(paragraphs: list[str], *more: Block) -> str:
    return render([*(("paragraph", words) for words in paragraphs), *more], "html", "fragment")


def _grid(table: pd.DataFrame, bold: pd.Series) -> Block:
    cells = pd.DataFrame({COLUMNS[name][0]: table[name].map(COLUMNS[name][1]) for name in table})
    return "grid", list(cells.columns), cells.to_numpy().tolist(), bold.tolist()


def _png(draw: Callable, table: pd.DataFrame) -> str:
    return b64encode(on_axes(partial(draw, table), PICTURE_INCHES, "png")).decode()
