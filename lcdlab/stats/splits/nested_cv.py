"""The nested CV interval of Bates, Hastie and Tibshirani. It has nothing to do with tuning.

It measures how far a cross-validation misses the error of the model fitted on the same data, by
running one within each training set and checking it against the fold that was held out.
"""

from itertools import combinations
from typing import Any

import numpy as np

from lcdlab.results import Design
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.method import Method, register
from lcdlab.stats.core.student import t_test
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.splits.base import WITH_OUTCOMES, OneLearner, OnSplits, has_independent_examples
from lcdlab.stats.wording.sentences import difference_sentence
from lcdlab.stats.wording.steps import CLIPPED_INTERVAL, INTERVAL, TEST, Z_QUANTILE
from lcdlab.stats.wording.working import Step


def nested_cv_z(method: Method, losses: np.ndarray, design: Any, tails: Tails) -> Estimate:
    """`losses` has each test example's loss, or a difference of two, split after split."""
    k = design.n_nested_folds
    n = sum(design.test_sizes[:k])
    outer, inner = _by_outer_fold(losses, design)
    all_outer, all_inner = np.concatenate(outer, axis=-1), np.concatenate(inner, axis=-1)

    # The inner models saw two folds too few and the outer ones one, so extrapolate to none.
    outer_mean, inner_mean = all_outer.mean(axis=-1), all_inner.mean(axis=-1)
    bias = (1 + (k - 2) / k) * (inner_mean - outer_mean)

    misses = [cv.mean(axis=-1) - fold.mean(axis=-1) for cv, fold in zip(inner, outer, strict=True)]
    squared_miss = np.mean(np.square(misses), axis=0)
    noise = np.mean([fold.var(axis=-1, ddof=1) / fold.shape[-1] for fold in outer], axis=0)
    mse = (k - 1) / k * (squared_miss - noise)

    least = all_inner.std(axis=-1, ddof=1) / np.sqrt(n)
    most = np.sqrt(k) * least
    stderr = np.sqrt(np.clip(mse, least**2, most**2))

    terms = {"k": k, "n": n, "outer": outer_mean, "inner": inner_mean, "miss": squared_miss}
    terms |= {"noise": noise, "mse": mse, "least": least, "most": most}
    return t_test(method, inner_mean - bias, stderr, tails.quantile(), None, tails, **terms)


def _by_outer_fold(losses: np.ndarray, design: Any) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """For each fold of each repeat: its own losses, and those of the CV that left it out."""
    k = design.n_nested_folds
    splits = iter(np.split(losses, np.cumsum(design.test_sizes)[:-1], axis=-1))
    outer, inner = [], []
    for _ in range(len(design.main_splits) // k):
        folds = [next(splits) for _ in range(k)]
        without: list[list[np.ndarray]] = [[] for _ in range(k)]
        for i, j in combinations(range(k), 2):
            # One model, trained without folds i and j, serves the inner CV of both.
            on_i, on_j = np.split(next(splits), [folds[i].shape[-1]], axis=-1)
            without[i].append(on_j)
            without[j].append(on_i)
        outer += folds
        inner += [np.concatenate(parts, axis=-1) for parts in without]
    return outer, inner


AVERAGES = r"e_{\text{out}} = @outer, \quad e_{\text{in}} = @inner"
WHERE = (
    "over the outer splits, which train without one of the $K = @k$ folds, and over the inner "
    "ones, which train without two."
)
STEPS = (
    Step(
        "estimate",
        "Their gap shows what one more fold of training data does. Extrapolate to all the data.",
        r"e_{\text{in}} - \left(1 + \frac{K - 2}{K}\right)(e_{\text{in}} - e_{\text{out}})"
        " = @estimate",
    ),
    Step(
        "miss",
        "For each outer fold, see how far the cross-validation on the other folds misses the "
        "result on that fold. Let $a$ be the mean squared miss, and $b$ the part of it that is "
        "due to the fold's own luck: its variance over its size.",
        r"a = @miss, \quad b = @noise",
    ),
    Step(
        "variance",
        "What remains is the mean squared error of cross-validation. Scale it to all the data.",
        r"\mathrm{MSE} = \frac{K - 1}{K} \times (a - b) = @mse",
    ),
    Step(
        "stderr",
        "That estimate is noisy, and can be negative. Keep its root between the standard error of "
        r"$n = @n$ independent examples and $\sqrt{K}$ times that.",
        r"@least \leq \mathrm{se} \leq @most, \quad \mathrm{se} = @stderr",
    ),
    Z_QUANTILE,
)


class NestedCV(OnSplits):
    """The interval of Bates, Hastie and Tibshirani (2024).

    References
    ----------
    .. [1] The R package mlr3inferr, ``mlr_measures_ci.ncv``.
    """

    name = "nested_cv"
    title = "Bates-Hastie-Tibshirani nested CV test"
    target = "the difference in true error of the two models fitted on all of these data"
    steps: tuple[Step, ...] = (
        Step("mean", f"Average the difference in error, A minus B, {WHERE}", AVERAGES),
        *STEPS,
        INTERVAL,
        TEST,
    )
    needs = (
        "the splits of cv=NestedIntervalKFold(), which are not those of a nested search, "
        f"{WITH_OUTCOMES}"
    )
    uses_outcomes = True
    in_full = "z tests with the nested CV standard error of Bates, Hastie and Tibshirani"
    caveat = (
        "the test is about the models fitted on all of these data, and its standard error is "
        "noisy with few repeats"
    )
    about_table = "Each estimate is extrapolated to the models fitted on all of these data."

    def formula(self, losses: np.ndarray, design: Design, tails: Tails) -> Estimate:
        return nested_cv_z(self, losses, design, tails)

    def difference(self, a: np.ndarray, b: np.ndarray, design: Any, tails: Tails) -> Estimate:
        return self.difference_of_outcomes(a, b, design, tails, n_signs=design.n_nested_folds)

    def fits(self, design: Design) -> bool:
        return bool(design.n_nested_folds) and has_independent_examples(design)

    def means(self, wrong: np.ndarray, design: Design, learners: Any) -> np.ndarray:
        return self.formula(wrong.astype(float), design, Tails(0.95)).estimate

    def sentence(self, result: Estimate) -> str:
        about = "the two models fitted on all of these data"
        return difference_sentence(result, self.title, about=about)

    def details(self, design: Design) -> str:
        return "each mean extrapolated to training on all the data"


class NestedCVInterval(OneLearner, NestedCV):
    """One learner's interval, by the method of `NestedCV`, which names the source."""

    title = "Bates-Hastie-Tibshirani nested CV interval"
    target = "the true error of the model fitted on all of these data"
    truth = "the true {} of the model fitted on all of these data"
    steps = (Step("mean", f"Average the error {WHERE}", AVERAGES), *STEPS, CLIPPED_INTERVAL)


register(NestedCV())
register(NestedCVInterval())
