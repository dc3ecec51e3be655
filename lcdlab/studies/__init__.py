"""Experiments in which the truth is known, so that each estimate can be held against it.

Every audit runs through `loop`, is counted by `tally`, and returns the `Audit` of `result`. What
differs between the three kinds of results is in `splits`, `examples` and `datasets`.
"""

from lcdlab.studies.datasets.audit import audit_datasets
from lcdlab.studies.datasets.many_worlds import draw_benchmark, true_difference
from lcdlab.studies.examples.audit import audit_examples
from lcdlab.studies.examples.coverage import exact_coverage
from lcdlab.studies.examples.question_bank import QuestionBank
from lcdlab.studies.examples.readers import FoggyCameras, JudgedReaders, WornDisplays
from lcdlab.studies.learners import LeastSquares, NaiveBayes, NearestNeighbor
from lcdlab.studies.result import Audit
from lcdlab.studies.splits.audit import audit
from lcdlab.studies.splits.designs import Audits
from lcdlab.studies.splits.power import power_curve
from lcdlab.studies.splits.repeats import repeated_splits
from lcdlab.studies.splits.rivals import many_rivals
from lcdlab.studies.svm.experiment import svm_experiment
from lcdlab.studies.svm.results import SVMExperiment
from lcdlab.studies.twinning import twins

__all__ = [
    "Audit",
    "Audits",
    "FoggyCameras",
    "JudgedReaders",
    "LeastSquares",
    "NaiveBayes",
    "NearestNeighbor",
    "QuestionBank",
    "SVMExperiment",
    "WornDisplays",
    "audit",
    "audit_datasets",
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
