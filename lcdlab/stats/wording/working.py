"""Numbered steps of a calculation: typeset in a notebook, plain text in a terminal."""

import math
import re
from dataclasses import dataclass

from lcdlab.text import as_html

_PLAIN_SYMBOLS = {
    r"\times": "*",
    r"\pm": "+/-",
    r"\leq": "<=",
    r"\geq": ">=",
    r"\infty": "inf",
    r"\sum": "sum",
    r"\min": "min",
    r"\left": "",
    r"\right": "",
    r"\quad": " ",
    r"\bar ": "mean_",
    r"\%": "%",
    r"\,": " ",
}


@dataclass(frozen=True)
class Step:
    """A remark and a LaTeX formula, under an `id` by which code finds them.

    In a method's own steps, each @name stands for a number of the result, and `only_if` may name
    the term that must be true for the step to show.
    """

    id: str
    remark: str
    formula: str = ""
    only_if: str = ""


@dataclass(frozen=True, repr=False)
class Working:
    """The steps of a calculation. Title, conclusion and notes may hold users' text."""

    title: str
    steps: tuple[Step, ...]
    conclusion: str
    notes: tuple[str, ...] = ()

    def step(self, id: str) -> Step:
        """The step with that id, such as "stderr"."""
        return {step.id: step for step in self.steps}[id]

    def __repr__(self) -> str:
        lines = [self.title]
        for number, step in enumerate(self.steps, start=1):
            lines.append(f"{number}. {_plain(step.remark)}")
            if step.formula:
                lines.append(f"     {_plain(step.formula)}")
        return "\n".join([*lines, self.conclusion, *self.notes])

    def _repr_markdown_(self) -> str:
        blocks = [f"<b>{as_html(self.title)}</b>"]
        for number, step in enumerate(self.steps, start=1):
            blocks.append(f"**{number}.** {step.remark}")
            if step.formula:
                blocks.append(f"$${step.formula}$$")
        return "\n\n".join([*blocks, *map(as_html, (self.conclusion, *self.notes))])


def figure(value: float, digits: int = 4) -> str:
    """A number for a formula, to that many significant figures."""
    if math.isinf(value):
        return r"\infty" if value > 0 else r"-\infty"
    if isinstance(value, int) or abs(value) >= 10 ** (digits - 1):
        return f"{value:.0f}"
    mantissa, _, exponent = f"{value:z.{digits}g}".partition("e")
    return rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else mantissa


def _plain(latex: str) -> str:
    for symbol, plain in _PLAIN_SYMBOLS.items():
        latex = latex.replace(symbol, plain)
    innermost = r"\{([^{}]*)\}"
    rules = {
        rf"\\frac{innermost}{innermost}": lambda m: f"{_grouped(m[1])} / {_grouped(m[2])}",
        rf"\\sqrt{innermost}": lambda m: f"sqrt({m[1]})",
        rf"\\(?:text|mathrm){innermost}": lambda m: m[1],
        rf"([_^]){innermost}": lambda m: m[1] + _grouped(m[2]),
    }
    before = None
    while before != latex:
        before = latex
        for pattern, rewrite in rules.items():
            latex = re.sub(pattern, rewrite, latex)
    return latex.replace("$", "")


def _grouped(expression: str) -> str:
    return expression if re.fullmatch(r"[\w.^]+", expression) else f"({expression})"
