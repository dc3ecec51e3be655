"""The sorts of part that problems share, each with the rule that keeps it fair."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from math import comb

import numpy as np

from lcdlab.course.problems.numbers import pick, require, require_clear, span
from lcdlab.course.problems.problem import Calculation, Choice, Line, Option, Part, WrongAnswer
from lcdlab.stats import Estimate
from lcdlab.stats.wording.working import figure
from lcdlab.text import counted

# Besides one in the last place, an answer may be out by this share, for rounding on the way.
SLACK = 0.01
NOTHING_WRONG = "Nothing is wrong."
LOWER_ERROR = "has the lower true error"
HIGHER_ACCURACY = "has the higher true accuracy"


def wrong(value: float, feedback: str) -> WrongAnswer:
    """A mistake in a step that no exercise covers."""
    return WrongAnswer((value,), feedback)


def stderr_behind(mistake: WrongAnswer, quantile: float) -> WrongAnswer:
    """The standard error from which a wrong interval was made."""
    low, high = mistake.values
    return wrong((high - low) / 2 / quantile, mistake.feedback)


def explained(result: Estimate, *ids: str) -> list[Line]:
    """The steps of `result.explain()` that have these ids, or else all of them."""
    working = result.explain()
    steps = map(working.step, ids) if ids else working.steps
    return [(step.remark, step.formula) for step in steps]


def number(
    question: str,
    value: float,
    decimals: int,
    working: Iterable[Line],
    mistakes: Iterable[WrongAnswer] = (),
    *,
    marks: int = 2,
    scale: float | None = None,
) -> Calculation:
    """`scale` is the size of what gets rounded on the way, if that is not the answer's own."""
    scale = abs(value) if scale is None else scale
    return calculation(question, (value,), decimals, scale, working, mistakes, marks)


def interval(
    question: str,
    ends: Sequence[float],
    decimals: int,
    working: Iterable[Line],
    mistakes: Iterable[WrongAnswer] = (),
) -> Calculation:
    low, high = ends
    return calculation(question, (low, high), decimals, (high - low) / 2, working, mistakes, 2)


def count(
    question: str,
    value: float,
    working: Iterable[Line],
    mistakes: Iterable[WrongAnswer] = (),
    *,
    marks: int = 1,
) -> Calculation:
    """A whole number, which must be exact. Wrong methods often reach a small count by luck."""
    return Calculation(
        question=question,
        values=(float(round(value)),),
        decimals=0,
        tolerance=0,
        wrong=_distinct([each for each in mistakes if abs(each.values[0] - value) >= 1], 0.25),
        working=tuple(working),
        marks=marks,
    )


def calculation(
    question: str,
    values: tuple[float, ...],
    decimals: int,
    scale: float,
    working: Iterable[Line],
    mistakes: Iterable[WrongAnswer],
    marks: int,
) -> Calculation:
    unit = 10.0**-decimals
    tolerance = unit * (1 + round(SLACK * scale / unit))
    mistakes = list(mistakes)
    # No known mistake may earn the marks, even with rounding in its favour.
    reach = tolerance + unit / 2
    require(all(_apart(each.values, values, reach) for each in mistakes))
    precision = counted(decimals, "decimal place") if decimals else "the nearest whole number"
    return Calculation(
        question=f"{question} Round to {precision}.",
        values=tuple(map(float, values)),
        decimals=decimals,
        tolerance=tolerance,
        wrong=_distinct(mistakes, reach),
        working=tuple(working),
        marks=marks,
    )


def _apart(first: Sequence[float], second: Sequence[float], reach: float) -> bool:
    return all(abs(a - b) > 2 * reach for a, b in zip(first, second, strict=True))


def _distinct(mistakes: Iterable[WrongAnswer], reach: float) -> tuple[WrongAnswer, ...]:
    """Where two mistakes give much the same answer, keep the first."""
    kept: list[WrongAnswer] = []
    for mistake in mistakes:
        if all(_apart(mistake.values, each.values, reach) for each in kept):
            kept.append(mistake)
    return tuple(kept)


def choice(
    question: str,
    right: str,
    why: str,
    options: Mapping[str, str],
    *,
    marks: int = 1,
    ordered: bool = False,
) -> Choice:
    """`options` has the feedback for each option when it is wrong. It may leave out `right`."""
    every = {**options, right: why}
    made = tuple(Option(text, feedback, text == right) for text, feedback in every.items())
    return Choice(question=question, options=made, marks=marks, ordered=ordered)


def yes_or_no(question: str, yes: bool, why: str) -> Choice:
    options = dict.fromkeys(("Yes.", "No."), why)
    return choice(question, "Yes." if yes else "No.", why, options, marks=2, ordered=True)


def verdict(
    question: str, lead: float, significant: bool, why: str, claim: str = LOWER_ERROR
) -> Choice:
    """`lead` is A's error minus B's."""
    a, b, cannot_tell = (f"{who} {claim}." for who in ("A", "B", "We cannot tell which"))
    options = dict.fromkeys((a, b, cannot_tell), why)
    options["A and B are equally good."] = "A test cannot show that two errors are equal."
    right = (a if lead < 0 else b) if significant else cannot_tell
    return choice(question, right, why, options, marks=2, ordered=True)


def interval_verdict(
    low: float, high: float, question: str = "What may you conclude?", *, of_accuracy: bool = False
) -> Choice:
    """From an interval for A's error minus B's, or for A's accuracy minus B's."""
    require_clear((low, high), 0, (high - low) / 2)
    where = "lies below" if high < 0 else "lies above" if low > 0 else "contains"
    why = f"The interval for A's {'accuracy' if of_accuracy else 'error'} minus B's {where} zero."
    if of_accuracy:
        return verdict(question, -(low + high), low * high > 0, why, HIGHER_ACCURACY)
    return verdict(question, low + high, low * high > 0, why)


def pvalue_verdict(lead: float, pvalue: float, claim: str = LOWER_ERROR) -> Choice:
    require_clear(pvalue, 0.05, 0.05)
    ahead = "A" if lead < 0 else "B"
    why = (
        f"The p-value is below 0.05, and the difference is in {ahead}'s favour."
        if pvalue < 0.05
        else "The p-value is above 0.05, so luck could well explain the difference."
    )
    return verdict("What may you conclude, at the 5% level?", lead, pvalue < 0.05, why, claim)


def flawed_report(
    rng: np.random.Generator,
    right: float | Sequence[float],
    decimals: int,
    suspects: Mapping[str, WrongAnswer],
) -> tuple[str, Choice]:
    """The figure in a report that makes one of the mistakes, or none, and the part asking which."""
    sound = WrongAnswer(tuple(np.ravel(right)), "The report's figure is right.")
    every = {**suspects, NOTHING_WRONG: sound}
    unit = 10.0**-decimals
    require(all(_apart(a.values, b.values, 2 * unit) for a, b in combinations(every.values(), 2)))
    made = pick(rng, *every)
    options = {
        text: f"The report would then say {span(each.values, decimals)}."
        for text, each in every.items()
    }
    reported = span(every[made].values, decimals)
    why = sound.feedback
    if made != NOTHING_WRONG:
        why = f"That gives {reported}, where {span(sound.values, decimals)} is right."
    return reported, choice("What, if anything, is wrong with the report?", made, why, options)


def situations(
    rng: np.random.Generator, options: Mapping[str, str], cases: Sequence[tuple[str, str, str]]
) -> list[Part]:
    """Two of `cases`, each a situation, its right option and the reason, with the same options."""
    drawn = (cases[i] for i in rng.permutation(len(cases))[:2])
    return [choice(question, right, why, options, marks=2) for question, right, why in drawn]


def coin_tosses(fewer: int, tosses: int) -> Line:
    """The binomial tail that `.explain()` quotes, as it is found by hand."""
    ways = [comb(tosses, heads) for heads in range(fewer + 1)]
    return (
        f"By hand, the smaller tail adds the binomial coefficients for 0 to {fewer} out of "
        f"{tosses}.",
        rf"\frac{{{' + '.join(map(str, ways))}}}{{2^{{{tosses}}}}} = "
        rf"{figure(sum(ways) / 2**tosses)}",
    )
