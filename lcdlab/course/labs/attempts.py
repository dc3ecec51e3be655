"""A lab's step: a check that calls the student's function, and stops at the first thing wrong."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NoReturn

import joblib
import numpy as np
import pandas as pd

from lcdlab.course.diagnosis import code
from lcdlab.course.diagnosis.calling import Call, call
from lcdlab.course.diagnosis.crashes import crashed
from lcdlab.course.diagnosis.exercise import returns_nothing
from lcdlab.course.diagnosis.values import brief, close, listed, numbers
from lcdlab.course.diagnosis.verdicts import Assessable, Verdict

PATIENCE = 5  # Fitting models takes longer than a lesson's arithmetic.
ACCURACY = "You give an accuracy where an error is asked for. The error is 1 minus the accuracy."
TRAINING_ERROR = "You score each model on its own training rows. Score it on the rows held out."


class NotYet(Exception):
    """Ends a check, with its verdict."""

    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict


def refuse(message: str, evidence: str = "") -> NoReturn:
    raise NotYet(Verdict("not yet", message, evidence))


def require(holds: Any, message: str, evidence: str = "") -> None:
    if not holds:
        refuse(message, evidence)


@dataclass(frozen=True)
class Attempt:
    """The student's function. Calling this gives its answer, or ends the check if it has none."""

    function: Callable[..., Any]
    arguments: Sequence[str]

    def __call__(self, *case: Any, may_be_none: bool = False) -> Any:
        own = [each.copy() if hasattr(each, "shape") else each for each in case]
        outcome = self._checked(call(self.function, tuple(own), patience=PATIENCE, copied=False))
        require(may_be_none or outcome.answer is not None, returns_nothing(outcome))
        if isinstance(outcome.answer, Iterator):
            return self._checked(call(lambda: list(outcome.answer), ())).answer
        return outcome.answer

    def _checked(self, outcome: Call) -> Call:
        if outcome.error:
            raise NotYet(crashed(self.function, outcome.error, self.arguments, ""))
        return outcome


@dataclass(frozen=True)
class LabStep(Assessable):
    """`check` takes an `Attempt`, and returns a sentence on what it saw."""

    check: Callable[[Attempt], str]
    arguments: Sequence[str]
    hints: Sequence[str]

    @property
    def name(self) -> str:
        return self.check.__name__

    def assess(self, function: Callable[..., Any], *, thorough: bool) -> Verdict:
        """Marking uses the same data as checking, so that the two cannot disagree."""
        if changed := code.changed_arguments(function, self.arguments):
            return Verdict("not yet", changed)
        try:
            # In one process, so that a watched learner sees every fit, even with n_jobs=-1.
            with joblib.parallel_config(backend="sequential"):
                return Verdict("correct", self.check(Attempt(function, self.arguments)))
        except NotYet as stop:
            verdict = stop.verdict
        unused = code.unused_arguments(function)
        if unused and not code.is_unfinished(function):
            remark = f"Your function never uses {listed(unused)}, which it is given."
            return Verdict(verdict.status, f"{verdict.message} {remark}", verdict.evidence)
        return verdict


def lab_step(arguments: str, *hints: str) -> Callable[[Callable[[Attempt], str]], LabStep]:
    """Declare a check, in a lab's exercises.py. It has the name of the student's function."""
    return lambda check: LabStep(check, arguments.replace(",", " ").split(), hints)


def as_numbers(answer: Any, shape: tuple[int, ...], wanted: str) -> np.ndarray:
    """`wanted` says what should have been returned, as in "one error for each fold"."""
    values = numbers(answer)
    require(
        values is not None and values.shape == shape,
        f"Your function should return {wanted}.",
        f"It gives `{brief(answer)}`.",
    )
    return np.asarray(values)


def as_table(answer: Any, columns: Sequence[str], n_rows: int, row: str) -> pd.DataFrame:
    require(
        isinstance(answer, pd.DataFrame),
        f"Return a DataFrame, and not a {type(answer).__name__}. `pd.DataFrame(rows)` makes one "
        "from a list of dictionaries.",
    )
    require(
        set(columns) <= set(answer.columns),
        f"The table needs columns named {listed(columns)}.",
        f"Yours has {brief(list(answer.columns))}.",
    )
    require(
        len(answer) == n_rows,
        f"The table needs one row for each {row}. Check the range of your loop, and that the "
        "row is added inside it and `return` comes after it.",
        f"It should have {n_rows} rows here, and has {len(answer)}.",
    )
    for column in columns:
        require(numbers(answer[column]) is not None, f"Each cell of `{column}` must be one number.")
    return answer


def match(given: Any, right: Any, what: str, wrong: Mapping[str, Any], otherwise: str) -> None:
    """Require that `given` is `right`. `wrong` has what each known mistake would give."""
    values, right = np.asarray(given, dtype=float), np.asarray(right, dtype=float)
    if close(values, right):
        return
    mistakes = [*wrong.items(), ("You give percentages. Use fractions: 0.12, not 12.", 100 * right)]
    mistakes += [("You round the result. Leave it as it is.", right.round(d)) for d in (1, 2, 3)]
    known = (message for message, value in mistakes if close(values, value))
    if np.isnan(values).any():
        otherwise = f"Your answer holds `nan`, which means 'not a number'. {otherwise}"
    evidence = f"For {what}, it gives `{brief(values)}`. The right answer is `{brief(right)}`."
    refuse(next(known, otherwise), evidence)


def match_errors(table: pd.DataFrame, right: Mapping[str, Any], **meanings: str) -> None:
    """`match`, for each of a table's columns of errors. `meanings` say what belongs in them."""
    for name, errors in right.items():
        wrong = {f"`{name}` holds what belongs in `{other}`.": right[other] for other in right}
        accuracy = f"In `{name}`, you give an accuracy where an error is asked for."
        wrong[f"{accuracy} The error is 1 minus the accuracy."] = 1 - np.array(errors)
        wrong[f"Every row has the last trial's `{name}`. Find it inside the loop."] = np.full(
            len(errors), errors[-1]
        )
        match(table[name], errors, f"`{name}`", wrong, f"`{name}` should be {meanings[name]}.")
