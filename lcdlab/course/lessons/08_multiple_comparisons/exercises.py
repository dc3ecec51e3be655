"""The exercises of lesson 8: many tests at once."""

import numpy as np

from lcdlab.course.diagnosis.calling import Case
from lcdlab.course.diagnosis.exercise import exercise
from lcdlab.course.diagnosis.kinds import COUNT, SHARE
from lcdlab.course.diagnosis.mistakes import Mistake, Step, Usual, Wrong

_UNCORRECTED = "You compare each p-value with alpha itself, so there is no correction."
_TIMES_M = "You multiply alpha by the number of tests, which makes passing easier. Divide it."


@exercise(
    draw=lambda rng: (rng.choice([0.01, 0.02, 0.05, 0.1], rng.integers(3, 9)),),
    edge_cases=[(np.full(12, 0.1),)],
    returns=SHARE,
    hints=[
        "The chance of any false alarm is at most the sum of the separate chances.",
        "What should come out when the levels add up to more than 1?",
    ],
)
def guaranteed_confidence(step: Step, levels: np.ndarray) -> float:
    rule, m = "The chance that any test is wrong is at most the sum of the levels.", len(levels)
    risk = step(
        levels.sum(),
        {
            Mistake(
                "assumes_independence",
                f"You multiply the confidences, which is right only for independent tests. {rule}",
            ): 1 - np.prod(1 - levels),
            f"You multiply the levels. {rule}": levels.prod(),
            Mistake("largest_level", f"You use only the largest level. {rule}"): levels.max(),
            f"You use only the smallest level. {rule}": levels.min(),
            f"You use only the first level. {rule}": levels[0],
            f"You use only the last level. {rule}": levels[-1],
            f"You average the levels. {rule}": levels.mean(),
            f"You count every test at the largest level. That is safe, but too cautious. {rule}": (
                m * levels.max()
            ),
            f"You count every test at the smallest level. {rule}": m * levels.min(),
            f"You count every test at the first level, but the levels differ. {rule}": (
                m * levels[0]
            ),
            f"You count every test at 0.05, but the levels differ. {rule}": m * 0.05,
            f"You multiply the sum by the number of tests. {rule}": m * levels.sum(),
            f"You add the confidences, 1 − level. {rule}": (1 - levels).sum(),
            f"You keep a value for each test. {rule}": levels,
            f"You divide each level by the number of tests. {rule}": levels / m,
        },
    )
    risk_alone = "That is the risk, not the confidence. The confidence is 1 minus the risk."
    wrong = {
        Mistake("risk", risk_alone): risk,
        Mistake("risk", f"{risk_alone} It cannot go below 0."): np.minimum(1, risk),
        "You subtract 1 from the risk. The confidence is 1 minus the risk.": risk - 1,
        "Your confidence is negative when the levels add up to more than 1. Then nothing is "
        "guaranteed, so return 0.": 1 - risk,
        "You drop the sign when the levels add up to more than 1. Return 0 then.": abs(1 - risk),
        "You take the smaller of 0 and the confidence. A floor of 0 needs `max`.": (
            np.minimum(0, 1 - risk)
        ),
    }
    return step(np.maximum(0, 1 - risk), wrong)


def _family(rng: np.random.Generator) -> Case:
    """P-values near the thresholds, where methods differ, and never on one, so `<` is right too."""
    m, alpha = int(rng.integers(4, 9)), float(rng.choice([0.05, 0.1]))
    pvalues = alpha / np.arange(m, 0, -1) * rng.lognormal(-0.15, 0.45, m)
    pvalues[m - rng.integers(3) :] *= 4
    return rng.permutation(pvalues.clip(max=0.9).round(4) + 0.00001).round(5), alpha


@exercise(
    draw=_family,
    edge_cases=[
        (np.array([0.04, 0.001, 0.03, 0.02]), 0.05),
        (np.array([0.02, 0.01, 0.04, 0.015]), 0.05),
        (np.array([0.002, 0.001, 0.003]), 0.05),
    ],
    returns=COUNT,
    hints=[
        "Loop over `np.sort(pvalues)`, and count the tests that have passed so far.",
        "After i tests have passed, the threshold is alpha / (m − i). Return i at the first "
        "failure, and m if there is none.",
    ],
)
def holm_rejections(step: Step, pvalues: np.ndarray, alpha: float) -> int:
    m, i = len(pvalues), np.arange(len(pvalues))
    ordered = step(
        np.sort(pvalues),
        {
            Usual(
                "unsorted",
                "Your p-values are not sorted. `np.sort(pvalues)` gives a sorted copy, smallest "
                "first, which you must keep and use.",
            ): pvalues,
            "You start from the largest p-value. Start from the smallest.": np.sort(pvalues)[::-1],
        },
    )
    rule = (
        "Holm's thresholds are alpha / m for the smallest p-value, then alpha / (m − 1), and so on."
    )
    thresholds = step(
        alpha / (m - i),
        {
            Mistake(
                "bonferroni",
                f"That is Bonferroni's method, with alpha / m for every test. {rule}",
                on_paper="That is Bonferroni's method, with α / m for every test. Holm's "
                "thresholds are α / m for the smallest p-value, then α / (m − 1), and so "
                "on.",
            ): alpha / m,
            f"{_UNCORRECTED} {rule}": alpha,
            f"Your thresholds run backwards, from alpha down to alpha / m. {rule}": alpha / (i + 1),
            f"Your thresholds start at alpha / (m + 1). Python counts from 0. {rule}": (
                alpha / (m - i + 1)
            ),
            f"Your thresholds start at alpha / (m − 1). {rule}": alpha / (m - i - 1),
            f"Your thresholds get stricter: alpha / m, alpha / (m + 1), ... {rule}": alpha
            / (m + i),
            f"{_TIMES_M} {rule}": alpha * (m - i),
            f"Your thresholds are Benjamini and Hochberg's, which promise less. {rule}": (
                alpha * (i + 1) / m
            ),
            "You always use 0.05. Use the argument `alpha`.": 0.05 / (m - i),
        },
    )
    passed = _passing(step, ordered, thresholds)
    before_failure = int(passed.cumprod().sum())
    up_to_last = int((passed * (i + 1)).max())
    every_test_passes = "Look at the case where every test passes"
    wrong = {
        Usual(
            "no_stop", "You go on after a test fails. Holm's method stops at the first failure."
        ): (passed.sum()),
        "You count up to the last p-value that passes, as Hochberg's method does. Holm's stops at "
        "the first failure.": up_to_last,
        f"{every_test_passes}. Your loop then runs to its end, and your function returns nothing. "
        "Add a `return` after the loop.": None if passed.all() else before_failure,
        f"{every_test_passes}. The answer is then m, and you return 0.": (
            0 if passed.all() else before_failure
        ),
        f"{every_test_passes}. The answer is then m, and you return m − 1.": (
            min(before_failure, m - 1)
        ),
        "You count the test that fails as well. Count only those before it.": (
            min(before_failure + 1, m)
        ),
        "You never count more than one test. A `return` inside your loop should run only when a "
        "test fails. Or you have `alpha / m - i`, which needs brackets: `alpha / (m - i)`.": int(
            passed[0]
        ),
        "You count the tests that are not significant. Count those that are.": m - before_failure,
        **_not_counts(i < before_failure, ordered),
    }
    return step(before_failure, wrong)


@exercise(
    draw=_family,
    edge_cases=[
        (np.array([0.3, 0.02, 0.6, 0.004, 0.04, 0.9]), 0.05),
        (np.array([0.3, 0.0204, 0.6, 0.004, 0.9]), 0.1),
    ],
    returns=COUNT,
    hints=[
        "Suppose that 100 useless ideas were tried, and one got p = 0.03. How many tests "
        "should the correction count?",
        "The threshold is alpha divided by the number of tests that were run.",
    ],
)
def survivors(step: Step, pvalues: np.ndarray, alpha: float) -> int:
    m, reported = len(pvalues), max(1, (pvalues <= alpha).sum())
    rule = "Bonferroni's threshold is alpha / m, where m counts every test that was run."
    threshold = step(
        alpha / m,
        {
            "The flaw is still there: you count only the tests that looked promising. Each test "
            f"had its chance of a false alarm. {rule}": alpha / reported,
            Mistake(
                "uncorrected",
                f"{_UNCORRECTED} {rule}",
                on_paper="You compare each p-value with α itself, so there is no correction. "
                "Bonferroni's threshold is α / m, where m counts every test that was "
                "run.",
            ): alpha,
            f"{_TIMES_M} Or multiply the p-values, which comes to the same.": alpha * m,
            f"You divide alpha by m − 1. {rule}": alpha / (m - 1),
            f"You divide alpha by m + 1. {rule}": alpha / (m + 1),
            f"You divide alpha by 2. {rule}": alpha / 2,
            f"You halve the threshold, but the p-values already count both tails. {rule}": (
                alpha / (2 * m)
            ),
            "You correct twice. Either divide alpha by m or multiply the p-values by m.": (
                alpha / m**2
            ),
            f"You count only the tests that were dropped. {rule}": alpha / max(1, m - reported),
            f"That is Šidák's threshold, which is valid for independent tests. {rule}": (
                1 - (1 - alpha) ** (1 / m)
            ),
            "You always use 0.05. Use the argument `alpha`.": 0.05 / m,
        },
    )
    passed = _passing(step, pvalues, threshold)
    wrong = {
        "That is Holm's method. It is valid, but this exercise asks for Bonferroni's.": (
            lambda: holm_rejections.formula(Step(), pvalues, alpha)
        ),
        "You say only whether any test survives. Return how many do.": passed.any(),
        **_not_counts(passed, pvalues),
    }
    return step(int(passed.sum()), wrong)


def _passing(step: Step, pvalues: np.ndarray, thresholds: np.ndarray | float) -> np.ndarray:
    backwards = "You count the p-values above the threshold. A significant one is below it."
    return step(pvalues <= thresholds, {backwards: pvalues > thresholds})


def _not_counts(significant: np.ndarray, pvalues: np.ndarray) -> Wrong:
    """What students return in place of the number of significant tests."""
    how_many = "Return how many are significant."
    return {
        f"You return True or False for each test. {how_many}": significant,
        f"You return the significant p-values. {how_many}": pvalues[significant],
        f"You add up the significant p-values. {how_many}": pvalues[significant].sum(),
        f"You return the share of the tests that are significant. {how_many}": significant.mean(),
    }
