"""The case study that is set for marks: each student has data, and so answers, of their own."""

from lcdlab.course.coursework.marking import answers, mark
from lcdlab.course.coursework.personal import personal_data

__all__ = ["answers", "mark", "personal_data"]
