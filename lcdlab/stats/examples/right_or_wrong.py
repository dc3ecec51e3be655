"""McNemar's test and the intervals for a rate, on a test set whose examples each count 0 or 1."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np

from lcdlab.results import Predictions
from lcdlab.results.examples.marked import MarkedSet
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.method import register
from lcdlab.stats.counts.error_rate import RateInterval
from lcdlab.stats.counts.mcnemar import COINS, DISAGREEMENTS, McNemar, interval_step
from lcdlab.stats.examples.base import (
    MODELS,
    ONE_MODEL,
    OnExamples,
)
from lcdlab.stats.wording.sentences import score_sentence

COUNTS_1_OR_0 = replace(
    DISAGREEMENTS,
    remark="Each example counts 1 or 0 towards a model's score. Only those on which the models "
    "differ say which is better: on @only_a A alone counts 1, and on @only_b B alone does.",
)


class McNemarOnExamples(McNemar, OnExamples):
    """`McNemar`, which names the source, on the examples of one test set."""

    target = MODELS
    steps = (COUNTS_1_OR_0, *COINS, interval_step("score"))
    needs = "a score of 0 or 1 for each example, no clusters, and one run of each model"
    in_full = "exact McNemar tests"
    caveat = "the tests are exact, and so somewhat cautious"

    def fits(self, marked: MarkedSet) -> bool:
        return marked.is_right_or_wrong and marked.clusters is None and not marked.has_runs

    def details(self, marked: MarkedSet) -> str:
        return "with Fay and Lumbard's bounds"


class RateOnExamples(RateInterval, OnExamples):
    """`RateInterval`, which names the source, on the examples of one test set."""

    target = ONE_MODEL
    wording = ("Of the $n$ examples that this rate is out of, $r$ count 1.", "rate", "count")
    needs = "a metric that is a share, such as error or recall, no clusters, and one run"
    alone = True

    def fits(self, marked: MarkedSet) -> bool:
        if marked.clusters is not None or marked.has_runs:
            return False
        shares = map(marked.marks_of_share, marked.columns)
        return all(marks is not None and len(marks) > 1 for marks in shares)

    def values(self, predictions: Predictions, learners: Sequence[Hashable]) -> np.ndarray:
        return np.array([predictions.layout(learners).marks_of_share(name) for name in learners])

    def sentence(self, result: Estimate) -> str:
        return score_sentence(result, self.title)


MCNEMAR_ON_EXAMPLES = register(McNemarOnExamples())
WILSON_ON_EXAMPLES = register(RateOnExamples("wilson"))
register(RateOnExamples("exact"))
register(RateOnExamples("normal"))
