"""Nadeau and Bengio's conservative z: the variance is measured between disjoint halves."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lcdlab.results import Design
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.inputs import about_units
from lcdlab.stats.core.method import register
from lcdlab.stats.core.spread import or_sign_test
from lcdlab.stats.core.student import t_test
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.splits.base import OneLearner, OnSplits
from lcdlab.stats.wording.steps import CLIPPED_INTERVAL, INTERVAL, TEST, Z_QUANTILE
from lcdlab.stats.wording.working import Step

FEWEST_HALVINGS = 10


MEAN = r"\bar x = \frac{@total}{@j} = @estimate"
SPREAD = (
    Step(
        "variance",
        "The data were cut in two $M = @m$ times, and the same average was taken within each "
        "half, giving $u_m$ and $v_m$. The halves share no example, so half their squared gap "
        "estimates the variance of such an average.",
        r"s^2 = \frac{\sum (u_m - v_m)^2}{2 M} = \frac{@squares}{2 \times @m} = @variance",
    ),
    Step(
        "stderr",
        "Use that for all the data, although more data vary less. This is the conservative step.",
        r"\mathrm{se} = \sqrt{s^2} = @stderr",
    ),
    Z_QUANTILE,
)


class ConservativeZ(OnSplits):
    """The conservative z of Nadeau and Bengio (1999), on the splits of `PairedHalves`.

    References
    ----------
    .. [1] The R package mlr3inferr, ``mlr_measures_ci.con_z``.
    """

    name = "conservative_z"
    title = "conservative z test"
    steps: tuple[Step, ...] = (
        Step(
            "mean",
            "Average the differences, A minus B, on the $J = @j$ splits of all the data.",
            MEAN,
        ),
        *SPREAD,
        INTERVAL,
        TEST,
    )
    needs = "the splits of cv=PairedHalves()"
    in_full = "conservative z tests of Nadeau and Bengio"
    caveat = "the variance is measured on half the data, which tends to overstate it, and is noisy"

    def formula(self, scores: np.ndarray, design: Any, tails: Tails) -> Estimate:
        m, j = design.n_halvings, len(design.main_splits)
        estimate = self.means(scores, design, ())
        halves = scores[..., j:].reshape(*scores.shape[:-1], m, 2, j).mean(axis=-1)
        squares = np.sum((halves[..., 0] - halves[..., 1]) ** 2, axis=-1)
        variance = squares / (2 * m)
        z = tails.quantile()
        terms = {"j": j, "m": m, "total": j * estimate, "squares": squares, "variance": variance}
        return t_test(self, estimate, np.sqrt(variance), z, None, tails, **terms)

    def difference(self, a: np.ndarray, b: np.ndarray, design: Design, tails: Tails) -> Estimate:
        result = self.formula(a - b, design, tails).noting(*about_units(a, b))
        # Only the two halves of one halving share no data, so only two signs count.
        return or_sign_test(result, a, b, n_signs=2)

    def fits(self, design: Design) -> bool:
        return design.n_halvings is not None

    def means(self, scores: np.ndarray, design: Design, learners: Any) -> np.ndarray:
        return scores[..., design.main_splits].mean(axis=-1)

    def cautions(self, values: np.ndarray, design: Any) -> Iterator[str]:
        yield from super().cautions(values, design)
        if design.n_halvings < FEWEST_HALVINGS:
            yield (
                f"The variance rests on only {design.n_halvings} halvings, but z takes it as "
                f"exact, so the interval may be too narrow. Use {FEWEST_HALVINGS} or more, and to "
                "save fits, lower n_subsamples."
            )

    def details(self, design: Design) -> str:
        return f"variance from {design.n_halvings} pairs of disjoint halves"


class ConservativeZInterval(OneLearner, ConservativeZ):
    """One learner's interval, by the method of `ConservativeZ`, which names the source."""

    title = "conservative z interval"
    steps = (
        Step("mean", "Average the scores on the $J = @j$ splits of all the data.", MEAN),
        *SPREAD,
        CLIPPED_INTERVAL,
    )


register(ConservativeZ())
register(ConservativeZInterval())
