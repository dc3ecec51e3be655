"""The defaults for the two designs with extra splits: their own methods, with the floor."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from lcdlab.results import Design
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.method import register
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.splits.base import about_time_order, as_losses
from lcdlab.stats.splits.conservative_z import ConservativeZ, ConservativeZInterval
from lcdlab.stats.splits.floor import (
    BOTH_LUCKS,
    ENDING_FOR_ONE,
    ENDING_FOR_TWO,
    OneWithFloor,
    WithFloor,
)
from lcdlab.stats.splits.nested_cv import NestedCV, NestedCVInterval
from lcdlab.stats.wording.working import Step

DOUBLED = Step(
    "doubled",
    "In audits that is often too small for a learner that is unstable, so double the variance.",
    rf"\sqrt{{{BOTH_LUCKS}}} \times @undoubled = @textbook",
)


def up_to_stderr(steps: tuple[Step, ...], blank: str = "@textbook") -> tuple[Step, ...]:
    """The textbook's steps as far as its standard error, which is not the final one here."""
    last = [step.id for step in steps].index("stderr")
    return (
        *steps[:last],
        replace(steps[last], formula=steps[last].formula.replace("@stderr", blank)),
    )


class CautiousHalves(WithFloor, ConservativeZ):
    """`ConservativeZ`, which names the source, with Student's t and a floor under the variance."""

    name = "cautious_halves"
    title = "cautious test on halves"
    steps = (*up_to_stderr(ConservativeZ.steps), *ENDING_FOR_TWO)
    in_full = "t tests on Nadeau and Bengio's disjoint halves, with a floor under the variance"

    def formula(self, scores: np.ndarray, design: Any, tails: Tails) -> Estimate:
        return replace(ConservativeZ.formula(self, scores, design, tails), df=design.n_halvings)

    def main(self, values: np.ndarray, design: Design) -> np.ndarray:
        return values[..., design.main_splits]

    def cautions(self, values: np.ndarray, design: Design) -> Iterator[str]:
        return about_time_order(design)  # Student's t allows for few halvings.


class CautiousHalvesInterval(OneWithFloor, CautiousHalves):
    """One learner's interval, by the method of `CautiousHalves`.

    References
    ----------
    .. [1] The R package mlr3inferr, ``mlr_measures_ci.con_z``.
    """

    title = "cautious interval on halves"
    steps = (*up_to_stderr(ConservativeZInterval.steps), *ENDING_FOR_ONE)


class CautiousNested(WithFloor, NestedCV):
    """`NestedCV`, which names the source, with twice the variance, Student's t and a floor."""

    name = "cautious_nested"
    title = "cautious nested CV test"
    steps = (*up_to_stderr(NestedCV.steps, "@undoubled"), DOUBLED, *ENDING_FOR_TWO)
    in_full = (
        "t tests with twice the nested CV variance of Bates, Hastie and Tibshirani, and a floor "
        "under it"
    )

    def formula(self, losses: np.ndarray, design: Design, tails: Tails) -> Estimate:
        result = NestedCV.formula(self, as_losses(losses, design), design, tails)
        terms = {**result.terms, "undoubled": result.stderr}
        stderr, df = np.sqrt(BOTH_LUCKS) * result.stderr, len(design.main_splits) - 1
        return replace(result, stderr=stderr, df=df, terms=terms)

    def main(self, values: np.ndarray, design: Design) -> np.ndarray:
        return values.mean(axis=-1, keepdims=True)

    def step(self, design: Any, *learners: np.ndarray) -> Any:
        return 1 / sum(design.test_sizes[: design.n_nested_folds])


class CautiousNestedInterval(OneWithFloor, CautiousNested):
    """One learner's interval, by the method of `CautiousNested`.

    References
    ----------
    .. [1] The R package mlr3inferr, ``mlr_measures_ci.ncv``.
    """

    title = "cautious nested CV interval"
    target, truth = NestedCVInterval.target, NestedCVInterval.truth
    steps = (*up_to_stderr(NestedCVInterval.steps, "@undoubled"), DOUBLED, *ENDING_FOR_ONE)


CAUTIOUS_HALVES = register(CautiousHalves())
CAUTIOUS_HALVES_INTERVAL = register(CautiousHalvesInterval())
CAUTIOUS_NESTED = register(CautiousNested())
CAUTIOUS_NESTED_INTERVAL = register(CautiousNestedInterval())
