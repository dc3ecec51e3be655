"""The parts of a long question, each with its method marks and its follow-through."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from lcdlab.course.exercises.steps import quantile
from lcdlab.course.problems.numbers import require_clear, rounded, span
from lcdlab.course.problems.parts import HIGHER_ACCURACY, LOWER_ERROR, calculation, count
from lcdlab.course.problems.problem import (
    Calculation,
    FollowThrough,
    MethodMark,
    Worked,
    Written,
    WrongAnswer,
)
from lcdlab.stats.wording.working import figure

NOT_EQUAL = "“They are equally good” does not earn the second mark."


def method(remark: str, formula: str = "", *mistakes: WrongAnswer) -> MethodMark:
    """What earns one method mark, and the known mistakes that lose it."""
    return MethodMark((remark, formula), mistakes)


def worked(
    question: str,
    answer: float | Sequence[float],
    decimals: int | None,
    *steps: MethodMark,
    scale: float | None = None,
    follows: FollowThrough | None = None,
) -> Worked:
    """One number or an interval. With no `decimals` it is a count, which must be exact."""
    values, lines = tuple(np.ravel(answer)), [step.line for step in steps]
    mistakes, marks = [each for step in steps for each in step.wrong], len(steps) + 1
    if decimals is None:
        part = count(question, values[0], lines, mistakes, marks=marks)
    else:
        size = abs(values[0]) if len(values) == 1 else (values[1] - values[0]) / 2
        scale = size if scale is None else scale
        part = calculation(question, values, decimals, scale, lines, mistakes, marks)
    kept = (replace(s, wrong=tuple(each for each in s.wrong if each in part.wrong)) for s in steps)
    return Worked(**vars(part), steps=tuple(kept), follows=follows)


def written(
    question: str, *points: str, note: str = "", follows: FollowThrough | None = None
) -> Written:
    """`note` tells the marker what else to accept, or what to refuse."""
    return Written(question=question, points=points, note=note, follows=follows)


def following(
    source: Worked, rule: str, then: Callable[..., float | Sequence[float] | str]
) -> FollowThrough:
    """`then` works a later part from an answer to `source`, here from each known wrong one."""
    answers = [each.values for each in source.wrong]
    if source.follows:
        answers += [result for _, result in source.follows.cases if not isinstance(result, str)]
    cases: dict[tuple[float, ...], tuple[float, ...] | str] = {}
    for answer in answers:
        # As the candidate wrote it, so that a marker can check the case by hand.
        seen = tuple(float(rounded(value, source.decimals)) for value in answer)
        result = then(*seen)
        cases[seen] = result if isinstance(result, str) else tuple(np.ravel(result).tolist())
    return FollowThrough(source, rule, tuple(cases.items()))


def stderr_of_mean(values: np.ndarray, *mistakes: WrongAnswer) -> MethodMark:
    """The step from some values to the standard error of their mean."""
    k, squares = len(values), np.sum((values - values.mean()) ** 2)
    variance = squares / (k - 1)
    return method(
        f"Finds their sample variance, dividing by {k - 1}, and from it the standard error of "
        "the mean.",
        rf"s^2 = \frac{{{figure(squares)}}}{{{k - 1}}} = {figure(variance)}, \quad "
        rf"\mathrm{{se}} = \sqrt{{\frac{{{figure(variance)}}}{{{k}}}}} = "
        rf"{figure(np.sqrt(variance / k))}",
        *mistakes,
    )


def interval_from(
    question: str,
    centre: float,
    stderr: Worked,
    decimals: int,
    *mistakes: WrongAnswer,
    df: float = np.inf,
) -> Worked:
    """A 95% interval whose standard error was the answer to an earlier part."""
    multiple = quantile(0.975, df)
    name = "$z$" if df == np.inf else f"$t$ with {df} degrees of freedom"

    def ends(stderr: float) -> tuple[float, float]:
        return centre - multiple * stderr, centre + multiple * stderr

    return worked(
        question,
        ends(*stderr.values),
        decimals,
        method(
            f"Uses the two-sided quantile of {name}, on each side of the estimate.",
            rf"{figure(centre)} \pm {multiple:.3f} \times {figure(stderr.values[0])}",
            *mistakes,
        ),
        follows=following(
            stderr, f"Accept their own estimate ± {multiple:.3f} × their own standard error.", ends
        ),
    )


def conclusion(lead: float, significant: bool, claim: str = LOWER_ERROR) -> str:
    """`lead` is below zero if A is ahead."""
    if not significant:
        return f"We cannot tell which {claim}."
    return f"The evidence is that {'A' if lead < 0 else 'B'} {claim}."


def interval_conclusion(question: str, ends: Worked, *, of_accuracy: bool = False) -> Written:
    """From an interval for A's error minus B's, or for A's accuracy minus B's."""
    low, high = ends.values
    require_clear((low, high), 0, (high - low) / 2)
    where = "lies wholly below" if high < 0 else "lies wholly above" if low > 0 else "contains"

    def concluded(low: float, high: float) -> str:
        if of_accuracy:
            return conclusion(-(low + high), low * high > 0, HIGHER_ACCURACY)
        return conclusion(low + high, low * high > 0)

    return written(
        question,
        f"The interval, {answer_to(ends)}, {where} zero.",
        concluded(low, high),
        note="" if low * high > 0 else NOT_EQUAL,
        follows=following(ends, "Judge by where zero lies in their own interval.", concluded),
    )


def pvalue_conclusion(
    question: str, pvalue: Worked, lead: float, claim: str = LOWER_ERROR
) -> Written:
    """`lead` is below zero if A is ahead."""
    significant = pvalue.values[0] <= 0.05
    return written(
        question,
        f"The p-value, {answer_to(pvalue)}, is below 0.05, so the difference is significant."
        if significant
        else f"The p-value, {answer_to(pvalue)}, is above 0.05, so luck could explain the result.",
        conclusion(lead, significant, claim),
        note="The second mark needs the direction." if significant else NOT_EQUAL,
        follows=following(
            pvalue,
            "Compare their own p-value with 0.05.",
            lambda p: conclusion(lead, p <= 0.05, claim),
        ),
    )


def answer_to(part: Calculation) -> str:
    return span(part.values, part.decimals)
