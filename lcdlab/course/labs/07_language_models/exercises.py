"""The checks of lab 7: gaps by question and by topic, their audit, and planning a benchmark."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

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
