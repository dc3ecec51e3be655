"""An `Estimate` as one sentence that a beginner will not misread.

The wording never gives a probability that the truth is in the interval, and never turns
"not significant" into "equal".
"""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from lcdlab.evaluation.scores import ERROR_RATE
from lcdlab.text import level, p_equals

if TYPE_CHECKING:
    from lcdlab.stats.estimate import Estimate

METHOD_TITLES = {
    "normal": "normal interval",
    "wilson": "Wilson interval",
    "exact": "exact binomial interval",
    "mean": "t interval",
    "two_hypotheses": "z test for separate test sets",
    "mcnemar": "exact McNemar test",
    "unpaired": "unpaired t test",
    "paired": "paired t test",
    "corrected": "corrected t test",
    "5x2cv": "5x2cv t test",
    "5x2cv_f": "5x2cv F test",
}
_SCOPES = {
    "two_hypotheses": ", about these two fitted models",
    "mcnemar": ", about these two fitted models",
    "5x2cv": ", about training on half the data",
    "5x2cv_f": ", about training on half the data",
}


def sentence(result: "Estimate") -> str:
    show = _number_format(result)
    if result.pvalue is None:
        return _about_one_quantity(result, show)
    a, b = result.names or ("A", "B")
    if result.terms.get("identical"):
        return (
            f"{a} and {b} are identical on every split, so the data cannot tell which is better, "
            "and that is no proof that they are equal (p = 1)."
        )
    test = f"{METHOD_TITLES[result.method]}, {p_equals(result.pvalue)}"
    if result.no_spread:
        fallback = "Fisher's exact test" if result.method == "two_hypotheses" else "sign test"
        test = f"no spread to estimate, so {fallback}, {p_equals(result.pvalue)}"
    test += _SCOPES.get(result.method, "")
    if result.alternative != "two-sided":
        test = f"one-sided, {test}"
    return f"{_difference(result, show)}: {_verdict(result)} ({test}){_caveat(result, show)}."


def _about_one_quantity(result: "Estimate", show: Callable[[float], str]) -> str:
    sample, truth = ("mean", "true mean") if result.method == "mean" else ("error", "true error")
    basis = METHOD_TITLES[result.method]
    if result.no_spread:
        basis = "the sample has no spread, so this range deserves no trust"
    return (
        f"The sample {sample} is {show(result.estimate)}; at {level(result.confidence)} "
        f"confidence the {truth} {_range(result, show)} ({basis})."
    )


def _difference(result: "Estimate", show: Callable[[float], str]) -> str:
    a, b = result.names or ("A", "B")
    if result.method == "mcnemar" and result.low is None:
        only_a, only_b = result.terms["only_a"], result.terms["only_b"]
        return f"Where they disagree, {a} is wrong on {only_a} examples and {b} on {only_b}"
    where = " on the first fold" if result.method == "5x2cv" else ""
    unit = " percentage points" if result.metric == ERROR_RATE else ""
    text = f"The difference in {result.metric}{where}, {a} minus {b}, is {show(result.estimate)}"
    if result.low is None:
        return text + unit
    return (
        f"{text}{unit}, and at {level(result.confidence)} confidence the true difference "
        f"{_range(result, show)}"
    )


def _range(result: "Estimate", show: Callable[[float], str]) -> str:
    if math.isinf(result.low) and math.isinf(result.high):
        return "could be anything"
    if result.alternative == "less":
        return f"is at most {show(result.high)}"
    if result.alternative == "greater":
        return f"is at least {show(result.low)}"
    if result.low == result.high:
        return f"is put at {show(result.low)}"
    return f"is between {show(result.low)} and {show(result.high)}"


def _verdict(result: "Estimate") -> str:
    a, b = result.names or ("A", "B")
    if result.winner is not None:
        return f"the evidence favours {result.winner}"
    if result.significant:
        way = "higher" if result.estimate > 0 else "lower"
        return f"the evidence is that {a} has the {way} {result.metric}"
    if result.alternative == "two-sided":
        return "the data cannot tell which is better"
    way = "higher" if result.alternative == "greater" else "lower"
    return f"the data do not show that {a} has a {way} {result.metric} than {b}"


def _caveat(result: "Estimate", show: Callable[[float], str]) -> str:
    if result.method != "5x2cv":
        return ""
    mean = result.terms["mean"]
    sign = ", which has the opposite sign" if mean * result.estimate < 0 else ""
    return f"; the mean over all ten folds is {show(mean)}{sign}"


def _number_format(result: "Estimate") -> Callable[[float], str]:
    """Enough decimals to show the interval's width, and which side of zero each end is on."""
    scale = 100 if result.metric == ERROR_RATE else 1
    ends = [end for end in (result.low, result.high) if end is not None and math.isfinite(end)]
    sizes = [abs(end - result.estimate) / 10 for end in ends] or [abs(result.estimate) / 100]
    sizes += [abs(end) for end in ends]
    smallest = min((scale * size for size in sizes if size > 1e-14), default=0.01)
    decimals = min(max(1, -math.floor(math.log10(smallest))), 12)
    if result.pvalue is not None:
        return lambda value: f"{scale * value:+z.{decimals}f}"
    return lambda value: f"{scale * value:z.{decimals}f}{'%' if scale == 100 else ''}"
