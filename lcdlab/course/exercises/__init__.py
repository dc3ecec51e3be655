"""Every lesson's exercises, by the name of the function that the student writes.

The steps and the random arguments that several lessons share are in `steps` and `inputs`.
"""

from lcdlab.course import lessons
from lcdlab.course.diagnosis.verdicts import Assessable

_FOUND = lessons.declared("exercises.py", Assessable)  # type: ignore[type-abstract]
EXERCISES = lessons.by_name(((each.name, each) for each in _FOUND), "exercises")
