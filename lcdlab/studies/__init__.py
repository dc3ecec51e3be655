"""Experiments in the LCD world, where each estimate can be held against the truth."""

from lcdlab.studies.datasets.many_worlds import draw_benchmark, true_difference
from lcdlab.studies.examples.audit import ExamplesAudit, audit_examples
from lcdlab.studies.examples.coverage import exact_coverage
from lcdlab.studies.examples.question_bank import QuestionBank
from lcdlab.studies.learners import LeastSquares, NaiveBayes, NearestNeighbor
from lcdlab.studies.result import Audit, Audits
from lcdlab.studies.splits.audit import audit, power_curve
from lcdlab.studies.splits.repeats import repeated_splits
from lcdlab.studies.splits.rivals import many_rivals
from lcdlab.studies.svm.experiment import svm_experiment
from lcdlab.studies.svm.results import SVMExperiment
from lcdlab.studies.twinning import twins

__all__ = [
    "Audit",
    "Audits",
    "ExamplesAudit",
    "LeastSquares",
    "NaiveBayes",
    "NearestNeighbor",
    "QuestionBank",
    "SVMExperiment",
    "audit",
    "audit_examples",
    "draw_benchmark",
    "exact_coverage",
    "many_rivals",
    "power_curve",
    "repeated_splits",
    "svm_experiment",
    "true_difference",
    "twins",
]
