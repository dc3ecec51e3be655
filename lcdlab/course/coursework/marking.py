"""The case study's right answers, and marking a student's against them."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.svm import SVC

from lcdlab.checks import check_choice
from lcdlab.course.coursework.personal import WORLD, personal_data
from lcdlab.data import true_error
from lcdlab.fitting import evaluate
from lcdlab.stats import compare, error_interval

# Each passes an answer rounded to three decimals (two for t), and fails z used in place of t.
TOLERANCES = {
    "holdout_interval": 0.0006,
    "cv_errors": 0.0006,
    "paired_interval": 0.0006,
    "corrected_statistic": 0.01,
    "true_difference": 0.0006,
}


def answers(student_id: str | int, course_key: str) -> dict[str, Any]:
    """The right answer to each numerical question of the assignment, for this student."""
    return dict(_answers(student_id, course_key))


def mark(question: str, answer: Any, student_id: str | int, course_key: str) -> None:
    """Raise AssertionError unless `answer` is within tolerance of this student's own.

    Under `nbgrader autograde` the student is the one whose folder is being marked, whatever ID
    was typed in the notebook. A classmate's notebook therefore gives the classmate's numbers.
    """
    check_choice("question", question, TOLERANCES)
    if os.environ.get("NBGRADER_EXECUTION") == "autograde":
        student_id = Path.cwd().parent.name
    right = np.asarray(_answers(student_id, course_key)[question])
    try:
        given = np.asarray(answer, dtype=float)
    except (TypeError, ValueError):
        given = np.asarray(np.nan)
    if given.shape != right.shape or not np.all(np.abs(given - right) <= TOLERANCES[question]):
        raise AssertionError(
            f"For {student_id}, {question} is {right.round(4).tolist()} to within "
            f"{TOLERANCES[question]}, not {answer!r:.80}."
        )


@cache
def _answers(student_id: str | int, course_key: str) -> dict[str, Any]:
    data, folds = personal_data(student_id, course_key)
    svms = {"A": SVC(C=64, gamma=1 / 32), "B": SVC(C=16, gamma=1 / 128)}
    scores = evaluate(svms, data.X, data.y, cv=folds, rng=0)
    n_test = len(folds[0][1])
    holdout = error_interval(scores.table["B"].iloc[0] * n_test, n_test)
    paired = compare(scores, "A", "B", method="paired")
    truths = [
        [true_error(svm.fit(data.X[train], data.y[train]), WORLD) for svm in svms.values()]
        for train, _ in folds
    ]
    return {
        "holdout_interval": (holdout.low, holdout.high),
        "cv_errors": tuple(scores.table.mean()),
        "paired_interval": (paired.low, paired.high),
        "corrected_statistic": compare(scores, "A", "B", method="corrected").statistic,
        "true_difference": float(np.mean([a - b for a, b in truths])),
    }
