"""The three marked assignments. Each has a module that deals it, and a notebook in Markdown.

A module's `deal` draws the data from a secret and works out the marker's numbers in the same
call. Nothing here takes a student's files, so nothing here can be called to answer them.
"""

from lcdlab.course.coursework.tasks import assignment_1, assignment_2, capstone

ASSIGNMENTS = {
    "assignment_1": assignment_1.deal,
    "assignment_2": assignment_2.deal,
    "capstone": capstone.deal,
}
