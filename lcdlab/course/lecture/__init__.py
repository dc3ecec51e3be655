"""Lecture mode. `lcdlab demo` serves lecture.ipynb, which shows a `Lecture`."""

from lcdlab.course.lecture.screens import Lecture

__all__ = ["Lecture"]
