"""Learners times splits gives `Scores`."""

from lcdlab.evaluation.design import Design
from lcdlab.evaluation.fitting import evaluate
from lcdlab.evaluation.reading import read_scores
from lcdlab.evaluation.scores import Scores

__all__ = ["Design", "Scores", "evaluate", "read_scores"]
