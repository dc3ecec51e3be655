"""The `tabular` environments of a LaTeX file, as rows of plain text."""

import re
import unicodedata
from collections.abc import Iterator

from lcdlab.reading.table.cells import Row
from lcdlab.reading.table.limits import check_size

_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_OPTION = r"(?:\[[^\]]*\])?"
TABULAR = re.compile(rf"\\begin\{{(tabular[x*y]?|longtable)\}}(?:\s*{_OPTION}{_GROUP})+")
_NOT_TEXT = re.compile(
    r"\\(?:(?:top|mid|bottom)rule|hline|hdashline|addlinespace|end(?:first)?head|end(?:last)?foot)"
    rf"{_OPTION}|\\specialrule(?:{_GROUP}){{3}}|\\r(?:ule|aisebox){_OPTION}(?:\{{[-\d.]+\w+\}})+"
    r"|\\(?:cmidrule|cline|cdashline|hhline|Xhline|noalign|(?:cell|row|text|arrayrule)?color"
    r"|colorbox|cite[a-z]*|footnote|tnote|label|caption|[hv]?phantom|[hv]space|(?:rotate|scale)box)"
    rf"\*?{_OPTION}(?:\([a-z]*\))?\s*{_GROUP}"
    r"|\\(?:bf|it|em|rm|sc|tt|sf|(?:bf|md)series|\w+shape|boldmath|tiny|small|\w+size|q?quad)\b"
)
_STACKED = re.compile(
    rf"\\(?:makecell|shortstack|thead){_OPTION}({_GROUP})"
    rf"|\\begin\{{tabular\}}\[[tcb]\]\{{@\{{\}}[lcr]@\{{\}}\}}([^&]*?)\\end\{{tabular\}}"
)
_SPAN = re.compile(
    rf"\\multicolumn\s*\{{?(\d+)\}}?\s*{_GROUP}|\\multirow{_OPTION}\{{(\d+)\}}(?:{_GROUP}|\*){_OPTION}"
)
_CAPTION = re.compile(rf"\\caption{_OPTION}({_GROUP})")
_AFTER_A_NUMBER = re.compile(r"(\.\d+|\d(?=[$}]*[_^]))[\s$}]*[_^]?[\s$]*\{[{$(\s]*([^{}()]+)\)?\}")
_SIGNS = {"pm": "±", "uparrow": "↑", "downarrow": "↓", "dagger": "†", "dag": "†", "ddagger": "‡"}
_SIGNS |= {"bullet": "•", "circ": "◦", "ast": "*", "star": "*", "times": "×", "textpm": "±"}
_SIGNS |= {"textuparrow": "↑", "textdownarrow": "↓", "approx": "≈", "sim": "~", "textemdash": "—"}
_ACCENTS = {"'": "\u0301", "`": "\u0300", '"': "\u0308"}


def latex_tables(text: str) -> Iterator[list[Row]]:
    """The first row of each is its caption."""
    text = _blanked(re.compile(r"(?<!\\)%.*|(?<=\\\\)%.*"), text)
    text = _STACKED.sub(lambda cell: (cell[1] or cell[2]).replace("\\\\", " "), text)
    captions = {text.count("\n", 0, x.start()) + 1: x[1] for x in _CAPTION.finditer(text)}
    text = _blanked(_NOT_TEXT, text)
    for start in TABULAR.finditer(text):
        body = text[start.end() :].partition(rf"\end{{{start[1]}}}")[0]
        if not TABULAR.search(body):  # Otherwise it only sets other tables side by side.
            check_size(body.count("\\\\"), columns=body.count("&") // (body.count("\\\\") + 1))
            line = text.count("\n", 0, start.end()) + 1
            # Its caption is the one in the same table environment.
            first = text.count("\n", 0, text.rfind("\\begin{table", 0, start.start())) + 1
            last = text.count("\n", 0, text.find("\\end{table", start.end())) + 1
            caption = " ".join(x for n, x in captions.items() if first <= n <= last)
            yield [(line, [as_plain_text(caption)]), *_rows(body, line)]


def as_plain_text(cell: str) -> str:
    """A macro that lcdlab does not know leaves its argument, or else its own name."""
    cell = re.sub(r"\\(['`\"])\{?(\w)\}?", lambda m: m[2] + _ACCENTS[m[1]], _NOT_TEXT.sub("", cell))
    cell = re.sub(r"\\[,;:! ]|~", " ", re.sub(r"\\ensuremath\{([^{}]*)\}", r"\1", cell))
    cell = re.sub(r"\\([A-Za-z]+)", lambda macro: _SIGNS.get(macro[1], macro[0]), cell)
    cell = re.sub(r"\\([A-Za-z]+)\{\}", r"\1", cell)
    cell = re.sub(r"\\[A-Za-z]+\s*(?=[{\d])|\\[()]", "", cell)
    # An index, or another argument, must not run into a number: 0.93^{1} is not 0.931.
    cell = _AFTER_A_NUMBER.sub(r"\1 (\2)", cell)
    cell = re.sub(r"(?<=[\d)])[$}]*[_^]\{?(\w+)", r" (\1)", cell)
    cell = re.sub(r"(?<=\d)[${}]+(?=\d)", " ", cell)
    cell = re.sub(r"(?<!\\)[${}]|\^(?=\W)|\\", "", cell)
    return unicodedata.normalize("NFC", " ".join(cell.split()))


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    """The lines keep their numbers."""
    return pattern.sub(lambda match: "\n" * match[0].count("\n"), text)


def _rows(body: str, line: int) -> Iterator[Row]:
    below: dict[int, list[str]] = {}  # What \multirow has left for each column's next rows.
    for source in re.split(r"(?:\\\\\*?|\\tabularnewline)(?:\[[-\d.]+\w+\])?", body):
        cells: list[str] = []
        for cell in re.split(r"(?<!\\)&", source):
            spans = _SPAN.findall(cell)
            across, down = (min(99, max([1, *(int(s[i] or 1) for s in spans)])) for i in (0, 1))
            text = as_plain_text(_SPAN.sub("", cell))
            if text:
                below[len(cells)] = [text] * (down - 1)
            elif below.get(len(cells)):
                text = below[len(cells)].pop()
            cells += [text] * across
        if "&" not in source:  # A title that spans the table.
            cells = cells[:1]
        yield line + source[: len(source) - len(source.lstrip())].count("\n"), cells
        line += source.count("\n")
