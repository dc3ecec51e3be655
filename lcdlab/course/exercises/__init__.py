"""Every exercise, by the name of the function that the student writes.

Each formula here takes keyword options that make it go wrong in the ways that students do.
"""

from lcdlab.course.diagnosis import Assessable
from lcdlab.course.exercises import families, folds, intervals, own_test, practice, sampling

EXERCISES: dict[str, Assessable] = {
    **sampling.EXERCISES,
    **intervals.EXERCISES,
    **folds.EXERCISES,
    "my_test": own_test.AuditedTest(),
    **families.EXERCISES,
    **practice.EXERCISES,
}
