"""Trying a student's function, and working out which mistake would give its answers."""

import copy
import inspect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Literal, Protocol

import numpy as np

# Loose enough for 1.96 in place of 1.959964, and far tighter than any mistake.
TOLERANCE = 1e-4
NEARLY = 5e-3

Case = tuple[Any, ...]


@dataclass(frozen=True)
class Verdict:
    status: Literal["correct", "not yet", "not attempted"]
    message: str
    evidence: str = ""


class Assessable(Protocol):
    @property
    def hints(self) -> Sequence[str]: ...

    def assess(self, function: Callable[..., Any], *, thorough: bool) -> Verdict: ...


class Mistake:
    """A known wrong answer: the options that make the formula commit it, and what to say."""

    def __init__(self, diagnosis: str, **options: Any) -> None:
        self.diagnosis = diagnosis
        self.options = options


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """`formula` is right with its keyword options left alone. `draw` makes one set of arguments.

    `edge_cases` are tried after the drawn ones, and `returns` describes a well-formed answer.
    """

    formula: Callable[..., Any]
    draw: Callable[[np.random.Generator], Case]
    mistakes: Sequence[Mistake]
    hints: Sequence[str]
    returns: str = "one number"
    edge_cases: Sequence[Case] = ()

    def cases(self, *, thorough: bool) -> list[Case]:
        """Marking tries the same inputs as checking, and as many again."""
        rng = np.random.default_rng(0)
        return [*(self.draw(rng) for _ in range(12 if thorough else 6)), *self.edge_cases]

    def assess(self, function: Callable[..., Any], *, thorough: bool) -> Verdict:
        cases = self.cases(thorough=thorough)
        right, answers = self._answers(cases), []
        for case, expected in zip(cases, right, strict=True):
            try:
                answer = function(*copy.deepcopy(case))
            except NotImplementedError:
                return NOT_ATTEMPTED
            except Exception as error:
                return crashed(error, f"It was called with {self._describe(case)}.")
            if fault := self._malformed(answer, expected):
                return Verdict("not yet", fault, f"It was called with {self._describe(case)}.")
            answers.append(answer)

        given = [np.asarray(answer, dtype=float) for answer in answers]
        if _agree(given, right):
            return Verdict("correct", f"Your function is right on all {len(cases)} inputs tried.")
        first = next(i for i in range(len(cases)) if not _agree([given[i]], [right[i]]))
        evidence = (
            f"With {self._describe(cases[first])} it gives `{_brief(answers[first])}`; "
            f"the right answer is `{_brief(self.formula(*cases[first]))}`."
        )
        return Verdict("not yet", self._diagnose(cases, given, right), evidence)

    def _diagnose(self, cases: list[Case], given: list[np.ndarray], right: list[np.ndarray]) -> str:
        for suspects in self._suspects():
            options = {name: value for each in suspects for name, value in each.options.items()}
            answers = self._answers(cases, **options)
            found = [each.diagnosis for each in suspects]
            if _agree(given, answers):
                return " Also: ".join(found)
            for slip, diagnosis in SLIPS:
                if _agree(given, [slip(answer) for answer in answers]):
                    return " Also: ".join([*found, diagnosis])
        if _agree(given, right, NEARLY):
            return "Very close. Do not round, and compute constants instead of typing them."
        n_right = sum(_agree([a], [b]) for a, b in zip(given, right, strict=True))
        if n_right:
            return (
                f"It is right on {n_right} of {len(cases)} inputs. Look for a number that you "
                "typed where an argument belongs, or a case that you have not allowed for."
            )
        return "This is not a mistake that the checker knows. Work the example below by hand."

    def _suspects(self) -> Iterator[tuple[Mistake, ...]]:
        """The simplest explanations first: no known mistake, then one, then two at once."""
        yield ()
        yield from ((mistake,) for mistake in self.mistakes)
        for a, b in combinations(self.mistakes, 2):
            if not a.options.keys() & b.options.keys():
                yield a, b

    def _answers(self, cases: list[Case], **options: Any) -> list[np.ndarray]:
        return [np.asarray(self.formula(*case, **options), dtype=float) for case in cases]

    def _malformed(self, answer: Any, expected: np.ndarray) -> str | None:
        if answer is None:
            return "Your function returns nothing. End it with `return`: printing is not enough."
        try:
            fits = np.asarray(answer, dtype=float).shape == expected.shape
        except (TypeError, ValueError):
            fits = False
        if not fits or isinstance(answer, str):
            return f"Your function should return {self.returns}, but gives `{_brief(answer)}`."
        return None

    def _describe(self, case: Case) -> str:
        names = inspect.signature(self.formula).parameters
        return ", ".join(f"`{n}={_brief(value)}`" for n, value in zip(names, case, strict=False))


NOT_ATTEMPTED = Verdict(
    "not attempted",
    "Replace the `raise` line with your code, then run that cell and this one.",
)

# Slips that can befall any formula.
SLIPS: tuple[tuple[Callable[[np.ndarray], np.ndarray], str], ...] = (
    (lambda x: 100 * x, "That is a percentage. Return a fraction: 0.12, not 12."),
    (lambda x: np.flip(x), "The right values are there, in the reverse order."),
    (lambda x: -np.flip(x), "The sign is reversed. Check which is subtracted from which."),
    (lambda x: -x, "The sign is reversed. Check which is subtracted from which."),
)


def crashed(error: Exception, evidence: str = "") -> Verdict:
    return Verdict("not yet", f"Your function raised `{type(error).__name__}: {error}`", evidence)


def _agree(given: list[np.ndarray], right: list[np.ndarray], tolerance: float = TOLERANCE) -> bool:
    return all(
        a.shape == b.shape and bool(np.all(abs(a - b) <= tolerance * abs(b).max() + 1e-12))
        for a, b in zip(given, right, strict=True)
    )


def _brief(value: Any) -> str:
    if isinstance(value, np.ndarray | np.generic):
        if value.size > 24:
            return f"<array of shape {value.shape}>"
        value = value.tolist()
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_brief, value[:24]))}]"
    return f"{value:.5g}" if isinstance(value, float) else f"{value!r:.80}"
