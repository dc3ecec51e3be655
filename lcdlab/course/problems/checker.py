"""Wrong answers and their feedback, taken from the formulas that check the exercises."""

from typing import Any

import numpy as np

from lcdlab.course.diagnosis.exercise import Exercise
from lcdlab.course.diagnosis.mistakes import Mistake, Step, known_mistakes
from lcdlab.course.exercises import EXERCISES
from lcdlab.course.problems.problem import WrongAnswer
from lcdlab.text import listed


class Checker:
    """One exercise's formula, on the numbers of one problem."""

    def __init__(self, name: str, *case: Any) -> None:
        exercise = EXERCISES[name]
        assert isinstance(exercise, Exercise)
        self._name, self._formula, self._case = name, exercise.formula, case
        with np.errstate(all="ignore"):
            known = known_mistakes(self._formula, case)
        self._mistakes = {mistake.id: mistake for mistake in known if mistake.id}
        self.right = self._result()

    def mistake(self, id: str, wording: str = "") -> WrongAnswer:
        """What the mistake with this id gives. `wording` replaces its own words."""
        if id not in self._mistakes:
            known = listed(self._mistakes)
            raise LookupError(f"{self._name} has no mistake {id!r}. It has {known}.")
        mistake = self._mistakes[id]
        values = tuple(np.ravel(self._result(mistake)).astype(float).tolist())
        return WrongAnswer(values, wording or mistake.on_paper or mistake.diagnosis)

    def mistakes(self, *ids: str) -> list[WrongAnswer]:
        return [self.mistake(id) for id in ids]

    def _result(self, *mistakes: Mistake) -> Any:
        with np.errstate(all="ignore"):
            return self._formula(Step(mistakes), *self._case)
