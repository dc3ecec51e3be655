"""An `Estimate`'s working: its method's steps, with the blanks filled in.

Nothing is computed here: the numbers are those that the method itself recorded in `terms`.
"""

import math
from collections.abc import Callable
from string import Template
from typing import TYPE_CHECKING

from lcdlab.stats.board import Step, Working, figure
from lcdlab.stats.sentences import METHOD_TITLES, sentence
from lcdlab.stats.steps import (
    CONSTANT_SAMPLE,
    FISHER,
    IDENTICAL,
    MCNEMAR_INTERVAL,
    SIGN_TEST,
    STEPS,
)
from lcdlab.text import level

if TYPE_CHECKING:
    from lcdlab.stats.estimate import Estimate


class _Blanks(Template):
    delimiter = "@"


def work_through(result: "Estimate") -> Working:
    fill = _filler(result)
    title = METHOD_TITLES[result.method]
    subject = " of A = {} and B = {}".format(*result.names) if result.names else ""
    return Working(
        f"The {title}{subject}, at {level(result.confidence)} confidence",
        tuple((fill(remark), fill(formula)) for remark, formula in _steps(result)),
        sentence(result),
    )


def _steps(result: "Estimate") -> tuple[Step, ...]:
    if result.terms.get("identical"):
        return IDENTICAL
    if result.no_spread and result.method != "normal":
        return {"mean": CONSTANT_SAMPLE, "two_hypotheses": FISHER}.get(result.method, SIGN_TEST)
    if result.method == "mcnemar" and result.low is not None:
        return (*STEPS["mcnemar"], MCNEMAR_INTERVAL)
    return STEPS[result.method]


def _filler(result: "Estimate") -> Callable[[str], str]:
    own = ("estimate", "low", "high", "stderr", "df", "statistic", "pvalue")
    numbers = {name: getattr(result, name) for name in own} | dict(result.terms)
    blanks = {name: figure(x) for name, x in numbers.items() if isinstance(x, int | float)}
    # Large values with a small spread need more figures, or both ends would look the same.
    for name in {"estimate", "low", "high", "total", "mean_a", "mean_b"} & set(blanks):
        if result.stderr and 100 < (size := abs(numbers[name]) / result.stderr) < math.inf:
            blanks[name] = figure(numbers[name], 2 + int(math.log10(size)))
    sign, way, tails, which_tail = {
        "two-sided": (r"\pm", "to each side of", "each tail", "twice the smaller tail, up to 1"),
        "less": ("+", "above", "one tail", "the lower tail"),
        "greater": ("-", "below", "one tail", "the upper tail"),
    }[result.alternative]
    area = (1 - result.confidence) / (2 if result.alternative == "two-sided" else 1)
    blanks |= {"sign": sign, "way": way, "tails": tails, "which_tail": which_tail}
    blanks["area"] = f"{100 * area:.4g}%"
    is_rate = result.method in ("normal", "two_hypotheses")
    blanks["clipped"] = ", stopping at impossible values" if is_rate else ""
    return lambda text: _Blanks(text).substitute(blanks)
