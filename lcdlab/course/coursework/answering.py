"""What the marked notebooks call. Neither function knows any student's answers."""

from typing import Any

import numpy as np

ANSWER_TYPE = "application/vnd.lcdlab.answer+json"


def check_form(
    answer: Any, shape: tuple[int, ...], *, between: tuple[float, float] = (0, 1)
) -> None:
    """Check that an answer has the form that the question asks for. It may still be wrong.

    Parameters
    ----------
    answer : array_like
        Your numbers, in a list, an array or a table.
    shape : tuple of int
        ``(2,)`` means two numbers, and ``(2, 4)`` two rows of four.
    between : (low, high), default (0, 1)
        The limits of every number.

    Examples
    --------
    >>> from lcdlab.course import coursework
    >>> coursework.check_form([0.12, 0.19], (2,))
    The form is right. The values are checked when your work is marked.
    >>> coursework.check_form([12, 19], (2,))
    Traceback (most recent call last):
    AssertionError: Every number must be from 0 to 1, but one is 12. Write 12% as 0.12.
    """
    numbers, (low, high) = _numbers(answer), between
    wanted = " rows of ".join(map(str, shape))
    if numbers is None:
        raise AssertionError(f"Give {wanted} plain numbers in a list, not {answer!r:.80}.")
    if numbers.shape != shape:
        raise AssertionError(f"Give {wanted} numbers. Your answer has the shape {numbers.shape}.")
    for number in numbers.ravel():
        if not low <= number <= high:
            hint = f" Write {number:g}% as {number / 100:g}." if high == 1 < abs(number) else ""
            raise AssertionError(
                f"Every number must be from {low:g} to {high:g}, but one is {number:g}.{hint}"
            )
    print("The form is right. The values are checked when your work is marked.")


class HandedIn:
    """A hidden test's output: the student's own numbers, which are judged after the run."""

    def __init__(self, answer: Any) -> None:
        numbers = _numbers(answer)
        self.numbers = [] if numbers is None else numbers[np.isfinite(numbers)].tolist()

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        shown = ", ".join(f"{number:.4g}" for number in self.numbers)
        return {
            ANSWER_TYPE: {"numbers": self.numbers},
            "text/html": f"Handed in: {shown}. <code>lcdlab coursework mark</code> sets the score.",
            # nbgrader takes this as the score, so alone it gives no marks for unjudged numbers.
            "text/plain": "0",
        }


def _numbers(answer: Any) -> np.ndarray | None:
    try:
        return np.asarray(answer, dtype=float)
    except (TypeError, ValueError):
        return None
