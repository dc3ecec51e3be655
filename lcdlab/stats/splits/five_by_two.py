"""The two tests for five repeats of 2-fold cross-validation, listed repeat by repeat."""

import numpy as np
from scipy import special

from lcdlab.results import Design
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.inputs import about_units
from lcdlab.stats.core.method import register
from lcdlab.stats.core.spread import differ_by_a_constant, noise_floor, or_sign_test
from lcdlab.stats.core.student import t_test
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.splits.base import OnSplits
from lcdlab.stats.wording.sentences import difference, difference_sentence, shown
from lcdlab.stats.wording.steps import T_ENDING
from lcdlab.stats.wording.working import Step

HALF = "training on half the data"


SPREAD = Step(
    "variance",
    "In each of the five repeats, $s_i^2$ is the sum of the squared deviations of its two "
    "differences from their mean. Average these.",
    r"s^2 = \frac{\sum s_i^2}{5} = @variance",
)


class FiveByTwo(OnSplits):
    """What the two tests share."""

    target = f"the two algorithms' expected difference in score, {HALF}"
    needs = "five repeats of 2-fold: cv=RepeatedKFold(n_splits=2, n_repeats=5)"
    ranks = False

    def fits(self, design: Design) -> bool:
        return (design.n_repeats, design.n_folds) == (5, 2)

    def difference(self, a: np.ndarray, b: np.ndarray, design: Design, tails: Tails) -> Estimate:
        result = self.formula(a - b, design, tails).noting(*about_units(a, b))
        flat_within_repeats = np.sqrt(result.terms["variance"]) <= noise_floor(a, b)
        flat = flat_within_repeats | differ_by_a_constant(a, b, design.test_sizes)
        return or_sign_test(result, a, b, flat=flat, n_signs=2)


class FiveByTwoT(FiveByTwo):
    """Dietterich's test (1998). Only the first fold's difference enters the numerator.

    References
    ----------
    .. [1] mlxtend, ``mlxtend.evaluate.paired_ttest_5x2cv``.
    """

    name = "5x2cv"
    title = "5x2cv t test"
    steps = (
        Step(
            "estimate", "The estimate is the difference on the first fold alone.", "d_1 = @estimate"
        ),
        SPREAD,
        Step(
            "stderr",
            "Its root is the standard error of one fold.",
            r"\mathrm{se} = \sqrt{s^2} = @stderr",
        ),
        *T_ENDING,
    )
    about_table = "Each estimate is the first fold's difference, not the mean over the folds."

    def formula(self, differences: np.ndarray, design: Design, tails: Tails) -> Estimate:
        variance = _variance_within_repeats(differences)
        first, stderr, t = differences[..., 0], np.sqrt(variance), tails.quantile(df=5)
        mean = differences.mean(axis=-1)
        return t_test(self, first, stderr, t, 5, tails, variance=variance, mean=mean)

    def sentence(self, result: Estimate) -> str:
        mean = -result.terms["mean"] if result.terms.get("turned_back") else result.terms["mean"]
        sign = ", which has the opposite sign" if mean * result.estimate < 0 else ""
        return difference_sentence(
            result,
            self.title,
            about=HALF,
            opening=difference(result, where=" on the first fold"),
            closing=f"; the mean over all ten folds is {shown(mean, result)}{sign}",
        )


class FiveByTwoF(FiveByTwo):
    """Alpaydin's test (1999), which uses all ten differences but squares away their direction.

    References
    ----------
    .. [1] mlxtend, ``mlxtend.evaluate.combined_ftest_5x2cv``.
    """

    name = "5x2cv_f"
    title = "5x2cv F test"
    steps = (
        Step(
            "squares",
            "Average the squares of the ten differences.",
            r"\frac{\sum d_j^2}{10} = @mean_square",
        ),
        SPREAD,
        Step(
            "test",
            "Compare their ratio with the $F$ distribution on 10 and 5 degrees of freedom.",
            r"F = \frac{@mean_square}{@variance} = @statistic, \quad p = @pvalue",
        ),
    )
    has_interval = False

    def formula(self, differences: np.ndarray, design: Design, tails: Tails) -> Estimate:
        if tails.alternative != "two-sided":
            raise ValueError(
                f"The 5x2cv F test has no direction, so alternative={tails.alternative!r} does not "
                "apply. Use 'two-sided', or method='5x2cv'."
            )
        variance = _variance_within_repeats(differences)
        mean_square = np.mean(differences**2, axis=-1)
        statistic = mean_square / np.where(variance > 0, variance, np.nan)
        return self.result(
            tails,
            estimate=differences.mean(axis=-1),
            df=(10, 5),
            statistic=statistic,
            pvalue=special.fdtrc(10, 5, statistic),
            terms={"variance": variance, "mean_square": mean_square},
        )

    def sentence(self, result: Estimate) -> str:
        return difference_sentence(result, self.title, about=HALF)


def _variance_within_repeats(differences: np.ndarray) -> np.ndarray:
    by_repeat = differences.reshape(*differences.shape[:-1], 5, 2)
    return by_repeat.var(axis=-1, ddof=1).mean(axis=-1)


register(FiveByTwoT())
register(FiveByTwoF())
