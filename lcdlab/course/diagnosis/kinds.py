"""The kinds of answer that exercises ask for, and the slips that can befall any of a kind."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from lcdlab.course.diagnosis.mistakes import Mistake, Slips, Usual
from lcdlab.course.diagnosis.values import brief, numbers


@dataclass(frozen=True)
class Kind:
    """`slips` change a finished answer. `limits` are the lowest and highest that make sense."""

    description: str
    slips: Slips = field(default_factory=dict)
    limits: tuple[float, float] = (-np.inf, np.inf)
    n_cases: int = 12

    def called(self, description: str) -> "Kind":
        """The same kind under a more exact description."""
        return replace(self, description=description)

    def misfit(self, answer: Any, right: Any) -> str:
        """Say how `answer` differs in type or shape from `right`, if it does."""
        given, wanted = numbers(answer), np.shape(right)
        if given is not None and given.shape == wanted and not hasattr(answer, "pvalue"):
            return ""
        return f"Your function should return {self.description}. {_instead(answer, wanted)}"


def _instead(answer: Any, wanted: tuple[int, ...]) -> str:
    given = numbers(answer)
    if type(answer) in (tuple, list) and given is None:
        return _instead(next((each for each in answer if numbers(each) is None), None), wanted)
    if isinstance(answer, str):
        return "It gives text. Return the value itself, with no quotes, `str` or `format`."
    if isinstance(answer, complex):
        return "It gives a complex number, which comes from the square root of a negative one."
    if hasattr(answer, "low") and hasattr(answer, "high"):
        return "It gives a whole result. The ends of its interval are its `.low` and `.high`."
    if hasattr(answer, "pvalue"):
        return (
            "It gives the whole result of a test. "
            "Take the part you need, such as `.pvalue` or `.confidence_interval(...)`."
        )
    if hasattr(answer, "cdf"):
        return "It gives a whole distribution. Ask that for a number, as with `.cdf(x)`."
    if callable(answer):
        return "It gives a function that was never called. Write `x.mean()`, not `x.mean`."
    if isinstance(answer, set):
        return "It gives a set, which has no order. Use round or square brackets, not curly ones."
    if isinstance(answer, dict):
        return "It gives a dictionary. Return only its values."
    if given is None:
        return f"It gives `{brief(answer)}`, which is of type `{type(answer).__name__}`."
    if given.size == 1 and not wanted:
        return "It gives one value inside a list, a tuple or an array. Return the value itself."
    return "It gives a single number." if given.size == 1 else f"It gives {given.size} values."


def _rounded(places: int) -> str:
    to = {0: "a whole number", 1: "1 decimal place"}.get(places, f"{places} decimal places")
    return f"Your answer is rounded to {to}. Do not round: return all the digits."


def _percentage(x: np.ndarray, places: int) -> np.ndarray:
    return np.round(100 * x, places)


_PERCENTAGE = (
    "Your answer is multiplied by 100, as a percentage is. Return a fraction: 0.12, not 12."
)
_OF_MEASURES: Slips = {
    Usual("percentage", _PERCENTAGE): lambda x: 100 * x,
    Mistake(
        "hundredth",
        "Your answer is 100 times too small. The arguments are already fractions, so do not divide "
        "by 100.",
    ): lambda x: x / 100,
    **{Usual(f"rounded_{n}", _rounded(n)): partial(np.round, decimals=n) for n in range(7)},
    **{
        Usual("percentage", f"{_PERCENTAGE} {_rounded(n)}"): partial(_percentage, places=n)
        for n in range(3)
    },
}
_OF_NUMBERS: Slips = {
    **_OF_MEASURES,
    Usual(
        "negated", "Your answer has the wrong sign. Check which value is subtracted from which."
    ): np.negative,
    Mistake(
        "squared", "Your answer is the square of the right one. A square root is missing."
    ): np.square,
    Mistake(
        "rooted", "Your answer is the square root of the right one. Take one root fewer."
    ): np.sqrt,
    Mistake(
        "inverted", "Your answer is 1 divided by the right one. A fraction is upside down."
    ): lambda x: 1 / x,
}
_OF_SHARES: Slips = {
    **_OF_NUMBERS,
    Mistake(
        "opposite", "Your answer is 1 minus the right one, so it measures the opposite event."
    ): lambda x: 1 - x,
}
_COUNTING = "Check where your counting starts and stops."
_OF_COUNTS: Slips = {
    Mistake("one_over", f"Your answer is always 1 too large. {_COUNTING}"): lambda x: x + 1,
    Mistake("one_under", f"Your answer is always 1 too small. {_COUNTING}"): lambda x: x - 1,
}

NUMBER = Kind("one number", _OF_NUMBERS)
POSITIVE = Kind("one number", _OF_NUMBERS, limits=(0, np.inf))
SHARE = Kind("one number", _OF_SHARES, limits=(0, 1))
INTERVAL = Kind("two numbers, (low, high)", _OF_MEASURES)
# Two rules often give the same small whole number by chance, so these need more inputs.
COUNT = Kind("one whole number", _OF_COUNTS, limits=(0, np.inf), n_cases=60)
YES_OR_NO = Kind("True or False", n_cases=60)
