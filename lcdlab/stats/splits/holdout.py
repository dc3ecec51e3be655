"""One holdout split: its test examples are counted, as on any test set."""

from collections.abc import Iterator

import numpy as np

from lcdlab.results import Design
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.method import register
from lcdlab.stats.counts.error_rate import RateInterval
from lcdlab.stats.counts.mcnemar import McNemar
from lcdlab.stats.splits.base import (
    WITH_OUTCOMES,
    OnSplits,
    about_time_order,
)
from lcdlab.stats.wording.sentences import score_sentence


class McNemarOnHoldout(McNemar, OnSplits):
    """`McNemar`, which names the source, on the outcomes of one holdout split."""

    needs = (
        "one holdout split with each example's outcome: cv=ShuffleSplit(1, test_size=0.3) and "
        "scoring=None"
    )
    uses_outcomes = True
    ranks = False

    def fits(self, design: Design) -> bool:
        return design.n_splits == 1

    def cautions(self, values: np.ndarray, design: Design) -> Iterator[str]:
        yield from about_time_order(design)
        if design.grouped:
            yield (
                "The examples come in groups, but this test counts each as independent, so it may "
                "be overconfident. Use several splits, or Predictions with clusters."
            )


class RateOnHoldout(RateInterval, OnSplits):
    """`RateInterval`, which names the source, on the outcomes of one holdout split."""

    needs = f"one holdout split, {WITH_OUTCOMES}"
    alone = uses_outcomes = True

    def fits(self, design: Design) -> bool:
        return design.n_splits == 1 and not design.grouped

    def sentence(self, result: Estimate) -> str:
        return score_sentence(result, self.title)


MCNEMAR_ON_HOLDOUT = register(McNemarOnHoldout())
WILSON_ON_HOLDOUT = register(RateOnHoldout("wilson"))
register(RateOnHoldout("exact"))
register(RateOnHoldout("normal"))
