"""The long question of lesson 17: a lead that an automatic judge reports."""

import numpy as np

from lcdlab.course.exercises.steps import quantile
from lcdlab.course.problems.marking import (
    interval_conclusion,
    interval_from,
    method,
    worked,
    written,
)
from lcdlab.course.problems.numbers import pick, require, whole
from lcdlab.course.problems.parts import wrong
from lcdlab.course.problems.problem import Problem, Quote, Skill, WrongAnswer, kind
from lcdlab.stats.wording.working import figure

SETTINGS = ("summaries of news articles", "translations of letters", "replies to customers")


@kind(Skill.ALL, "A lead that a judge reports")
def long_judge(rng: np.random.Generator) -> Problem:
    task, n, checked = pick(rng, *SETTINGS), pick(rng, 3000, 4000, 5000), pick(rng, 200, 250, 400)
    lead, of_lead = whole(rng, 40, 150) / 10, round(100 * np.sqrt(rng.uniform(0.25, 0.35) / n), 1)
    only_b = whole(rng, 3, checked // 30)
    only_a = only_b + whole(rng, checked // 40, checked // 12)
    b, q = (only_a - only_b) / checked, (only_a + only_b) / checked
    corrected, of_bias = lead - 100 * b, 100 * np.sqrt((q - b**2) / checked)
    se = np.hypot(of_lead, of_bias)
    require(of_bias > 1.2 * of_lead)
    # lcdlab's default weights the judge and pads the interval. It must give the same verdict.
    require(abs(corrected) < 1.3 * se or corrected > 3.2 * se)

    estimate = worked(
        "Estimate A's true lead, in points, by correcting for the judge's bias.",
        corrected,
        2,
        method(
            "Finds the bias of the lead from the checked examples, and subtracts it.",
            rf"{lead} - 100 \times \frac{{{only_a} - {only_b}}}{{{checked}}} = {corrected:zg}",
            wrong(lead + 100 * b, "You add the bias. The judge favours A, so subtract it."),
            wrong(lead - 100 * only_a / checked, "You correct A's score, but not B's."),
            wrong(lead - 100 * q, "You count every mistake, but those that help B cancel some."),
            wrong(lead - 100 * b * checked / n, "You divide by the number of all the examples."),
        ),
        scale=0,
    )
    stderr = worked(
        "Let $b$ be the bias of the lead, as a fraction, and $q$ the share of the $m$ checked "
        "examples on which the judge errs for just one model. The standard error of $b$ is "
        r"$\sqrt{(q - b^2)/m}$. Find the standard error of the corrected lead, in points. Treat "
        "the judge's lead and its bias as independent.",
        se,
        3,
        method(
            "Finds the standard error of the bias.",
            rf"100 \sqrt{{\frac{{{q:g} - {b:g}^2}}{{{checked}}}}} = {figure(of_bias)}",
            wrong(
                np.hypot(of_lead, of_bias * np.sqrt(checked / n)),
                "You divide by the number of all the examples, but only the checks show the bias.",
            ),
        ),
        method(
            "Adds its variance to that of the judge's lead.",
            rf"\sqrt{{{of_lead}^2 + {figure(of_bias)}^2}} = {figure(se)}",
            wrong(of_bias, "You leave out the judge's lead, which is an estimate too."),
            wrong(of_lead + of_bias, "You add the standard errors. Add their squares."),
        ),
    )
    one_sided = corrected + quantile(0.95) * se * np.array([-1, 1])
    ends = interval_from(
        "Find the two-sided normal 95% interval for A's true accuracy minus B's, in points.",
        corrected,
        stderr,
        2,
        WrongAnswer(tuple(one_sided), "You use the one-sided quantile."),
    )
    return Problem(
        [
            f"Models A and B write {task}, for the same {n} independent examples. An automatic "
            f"judge passes or fails each answer. By its marks, A's accuracy is {lead} points above "
            f"B's, with a standard error of {of_lead} points. The team writes:",
            Quote("The p-value is tiny, and both models had the same judge. So A is better."),
            f"You pick {checked} of the examples at random, and give both answers trusted marks. "
            f"On {only_a} of them the judge passed a wrong answer of A's, and on {only_b} others "
            "a wrong answer of B's. It made no other mistake.",
        ],
        [
            written(
                "The team gives two reasons. Explain why neither is enough.",
                "A p-value allows only for luck. It cannot show that the marks are biased.",
                "One judge's mistakes cancel only if they add as much to each score. It may pass "
                "more of one model's wrong answers.",
            ),
            estimate,
            stderr,
            ends,
            interval_conclusion(
                "What may be concluded about the two models? Give your reason.",
                ends,
                of_accuracy=True,
            ),
            written(
                "The team wants a much narrower interval. One member would let the judge mark ten "
                "times as many examples. Another would check many more, choosing those that look "
                "doubtful. Criticise each plan.",
                "Most of the variance comes from the checks. However many examples the judge "
                f"marks, the standard error stays above {np.floor(10 * of_bias) / 10} points.",
                "The judge errs more often on doubtful answers, so they would give the wrong "
                "bias. The further checks must be picked at random.",
                note="Accept their own standard error of the bias, or the argument with no number.",
            ),
        ],
    )
