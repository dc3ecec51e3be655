"""The exercises of lesson 0: the error rate."""

import numpy as np

from lcdlab.course.diagnosis.calling import Case
from lcdlab.course.diagnosis.exercise import exercise
from lcdlab.course.diagnosis.kinds import SHARE
from lcdlab.course.diagnosis.mistakes import Step
from lcdlab.course.exercises import steps


def _labels(rng: np.random.Generator) -> Case:
    actual = rng.integers(2, size=rng.integers(9, 14))
    flipped = rng.permutation(len(actual)) < rng.integers(2, 5)
    return np.where(flipped, 1 - actual, actual), actual


@exercise(
    draw=_labels,
    returns=SHARE,
    hints=[
        "`predicted != actual` is an array that is True at each mistake.",
        "True counts as 1 and False as 0, so the mean of that array is the share of mistakes.",
    ],
)
def error_rate(step: Step, predicted: np.ndarray, actual: np.ndarray) -> float:
    return steps.share_wrong(step, predicted, actual, steps.NOTHING_MORE)
