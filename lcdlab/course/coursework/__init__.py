"""Work on data of each student's own: three marked assignments, and a case study for practice.

`lcdlab coursework` runs `dealing`, `collecting` and `scoring`, on the assignments in `tasks`.
The case study is in `personal` and `marking`.
"""

from lcdlab.course.coursework.answering import check_form
from lcdlab.course.coursework.marking import answers, mark
from lcdlab.course.coursework.personal import personal_data

__all__ = ["answers", "check_form", "mark", "personal_data"]
