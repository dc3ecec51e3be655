"""The sentences and steps that the tests on a `Benchmark` share."""

import numpy as np

from lcdlab.metrics.metric import ERROR_RATE
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.wording.sentences import difference_sentence, shown
from lcdlab.stats.wording.working import Step
from lcdlab.text import counted, level, p_equals


def learners_sentence(result: Estimate, title: str, *, word: str) -> str:
    """`word` is what the method calls its estimate: "typical" or "median"."""
    terms, (a, b) = result.terms, result.names or ("A", "B")
    if terms["identical"]:
        return difference_sentence(result, title)
    points = " percentage points" if result.metric == ERROR_RATE else ""
    opening = (
        f"Against {b} on {counted(terms['n'], 'data set')}, {a} wins {terms['wins']:,}, ties "
        f"{terms['ties']:,} and loses {terms['losses']:,}. The {word} difference in "
        f"{result.metric}, {a} minus {b}, is {shown(result.estimate, result)}{points}, and "
        f"{_true_value(result)}"
    )
    needed = result.tails.fewest_signs
    if terms["untied"] < needed:
        return (
            f"{opening}: there are too few data sets for any result to be significant, as that "
            f"takes {needed} that are not tied ({title}, {p_equals(result.pvalue)})."
        )
    about = "these two algorithms on problems like these"
    return difference_sentence(result, title, about=about, stand_in="sign test", opening=opening)


def learner_sentence(result: Estimate, title: str, *, word: str) -> str:
    (name,) = result.names or ("the learner",)
    basis = title if result.terms["bounded"] else "too few data sets to bound it"
    return (
        f"On {counted(result.terms['n'], 'data set')} the {word} {result.metric} of {name} is "
        f"{shown(result.estimate, result)}, and {_true_value(result)} ({basis})."
    )


def _true_value(result: Estimate) -> str:
    low, high = shown(result.low, result), shown(result.high, result)
    if result.open_at_zero and result.low == result.high:
        claim = "is too small to show among so many ties"
    elif np.isinf(result.low) and np.isinf(result.high):
        claim = "could be anything"
    elif np.isfinite([result.low, result.high]).all() and not result.open_at_zero:
        claim = f"is between {low} and {high}"
    else:
        ends = []
        if np.isfinite(result.low):
            is_open = result.open_at_zero and result.low == 0
            ends.append("above zero" if is_open else f"at least {low}")
        if np.isfinite(result.high):
            is_open = result.open_at_zero and result.high == 0
            ends.append("below zero" if is_open else f"at most {high}")
        claim = f"is {' and '.join(ends)}"
    return f"at {level(result.confidence)} confidence its true value {claim}"


COUNT = Step(
    "differences",
    "On each of the $n = @n$ data sets take the difference $d_i$, A minus B. Differences that "
    "agree but for floating-point rounding count as equal.",
    r"\text{A wins } @wins, \quad \text{ties } @ties, \quad \text{loses } @losses",
)
ENDS = (
    Step(
        "interval",
        "The interval holds the values that the test would not reject. To leave at most @area in "
        "@tails, count @depth in from the end of the same sorted list.",
        r"[@lower,\, @upper]",
        only_if="bounded",
    ),
    Step(
        "interval",
        "With so few data sets, luck too often puts them all on one side of the truth. No value "
        "can be ruled out.",
        r"[@lower,\, @upper]",
        only_if="unbounded",
    ),
)
AT_ZERO = Step(
    "ties",
    "That count takes no account of ties, and the test does. So the end nearest zero is put at "
    "zero, and zero itself is left out if the test rejects it.",
    only_if="moved",
)
ALL_THE_SAME = (
    COUNT,
    Step(
        "no_spread",
        "The difference is @middle on every data set, so only its sign is evidence. Treat each "
        "sign as the toss of a fair coin.",
        r"P = \frac{1}{2^{@n}} \text{ for each side}, \quad p = @pvalue",
    ),
)
