"""Lesson 8: many tests at once."""

from typing import Any

import numpy as np

from lcdlab.course.diagnosis import Case, Exercise, Mistake


def guaranteed_confidence(levels: np.ndarray, *, rule: str = "sum", floor: float = 0) -> float:
    risk = {
        "sum": levels.sum(),
        "independent": 1 - np.prod(1 - levels),
        "largest": levels.max(),
        "inverted": 1 - min(1, levels.sum()),
    }[rule]
    return max(floor, 1 - risk)


def holm_rejections(
    pvalues: np.ndarray, alpha: float, *, bars: str = "holm", stop: bool = True, sort: bool = True
) -> int:
    m, rank = len(pvalues), np.arange(len(pvalues))
    divisors: dict[str, Any] = {"holm": m - rank, "flat": m, "none": 1, "rising": 1 + rank}
    passed = (np.sort(pvalues) if sort else pvalues) <= alpha / divisors[bars]
    return int((passed.cumprod() if stop else passed).sum())


def survivors(pvalues: np.ndarray, alpha: float, *, counting: str = "all") -> int:
    m = {"all": len(pvalues), "reported": max(1, (pvalues <= alpha).sum()), "none": 1}[counting]
    return int((pvalues <= alpha / m).sum())


def _family(rng: np.random.Generator) -> Case:
    pvalues = 10 ** rng.uniform(-2.7, -0.5, rng.integers(5, 10))
    return pvalues.round(5), float(rng.choice([0.05, 0.1]))


EXERCISES = {
    "guaranteed_confidence": Exercise(
        formula=guaranteed_confidence,
        draw=lambda rng: (rng.choice([0.01, 0.02, 0.05, 0.1], rng.integers(3, 9)),),
        edge_cases=[(np.full(12, 0.1),)],
        mistakes=[
            Mistake(
                "Multiplying assumes independent tests. The guarantee adds the levels instead.",
                rule="independent",
            ),
            Mistake("That is the weakest single test. Every test adds its risk.", rule="largest"),
            Mistake("That is the risk. The confidence is what remains of 1.", rule="inverted"),
            Mistake(
                "A confidence cannot be negative. At worst nothing is promised.", floor=-np.inf
            ),
        ],
        hints=[
            "The chance of any false alarm is at most the sum of the separate chances.",
            "What should come out when the levels add up to more than 1?",
        ],
    ),
    "holm_rejections": Exercise(
        formula=holm_rejections,
        draw=_family,
        edge_cases=[
            (np.array([0.04, 0.001, 0.03, 0.02]), 0.05),
            (np.array([0.02, 0.01, 0.04, 0.015]), 0.05),
        ],
        mistakes=[
            Mistake("That is Bonferroni. Holm relaxes the bar after each rejection.", bars="flat"),
            Mistake("You compare each p-value with alpha, uncorrected.", bars="none"),
            Mistake("The bars run backwards. The smallest p-value faces alpha / m.", bars="rising"),
            Mistake("You go on past a failure. Holm stops at the first.", stop=False),
            Mistake("The p-values must be sorted first, smallest to largest.", sort=False),
        ],
        returns="one whole number",
        hints=[
            "Loop over `np.sort(pvalues)`, counting the rejections so far.",
            "After i rejections the bar is alpha / (m − i). Return i at the first failure.",
        ],
    ),
    "survivors": Exercise(
        formula=survivors,
        draw=_family,
        edge_cases=[(np.array([0.3, 0.02, 0.6, 0.004, 0.04, 0.9]), 0.05)],
        mistakes=[
            Mistake(
                "The flaw is still there: only the promising tests are counted. Every test that "
                "was run had its chance of a false alarm.",
                counting="reported",
            ),
            Mistake("Now there is no correction at all.", counting="none"),
        ],
        returns="one whole number",
        hints=[
            "Suppose that 100 useless ideas were tried and one got p = 0.03. What is m?",
            "The bar is alpha divided by the number of tests run.",
        ],
    ),
}
