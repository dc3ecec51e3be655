"""What the lessons call: predictions to commit to, and exercises that diagnose mistakes."""

from lcdlab.course.checking import check, grade
from lcdlab.course.diagrams import diagram
from lcdlab.course.figures import show
from lcdlab.course.lessons import LESSONS
from lcdlab.course.predictions import PANEL_QUESTIONS, predict
from lcdlab.course.solutions import solution
from lcdlab.course.tracking import progress

__all__ = [
    "LESSONS",
    "PANEL_QUESTIONS",
    "check",
    "diagram",
    "grade",
    "predict",
    "progress",
    "show",
    "solution",
]
