"""Feedback on an exercise for the student, and a pass or fail for the marker."""

import io
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr
from typing import Any

import numpy as np
from IPython.display import display

from lcdlab.checks import check_choice
from lcdlab.course.cards import CROSS, GREEN, GREY, ORANGE, TICK, Card, folded, paragraph
from lcdlab.course.diagnosis.verdicts import Verdict
from lcdlab.course.exercises import EXERCISES

_LOOKS = {
    "correct": (f"{TICK} Correct.", GREEN),
    "not yet": (f"{CROSS} Not yet.", ORANGE),
    "not attempted": ("Not attempted.", GREY),
}


def check(name: str, function: Callable[..., Any]) -> None:
    """Try your answer to an exercise, and show how it did.

    Answers are compared by value, to one part in 10,000, so any correct method passes. A lab's
    check also watches which rows your function trains and tests on. For a wrong answer the card
    names the mistake if it can, and gives an input that shows it, with hints folded beneath. A
    wrong answer raises nothing, so Run All goes on.

    Parameters
    ----------
    name : str
        The exercise, which has the name of the function that it asks for.
    function : callable
        Your function itself, with no brackets after it.

    Raises
    ------
    ValueError
        If no exercise is called `name`.
    TypeError
        If `function` is not a function.

    See Also
    --------
    grade : The same check as a pass or a fail, for marking.
    solution : The model answer.

    Examples
    --------
    >>> import lcdlab as lab
    >>> def error_sd(p, n):
    ...     return p * (1 - p) / n
    >>> lab.course.check("error_sd", error_sd)  # doctest: +ELLIPSIS
    ✗ Not yet. You use a variance where a standard deviation is needed. ...
    >>> lab.course.check("error_sd", lambda p, n: (p * (1 - p) / n) ** 0.5)
    ✓ Correct. Your function is right on all 12 inputs tried.
    """
    verdict = assess(name, function)
    lead, colour = _LOOKS[verdict.status]
    body = paragraph(verdict.message, lead=lead)
    if verdict.evidence:
        body += paragraph(verdict.evidence)
    if verdict.status != "correct":
        body += _hints(name)
    # Displayed and not returned, since nbgrader reads a test cell's result as partial credit.
    display(Card(f"{lead} {verdict.message} {verdict.evidence}".strip(), body, colour))


def grade(name: str, function: Callable[..., Any]) -> None:
    """Mark an answer to an exercise, as a hidden test does.

    It tries the inputs that `check` tries and as many again, and shows nothing if all are right.

    Parameters
    ----------
    name : str
        The exercise, which has the name of the function that it asks for.
    function : callable
        The student's function.

    Raises
    ------
    AssertionError
        Unless the function is correct. The message is the one that `check` would show.

    Examples
    --------
    >>> import lcdlab as lab
    >>> lab.course.grade("fold_ratio", lambda n_folds, n_repeats: 1 / (n_folds - 1))
    >>> lab.course.grade("fold_ratio", lambda n_folds, n_repeats: n_folds - 1)  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    AssertionError: fold_ratio: not yet. Your ratio is upside down. ...
    """
    verdict = assess(name, function, thorough=True)
    if verdict.status != "correct":
        raise AssertionError(f"{name}: {verdict.status}. {verdict.message} {verdict.evidence}")


def assess(name: str, function: Callable[..., Any], *, thorough: bool = False) -> Verdict:
    """The verdict on `function`. `thorough` tries the extra inputs that marking uses."""
    check_choice("name", name, EXERCISES)
    if not callable(function):
        raise TypeError(f"Pass the function itself, without calling it: check({name!r}, {name}).")
    # nbgrader gives no marks to a cell that writes to stderr, as a harmless warning would.
    with warnings.catch_warnings(), redirect_stderr(io.StringIO()), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        return EXERCISES[name].assess(function, thorough=thorough)


def _hints(name: str) -> str:
    """Each hint is folded inside the one before it."""
    nest = folded("Still stuck?", paragraph(f'Run `lab.course.solution("{name}")` in a new cell.'))
    for number, hint in reversed(list(enumerate(EXERCISES[name].hints, start=1))):
        nest = folded(f"Hint {number}", paragraph(hint) + nest)
    return nest
