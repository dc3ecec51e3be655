"""The problems of lesson 13: reading a benchmark."""

import numpy as np

from lcdlab.course.problems.checker import Checker
from lcdlab.course.problems.numbers import (
    pick,
    require_clear,
    sample,
    table,
    whole,
)
from lcdlab.course.problems.parts import explained, interval, interval_verdict, number, yes_or_no
from lcdlab.course.problems.problem import Problem, Quote, Skill, kind
from lcdlab.stats import mean_interval
from lcdlab.stats.wording.working import figure


@kind(Skill.COMPUTE, "Questions that come in topics")
def questions_in_topics(rng: np.random.Generator) -> Problem:
    k, size = whole(rng, 5, 6), pick(rng, 100, 200)
    means = sample(rng, k, pick(rng, -1, 1) * whole(rng, 2, 9), 8)
    ends = Checker("topic_interval", np.repeat(means[:, None], size, axis=1), 0.95)
    return Problem(
        [
            f"A benchmark draws {k} topics at random, and has {size} questions on each. Models "
            "A and "
            "B answer them all. The table gives A's error minus B's, in points.",
            table(["Topic", *range(1, k + 1)], ["Difference", *means]),
        ],
        [
            interval(
                "Find a 95% interval for the true difference over all topics, in points.",
                ends.right,
                2,
                [
                    (
                        "The topics are the independent values. They are of equal size, so use "
                        "the t interval on their means.",
                        "",
                    ),
                    *explained(mean_interval(means)),
                ],
                ends.mistakes("questions_in_stderr", "z_for_t"),
            ),
            interval_verdict(*ends.right),
        ],
    )


@kind(Skill.FLAW, "What clustered questions are worth")
def worth_of_questions(rng: np.random.Generator) -> Problem:
    n, plain = whole(rng, 1000, 3000, 200), whole(rng, 8, 12) / 10
    robust = round(plain * rng.uniform(1.3, 2.4), 1)
    gap = round(plain * rng.uniform(2.3, 5.5), 1)
    require_clear(gap / robust, 1.96, 1.96)
    worth, stands = Checker("effective_size", n, plain, robust), gap / robust > 1.96
    return Problem(
        [
            f"A benchmark has {n} questions, about some hundreds of passages. Model A beats "
            "model B by "
            f"{gap} points. The cluster-robust standard error of this lead is {robust} points. A "
            "report says:",
            Quote(
                f"Taking the questions as independent, the standard error is {plain} points. So "
                "the lead is significant."
            ),
        ],
        [
            number(
                "How many independent questions is this benchmark worth?",
                worth.right,
                0,
                [
                    (
                        "Divide by the design effect, the squared ratio of the standard errors.",
                        rf"\frac{{{n}}}{{({robust}/{plain})^2}} = {figure(worth.right)}",
                    )
                ],
                worth.mistakes("ratio_not_squared", "times_design_effect"),
            ),
            yes_or_no(
                "Is the lead really significant, in a two-sided z test at the 5% level?",
                stands,
                f"Questions about one passage are not independent, so use {robust}. Then z is "
                f"{gap / robust:.2f}, which is {'above' if stands else 'below'} 1.96.",
            ),
        ],
    )


@kind(Skill.COMPUTE, "How many questions are enough")
def questions_needed(rng: np.random.Generator) -> Problem:
    gap, disagreement, effect = whole(rng, 2, 5), whole(rng, 10, 30, 5), pick(rng, 1.5, 2, 2.5, 3)
    n = Checker("questions_needed", gap / 100, disagreement / 100, effect)
    formula = (
        rf"{disagreement / 100} \times \left(\frac{{2.8}}{{{gap / 100}}}\right)^2 \times {effect}"
    )
    return Problem(
        [
            f"You plan a benchmark to detect a gap of {gap} points between two models. You expect "
            "that on "
            f"{disagreement}% of the questions just one of them is right. The topics give a "
            f"design effect of {effect}."
        ],
        [
            number(
                "About how many questions give 80% power, in a two-sided test at the 5% level?",
                n.right,
                0,
                [
                    (
                        "The gap must be 1.96 + 0.84 = 2.8 standard errors. One question's "
                        "difference has a variance of about the disagreement.",
                        f"{formula} = {figure(n.right)}",
                    )
                ],
                n.mistakes("half_power", "no_design_effect", "over_design_effect"),
                # Wide enough for the more exact formula, which takes gap² from the variance.
                scale=3 * n.right,
            )
        ],
    )
