"""The steps that several methods share, and the filling of their blanks. Each @name is one.

Nothing is computed here: the numbers are those that the method itself recorded in `terms`.
"""

import math
from string import Template

from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.wording.working import Step, figure

Z_QUANTILE = Step(
    "quantile", "Look up the normal quantile that leaves @area in @tails.", "z = @quantile"
)
T_QUANTILE = Step(
    "quantile",
    "Look up the quantile of Student's $t$, with @df degrees of freedom, that leaves @area in "
    "@tails.",
    "t = @quantile",
)
INTERVAL = Step(
    "interval",
    "Go that many standard errors @way the estimate.",
    r"@estimate @sign @quantile \times @stderr \quad \text{gives} \quad [@low,\, @high]",
)
CLIPPED_INTERVAL = Step(
    "interval",
    "Go that many standard errors @way the estimate, stopping at impossible values.",
    INTERVAL.formula,
)
TEST = Step(
    "test",
    "Count the standard errors between the estimate and zero. If there were no true difference, "
    "a result at least this extreme would have probability $p$.",
    r"\frac{@estimate}{@stderr} = @statistic, \quad p = @pvalue",
)
T_ENDING = (T_QUANTILE, INTERVAL, TEST)

IDENTICAL = (
    Step("test", "Every difference is zero, so nothing speaks for either side.", "p = 1"),
    Step("caution", "Other data might tell them apart: this is no proof of equality.", ""),
)
NO_SPREAD = Step(
    "no_spread", "There is no spread to estimate, so there is no standard error and no $t$.", ""
)
NEGATED = Step(
    "negated",
    "scikit-learn gives this loss with a minus sign. These steps keep it; the conclusion does not.",
)
ONE_SIDED_SIGNS = r"P = \frac{1}{2^{@n_signs}} \text{ for each side}, \quad p = @pvalue"
SIGN_TEST = (
    NO_SPREAD,
    Step(
        "test",
        "Use the signs alone. At most @n_signs of the test sets can be disjoint; treat each as "
        "the toss of a fair coin, and ask how often the signs would be this one-sided.",
        ONE_SIDED_SIGNS,
    ),
)


class _Blanks(Template):
    delimiter = "@"


def filled_in(steps: tuple[Step, ...], result: Estimate) -> tuple[Step, ...]:
    blanks = _numbers(result) | _words(result)
    return tuple(
        Step(step.id, *(_Blanks(text).substitute(blanks) for text in (step.remark, step.formula)))
        for step in steps
        if not step.only_if or result.terms.get(step.only_if)
    )


def _numbers(result: Estimate) -> dict[str, str]:
    own = ("estimate", "low", "high", "stderr", "df", "statistic", "pvalue")
    numbers = {name: getattr(result, name) for name in own} | dict(result.terms)
    blanks = {name: figure(x) for name, x in numbers.items() if isinstance(x, int | float)}
    # Large values with a small spread need more figures, or both ends would look the same.
    for name in {"estimate", "low", "high", "total", "mean_a", "mean_b"} & set(blanks):
        size = abs(numbers[name]) / result.stderr if result.stderr else 0
        if 100 < size < math.inf:
            blanks[name] = figure(numbers[name], 2 + int(math.log10(size)))
    return blanks


def _words(result: Estimate) -> dict[str, str]:
    sign, way, tails, which_tail = {
        "two-sided": (r"\pm", "to each side of", "each tail", "twice the smaller tail, up to 1"),
        "less": ("+", "above", "one tail", "the lower tail"),
        "greater": ("-", "below", "one tail", "the upper tail"),
    }[result.alternative]
    percent = f"{100 * result.tails.area:.4g}%"
    return {"sign": sign, "way": way, "tails": tails, "which_tail": which_tail, "area": percent}
