"""Lay out a list of blocks. Each format's template has a macro for each kind of block."""

import html
from base64 import b64encode
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from lcdlab.reporting.escaping import as_latex, as_markdown, latex_stand_ins
from lcdlab.text import counted

TITLE = "Which learner could be the best?"
ESCAPES = {"html": html.escape, "latex": as_latex, "markdown": as_markdown, "text": str}

# The kind, then the arguments of that kind's macro: ("verdict", "svm is the best.").
Block = tuple[Any, ...]


def render(blocks: list[Block], form: str, frame: str = "document", title: str = TITLE) -> str:
    """The blocks in one of the formats, inside that template's macro called `frame`."""
    macros = _macros(form)
    return macros[frame](title, [macros[kind](*parts) for kind, *parts in blocks])


@cache
def _macros(form: str) -> dict[str, Any]:
    loader = PackageLoader("lcdlab.reporting")
    jinja = Environment(loader=loader, trim_blocks=True, undefined=StrictUndefined)
    jinja.filters.update(inert=ESCAPES[form], aligned=_aligned, rest=_rest)
    jinja.filters.update(stand_ins=latex_stand_ins, base64=lambda png: b64encode(png).decode())
    return vars(jinja.get_template(f"{form}.jinja").module)


def _aligned(rows: list[list[str]], *, left: bool = False) -> str:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    pad = str.ljust if left else str.rjust
    lines = ([name.ljust(first), *map(pad, cells, widths)] for name, *cells in rows)
    return "\n".join("  ".join(line).rstrip() for line in lines)


def _rest(kept: list[bool]) -> str:
    how_many = f"{sum(kept):,}" if any(kept) else "none"
    return f"{counted(len(kept), 'more row')}, of which {how_many} could be the best"
