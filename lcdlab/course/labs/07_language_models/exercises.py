"""The checks of lab 7: gaps by question and by topic, their audit, a plan, and a judge."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from lcdlab.course.diagnosis.values import close
from lcdlab.course.labs.attempts import (
    Attempt,
    as_numbers,
    lab_step,
    match,
    require,
)
from lcdlab.course.labs.intervals import match_interval, wrong_half_widths
from lcdlab.course.labs.pictures import Picture
from lcdlab.data import load_table

PAIRS = [("t5_base", "smollm"), ("t5_small", "t5_base")]
# With 50 checks or more, t or 2 for 1.96, and either `ddof`, move a half-width by less than this.
LEEWAY = 0.03


def _benchmark(n_topics: int, per_topic: int) -> pd.DataFrame:
    bank = load_table("questions")
    bank["topic"] = pd.factorize(bank["topic"])[0]
    rows = bank[bank["topic"] < n_topics].groupby("topic").sample(per_topic, random_state=0)
    return rows[["t5_small", "t5_base", "smollm", "topic"]].reset_index(drop=True)


def _half_width(d: pd.Series) -> float:
    return float(stats.t.ppf(0.975, len(d) - 1) * d.sem())


def _wrong(marks: pd.DataFrame, a: str, b: str) -> dict[str, float]:
    """`marks` has a row for each value of the t interval: a question, or a topic."""
    d, k = marks[a] - marks[b], len(marks)
    right, t = _half_width(d), stats.t.ppf(0.975, k - 1)
    return wrong_half_widths(right, k, 0.95) | {
        "You add the two models' variances, which ignores the pairing. Subtract first.": (
            t * np.hypot(marks[a].sem(), marks[b].sem())
        ),
        "Divide the standard deviation by the root of the number of values.": t * d.std(),
        "Divide by the root of the number of values, and not by the number.": t * d.std() / k,
        "You use the variance. Use the standard deviation.": right * d.std(),
    }


@lab_step(
    "marks, a, b",
    "`marks[a] - marks[b]` is the column of differences.",
    "The quantile is `stats.t.ppf(0.975, n - 1)`.",
)
def question_gap(attempt: Attempt) -> str:
    for (a, b), marks in zip(PAIRS, [_benchmark(8, 5), _benchmark(12, 6)], strict=True):
        d = marks[a] - marks[b]
        wrong = _wrong(marks, a, b)
        wrong["That is by topic. Here each question is one value."] = _half_width(
            d.groupby(marks["topic"]).mean()
        )
        match_interval(attempt(marks, a, b), d.mean(), _half_width(d), wrong)
    return "Your intervals are those of the paired t test."


@lab_step(
    "marks, a, b",
    "Make a table with one row for each topic, and each model's accuracy on it.",
    "Then the sum is the one from step 1, with topics in place of questions.",
)
def topic_gap(attempt: Attempt) -> str:
    for (a, b), marks in zip(PAIRS, [_benchmark(8, 15), _benchmark(13, 6)], strict=True):
        topics = marks.groupby("topic").mean()
        d, n = topics[a] - topics[b], len(marks)
        wrong = _wrong(topics, a, b) | {
            "That is the interval by question. Average within each topic first.": (
                _half_width(marks[a] - marks[b])
            ),
            "You count questions in the standard error. Count the topics.": (
                stats.t.ppf(0.975, len(d) - 1) * d.std() / np.sqrt(n)
            ),
            "You count questions. Count the topics, in the standard error and for t.": (
                stats.t.ppf(0.975, n - 1) * d.std() / np.sqrt(n)
            ),
            "The degrees of freedom come from the topics, not the questions.": (
                stats.t.ppf(0.975, n - 1) * d.sem()
            ),
        }
        match_interval(attempt(marks, a, b), d.mean(), _half_width(d), wrong)
    return "Your intervals treat each topic as one value."


@lab_step(
    "method, benchmarks, a, b, truth",
    "Loop over the benchmarks, with `low, high = method(marks, a, b)`, and keep two counts.",
    "If the truth is positive, the right winner is named when `low > 0`. If it is negative, when "
    "`high < 0`.",
)
def audit_gap(attempt: Attempt) -> str:
    def method(marks: pd.DataFrame, a: str, b: str) -> tuple[float, float]:
        """Too narrow, so that its intervals miss in every possible way."""
        gap = marks[a].mean() - marks[b].mean()
        return gap - 0.11, gap + 0.11

    whole = _benchmark(50, 4)
    benchmarks = [whole.sample(12, random_state=seed) for seed in range(73)]
    for a, b, truth in [("t5_small", "smollm", 0.04), ("smollm", "t5_base", -0.15)]:
        given = attempt(method, list(benchmarks), a, b, truth)
        require(
            isinstance(given, Mapping | pd.Series) and "coverage" in given and "power" in given,
            "Return a dictionary with the keys `coverage` and `power`.",
        )
        low, high = np.transpose([method(marks, a, b) for marks in benchmarks])
        covers, wins = (low <= truth) & (truth <= high), low > 0 if truth > 0 else high < 0
        wrong_coverage = {
            "You count the misses. Count the intervals that hold the truth.": ~covers,
            "`coverage` looks at only the low end.": low <= truth,
            "`coverage` looks at only the high end.": truth <= high,
            "Both ends must hold, so join the two tests with `and`.": covers | True,
            "You ask whether the intervals hold 0. Use `truth`.": (low <= 0) & (high >= 0),
            "`coverage` and `power` are swapped.": wins,
        }
        wrong_power = {
            "`power` counts the wrong winner too. Count only the truth's side of zero.": (
                (low > 0) | (high < 0)
            ),
            "When the truth is negative, the right winner has `high < 0`.": low > 0,
            "When the truth is positive, the right winner has `low > 0`.": high < 0,
            "`power` needs the whole interval on one side of zero, not just its middle.": (
                (low + high) * truth > 0
            ),
            "`power` tests the wrong end. The end nearer to zero must clear it.": (
                high > 0 if truth > 0 else low < 0
            ),
            "An interval can both hold the truth and name the winner. Use two separate `if`s.": (
                wins & ~covers
            ),
            "An interval can name the right winner and still miss the truth.": wins & covers,
            "`power` is not the share of misses. Compare the ends with zero.": ~covers,
        }
        _match_share(given, "coverage", covers, wrong_coverage)
        _match_share(given, "power", wins, wrong_power)
    return "Both shares are right, for a positive gap and a negative one."


def _match_share(given: Any, key: str, right: np.ndarray, wrong: dict[str, np.ndarray]) -> None:
    shares = {message: each.mean() for message, each in wrong.items()}
    shares["You give a count. Divide by the number of benchmarks."] = right.sum()
    otherwise = f"Check `{key}` against the table, and that you call `method` on every benchmark."
    match(
        as_numbers(given[key], (), "one share for each key"), right.mean(), key, shares, otherwise
    )


@lab_step(
    "marks, a, b, gap",
    "Find the topics' gaps as in step 2, and take their standard deviation with `ddof=1`.",
    "`np.ceil` rounds up.",
)
def topics_needed(attempt: Attempt) -> str:
    marks = _benchmark(12, 10)
    topics = marks.groupby("topic").mean()
    for (a, b), gap in [(PAIRS[0], 0.03), (PAIRS[1], 0.045), (PAIRS[1], 0.08), (PAIRS[0], 0.07)]:
        d = topics[a] - topics[b]
        spreads = {
            "You use the spread of the questions. Use that of the topics' gaps.": (
                (marks[a] - marks[b]).std()
            ),
            "`np.std` divides by k unless you pass `ddof=1`.": d.std(ddof=0),
            "You use the standard error. Use the standard deviation.": d.sem(),
            "You use the variance. Use the standard deviation.": d.var(),
            "You use the spread of one model. Use that of the gaps.": topics[a].std(),
            "You add the two models' variances. Subtract topic by topic first.": (
                np.hypot(topics[a].std(), topics[b].std())
            ),
            "You use 1.96, which gives only 50% power. Use 2.8.": 0.7 * d.std(),
            "You use the pilot's own gap. Use `gap`.": d.std() * gap / d.mean(),
        }
        exact = (2.8 * d.std() / gap) ** 2
        wrong = {message: np.ceil((2.8 * s / gap) ** 2) for message, s in spreads.items()} | {
            "You round down. Round up, with `np.ceil`.": np.floor(exact),
            "Round up to a whole number, with `np.ceil`.": exact,
            "You leave out the square.": np.ceil(np.sqrt(exact)),
            "That is the number of questions. Return the topics.": 10 * np.ceil(exact),
        }
        given = as_numbers(attempt(marks, a, b, gap), (), "one number")
        match(
            given,
            np.ceil(exact),
            f"a gap of {gap}",
            wrong,
            "Check that `s` is that of the topics' gaps.",
        )
    return "Your numbers of topics are right."


@lab_step(
    "table, ax",
    'Inside the loop, plot `rows["questions"]` against `rows["power"]`.',
    'Give each curve a label such as `f"{per_topic} on each topic"`, and call `ax.legend()`.',
)
def draw_power(attempt: Attempt) -> str:
    power = [0.31, 0.58, 0.87, 0.17, 0.36, 0.62]
    table = pd.DataFrame({"per_topic": [4, 4, 4, 25, 25, 25], "questions": [100, 200, 400] * 2})
    picture = Picture(attempt, table.assign(power=power))
    require(picture.shows(power), "Draw the power of every row, for every value of `per_topic`.")
    require(picture.shows(power, table["questions"]), "Put the questions on the x axis.")
    require(
        not any(picture.shows(power, marks=[mark]) for mark in picture.marks),
        "All the rows are on one curve. Draw a curve for each value of `per_topic`.",
    )
    picture.require_legend({"4": power[:3], "25": power[3:]})
    picture.require_labels()
    return "Your picture has a curve for each size of topic, a legend and both labels."


def _judged(n: int, n_checked: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The judge's marks for `n` questions, and the trusted marks for some of them."""
    rows = load_table("questions").sample(n, random_state=0).reset_index(drop=True)
    models = ["t5_small", "t5_base", "smollm"]
    judged = {m: map(str.__contains__, rows[f"{m}_reply"], rows["answer"]) for m in models}
    return pd.DataFrame(judged).astype(int), rows[models].sample(n_checked, random_state=1)


@lab_step(
    "judged, checked, a, b",
    "Make `j` as in step 1. Then `j.loc[checked.index]` is its part on the checked questions.",
    "`e` is that part minus `checked[a] - checked[b]`. The variance of its mean is "
    "`e.var() / len(e)`.",
)
def corrected_gap(attempt: Attempt) -> str:
    # At the first sizes, no two of the known mistakes give the same answer.
    for (a, b), sizes in zip(PAIRS, [(440, 60), (410, 50)], strict=True):
        judged, checked = _judged(*sizes)
        low, high = as_numbers(attempt(judged, checked, a, b), (2,), "two numbers, `(low, high)`")
        require(not low > high, "Return the low end first.")
        require(
            low == high or [low, high] != [round(low, 4), round(high, 4)],
            "You round the result. Leave it as it is.",
        )
        middle, half = (low + high) / 2, (high - low) / 2
        j, trusted = judged[a] - judged[b], checked[a] - checked[b]
        e = j.loc[checked.index] - trusted
        # The textbook form takes the judge's mean on the unchecked questions only. It is right too.
        unchecked = j.drop(checked.index)
        used = unchecked if close(middle, unchecked.mean() - e.mean()) else j
        otherwise = (
            "The middle should be the mean of `j`, minus the mean of `e` on the checked rows."
        )
        wrong = _wrong_corrections(j, trusted)
        match(middle, used.mean() - e.mean(), "the interval's middle", wrong, otherwise)

        right = 1.96 * np.hypot(used.sem(), e.sem())
        if not close(half, right, LEEWAY):
            wrong = _wrong_corrected_widths(j, trusted)
            nearest = min(wrong, key=lambda message: abs(wrong[message] - half))
            named = {nearest: half} if close(half, wrong[nearest], LEEWAY) else {}
            otherwise = "Print the variance of each mean, and check both against the formula."
            match(half, right, "half of the interval's width", named, otherwise)
    return "Your intervals subtract the judge's bias, and allow for the luck in both means."


def _wrong_corrections(j: pd.Series, trusted: pd.Series) -> dict[str, float]:
    e = j.loc[trusted.index] - trusted
    return {
        "You add the bias. It is the judge's difference minus the trusted one, so subtract it.": (
            j.mean() + e.mean()
        ),
        "That is the judge's own difference. Subtract the bias that the checks show.": j.mean(),
        "That is the trusted difference alone. For the bias, use the judge's marks on the checked "
        "rows only. Then subtract it from the judge's mean on all the rows.": trusted.mean(),
        "That is the bias. Subtract it from the judge's difference.": e.mean(),
        "The sign is reversed. Subtract `b`'s marks from `a`'s.": e.mean() - j.mean(),
        "You count every mistake, but those in opposite directions cancel. Keep the signs.": (
            j.mean() - e.abs().mean()
        ),
        "You spread the errors over all the questions. Average them over the checked ones.": (
            j.mean() - e.sum() / len(j)
        ),
        "The checked questions are not the first rows. Find them with `.loc[checked.index]`.": (
            j.mean() - j.head(len(e)).mean() + trusted.mean()
        ),
    }


def _wrong_corrected_widths(j: pd.Series, trusted: pd.Series) -> dict[str, float]:
    e = j.loc[trusted.index] - trusted
    right = np.hypot(j.sem(), e.sem())
    stderrs = {
        "You leave out the variance of the bias, which is an estimate too.": j.sem(),
        "You leave out the variance of the judge's mean, which is an estimate too.": e.sem(),
        "You add the standard errors. Add the variances, and then take the root.": (
            j.sem() + e.sem()
        ),
        "You subtract the variances. They add, even when the means are subtracted.": (
            np.sqrt(abs(e.sem() ** 2 - j.sem() ** 2))
        ),
        "The bias rests on the checked questions only. Divide its variance by their number. If "
        "`e` has rows of NaN, keep the checked ones first, with `.loc[checked.index]`.": (
            np.hypot(j.sem(), e.std() / np.sqrt(len(j)))
        ),
        "The judge's mean rests on all the questions. Divide its variance by their number.": (
            np.hypot(j.std() / np.sqrt(len(e)), e.sem())
        ),
        "You use the variance of the trusted differences. Use that of the errors, `e`.": (
            np.hypot(j.sem(), trusted.sem())
        ),
        "You ignore the pairing. Subtract question by question, and take the variance of `e`.": (
            np.linalg.norm([j.sem(), j.loc[trusted.index].sem(), trusted.sem()])
        ),
        "Divide each variance by its number of questions.": np.hypot(j.std(), e.std()),
        "You use standard deviations under the root. Use variances.": (
            np.sqrt(j.std() / len(j) + e.std() / len(e))
        ),
        "You leave out the square root.": right**2,
    }
    return {message: 1.96 * stderr for message, stderr in stderrs.items()} | {
        "You leave out the 1.96.": right,
        "Your quantile is one-sided. Use 1.96.": stats.norm.ppf(0.95) * right,
    }
