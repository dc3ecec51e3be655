"""The problems of lesson 17: a judge, subgroups and time order."""

import numpy as np

from lcdlab.course.problems.checker import Checker
from lcdlab.course.problems.numbers import pick, require, require_clear, sample, shown, table, whole
from lcdlab.course.problems.parts import (
    choice,
    explained,
    flawed_report,
    interval,
    interval_verdict,
    number,
    situations,
    wrong,
)
from lcdlab.course.problems.problem import Line, Problem, Quote, Skill, WrongAnswer, kind
from lcdlab.stats import mean_interval
from lcdlab.stats.wording.working import figure


def _judge(score: int, n: int, checked: int, right: int, passed: int, failed: int) -> Checker:
    """Of the checked answers, the judge `passed` some wrong ones and `failed` some right ones."""
    place = np.arange(checked)
    marks = np.arange(n) < n * score // 100, (place >= failed) & (place < right + passed)
    return Checker("corrected_accuracy", *(1.0 * each for each in (*marks, place < right)))


def _in_percent(mistake: WrongAnswer) -> WrongAnswer:
    return wrong(100 * mistake.values[0], mistake.feedback)


def _correction(score: int, checked: int, by_judge: int, right: int) -> list[Line]:
    bias = 100 * (by_judge - right) / checked
    return [
        (
            "On the checked answers, the bias is the judge's score minus the trusted one.",
            rf"100 \times \frac{{{by_judge} - {right}}}{{{checked}}} = {bias:g}",
        ),
        (
            "Subtract it from the score on all the answers.",
            f"{score} - {bias:g} = {score - bias:g}",
        ),
    ]


@kind(Skill.COMPUTE, "Correcting a judge")
def correcting_a_judge(rng: np.random.Generator) -> Problem:
    n, score, checked = pick(rng, 1000, 1500, 2000), whole(rng, 66, 86), pick(rng, 100, 200, 250)
    by_judge, passed = checked * (score + whole(rng, -3, 3)) // 100, whole(rng, 7, checked // 8)
    right, p, b = by_judge - passed, score / 100, passed / checked
    corrected = _judge(score, n, checked, right, passed, 0)
    of_score, of_bias = 100 * np.sqrt([p * (1 - p) / n, b * (1 - b) / checked])
    stderr = np.hypot(of_score, of_bias)
    return Problem(
        [
            f"An automatic judge marks {n} answers of one model, and passes {score}% of them. You "
            f"pick {checked} of the answers at random, and give them trusted marks. The judge "
            f"passed {by_judge} of these, but only {right} are right. It failed no right answer."
        ],
        [
            number(
                "Correct the judge's score for its bias. Give the accuracy in percent.",
                100 * corrected.right,
                1,
                _correction(score, checked, by_judge, right),
                map(_in_percent, corrected.mistakes("adds_bias", "trusted_alone", "over_all")),
                scale=0,
            ),
            number(
                "Find the standard error of the corrected accuracy, in points. Treat the judge's "
                "score and its bias as independent.",
                stderr,
                2,
                [
                    (
                        "The judge's score is a proportion of all the answers.",
                        rf"100 \sqrt{{\frac{{{p:g} \times {1 - p:g}}}{{{n}}}}} = "
                        f"{figure(of_score)}",
                    ),
                    (
                        "The bias is a proportion of the checked ones.",
                        rf"100 \sqrt{{\frac{{{b:g} \times {1 - b:g}}}{{{checked}}}}} = "
                        f"{figure(of_bias)}",
                    ),
                    (
                        "Their variances add.",
                        rf"\sqrt{{{figure(of_score)}^2 + {figure(of_bias)}^2}} = {figure(stderr)}",
                    ),
                ],
                [
                    wrong(of_score, "That leaves out the bias, which is an estimate too."),
                    wrong(of_bias, "That leaves out the judge's score, which is an estimate too."),
                    wrong(of_score + of_bias, "You add the standard errors. Add their squares."),
                ],
            ),
        ],
    )


@kind(Skill.FLAW, "A report that corrects a judge")
def reported_judge(rng: np.random.Generator) -> Problem:
    n, score, checked = whole(rng, 1000, 4000, 500), whole(rng, 62, 84), pick(rng, 100, 200)
    by_judge, failed = checked * (score + whole(rng, -3, 3)) // 100, whole(rng, 2, 5)
    passed = failed + whole(rng, checked // 25, checked // 10)
    right = by_judge - passed + failed
    corrected = _judge(score, n, checked, right, passed, failed)
    suspects = {
        text: _in_percent(corrected.mistake(id))
        for text, id in {
            "It adds the bias to the judge's score.": "adds_bias",
            "It counts both kinds of mistake as raising the judge's score.": "all_mistakes",
            "It divides the judge's net mistakes by the number of all the answers.": "over_all",
        }.items()
    }
    reported, flaw = flawed_report(rng, 100 * corrected.right, 1, suspects)
    return Problem(
        [
            f"An automatic judge passes {score}% of a model's {n} answers. The table counts a "
            "random sample of them, which also got trusted marks.",
            table(
                ["Trusted mark", "The judge passed", "The judge failed"],
                ["Right", right - failed, failed],
                ["Wrong", passed, checked - right - passed],
            ),
            "A report says:",
            Quote(f"Corrected for its bias, the judge's score is {reported}%."),
        ],
        [
            number(
                "Find the corrected score yourself, in percent.",
                100 * corrected.right,
                1,
                _correction(score, checked, by_judge, right),
                [*suspects.values(), _in_percent(corrected.mistake("trusted_alone"))],
                scale=0,
            ),
            flaw,
        ],
    )


@kind(Skill.INTERPRET, "Better overall, and in each group")
def overall_and_groups(rng: np.random.Generator) -> Problem:
    names, middle, small = ["Phone", "Laptop", "Tablet"], pick(rng, 20, 25, 30), pick(rng, 5, 10)
    shares = np.array([100 - middle - small, middle, small])
    gaps = np.array([whole(rng, 5, 9), whole(rng, 1, 6), whole(rng, -14, 4)]) * pick(rng, -1, 1)
    # A smaller group has a wider interval.
    reach = (rng.uniform(14, 20) / np.sqrt(shares)).round(1)
    overall, lows, highs = shares @ gaps / 100, gaps - reach, gaps + reach
    require(abs(overall) > reach[0])
    terms = " + ".join(rf"{s / 100:g} \times ({gap})" for s, gap in zip(shares, gaps, strict=True))
    return Problem(
        [
            "Two speech models are tested on the same recordings. The table gives A's accuracy "
            "minus B's, in points, in three groups that were named in advance. The intervals hold "
            "together with 95% confidence.",
            table(
                ["Device", "Share of recordings (%)", "Difference", "Low end", "High end"],
                *(
                    [name, share, *(shown(value, 1) for value in values)]
                    for name, share, *values in zip(names, shares, gaps, lows, highs, strict=True)
                ),
            ),
        ],
        [
            number(
                "Find the difference on all the recordings together, in points.",
                overall,
                2,
                [("Weight each group by its share.", f"{terms} = {figure(overall)}")],
                [wrong(gaps.mean(), "That gives each group the same weight. Use their shares.")],
                scale=0,
            ),
            interval_verdict(
                lows[-1], highs[-1], "What may you conclude for tablets?", of_accuracy=True
            ),
        ],
    )


@kind(Skill.FLAW, "Significant here, and not there")
def here_and_not_there(rng: np.random.Generator) -> Problem:
    large, small = pick(rng, ("English", "Welsh"), ("Spanish", "Basque"), ("French", "Breton"))
    stderr_1, stderr_2 = whole(rng, 10, 18) / 10, whole(rng, 22, 36) / 10
    gain_1, gain_2 = whole(rng, 40, 120) / 10, whole(rng, -30, 50) / 10
    require(gain_1 / stderr_1 > 2.2 and abs(gain_2) / stderr_2 < 1.7 and gain_1 > gain_2 != 0)
    z = Checker("z_between_groups", gain_1, stderr_1, gain_2, stderr_2)
    require_clear(z.right, 1.96, 1.96)
    differs, cannot_tell = f"The gain is larger in {large}.", "We cannot tell whether it differs."
    why = (
        "Only a test of one gain against the other can show this, and its z is "
        f"{'above' if z.right > 1.96 else 'below'} 1.96."
    )
    options = {
        differs: why,
        cannot_tell: why,
        "The gain is the same in both languages.": "A test cannot show that two gains are equal.",
        f"There is no gain in {small}.": "“Not significant” does not mean “none”.",
    }
    return Problem(
        [
            "A new model is compared with an old one, on separate questions in two languages. The "
            "table gives its gain in accuracy, in points.",
            table(
                ["Language", "Gain", "Standard error"],
                [large, shown(gain_1, 1), shown(stderr_1, 1)],
                [small, shown(gain_2, 1), shown(stderr_2, 1)],
            ),
            "A report says:",
            Quote(
                f"The gain is significant in {large}, but not in {small}. So it depends on the "
                "language."
            ),
        ],
        [
            number(
                f"Find z for the gain in {large} minus the gain in {small}.",
                z.right,
                2,
                [
                    (
                        "The groups hold different questions, so the variances add.",
                        rf"\frac{{{gain_1} - ({gain_2})}}{{\sqrt{{{stderr_1}^2 + {stderr_2}^2}}}}"
                        f" = {figure(z.right)}",
                    )
                ],
                z.mistakes("adds_errors", "no_root", "first_error", "subtracts_z"),
            ),
            choice(
                "What may you conclude about the true gain, in a two-sided test at the 5% level?",
                differs if z.right > 1.96 else cannot_tell,
                why,
                options,
                marks=2,
                ordered=True,
            ),
        ],
    )


@kind(Skill.COMPUTE, "Blocks of time")
def blocks_of_time(rng: np.random.Generator) -> Problem:
    k, size = whole(rng, 4, 6), pick(rng, 200, 400, 500)
    means = sample(rng, k, pick(rng, -1, 1) * whole(rng, 2, 10), 8)
    hours, result = np.repeat(means, size), mean_interval(means)
    stderr = Checker("stderr_from_blocks", hours, k)
    ends = Checker("topic_interval", hours.reshape(k, size), 0.95)
    return Problem(
        [
            f"Models A and B each say whether it will rain, once an hour for {k * size} hours. "
            "Their mistakes come in spells of about a day. The table cuts the time into equal "
            "blocks, and gives A's accuracy minus B's in each, in points.",
            table(["Block", *range(1, k + 1)], ["Difference", *means]),
        ],
        [
            number(
                "Find a standard error for the mean difference that allows for the spells, in "
                "points.",
                stderr.right,
                2,
                [
                    ("Each block is far longer than a spell, so treat them as independent.", ""),
                    *explained(result, "mean", "variance", "stderr"),
                ],
                [
                    stderr.mistake(
                        "divides_by_k", f"Your variance divides by {k}. Divide by {k - 1}."
                    ),
                    *stderr.mistakes("no_division", "no_root", "counts_hours"),
                ],
            ),
            interval(
                "Find a 95% interval for the difference in the long run, in points.",
                ends.right,
                1,
                explained(result, "quantile", "interval"),
                ends.mistakes("z_for_t"),
            ),
            interval_verdict(*ends.right, of_accuracy=True),
        ],
    )


@kind(Skill.CHOOSE, "When more examples help, and when they do not")
def which_cure(rng: np.random.Generator) -> Problem:
    check, blocks = "Give trusted marks to a random sample.", "Count long blocks of time."
    average, more = "Average the marks within each question.", "Collect more examples."
    options = {
        check: "That is for marks that may be wrong.",
        blocks: "That is for examples that are alike when they are close in time.",
        average: "That is for several answers to one question.",
        more: "That reduces luck. It does not reduce a bias, or mend a wrong assumption.",
    }
    n, each = whole(rng, 2000, 9000, 500), whole(rng, 4, 10)
    cases = [
        (
            f"A language model marks both models' summaries of {n} separate articles. It seems "
            "to like long summaries, and A's are longer.",
            check,
            "The judge's mistakes need not cancel. Checked examples show its bias.",
        ),
        (
            f"Both models predict traffic jams on one road, for {n} hours in a row. Each has good "
            "and bad days. The marks are right.",
            blocks,
            "Hours that are close together are alike, so the test's standard error is too small.",
        ),
        (
            f"Both models answer each of {n // 10} questions {each} times, and each answer is a "
            "row of the results. The marks are right.",
            average,
            "Answers to one question are alike, so each question should have one row.",
        ),
        (
            f"Both models label {n // 50} photographs, drawn independently. The marks are right, "
            "but the interval is too wide to be of use.",
            more,
            "The test's assumptions hold, and only luck is left.",
        ),
    ]
    return Problem(
        ["A team compares two models with McNemar's test. What does it most need to do?"],
        situations(rng, options, cases),
    )
