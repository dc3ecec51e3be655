"""What tables in Markdown and LaTeX share: several to a page, and several rows of headings."""

import re
from collections import Counter

from lcdlab.reading.request import Request, choose
from lcdlab.reading.table.cells import Row, without_arrow
from lcdlab.reading.table.framing import excerpt
from lcdlab.reading.table.numbers import written_number


def one_of(tables: list[list[Row]], request: Request) -> list[Row]:
    """A page's tables are numbered from 1. One with no numbers need not be chosen between."""
    numbered = {str(i): _with_one_header(rows[1:]) for i, rows in enumerate(tables, 1)}
    scored = [i for i, rows in numbered.items() if any(map(_has_a_number, rows))] or ["1"]
    if request["sheet"] is not None:
        scored = [choose("sheet", request["sheet"], list(numbered))]
    if len(scored) > 1:
        heads = {i: numbered[i][0] for i in scored[:12]}
        calls = (
            f"For line {n}, {excerpt(x)}: {request.call(sheet=i)}" for i, (n, x) in heads.items()
        )
        raise ValueError(f"The file has {len(scored)} tables of numbers. {' '.join(calls)}")
    rows, (_, [caption]) = numbered[scored[0]], tables[int(scored[0]) - 1][0]
    # If the table has arrows of its own, the caption only explains them.
    has_arrows = any(without_arrow(cell)[1] is not None for _, cells in rows for cell in cells)
    if (up := without_arrow(caption)[1]) is not None and not has_arrows:
        request.title_arrows["its caption"] = up
    return rows


def _has_a_number(row: Row) -> bool:
    return any(written_number(cell) or re.match(r"\W*\d+\.\d+ ", cell) for cell in row[1][1:])


def _with_one_header(rows: list[Row]) -> list[Row]:
    """A heading that spans several columns leaves only its arrow, if their own ones differ."""
    rows = [row for row in rows if any(row[1])]
    width = max((len(cells) for _, cells in rows), default=0)
    top = rows[: next((i for i, row in enumerate(rows) if _has_a_number(row)), 0)]
    top = [(n, x) for n, x in top if len(x) == width and None in map(written_number, x[1:])]
    if len(top) < 2:
        return rows
    columns = zip(*(cells for _, cells in top), strict=True)
    stacks = [list(dict.fromkeys(filter(None, column))) for column in columns]
    uses, header = Counter(name for stack in stacks for name in stack), []
    for stack in stacks:
        arrow = {True: " ↑", False: " ↓", None: ""}[without_arrow(" ".join(stack))[1]]
        header.append(" ".join(x for x in stack if uses[x] < 2 or uses[stack[-1]] > 1) + arrow)
    return [(top[0][0], header), *(row for row in rows if row not in top)]
