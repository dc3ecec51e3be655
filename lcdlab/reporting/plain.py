"""The report as text for a terminal, and as Markdown."""

import textwrap
from collections.abc import Mapping

from lcdlab.reporting.contents import DETAILS, PARAGRAPH, TITLE, WARNINGS, Contents
from lcdlab.reporting.escaping import as_markdown
from lcdlab.reporting.pictures import Picture

WIDTH = 88
MOST_ROWS = 40


def text(contents: Contents) -> str:
    rows = [contents.headings, *contents.rows[:MOST_ROWS]]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    ]
    if len(contents.rows) > MOST_ROWS:
        table.append(f"... and {contents.rest(MOST_ROWS)}. A saved report lists them all.")
    blocks = [*map(_wrapped, [contents.setting, *contents.verdicts]), "\n".join(table)]
    blocks.append(_wrapped(contents.caption))
    if contents.warnings:
        blocks.append("\n".join([WARNINGS, *(_wrapped(w, "- ") for w in contents.warnings)]))
    return "\n\n".join([*blocks, f"{PARAGRAPH}\n{_wrapped(contents.paragraph)}"])


def markdown(contents: Contents, pictures: Mapping[str, Picture]) -> str:
    rule = [":--", *["--:"] * (len(contents.headings) - 1)]
    rows = [contents.headings, rule, *(map(as_markdown, row) for row in contents.rows)]
    blocks = [
        f"# {TITLE}",
        as_markdown(contents.setting),
        *(f"**{as_markdown(verdict)}**" for verdict in contents.verdicts),
        *(f"![Ranking plot]({file})\n\n{picture.caption}" for file, picture in pictures.items()),
        "\n".join(f"| {' | '.join(row)} |" for row in rows),
        contents.caption,
        *_bullets(WARNINGS, contents.warnings),
        f"## {PARAGRAPH}",
        as_markdown(contents.paragraph),
        *_bullets(DETAILS, contents.details),
    ]
    return "\n\n".join(blocks) + "\n"


def _bullets(heading: str, items: list[str]) -> list[str]:
    return [f"## {heading}", "\n".join(f"- {as_markdown(item)}" for item in items)] if items else []


def _wrapped(words: str, bullet: str = "") -> str:
    return textwrap.fill(
        words,
        WIDTH,
        initial_indent=bullet,
        subsequent_indent=" " * len(bullet),
        break_long_words=False,
        break_on_hyphens=False,
    )
