"""What the checker concludes about a function."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Verdict:
    """`message` says what is wrong, and `evidence` gives an input that shows it."""

    status: Literal["correct", "not yet", "not attempted"]
    message: str
    evidence: str = ""


class Assessable(ABC):
    """An exercise of any sort. `hints` go from the gentlest to the most direct."""

    hints: Sequence[str]

    @property
    @abstractmethod
    def name(self) -> str:
        """The name of the function that the student writes."""

    @abstractmethod
    def assess(self, function: Callable[..., Any], *, thorough: bool) -> Verdict:
        """Judge a student's function. `thorough` tries the extra inputs that marking uses."""
