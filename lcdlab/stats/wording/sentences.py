"""A result as one sentence that a beginner will not misread.

The wording never gives a probability that the truth is in the interval, and never turns
"not significant" into "equal".
"""

import math
from dataclasses import replace

from lcdlab.metrics.metric import ERROR_RATE
from lcdlab.metrics.names import name_of
from lcdlab.stats.core.estimate import Estimate
from lcdlab.text import level, p_equals


def as_shown(result: Estimate) -> Estimate:
    """With the metric's readable name, and any of scikit-learn's negated losses turned back."""
    metric = name_of(result.metric)
    if not metric.is_negated:
        return replace(result, metric=metric.name)
    opposite = {"two-sided": "two-sided", "less": "greater", "greater": "less"}
    low, high = (None, None) if result.low is None else (-result.high, -result.low)
    return replace(
        result,
        metric=metric.name,
        estimate=-result.estimate,
        low=low,
        high=high,
        alternative=opposite[result.alternative],
        terms={**result.terms, "turned_back": True},
    )


def margin_phrase(margin: float, metric: str) -> str:
    return f"{100 * margin:g}-point margin" if metric == ERROR_RATE else f"margin of {margin:g}"


def interval_sentence(result: Estimate, title: str, *, quantity: str = "error") -> str:
    basis = "the sample has no spread, so this range deserves no trust"
    return (
        f"The sample {quantity} is {shown(result.estimate, result)}; at "
        f"{level(result.confidence)} confidence the true {quantity} {span(result)} "
        f"({basis if result.no_spread else title})."
    )


def score_sentence(result: Estimate, title: str) -> str:
    """For one model on a test set, which the result names."""
    (name,) = result.names or ("the model",)
    found = f"On this test set the {result.metric} of {name} is {shown(result.estimate, result)}"
    if result.is_estimate_only:
        return f"{found}. This test set cannot give an interval for it."
    whose = "its training recipe's" if result.terms.get("has_runs") else "its"
    basis = "nothing varies, so there is no standard error" if result.no_spread else title
    return (
        f"{found}; at {level(result.confidence)} confidence {whose} true {result.metric} "
        f"{span(result)} ({basis})."
    )


def margin_sentence(result: Estimate) -> str:
    """What the interval says about a difference large enough to matter."""
    if result.margin is None:
        return ""
    a, b = result.names or ("A", "B")
    margin = margin_phrase(result.margin, result.metric)
    if result.practical in ("better", "worse"):
        return f" {a} is {result.practical} than {b} by more than the {margin}."
    if result.practical == "equivalent":
        return f" The difference is within the {margin}, so in practice they are equivalent."
    if result.no_worse:
        return f" If {a} is worse than {b} at all, it is by no more than the {margin}."
    return f" The data leave it undecided whether {a} is worse than {b} by more than the {margin}."


def difference_sentence(
    result: Estimate,
    title: str,
    *,
    about: str = "",
    stand_in: str = "sign test",
    opening: str = "",
    closing: str = "",
) -> str:
    """`about` narrows the claim, and `stand_in` names the test for data with no spread."""
    a, b = result.names or ("A", "B")
    if result.terms.get("identical"):
        return (
            f"{a} and {b} are identical on every {result.procedure.row}, so the data cannot tell "
            "which is better, and that is no proof that they are equal (p = 1)."
        )
    if result.is_estimate_only:
        return f"{difference(result)}. These data can give no interval for it, and so no winner."
    basis = [f"no spread to estimate, so {stand_in}" if result.no_spread else title]
    basis.append(p_equals(result.pvalue))
    if about:
        basis.append(f"about {about}")
    if result.alternative != "two-sided":
        basis.insert(0, "one-sided")
    return f"{opening or difference(result)}: {_verdict(result)} ({', '.join(basis)}){closing}."


def difference(result: Estimate, *, where: str = "") -> str:
    a, b = result.names or ("A", "B")
    text = (
        f"The difference in {result.metric}{where}, {a} minus {b}, "
        f"is {shown(result.estimate, result)}"
    )
    if result.metric == ERROR_RATE:
        text += " percentage points"
    if result.low is None:
        return text
    return (
        f"{text}, and at {level(result.confidence)} confidence the true difference {span(result)}"
    )


def shown(value: float, result: Estimate) -> str:
    """With enough decimals to show the interval's width, and which side of zero each end is on."""
    scale, unit = (100, "%") if result.metric == ERROR_RATE else (1, "")
    ends = [end for end in (result.low, result.high) if end is not None and math.isfinite(end)]
    sizes = [abs(end - result.estimate) / 10 for end in ends] or [abs(result.estimate) / 100]
    sizes += [abs(end) for end in ends]
    smallest = min((scale * size for size in sizes if size > 1e-14), default=0.01)
    decimals = min(max(1, -math.floor(math.log10(smallest))), 12)
    if 1e-12 < abs(scale * value) < 10**-decimals / 2:
        decimals = -math.floor(math.log10(abs(scale * value)))  # Or it would pass for zero.
    is_difference = result.pvalue is not None or len(result.names or ()) == 2
    if not is_difference:
        return f"{scale * value:z.{decimals}f}{unit}"
    return f"{scale * value:+z.{decimals}f}"


def span(result: Estimate) -> str:
    if math.isinf(result.low) and math.isinf(result.high):
        return "could be anything"
    low, high = shown(result.low, result), shown(result.high, result)
    if result.alternative == "less":
        return f"is at most {high}"
    if result.alternative == "greater":
        return f"is at least {low}"
    return f"is put at {low}" if result.low == result.high else f"is between {low} and {high}"


def _verdict(result: Estimate) -> str:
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
