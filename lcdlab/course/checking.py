"""Feedback on an exercise for the student, and a pass or fail for the marker."""

import io
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr
from typing import Any

from IPython.display import display

from lcdlab.checks import check_choice
from lcdlab.course.cards import GREEN, GREY, ORANGE, Card, folded, paragraph
from lcdlab.course.diagnosis import Verdict
from lcdlab.course.exercises import EXERCISES

_LOOKS = {
    "correct": ("✓ Correct.", GREEN),
    "not yet": ("✗ Not yet.", ORANGE),
    "not attempted": ("Not attempted.", GREY),
}


def check(name: str, function: Callable[..., Any]) -> None:
    """Try `function` on several inputs and say how it did. A wrong answer raises nothing."""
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
    """For hidden tests: try more inputs than `check`, and raise AssertionError unless correct."""
    verdict = assess(name, function, thorough=True)
    if verdict.status != "correct":
        raise AssertionError(f"{name}: {verdict.status}. {verdict.message} {verdict.evidence}")


def assess(name: str, function: Callable[..., Any], *, thorough: bool = False) -> Verdict:
    check_choice("name", name, EXERCISES)
    if not callable(function):
        raise TypeError(f"Pass the function itself, without calling it: check({name!r}, {name}).")
    # nbgrader gives no marks to a cell that writes to stderr, as a harmless warning would.
    with warnings.catch_warnings(), redirect_stderr(io.StringIO()):
        warnings.simplefilter("ignore")
        return EXERCISES[name].assess(function, thorough=thorough)


def _hints(name: str) -> str:
    """Each hint is folded inside the one before it."""
    nest = folded("Still stuck?", paragraph(f'Run `lab.course.solution("{name}")` in a new cell.'))
    for number, hint in reversed(list(enumerate(EXERCISES[name].hints, start=1))):
        nest = folded(f"Hint {number}", paragraph(hint) + nest)
    return nest
