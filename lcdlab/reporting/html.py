"""The report in a notebook, and as a page. Styles are inline, as notebooks may drop others."""

from base64 import b64encode
from html import escape

from lcdlab.reporting.contents import DETAILS, PARAGRAPH, TITLE, WARNINGS, Contents
from lcdlab.reporting.pictures import Picture

MOST_OPEN_ROWS = 25
ROWS_BEFORE_FOLD = 15
PAGE_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1a1a1a; background: white;
       max-width: 52em; margin: 2em auto; padding: 0 1em; }
h4 { font-size: 1.15em; margin-bottom: 0.3em; }
table { border-collapse: collapse; margin: 1em 0; font-variant-numeric: tabular-nums; }
th, td { padding: 0.2em 0.7em; border-bottom: 1px solid #e4e4e4; }
th { border-bottom-color: #1a1a1a; }
summary { cursor: pointer; }
"""


def fragment(contents: Contents, pictures: list[Picture]) -> str:
    n_rows = len(contents.rows)
    n_open = n_rows if n_rows <= MOST_OPEN_ROWS else ROWS_BEFORE_FOLD
    parts = [
        f"<p>{escape(contents.setting)}</p>",
        *(f"<p><b>{escape(verdict)}</b></p>" for verdict in contents.verdicts),
        _table(contents, slice(n_open)),
    ]
    if n_open < n_rows:
        parts.append(_folded(contents.rest(n_open), _table(contents, slice(n_open, None))))
    parts += [f"<p><small>{escape(contents.caption)}</small></p>", *map(_image, pictures)]
    if contents.warnings:
        parts += [f"<h4>{WARNINGS}</h4>", _bullets(contents.warnings)]
    parts += [f"<h4>{PARAGRAPH}</h4>", f"<p>{escape(contents.paragraph)}</p>"]
    if contents.details:
        parts.append(_folded(DETAILS, _bullets(contents.details)))
    # The classes keep MathJax off any dollar signs in names.
    look = "max-width:60em;overflow-wrap:break-word"
    opening = f'<div class="mathjax_ignore tex2jax_ignore" style="{look}">'
    return "\n".join([opening, *parts, "</div>"])


def page(contents: Contents, pictures: list[Picture]) -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en-GB">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{TITLE}</title>\n<style>{PAGE_STYLE}</style>\n</head>\n<body>\n<h1>{TITLE}</h1>\n"
        f"{fragment(contents, pictures)}\n</body>\n</html>\n"
    )


def _table(contents: Contents, which: slice) -> str:
    rows = [
        _row("td", cells, ' style="font-weight:600"' if kept else "")
        for cells, kept in zip(contents.rows[which], contents.kept[which], strict=True)
    ]
    head = f'<table style="margin-left:0"><thead>{_row("th", contents.headings)}</thead><tbody>'
    return "\n".join([head, *rows, "</tbody></table>"])


def _row(tag: str, cells: list[str], style: str = "") -> str:
    looks = ["text-align:left;overflow-wrap:anywhere", *["text-align:right"] * (len(cells) - 1)]
    inner = "".join(
        f'<{tag} style="{look}">{escape(cell)}</{tag}>'
        for cell, look in zip(cells, looks, strict=True)
    )
    return f"<tr{style}>{inner}</tr>"


def _image(picture: Picture) -> str:
    source = f"data:image/png;base64,{b64encode(picture.png).decode()}"
    alt = "Plot of each learner's distance behind the best. The table has the same numbers."
    return (
        f'<p><img alt="{alt}" width="760" style="max-width:100%" src="{source}"><br>'
        f"<small>{escape(picture.caption)}</small></p>"
    )


def _bullets(items: list[str]) -> str:
    return f"<ul>{''.join(f'<li>{escape(item)}</li>' for item in items)}</ul>"


def _folded(summary: str, inside: str) -> str:
    return f"<details><summary>{escape(summary)}</summary>\n{inside}\n</details>"
