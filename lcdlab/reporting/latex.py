"""The report as a LaTeX document."""

import unicodedata
from collections.abc import Mapping

from lcdlab.reporting.contents import DETAILS, PARAGRAPH, TITLE, WARNINGS, Contents
from lcdlab.reporting.escaping import as_latex
from lcdlab.reporting.pictures import Picture

PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage[margin=25mm]{geometry}
\usepackage{array,booktabs,graphicx,iftex,longtable,parskip}
\ifPDFTeX
\usepackage[T1]{fontenc}
\usepackage{lmodern}"""
GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi - pi rho"
GREEK += " varsigma sigma tau upsilon phi chi psi omega"


def document(contents: Contents, pictures: Mapping[str, Picture]) -> str:
    blocks = [
        rf"\section*{{{TITLE}}}",
        as_latex(contents.setting),
        *(rf"\textbf{{{as_latex(verdict)}}}" for verdict in contents.verdicts),
        *(
            rf"\includegraphics[width=\linewidth]{{{file}}}\\*{{\small {picture.caption}}}"
            for file, picture in pictures.items()
        ),
        _table(contents),
        rf"{{\small {as_latex(contents.caption)}}}",
        *_bullets(WARNINGS, contents.warnings),
        rf"\subsection*{{{PARAGRAPH}}}",
        as_latex(contents.paragraph),
        *_bullets(DETAILS, contents.details),
    ]
    body = "\n\n".join(blocks)
    preamble = [PREAMBLE, *_stand_ins(body), r"\else", r"\usepackage{fontspec}", r"\fi"]
    return "\n".join(
        [*preamble, r"\begin{document}", r"\sloppy", "", body, "", "\\end{document}\n"]
    )


def _table(contents: Contents) -> str:
    name_width = 0.5 if len(contents.headings) == 4 else 0.35
    columns = rf">{{\raggedright}}p{{{name_width}\linewidth}}" + "r" * (len(contents.headings) - 1)
    head, *rows = (
        " & ".join(map(as_latex, row)) + r" \\" for row in (contents.headings, *contents.rows)
    )
    opening = [rf"\begin{{longtable}}{{{columns}}}", r"\toprule", head, r"\midrule", r"\endhead"]
    return "\n".join([*opening, *rows, r"\bottomrule", r"\end{longtable}"])


def _bullets(heading: str, items: list[str]) -> list[str]:
    # A line for each name, since TeX limits the length of a line.
    lines = [r"\item " + as_latex(item).replace("; ", ";\n") for item in items]
    itemised = "\n".join([r"\begin{itemize}", *lines, r"\end{itemize}"])
    return [rf"\subsection*{{{heading}}}", itemised] if items else []


def _stand_ins(body: str) -> list[str]:
    """pdfLaTeX stops at a character that it does not know, so each gets a stand-in if needed."""
    greek = {chr(ord("α") + i): name for i, name in enumerate(GREEK.split()) if name != "-"}
    lines = []
    for sign in sorted(c for c in set(body) if ord(c) > 0xFF):
        code, base = f"{ord(sign):04X}", unicodedata.normalize("NFD", sign)[0]
        stand_in = base if base.isascii() and base.isalpha() else f"[U+{code}]"
        if sign in greek:
            stand_in = rf"\ensuremath{{\{greek[sign]}}}"
        declare = rf"\DeclareUnicodeCharacter{{{code}}}{{{stand_in}}}"
        lines.append(rf"\ifcsname u8:\detokenize{{{sign}}}\endcsname\else{declare}\fi")
    return lines
