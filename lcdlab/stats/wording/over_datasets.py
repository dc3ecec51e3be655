"""The sentences and steps that the tests on a `Benchmark` share."""

from lcdlab.metrics.metric import ERROR_RATE
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.wording.sentences import difference_sentence, shown, span
from lcdlab.stats.wording.working import Step
from lcdlab.text import counted, level, p_equals


def learners_sentence(result: Estimate, title: str, *, word: str) -> str:
    """`word` is what the method calls its estimate: "typical" or "median"."""
    terms, (a, b) = result.terms, result.names or ("A", "B")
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
    verdict = difference_sentence(result, title, about=about, opening=opening)
    return verdict + _about_a_winner_at_zero(result, word)


def _about_a_winner_at_zero(result: Estimate, word: str) -> str:
    if result.winner is None or not result.covers(0):
        return ""
    if not result.terms["ties"]:
        return " The interval still reaches 0, because some wins and losses are equal in size."
    return (
        f" A tie counts for neither side in the test, but as a 0 in the {word} difference. So "
        f"{result.winner} can be ahead where the two differ, while that difference may be 0."
    )


def learner_sentence(result: Estimate, title: str, *, word: str) -> str:
    (name,) = result.names or ("the learner",)
    basis = title if result.terms["bounded"] else "too few data sets to bound it"
    return (
        f"On {counted(result.terms['n'], 'data set')} the {word} {result.metric} of {name} is "
        f"{shown(result.estimate, result)}, and {_true_value(result)} ({basis})."
    )


def _true_value(result: Estimate) -> str:
    return f"at {level(result.confidence)} confidence its true value {span(result)}"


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
    "That count takes no account of ties, and the test does. So that the two agree, move the end "
    "nearest zero to zero.",
    only_if="moved",
)
