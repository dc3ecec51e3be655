"""What a problem is made of. Stories, questions and remarks are plain text with $maths$."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum

import numpy as np

from lcdlab.course.lessons import lesson_number

MOST_DRAWS = 2000

# One line of a worked solution: a remark and a LaTeX formula. Either may be empty.
Line = tuple[str, str]


class Skill(Enum):
    COMPUTE = "compute"
    INTERPRET = "interpret"
    CHOOSE = "choose the test"
    FLAW = "find the flaw"


class Redraw(Exception):
    """These numbers would make an unfair problem, so others must be drawn."""


@dataclass(frozen=True)
class Table:
    """The first row and the first column are headings."""

    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Quote:
    """Words from an invented report."""

    text: str


@dataclass(frozen=True)
class WrongAnswer:
    """What a known mistake gives, and what to tell the student who makes it."""

    values: tuple[float, ...]
    feedback: str


@dataclass(frozen=True, kw_only=True)
class Calculation:
    """A part whose answer is one number, or the two ends of an interval."""

    question: str
    values: tuple[float, ...]
    decimals: int
    tolerance: float
    wrong: tuple[WrongAnswer, ...]
    working: tuple[Line, ...]
    marks: int


@dataclass(frozen=True)
class Option:
    text: str
    feedback: str
    right: bool


@dataclass(frozen=True, kw_only=True)
class Choice:
    """A part with one right option. On paper, a second mark is for giving the reason."""

    question: str
    options: tuple[Option, ...]
    marks: int
    ordered: bool

    @property
    def answer(self) -> Option:
        return next(option for option in self.options if option.right)


Block = str | Table | Quote
Part = Calculation | Choice


@dataclass(frozen=True)
class Problem:
    story: list[Block]
    parts: list[Part]

    @property
    def marks(self) -> int:
        return sum(part.marks for part in self.parts)


Maker = Callable[[np.random.Generator], Problem]


@dataclass(frozen=True)
class Kind:
    """A problem without its numbers. Only the lecturer sees the title, which may name the test."""

    lesson: int
    skill: Skill
    title: str
    make: Maker

    @property
    def name(self) -> str:
        return self.make.__name__

    def draw(self, rng: np.random.Generator) -> Problem:
        for _ in range(MOST_DRAWS):
            try:
                problem = self.make(rng)
            except Redraw:
                continue
            return Problem(problem.story, [_shuffled(part, rng) for part in problem.parts])
        raise RuntimeError(f"No fair numbers were found for {self.name}.")


def kind(skill: Skill, title: str) -> Callable[[Maker], Kind]:
    """Declare a function, in a lesson's problems.py, that draws one problem or raises `Redraw`."""
    return lambda make: Kind(lesson_number(make), skill, title, make)


def _shuffled(part: Part, rng: np.random.Generator) -> Part:
    if isinstance(part, Calculation) or part.ordered:
        return part
    return replace(part, options=tuple(part.options[i] for i in rng.permutation(len(part.options))))
