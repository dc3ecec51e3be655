"""The tables of a Markdown page, as rows of plain text."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from lcdlab.reading.table.cells import Row
from lcdlab.reading.table.limits import check_size

RULE = re.compile(r"^[> \t]*+\|?(?:[ \t]*+:?-++:?[ \t]*+\|)++(?:[ \t]*+:?-++:?)?[ \t]*$", re.M)
# A superscript must not run into the number before it: 0.93<sup>1</sup> is not 0.931.
_TAGS = {"<sup>": " (", "<sub>": " (", "</sup>": ")", "</sub>": ")"}


def markdown_tables(text: str, first_line: int = 1) -> Iterator[list[Row]]:
    """The first row of each is the paragraph or heading just above it, as its caption."""
    lines, caption = text.split("\n"), ""
    check_size(len(lines), columns=text.count("|") // len(lines))
    rows: list[Row] = []
    tokens = iter(MarkdownIt("commonmark").enable("table").parse(text))
    for token in tokens:
        start = token.map[0] if token.map else 0
        if token.type in ("fence", "code_block"):
            yield from markdown_tables(token.content, first_line + start + (token.type == "fence"))
        elif token.type == "tr_open":
            rows.append((first_line + start, []))
        elif token.type in ("th_open", "td_open"):
            rows[-1][1].append(_plain_text(next(tokens)))
        elif token.type == "inline":
            caption = _plain_text(token)
        elif token.type == "table_close":
            rows = [(n, _as_many_as_written(cells, lines[n - first_line])) for n, cells in rows]
            yield [(rows[0][0], [caption]), *rows]
            rows, caption = [], ""


def _plain_text(cell: Token) -> str:
    parts = []
    for part in cell.children or []:
        if part.type == "html_inline":
            parts.append(" " if part.content.startswith("<br") else _TAGS.get(part.content, ""))
        elif part.type in ("text", "code_inline"):
            parts.append(part.content)
    return " ".join("".join(parts).split())


def _as_many_as_written(cells: list[str], line: str) -> list[str]:
    """Markdown pads a short row and cuts a long one, which would hide a shifted score."""
    written = re.split(r"(?<!\\)\|", line.strip("> \t").removeprefix("|").removesuffix("|"))
    return cells[: len(written)] + [cell.strip() for cell in written[len(cells) :]]
