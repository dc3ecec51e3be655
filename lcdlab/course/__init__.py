"""What the lessons and labs call: predictions, and exercises that diagnose mistakes."""

from lcdlab.course.checking import check, grade
from lcdlab.course.diagrams import diagram
from lcdlab.course.figures import show
from lcdlab.course.labs.waiting import once_written
from lcdlab.course.lessons import LABS, LESSONS
from lcdlab.course.predictions import PANEL_QUESTIONS, predict
from lcdlab.course.solutions import solution
from lcdlab.course.tracking import progress

__all__ = [
    "LABS",
    "LESSONS",
    "PANEL_QUESTIONS",
    "check",
    "diagram",
    "grade",
    "once_written",
    "predict",
    "progress",
    "show",
    "solution",
]
